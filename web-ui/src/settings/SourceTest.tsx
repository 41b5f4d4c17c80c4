import { Button, Group, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { useMay } from "../auth/caller";
import { Tag } from "../ui/Tag";
import { UserText } from "../ui/UserText";
import { areSame } from "./draft";
import { useForm } from "./form";

export function SourceTest() {
  const { name, job, draft, effective } = useForm();
  const mayTest = useMay("admin", job?.name);
  // The saved source is tested without a body, which an admin of only this job may do too.
  const body = job && areSame(job.source, draft.source) ? undefined : effective.source;
  const test = useMutation({
    mutationFn: () => bodyOf(api.POST("/jobs/{job}/source/test", { params: { path: { job: name || "new" } }, body })),
  });
  if (!mayTest) return null;
  const result = test.error ? { ok: false, detail: test.error.message } : test.data;
  return (
    <Group gap="sm">
      <Button variant="default" loading={test.isPending} onClick={() => test.mutate()}>
        Test connection
      </Button>
      <Text role="status" size="sm" flex="1 1 14rem" miw={0}>
        {result && (
          <>
            <Tag tone={result.ok ? "good" : "bad"}>{result.ok ? "It works" : "Failed"}</Tag>{" "}
            <UserText>{result.detail}</UserText>
          </>
        )}
      </Text>
    </Group>
  );
}
