export type State = "waiting" | "sending" | "reconnecting" | "checking" | "paused" | "stopped" | "refused" | "done";

/** A file to back up. */
export interface Order {
  job: string;
  /** Who was signed in, so that the next person does not see it. */
  sender: string;
  file: File;
  unpack: boolean;
  onEnd: () => void;
}

export interface Progress {
  state: State;
  sent: number;
  bytesPerSecond?: number;
  problem?: string;
  snapshot?: string;
}

export type Transfer = Order & Progress & { id: string };

/** The same for a file that is dropped again, also after a reload. */
export function idOf({ job, sender, unpack, file }: Order): string {
  return encodeURIComponent(JSON.stringify([job, sender, unpack, file.name, file.size, file.lastModified]));
}

export function isRunning({ state }: Progress): boolean {
  return state === "sending" || state === "reconnecting" || state === "checking";
}

export function isActive(progress: Progress): boolean {
  return progress.state === "waiting" || isRunning(progress);
}

export function hasEnded({ state }: Progress): boolean {
  return state === "done" || state === "refused";
}
