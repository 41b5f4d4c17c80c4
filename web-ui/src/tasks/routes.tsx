import type { RouteObject } from "react-router";
import { JobTasks } from "./JobTasks";
import { TaskPage } from "./TaskPage";
import { TasksPage } from "./TasksPage";

export const jobTasksRoute: RouteObject = { path: "tasks", element: <JobTasks /> };

export const taskRoutes: RouteObject[] = [
  { path: "/tasks", element: <TasksPage /> },
  { path: "/tasks/:id", element: <TaskPage /> },
];
