import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Section } from "../ui/Section";
import { TextField } from "./fields/plain";
import { FormContext, type Form } from "./form";
import { MoreSection } from "./MoreSection";
import { NotificationSection } from "./NotificationSection";
import { RetentionSection } from "./RetentionSection";
import { ScheduleSection } from "./ScheduleSection";
import { SourceSection } from "./SourceSection";
import classes from "./SettingsForm.module.css";

const MAX_DESCRIPTION_CHARS = 1000;

interface Props {
  form: Form;
  nameField?: ReactNode;
  onSubmit: () => void;
  /** The bar with the buttons. */
  children: ReactNode;
}

export function SettingsForm({ form, nameField, onSubmit, children }: Props) {
  return (
    <form
      className={classes.form}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <FormContext value={form}>
        <Stack>
          <Section title="General">
            {nameField}
            <TextField path="description" label="Description" maxLength={MAX_DESCRIPTION_CHARS} />
          </Section>
          <SourceSection />
          <ScheduleSection />
          <RetentionSection />
          <NotificationSection />
          <MoreSection />
          {children}
        </Stack>
      </FormContext>
    </form>
  );
}
