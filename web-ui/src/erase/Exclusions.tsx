import { Stack, Text, Title } from "@mantine/core";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Schemas } from "../api/types";
import { usePages } from "../api/usePages";
import { Age } from "../ui/Age";
import { ConfirmButton } from "../ui/ConfirmButton";
import { DataTable, type Column } from "../ui/DataTable";
import { PagedList } from "../ui/PagedList";
import { UserText } from "../ui/UserText";

const COLUMNS: Column<Schemas["Exclusion"]>[] = [
  { title: "Paths", cell: ({ paths }) => <UserText>{paths.join("\n")}</UserText> },
  { title: "Job", cell: ({ job }) => <UserText>{job ?? "All jobs"}</UserText> },
  { title: "Added", cell: ({ createdAt }) => <Age time={createdAt} /> },
  {
    title: "Actions",
    kind: "actions",
    cell: ({ id }) => (
      <ConfirmButton
        label="Lift"
        title="Lift this exclusion?"
        verb="Lift the exclusion"
        harmless
        call={() => bodyOf(api.DELETE("/exclusions/{id}", { params: { path: { id } } }))}
        done="The exclusion is lifted."
      >
        <Text>Later backups will store these paths again. What was erased does not come back.</Text>
      </ConfirmButton>
    ),
  },
];

export function Exclusions() {
  const pages = usePages(["exclusions"], (query, signal) =>
    bodyOf(api.GET("/exclusions", { params: { query }, signal })),
  );
  const empty = (
    <Text size="sm" c="dimmed">
      None. An erase can add one.
    </Text>
  );
  return (
    <Stack component="section" aria-label="Exclusions" gap="xs">
      <Title order={2}>Paths that later backups leave out</Title>
      <PagedList pages={pages} noun="exclusions" empty={empty}>
        {(rows) => <DataTable rows={rows} keyOf={({ id }) => id} columns={COLUMNS} />}
      </PagedList>
    </Stack>
  );
}
