import { Paper, Skeleton, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Failure } from "./Failure";
import { Warning } from "./Warning";

interface Props<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => Promise<unknown> };
  /** What is loaded, as in "the job". */
  noun: string;
  children: (data: Data) => ReactNode;
}

/** The loading, failed, stale and loaded states of a query. */
export function Loaded<Data>({ query: { data, error, refetch }, noun, children }: Props<Data>) {
  if (data !== undefined) {
    return (
      <>
        {error && <Warning title={`Could not refresh the ${noun}`} error={error} />}
        {children(data)}
      </>
    );
  }
  if (error) return <Failure title={`Could not load the ${noun}`} error={error} onRetry={() => void refetch()} />;
  return (
    <Paper withBorder p="md" role="status" aria-label={`Loading the ${noun}`}>
      <Stack>
        <Skeleton h={16} w="30%" />
        <Skeleton h={36} />
        <Skeleton h={36} />
      </Stack>
    </Paper>
  );
}
