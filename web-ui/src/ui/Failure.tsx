import { Button } from "@mantine/core";
import { Notice } from "./Notice";

export function Failure({ title, error, onRetry }: { title: string; error: Error; onRetry: () => void }) {
  return (
    <div role="alert">
      <Notice icon="alert" color="red" title={title} text={error.message}>
        <Button variant="default" onClick={onRetry}>
          Try again
        </Button>
      </Notice>
    </div>
  );
}
