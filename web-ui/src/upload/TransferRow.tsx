import { Button, Group, Paper, Progress, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import { links } from "../app/links";
import { useMay } from "../auth/caller";
import { formatBytes } from "../text/bytes";
import { Tag, type Tone } from "../ui/Tag";
import { UserText } from "../ui/UserText";
import { queue } from "./queue";
import { hasEnded, isActive, type State, type Transfer } from "./transfer";

const STATES: Record<State, [Tone, string]> = {
  waiting: ["plain", "Waiting"],
  sending: ["busy", "Sending"],
  reconnecting: ["caution", "Reconnecting"],
  checking: ["busy", "Checking"],
  paused: ["plain", "Paused"],
  stopped: ["bad", "Stopped"],
  refused: ["bad", "Refused"],
  done: ["good", "Backed up"],
};

export function TransferRow({ transfer }: { transfer: Transfer }) {
  const { id, job, file, state, sent, bytesPerSecond, problem, snapshot } = transfer;
  const mayBrowse = useMay("read", job);
  const [tone, title] = STATES[state];
  const ended = hasEnded(transfer);
  const rate = state === "sending" && bytesPerSecond ? ` · ${formatBytes(Math.round(bytesPerSecond))}/s` : "";
  return (
    <Paper component="li" withBorder p="sm" display="block">
      <Stack gap={6}>
        <Group gap="xs">
          <Stack gap={2} flex="1 1 12rem" miw={0}>
            <Text size="sm" fw={600}>
              <UserText name>{file.name}</UserText>
            </Text>
            <Text size="xs" c="dimmed">
              <span role="status">
                <Tag tone={tone}>{title}</Tag>
              </span>{" "}
              {ended ? formatBytes(file.size) : `${formatBytes(sent)} of ${formatBytes(file.size)}${rate}`}
            </Text>
          </Stack>
          {snapshot && mayBrowse && (
            <Button component={Link} to={links.folder(job, { snapshot })} variant="default" size="xs">
              Browse
            </Button>
          )}
          {/* With all bytes sent, the server makes the snapshot whatever is done here. */}
          {state !== "checking" && (
            <>
              {!ended && (
                <Button
                  variant="default"
                  size="xs"
                  onClick={() => (isActive(transfer) ? queue.pause(id) : queue.resume(id))}
                >
                  {isActive(transfer) ? "Pause" : "Resume"}
                </Button>
              )}
              <Button variant="default" size="xs" onClick={() => queue.remove(id)}>
                {ended ? "Dismiss" : "Cancel"}
              </Button>
            </>
          )}
        </Group>
        {!ended && <Progress aria-label="Sent" value={Math.floor((100 * sent) / Math.max(file.size, 1))} />}
        {problem && (
          <Text role="alert" size="sm" c="var(--coffer-bad)">
            <UserText>{problem}</UserText>
          </Text>
        )}
      </Stack>
    </Paper>
  );
}
