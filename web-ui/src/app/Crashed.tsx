import { useRouteError } from "react-router";
import { Centered } from "../ui/Centered";
import { Failure } from "../ui/Failure";

export function Crashed() {
  const error = useRouteError();
  return (
    <Centered>
      <Failure
        title="The console ran into a fault"
        error={error instanceof Error ? error : new Error(String(error))}
        onRetry={() => location.reload()}
      />
    </Centered>
  );
}
