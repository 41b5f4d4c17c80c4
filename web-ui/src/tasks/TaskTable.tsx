import { Anchor, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Task } from "../api/types";
import { links } from "../app/links";
import { Age } from "../ui/Age";
import { DataTable, type Column } from "../ui/DataTable";
import { UserText } from "../ui/UserText";
import { TaskBar } from "./TaskBar";
import { TaskDuration } from "./TaskDuration";
import { TaskOutcome } from "./TaskOutcome";
import { TaskState } from "./TaskState";
import { starterOf, titleOf } from "./wording";

const COLUMNS: Column<Task>[] = [
  {
    title: "Task",
    cell: (task) => (
      <>
        <Anchor component={Link} to={links.task(task.id)} size="sm" fw={600}>
          <UserText>{titleOf(task)}</UserText>
        </Anchor>
        <TaskOutcome task={task} />
        <TaskBar task={task} />
      </>
    ),
  },
  {
    title: "State",
    cell: (task) => <TaskState task={task} />,
  },
  {
    title: "Started",
    cell: (task) => (
      <>
        <Text size="sm" textWrap="nowrap">
          <Age time={task.startedAt ?? task.createdAt} />
        </Text>
        <Text size="sm" c="dimmed">
          by <UserText>{starterOf(task)}</UserText>
        </Text>
      </>
    ),
  },
  { title: "Duration", kind: "figure", cell: (task) => <TaskDuration task={task} /> },
];

export function TaskTable({ tasks }: { tasks: Task[] }) {
  return <DataTable rows={tasks} keyOf={(task) => task.id} columns={COLUMNS} />;
}
