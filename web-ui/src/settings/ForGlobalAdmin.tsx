import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useMay } from "../auth/caller";
import { ALL_JOBS } from "../auth/scopes";
import { FormContext, useForm } from "./form";

/** Makes the fields in it read-only for an admin of only some jobs. */
export function ForGlobalAdmin({ what, children }: { what: string; children: ReactNode }) {
  const form = useForm();
  if (useMay("admin", ALL_JOBS) || form.readOnly) return children;
  return (
    <FormContext value={{ ...form, readOnly: true }}>
      <Text size="sm" c="dimmed">
        Only an admin of all jobs may change {what}.
      </Text>
      {children}
    </FormContext>
  );
}
