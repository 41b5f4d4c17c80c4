import { ActionIcon, Checkbox } from "@mantine/core";
import { Link } from "react-router";
import type { SnapshotRef } from "../../api/urls";
import { readable } from "../../text/names";
import { formatTime } from "../../text/time";
import { Icon } from "../../ui/Icon";
import { Size } from "../../ui/Size";
import { UserText } from "../../ui/UserText";
import { contentOf, hasSize, KINDS, linkTo, type Entry } from "../entries";
import { EntryIcon } from "../EntryIcon";
import { useDownloadLink } from "../useDownloadLink";
import classes from "./EntryTable.module.css";

interface Props {
  snapshot: SnapshotRef;
  entry: Entry;
  ticked: boolean;
  onTick: (extend: boolean) => void;
}

export function EntryCells({ snapshot, entry, ticked, onTick }: Props) {
  const download = useDownloadLink();
  const name = readable(entry.name);
  const content = contentOf(entry);
  return (
    <>
      <td className={classes.tick}>
        <Checkbox
          aria-label={`Select ${name}`}
          radius="sm"
          checked={ticked}
          onChange={({ nativeEvent }) => onTick(nativeEvent instanceof MouseEvent && nativeEvent.shiftKey)}
        />
      </td>
      <td>
        <div className={classes.name}>
          <EntryIcon entry={entry} />
          <Link to={linkTo(snapshot, entry)} title={name}>
            <UserText name>{entry.name}</UserText>
          </Link>
          {!hasSize(entry) && (
            <span className={classes.note}>
              {entry.target === undefined ? KINDS[entry.type].name : `→ ${readable(entry.target)}`}
            </span>
          )}
        </div>
      </td>
      <td className={classes.size}>{hasSize(entry) && <Size bytes={entry.size} />}</td>
      <td className={classes.time}>{entry.modified && formatTime(entry.modified)}</td>
      <td className={classes.action}>
        {content && (
          <ActionIcon
            {...download(snapshot, content)}
            variant="subtle"
            size="lg"
            display="flex"
            aria-label={`Download ${name}`}
            title={content.format ? `Download as ${content.format}` : "Download"}
          >
            <Icon name="download" />
          </ActionIcon>
        )}
      </td>
    </>
  );
}
