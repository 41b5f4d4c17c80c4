import { Page } from "../ui/Page";
import { JobSelect } from "./JobSelect";
import { TaskList } from "./TaskList";
import { useFilter } from "./useFilter";

export function TasksPage() {
  const [job, setJob] = useFilter("job");
  return (
    <Page title="Tasks" lead="What the server is doing and has done, newest first.">
      <TaskList job={job}>
        <JobSelect value={job} onChange={setJob} w={{ base: "100%", xs: 220 }} />
      </TaskList>
    </Page>
  );
}
