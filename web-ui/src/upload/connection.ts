import { DetailedError, Upload } from "tus-js-client";
import { API_ROOT } from "../api/urls";
import { describeFailure, mayPass } from "./failures";
import { idOf, type Order, type Progress } from "./transfer";

// Small enough for most proxies; large enough that the pack which each part adds does not matter.
const PART_BYTES = 16 << 20;
const RETRY_DELAYS_MS = [500, 2000, 5000, 10_000, 20_000, 30_000, 60_000];

export interface Connection {
  start: () => void;
  pause: () => void;
  cancel: () => void;
}

/** Sends one file by tus, from wherever an earlier attempt stopped. */
export function connect(order: Order, report: (change: Partial<Progress>) => void): Connection {
  const { job, file, unpack } = order;
  let wanted = false;
  let first: { sent: number; atMs: number } | undefined;

  const upload = new Upload(file, {
    endpoint: `${location.origin}${API_ROOT}/jobs/${encodeURIComponent(job)}/uploads${unpack ? "?unpack=true" : ""}`,
    headers: { "X-Requested-With": "coffer-console" },
    metadata: unpack ? {} : { filename: file.name },
    chunkSize: PART_BYTES,
    retryDelays: RETRY_DELAYS_MS,
    fingerprint: () => Promise.resolve(idOf(order)),
    removeFingerprintOnSuccess: true,
    // Without this, tus begins anew when asking for the offset gets a 502 or a 401.
    onAfterResponse: (request, response) => {
      const status = response.getStatus();
      if (request.getMethod() === "HEAD" && status >= 400 && status !== 404) throw new Error("No offset");
    },
    onProgress: (sent) => {
      if (!wanted) return;
      const atMs = performance.now();
      first ??= { sent, atMs };
      const bytesPerSecond = (1000 * (sent - first.sent)) / Math.max(atMs - first.atMs, 1);
      report({ state: sent < file.size ? "sending" : "checking", sent, bytesPerSecond });
    },
    onShouldRetry: ({ originalResponse }) => {
      if (!wanted || !mayPass(originalResponse?.getStatus())) return false;
      first = undefined;
      report({ state: "reconnecting" });
      return true;
    },
    onError: (error) => report(describeFailure(error instanceof DetailedError ? error.originalResponse : null)),
    onSuccess: ({ lastResponse }) => report({ state: "done", snapshot: lastResponse.getHeader("Coffer-Snapshot") }),
  });

  const stop = (forGood: boolean) => {
    wanted = false;
    // An upload that could not be deleted expires.
    upload.abort(forGood).catch(() => undefined);
  };

  return {
    start: () => {
      wanted = true;
      first = undefined;
      void upload.findPreviousUploads().then(([previous]) => {
        if (previous) upload.resumeFromPreviousUpload(previous);
        if (wanted) upload.start();
      });
    },
    pause: () => stop(false),
    cancel: () => stop(true),
  };
}
