import { useState } from "react";
import { Outlet } from "react-router";
import { useJob } from "../../jobs/job";
import { NOTHING, SelectionContext } from "./selection";

/** Lets a selection outlast a look into another folder, or at a file. */
export function KeepSelection() {
  return (
    <SelectionContext value={useState(NOTHING)}>
      <Outlet context={useJob()} />
    </SelectionContext>
  );
}
