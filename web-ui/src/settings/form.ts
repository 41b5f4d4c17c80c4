import { createContext, use } from "react";
import type { Job } from "../api/types";
import { valueAt, type Settings } from "./draft";

export interface Form {
  name: string;
  /** As it was when editing began. Absent for a new job. */
  job?: Job;
  draft: Settings;
  inherited: Settings;
  /** The draft over what is inherited. */
  effective: Settings;
  readOnly: boolean;
  set: (path: string, value: unknown) => void;
}

export const FormContext = createContext<Form | null>(null);

export function useForm(): Form {
  const form = use(FormContext);
  if (!form) throw new Error("useForm needs a SettingsForm above it");
  return form;
}

export interface FieldProps {
  path: string;
  label: string;
  description?: string;
  /** What leaving it empty means, unless a value is inherited. */
  empty?: string;
  required?: boolean;
}

interface Setting<Value> {
  value?: Value;
  inherited?: Value;
  set: (value: Value | undefined) => void;
  readOnly: boolean;
}

export function useSetting<Value>(path: string): Setting<Value> {
  const { draft, inherited, set, readOnly } = useForm();
  return {
    value: valueAt(draft, path) as Value | undefined,
    inherited: valueAt(inherited, path) as Value | undefined,
    set: (value) => set(path, value),
    readOnly,
  };
}

/** How long a preview waits for the next key. */
export const TYPING_PAUSE_MS = 400;
