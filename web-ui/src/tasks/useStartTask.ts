import { useNavigate } from "react-router";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Schemas } from "../api/types";
import { useAction } from "../api/useAction";
import { links } from "../app/links";

/** Starts a task and goes to its page. `failed` is as for {@link useAction}. */
export function useStartTask(failed?: string) {
  const navigate = useNavigate();
  return useAction((body: Schemas["NewTask"]) => bodyOf(api.POST("/tasks", { body })), {
    failed,
    onSuccess: ({ id }) => void navigate(links.task(id)),
  });
}
