import { Anchor } from "@mantine/core";
import { Link, useParams } from "react-router";
import { hasStatus } from "../api/reply";
import { links } from "../app/links";
import { formatTime } from "../text/time";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { UserText } from "../ui/UserText";
import { useTask } from "./task";
import { TaskReport } from "./TaskReport";
import { starterOf, titleOf } from "./wording";

export function TaskPage() {
  const { id = "" } = useParams();
  const query = useTask(id);
  if (hasStatus(query.error, 404)) {
    return (
      <Page title="Task">
        <Notice icon="search" title="There is no such task" text="Only the last 100 tasks of each job are kept.">
          <Anchor component={Link} to="/tasks">
            Show all tasks
          </Anchor>
        </Notice>
      </Page>
    );
  }
  return (
    <Loaded query={query} noun="task">
      {(task) => (
        <Page
          title={titleOf(task)}
          lead={
            <>
              Started by <UserText>{starterOf(task)}</UserText>, {formatTime(task.createdAt)}
              {task.node !== undefined && (
                <>
                  , on <UserText>{task.node}</UserText>
                </>
              )}
              {task.job !== undefined && (
                <>
                  {" · "}
                  <Anchor component={Link} to={links.job(task.job)} inherit underline="always">
                    Show the job
                  </Anchor>
                </>
              )}
            </>
          }
        >
          <TaskReport task={task} />
        </Page>
      )}
    </Loaded>
  );
}
