import { Anchor, Table, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Job } from "../api/types";
import { Age } from "../ui/Age";
import { Size } from "../ui/Size";
import { UserText } from "../ui/UserText";
import classes from "./JobTable.module.css";

export function JobTable({ jobs }: { jobs: Job[] }) {
  return (
    <Table highlightOnHover verticalSpacing="sm" horizontalSpacing="md">
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Job</Table.Th>
          <Table.Th className={classes.fact}>
            Latest
            <Text span inherit visibleFrom="xs">
              {" "}
              snapshot
            </Text>
          </Table.Th>
          <Table.Th className={classes.fact} ta="right">
            Size
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {jobs.map((job) => (
          <JobRow key={job.name} job={job} />
        ))}
      </Table.Tbody>
    </Table>
  );
}

function JobRow({ job: { name, description, latest } }: { job: Job }) {
  return (
    <Table.Tr pos="relative">
      <Table.Td>
        <Anchor component={Link} to={`/jobs/${encodeURIComponent(name)}`} fw={600} className={classes.rowLink}>
          <UserText>{name}</UserText>
        </Anchor>
        {description && (
          <Text size="sm" c="dimmed" lineClamp={2}>
            <UserText>{description}</UserText>
          </Text>
        )}
      </Table.Td>
      <Table.Td className={classes.fact} c={latest ? undefined : "dimmed"}>
        {latest ? <Age time={latest.time} /> : "None yet"}
      </Table.Td>
      <Table.Td className={classes.fact} ta="right">
        {latest && <Size bytes={latest.size} />}
      </Table.Td>
    </Table.Tr>
  );
}
