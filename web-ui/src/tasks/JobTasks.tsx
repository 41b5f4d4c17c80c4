import { useJob } from "../jobs/job";
import { TaskList } from "./TaskList";

export function JobTasks() {
  return <TaskList job={useJob().name} />;
}
