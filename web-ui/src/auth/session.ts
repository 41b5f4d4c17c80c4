import { queryOptions, type QueryClient } from "@tanstack/react-query";
import { api } from "../api/client";
import { ApiError, bodyOf, hasStatus } from "../api/reply";
import type { Caller } from "../api/types";

/** Who is signed in; `null` for nobody. */
export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: async ({ signal }): Promise<Caller | null> => {
    try {
      return await bodyOf(api.GET("/session", { signal }));
    } catch (error) {
      if (hasStatus(error, 401)) return null;
      throw error;
    }
  },
});

/** Also drops what is cached, because the next caller may be allowed to see less. */
export function setCaller(client: QueryClient, caller: Caller | null): void {
  void client.cancelQueries();
  client.setQueryData(sessionQuery.queryKey, caller);
  client.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== sessionQuery.queryKey[0] });
}

export async function signIn(token: string): Promise<Caller> {
  // Otherwise the complaint, from fetch or from the server, would be about a header that the user never wrote.
  if (!/^[\x21-\x7e]+$/.test(token)) throw new ApiError("That is not a token. Check what you pasted.");
  return bodyOf(api.POST("/session", { headers: { Authorization: `Bearer ${token}` } }));
}

export async function signOut(): Promise<void> {
  await bodyOf(api.DELETE("/session"));
}
