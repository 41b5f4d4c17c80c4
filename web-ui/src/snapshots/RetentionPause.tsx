import { Alert, Button, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { useMay } from "../auth/caller";
import { Confirm } from "../ui/Confirm";
import { Icon } from "../ui/Icon";

export function RetentionPause({ job, cause }: { job: string; cause: string }) {
  const mayResume = useMay("admin", job);
  const [asking, { open, close }] = useDisclosure();
  return (
    <Alert color="gray" icon={<Icon name="pause" size={20} />} title="Retention is paused">
      <Stack gap="xs" align="start">
        <Text inherit>{cause}</Text>
        <Text inherit>The list shows what will happen once it goes on.</Text>
        {mayResume && (
          <Button variant="default" size="xs" onClick={open}>
            Resume
          </Button>
        )}
      </Stack>
      {asking && (
        <Confirm
          title="Resume retention?"
          verb="Resume retention"
          call={() => bodyOf(api.POST("/jobs/{job}/retention/resume", { params: { path: { job } } }))}
          done="Retention goes on."
          onClose={close}
        >
          <Text>
            This accepts the snapshots, their pace and the clock as normal. Those that no rule keeps then go to the
            trash, so delete any junk first: it could take the place of a good backup.
          </Text>
        </Confirm>
      )}
    </Alert>
  );
}
