import { expect, test } from "vitest";
import { readable } from "./names";

test.each([
  ["größe 👩‍💻.txt", "größe 👩‍💻.txt"],
  ["two\r\nlines", "two\\r\\nlines"],
  ["photo\u202Egpj.exe", "photo\\u202Egpj.exe"],
  ["caf\uFFFDE9\uFFFDFF", "caf\\xE9\\xFF"],
  ["\u001b[0m", "\\u001B[0m"],
])("%j reads as %j", (name, shown) => {
  expect(readable(name)).toBe(shown);
});
