import { Button, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Task } from "../api/types";
import { useMay } from "../auth/caller";
import { ALL_JOBS } from "../auth/scopes";
import { Confirm } from "../ui/Confirm";
import { LEFT_BY_CANCEL } from "./wording";

export function CancelTask({ task: { id, type, job } }: { task: Task }) {
  const [asking, { open, close }] = useDisclosure();
  if (!useMay("admin", job ?? ALL_JOBS)) return null;
  return (
    <>
      <Button variant="default" onClick={open}>
        Cancel the task
      </Button>
      {asking && (
        <Confirm
          title="Stop this task?"
          verb="Stop the task"
          call={() => bodyOf(api.POST("/tasks/{id}/cancel", { params: { path: { id } } }))}
          onClose={close}
        >
          <Text>{LEFT_BY_CANCEL[type]}</Text>
        </Confirm>
      )}
    </>
  );
}
