import { NativeSelect, TextInput } from "@mantine/core";
import { useRef } from "react";
import { useSetting } from "../form";
import { look } from "./look";

const CUSTOM = "custom";
const PRESETS = [
  { value: "0 * * * *", label: "Every hour" },
  { value: "0 */6 * * *", label: "Every six hours" },
  { value: "0 2 * * *", label: "Every night at 02:00" },
  { value: "0 2 * * 1-5", label: "Monday to Friday at 02:00" },
  { value: "0 5 * * 0", label: "Every Sunday at 05:00" },
  { value: "0 5 1 * *", label: "On the 1st of the month at 05:00" },
];

/** Two cells: a preset, and the cron expression that it fills in. */
export function ScheduleField({ path, label }: { path: string; label: string }) {
  const { value = "", inherited, set, readOnly } = useSetting<string>(path);
  const cron = useRef<HTMLInputElement>(null);
  const options = [{ value: "", label: inherited ? "As in the job defaults" : "No schedule" }, ...PRESETS];
  const isPreset = options.some((option) => option.value === value);
  return (
    <>
      <NativeSelect
        label={label}
        disabled={readOnly}
        data={[...options, { value: CUSTOM, label: "Custom" }]}
        value={isPreset ? value : CUSTOM}
        onChange={({ target }) => (target.value === CUSTOM ? cron.current?.focus() : set(target.value || undefined))}
      />
      <TextInput
        {...look(readOnly)}
        ref={cron}
        label="As cron"
        description="Minute, hour, day, month and weekday."
        autoComplete="off"
        styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)" } }}
        placeholder={inherited}
        value={value}
        onChange={({ target }) => set(target.value || undefined)}
      />
    </>
  );
}
