import { formatBytes } from "../text/bytes";

export function Size({ bytes }: { bytes: number }) {
  return <span title={`${bytes.toLocaleString()} bytes`}>{formatBytes(bytes)}</span>;
}
