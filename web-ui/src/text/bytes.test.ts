import { expect, test } from "vitest";
import { formatBytes } from "./bytes";

test.each([
  [0, "0 B"],
  [999, "999 B"],
  [1000, "1 kB"],
  [12_345, "12.3 kB"],
  [999_999, "1 MB"],
  [20_160_000_000, "20.2 GB"],
  [5e18, "5,000 PB"],
])("%d bytes are %s", (bytes, text) => {
  expect(formatBytes(bytes, "en")).toBe(text.replace(" ", "\u00a0"));
});
