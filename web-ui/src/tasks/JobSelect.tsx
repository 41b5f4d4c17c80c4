import { Select, type SelectProps } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";

const JOBS_OFFERED = 50;

interface Props extends Pick<SelectProps, "w" | "placeholder" | "required"> {
  value: string | undefined;
  onChange: (job: string | null) => void;
  /** Also offer whatever is typed, for jobs that were deleted. */
  anyName?: boolean;
}

export function JobSelect({ value, anyName, ...props }: Props) {
  const [typed, setTyped] = useState("");
  const name = typed === value ? "" : typed.trim();
  const jobs = useQuery({
    queryKey: ["job-names", name],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/status/jobs", { params: { query: { name: name || undefined, limit: JOBS_OFFERED } }, signal })),
    placeholderData: keepPreviousData,
  });
  const names = [...(jobs.data?.items.map(({ job }) => job) ?? []), value ?? "", anyName ? name : ""];
  return (
    <Select
      label="Job"
      placeholder="All jobs"
      searchable
      clearable={!props.required}
      allowDeselect={false}
      nothingFoundMessage={jobs.error?.message ?? "No such job"}
      data={[...new Set(names)].filter(Boolean)}
      value={value ?? null}
      onSearchChange={setTyped}
      {...props}
    />
  );
}
