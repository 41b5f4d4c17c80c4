import { Loader } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Centered } from "../ui/Centered";
import { Failure } from "../ui/Failure";
import { CallerContext } from "./caller";
import { sessionQuery } from "./session";
import { SignInPage } from "./SignInPage";

/** Shows the sign-in form in place of its children, so that the address survives signing in. */
export function SignInGate({ children }: { children: ReactNode }) {
  const { data: caller, error, refetch } = useQuery(sessionQuery);
  const [wasIn, setWasIn] = useState(false);
  if (caller && !wasIn) setWasIn(true);
  if (caller) return <CallerContext value={caller}>{children}</CallerContext>;
  if (caller === null) return <SignInPage ended={wasIn} />;
  return (
    <Centered>
      {error ? (
        <Failure title="Could not reach Coffer" error={error} onRetry={() => void refetch()} />
      ) : (
        <Loader role="status" aria-label="Loading" mx="auto" />
      )}
    </Centered>
  );
}
