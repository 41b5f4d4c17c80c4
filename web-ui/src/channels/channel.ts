import type { Schemas } from "../api/types";

export type Channel = Schemas["Channel"];

export const TYPE_NAMES: Record<Channel["type"], string> = {
  smtp: "Mail",
  slack: "Slack",
  ntfy: "ntfy",
  webhook: "Webhook",
};

export interface FieldsProps {
  draft: Channel;
  /** Whether the server has secrets for it, which stay if they are left out. */
  saved: boolean;
  change: (fields: Partial<Channel>) => void;
}

export function secretHint(saved: boolean): string | undefined {
  return saved ? "Unchanged" : undefined;
}
