import { Alert, Button, Divider } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";

const FAILED = "The provider's answer was not accepted. The server's log says why.";
const REASONS = new Map([
  ["no-access", "The provider knows you, but you have no access to Coffer. Ask its operator."],
  ["denied", "The sign-in was cancelled or refused at the provider."],
  ["expired", "The sign-in took too long, or began in another tab. Try again."],
  ["unreachable", "Coffer cannot reach the provider. Try again later, or use a token."],
]);

/** A button for each OIDC provider, under the reason why the last sign-in failed. */
export function ProviderButtons() {
  const { data } = useQuery({
    queryKey: ["sign-in-methods"],
    queryFn: ({ signal }) => bodyOf(api.GET("/sign-in-methods", { signal })),
  });
  const [reason] = useState(() => new URLSearchParams(location.search).get("signInError"));
  if (!data?.providers.length) return null;

  const next = reason === null ? location.pathname + location.search : "/";
  return (
    <>
      {reason !== null && (
        <Alert color="red" role="alert" title="You are not signed in">
          {REASONS.get(reason) ?? FAILED}
        </Alert>
      )}
      {data.providers.map(({ name, url }) => (
        <Button key={url} component="a" href={`${url}?next=${encodeURIComponent(next)}`} variant="default" size="md">
          Continue with {name}
        </Button>
      ))}
      <Divider label="or" />
    </>
  );
}
