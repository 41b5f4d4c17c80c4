/** A call that failed. The message is fit to show; `status` is absent if no reply came. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

interface Reply<Body> {
  data?: Body;
  error?: unknown;
  response: Response;
}

/** The body of a successful call; any other outcome is thrown as an {@link ApiError}. */
export async function bodyOf<Body>(call: Promise<Reply<Body>>): Promise<Body> {
  const { data, error, response } = await call.catch(() => {
    throw new ApiError("The server did not answer. Check that Coffer is running and that you can reach it.");
  });
  if (!response.ok) {
    throw new ApiError(detailOf(error) ?? `The server answered with status ${response.status}.`, response.status);
  }
  return data as Body;
}

// A proxy in front of the server may answer with something other than problem details.
function detailOf(problem: unknown): string | undefined {
  const hasDetail = typeof problem === "object" && problem !== null && "detail" in problem;
  return hasDetail && typeof problem.detail === "string" ? problem.detail : undefined;
}
