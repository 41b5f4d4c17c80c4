import createClient from "openapi-fetch";
import type { paths } from "./schema";
import { API_ROOT } from "./urls";

export const api = createClient<paths>({
  baseUrl: API_ROOT,
  // Without this header the server ignores the cookie on requests that change something.
  headers: { "X-Requested-With": "coffer-console" },
});
