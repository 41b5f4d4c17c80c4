import { Alert, Button, Paper, Skeleton, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { Pages } from "../api/usePages";
import { Failure } from "./Failure";
import { Icon } from "./Icon";

interface Props<Item> {
  pages: Pages<Item>;
  /** What is listed, in the plural. */
  noun: string;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

/** The loading, failed, empty and filled states of a paged list. */
export function PagedList<Item>({ pages, noun, empty, children }: Props<Item>) {
  const { data: items, error, isFetchNextPageError } = pages;
  if (!items) {
    if (!error) return <Loading noun={noun} />;
    return <Failure title={`Could not load the ${noun}`} error={error} onRetry={() => void pages.refetch()} />;
  }
  return (
    <Stack>
      {error && !isFetchNextPageError && <Warning title="This list may be out of date" error={error} />}
      {items.length === 0 ? (
        empty
      ) : (
        <Paper withBorder style={{ overflow: "hidden" }}>
          {children(items)}
        </Paper>
      )}
      {error && isFetchNextPageError && <Warning title={`Could not load more ${noun}`} error={error} />}
      {pages.hasNextPage && (
        <Button
          variant="default"
          mx="auto"
          loading={pages.isFetchingNextPage}
          onClick={() => void pages.fetchNextPage()}
        >
          Show more {noun}
        </Button>
      )}
    </Stack>
  );
}

function Loading({ noun }: { noun: string }) {
  return (
    <Paper withBorder p="md" role="status" aria-label={`Loading ${noun}`}>
      <Stack>
        <Skeleton h={16} w="30%" />
        <Skeleton h={36} />
        <Skeleton h={36} />
        <Skeleton h={36} />
      </Stack>
    </Paper>
  );
}

function Warning({ title, error }: { title: string; error: Error }) {
  return (
    <Alert color="red" icon={<Icon name="alert" size={20} />} title={title}>
      {error.message}
    </Alert>
  );
}
