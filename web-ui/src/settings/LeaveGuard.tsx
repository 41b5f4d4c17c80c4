import { Button, Group, Modal, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useBlocker } from "react-router";

const FINISHED = "finished";

/** For a navigation that leaves nothing unsaved behind. */
export const PAST_GUARD = { state: FINISHED };

export function LeaveGuard({ unsaved }: { unsaved: boolean }) {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      unsaved && nextLocation.pathname !== currentLocation.pathname && nextLocation.state !== FINISHED,
  );
  useWindowEvent("beforeunload", (event) => {
    if (unsaved) event.preventDefault();
  });
  if (blocker.state !== "blocked") return null;
  return (
    <Modal opened onClose={() => blocker.reset()} title="Leave without saving?">
      <Text>What you changed here will be lost.</Text>
      <Group justify="end" mt="md">
        <Button variant="default" data-autofocus onClick={() => blocker.reset()}>
          Stay
        </Button>
        <Button color="red.9" onClick={() => blocker.proceed()}>
          Leave
        </Button>
      </Group>
    </Modal>
  );
}
