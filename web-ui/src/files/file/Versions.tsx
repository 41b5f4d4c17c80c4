import { Button } from "@mantine/core";
import { Loaded } from "../../ui/Loaded";
import { Section } from "../../ui/Section";
import { Tag } from "../../ui/Tag";
import type { Version } from "../entries";
import { MoreButton } from "../MoreButton";
import classes from "../Rows.module.css";
import type { Scan } from "../useScan";
import { VersionRow } from "../VersionRow";

interface Props {
  scan: Scan<Version>;
  /** Of the snapshot whose file is shown. */
  shownTime?: string;
  onCompare: (snapshot: string) => void;
}

export function Versions({ scan, shownTime, onCompare }: Props) {
  const versions = scan.data ?? [];
  // A version comes with the newest snapshot that has it.
  const shown = shownTime ? versions.findLastIndex(({ time }) => Date.parse(time) >= Date.parse(shownTime)) : -1;
  const mayCompare = ({ entry }: Version, at: number) =>
    at > shown && entry.type === "file" && versions[shown]?.entry.type === "file";
  return (
    <Section
      title="Versions"
      lead="Dated by the last backup that has each."
      actions={versions[0]?.latest === false && <Tag tone="caution">Deleted</Tag>}
    >
      <Loaded query={scan} noun="versions">
        {() => (
          <ul className={classes.rows}>
            {versions.map((version, at) => (
              <VersionRow key={version.snapshot} version={version} shown={at === shown}>
                {mayCompare(version, at) && (
                  <Button variant="default" size="xs" px={8} onClick={() => onCompare(version.snapshot)}>
                    Compare
                  </Button>
                )}
              </VersionRow>
            ))}
          </ul>
        )}
      </Loaded>
      <MoreButton scan={scan}>Show older versions</MoreButton>
    </Section>
  );
}
