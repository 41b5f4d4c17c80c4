import { Button, Group, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { useAction } from "../api/useAction";
import { ConfirmButton } from "../ui/ConfirmButton";
import type { Channel } from "./channel";
import { ChannelDialog } from "./ChannelDialog";

export function ChannelActions({ channel }: { channel: Channel }) {
  const { name = "" } = channel;
  const params = { path: { channel: name } };
  const [editing, { open, close }] = useDisclosure();
  const test = useAction(
    async () => {
      const { ok, detail } = await bodyOf(api.POST("/channels/{channel}/test", { params }));
      if (!ok) throw new Error(detail);
    },
    { done: `${name} accepted the test message.`, failed: `The test of ${name} failed` },
  );
  return (
    <Group gap="xs" wrap="nowrap">
      <Button variant="default" loading={test.isPending} onClick={() => test.mutate()}>
        Test
      </Button>
      <Button variant="default" onClick={open}>
        Edit
      </Button>
      <ConfirmButton
        label="Delete"
        title="Delete this channel?"
        verb="Delete the channel"
        call={() => bodyOf(api.DELETE("/channels/{channel}", { params }))}
        done="The channel is deleted."
      >
        <Text>
          Nothing more is sent to <b>{name}</b>, and its address and secrets are lost. A job that names no other channel
          will tell all that are left.
        </Text>
      </ConfirmButton>
      {editing && <ChannelDialog channel={channel} taken={[]} onClose={close} />}
    </Group>
  );
}
