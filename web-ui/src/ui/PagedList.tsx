import { Button, Paper, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { Pages } from "../api/usePages";
import { Loaded } from "./Loaded";

interface Props<Item> {
  pages: Pages<Item>;
  /** What is listed, in the plural. */
  noun: string;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

/** A paged list in a card, with a button for more. */
export function PagedList<Item>({ pages, noun, empty, children }: Props<Item>) {
  return (
    <Stack>
      <Loaded query={pages} noun={noun}>
        {(items) =>
          items.length === 0 ? (
            empty
          ) : (
            <Paper withBorder style={{ overflow: "hidden" }}>
              {children(items)}
            </Paper>
          )
        }
      </Loaded>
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
