import { Button, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { Snapshot } from "../../api/types";
import { useMay } from "../../auth/caller";
import { ALL_JOBS } from "../../auth/scopes";
import { RestoreDialog } from "./RestoreDialog";

export function RestoreButton(props: { snapshot: Snapshot; paths: string[]; disabled?: boolean }) {
  const [opened, { open, close }] = useDisclosure();
  if (!useMay("admin", ALL_JOBS)) return null;
  return (
    <>
      <Button variant="default" px="sm" aria-label="Restore to server" disabled={props.disabled} onClick={open}>
        Restore
        <Text span inherit visibleFrom="xs">
          &nbsp;to server
        </Text>
      </Button>
      {opened && <RestoreDialog snapshot={props.snapshot} paths={props.paths} onClose={close} />}
    </>
  );
}
