import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError, hasStatus } from "../api/reply";
import { setCaller } from "../auth/session";

export function createQueryClient(): QueryClient {
  const onError = (error: Error) => {
    if (hasStatus(error, 401)) setCaller(client, null);
  };
  // "always": a server on this machine or network is reachable when the browser thinks that it is offline.
  const client = new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      queries: { networkMode: "always", retry: (failures, error) => failures < 1 && mayPass(error) },
      mutations: { networkMode: "always" },
    },
  });
  return client;
}

function mayPass(error: Error): boolean {
  return error instanceof ApiError && (error.status === undefined || error.status >= 500);
}
