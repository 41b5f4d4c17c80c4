import { Button, Modal, Stack } from "@mantine/core";
import { Command } from "../ui/Command";

/** Shows a new secret. A stray click or key does not close it, since it is never shown again. */
export function Secret({ noun, secret, onClose }: { noun: string; secret: string; onClose: () => void }) {
  return (
    <Modal
      opened
      onClose={onClose}
      title={`Copy the ${noun} now`}
      size="lg"
      closeOnClickOutside={false}
      closeOnEscape={false}
    >
      <Stack align="end">
        <Command label={`The ${noun}`} command={secret}>
          It is shown only this once.
        </Command>
        <Button onClick={onClose}>Done</Button>
      </Stack>
    </Modal>
  );
}
