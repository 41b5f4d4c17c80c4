import { ActionIcon, Group, Menu } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";
import type { Snapshot } from "../api/types";
import { links } from "../app/links";
import { useMay } from "../auth/caller";
import { SnapshotDownload } from "../files/SnapshotDownload";
import { useStartTask } from "../tasks/useStartTask";
import { formatTime } from "../text/time";
import { Icon } from "../ui/Icon";
import { HoldDialog, ReleaseDialog, TrashDialog } from "./dialogs";
import { SnapshotDetails } from "./SnapshotDetails";

const DIALOGS = { details: SnapshotDetails, hold: HoldDialog, release: ReleaseDialog, trash: TrashDialog };

export function SnapshotActions({ snapshot }: { snapshot: Snapshot }) {
  const { job, id, hold } = snapshot;
  const mayRead = useMay("read", job);
  const mayChange = useMay("admin", job);
  const drill = useStartTask("The drill did not start");
  const [opened, setOpened] = useState<keyof typeof DIALOGS>();
  const Dialog = opened && DIALOGS[opened];
  return (
    <Group gap="xs" wrap="nowrap">
      {mayRead && (
        <>
          <ActionIcon
            component={Link}
            to={links.folder(job, { snapshot: id })}
            variant="default"
            size={36}
            aria-label="Browse"
            title="Browse"
          >
            <Icon name="folder" />
          </ActionIcon>
          <SnapshotDownload snapshot={snapshot} />
        </>
      )}
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`More for ${formatTime(snapshot.time)}`}>
            <Icon name="more" size={20} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<Icon name="list" />} onClick={() => setOpened("details")}>
            Details
          </Menu.Item>
          {mayRead && (
            <Menu.Item component={Link} to={links.changes(job, { snapshot: id })} leftSection={<Icon name="compare" />}>
              What changed
            </Menu.Item>
          )}
          {mayChange && (
            <>
              <Menu.Item
                leftSection={<Icon name="shield" />}
                onClick={() => drill.mutate({ type: "drill", job, snapshot: id })}
              >
                Run a restore drill
              </Menu.Item>
              <Menu.Item leftSection={<Icon name="lock" />} onClick={() => setOpened(hold ? "release" : "hold")}>
                {hold ? "Release the hold" : "Put on hold"}
              </Menu.Item>
              {!hold && (
                <Menu.Item c="var(--coffer-bad)" leftSection={<Icon name="trash" />} onClick={() => setOpened("trash")}>
                  Delete
                </Menu.Item>
              )}
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {Dialog && <Dialog snapshot={snapshot} onClose={() => setOpened(undefined)} />}
    </Group>
  );
}
