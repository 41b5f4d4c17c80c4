import { Button } from "@mantine/core";
import { Link } from "react-router";
import { Notice } from "../ui/Notice";
import { usePageTitle } from "../ui/usePageTitle";

export function NotFoundPage() {
  usePageTitle("Not found");
  return (
    <Notice icon="alert" title="There is no such page" text="The address may be mistyped.">
      <Button component={Link} to="/" variant="default">
        Go to the overview
      </Button>
    </Notice>
  );
}
