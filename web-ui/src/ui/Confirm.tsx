import { Button, Group, Modal, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useAction } from "../api/useAction";
import { Warning } from "./Warning";

interface Props<Result> {
  title: string;
  /** On the button that does it. */
  verb: string;
  /** For what loses nothing. */
  harmless?: boolean;
  disabled?: boolean;
  call: () => Promise<Result>;
  done?: string;
  onSuccess?: (result: Result) => void;
  onClose: () => void;
  /** What will be lost, and any fields. */
  children: ReactNode;
}

/** A dialog that is open while it is mounted, and stays open on a failure. */
export function Confirm<Result>(props: Props<Result>) {
  const action = useAction(props.call, {
    done: props.done,
    onSuccess: (result) => {
      props.onClose();
      props.onSuccess?.(result);
    },
  });
  return (
    <Modal opened onClose={props.onClose} title={props.title} size="lg">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          // React passes events of a portal on to a form around it.
          event.stopPropagation();
          action.mutate();
        }}
      >
        <Stack>
          {props.children}
          {action.error && <Warning title="That did not work" error={action.error} />}
          <Group justify="end">
            <Button variant="default" onClick={props.onClose}>
              Cancel
            </Button>
            <Button
              type="submit"
              color={props.harmless ? undefined : "red.9"}
              disabled={props.disabled}
              loading={action.isPending}
            >
              {props.verb}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
