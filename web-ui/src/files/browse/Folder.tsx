import { Button } from "@mantine/core";
import { Link } from "react-router";
import { hasStatus } from "../../api/reply";
import type { Snapshot } from "../../api/types";
import { links } from "../../app/links";
import { baseName, readable } from "../../text/names";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";
import { EntryTable } from "./EntryTable";
import { FolderActions } from "./FolderActions";
import { useEntries } from "./useEntries";

export function Folder({ snapshot, path, prefix }: { snapshot: Snapshot; path: string; prefix: string }) {
  const listing = useEntries(snapshot, path, prefix);
  const search = (name: string) => (
    <Button component={Link} to={links.search({ job: snapshot.job, name })} variant="default">
      Search all snapshots for it
    </Button>
  );
  if (hasStatus(listing.error, 404)) {
    return (
      <Notice icon="folder" title="This snapshot has no such folder" text="An older or newer one may have it.">
        {search(baseName(path))}
      </Notice>
    );
  }
  const empty = prefix ? (
    <Notice icon="search" title="No name matches" text={`None here begins with “${readable(prefix)}”. Case counts.`}>
      {search(prefix)}
    </Notice>
  ) : (
    <Notice icon="folder" title="This folder is empty" text="It held nothing when this snapshot was taken." />
  );
  return (
    <>
      <FolderActions snapshot={snapshot} path={path} />
      <Loaded query={listing} noun="folder">
        {(entries) =>
          entries.length === 0 ? (
            empty
          ) : (
            <EntryTable
              key={`${snapshot.id}/${path}/${prefix}`}
              snapshot={snapshot}
              entries={entries}
              listing={listing}
            />
          )
        }
      </Loaded>
    </>
  );
}
