import type { HttpResponse } from "tus-js-client";
import type { Progress } from "./transfer";

const WRONG_OFFSET = 409;
const GATEWAY_FAULTS = [502, 503, 504];
// Sending the same file again cannot help.
const REFUSALS = [400, 413, 422];

/** Whether to try again unasked. There is no status if no reply came. */
export function mayPass(status?: number): boolean {
  return status === undefined || status === WRONG_OFFSET || GATEWAY_FAULTS.includes(status);
}

export function describeFailure(reply: Pick<HttpResponse, "getStatus" | "getHeader" | "getBody"> | null) {
  if (!reply) return failure("stopped", "The server could not be reached, or the file could not be read.");
  const status = reply.getStatus();
  // A proxy in front of the server may answer with something other than problem details.
  const isProblem = reply.getHeader("Content-Type")?.startsWith("application/problem+json");
  const detail = isProblem && (JSON.parse(reply.getBody()) as { detail: string }).detail;
  return failure(
    REFUSALS.includes(status) ? "refused" : "stopped",
    detail || `The server answered with status ${status}.`,
  );
}

function failure(state: "stopped" | "refused", problem: string): Partial<Progress> {
  return { state, problem };
}
