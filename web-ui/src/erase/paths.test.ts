import { expect, test } from "vitest";
import { literalLine, pathsOf } from "./paths";

test.each([
  ["a/[b] ", "a/[b] "],
  ["what?/*\\", "what\\?/\\*\\\\"],
  ["two\r\nlines", "two\r\nlines"],
  ["ends\n", "ends?"],
  ["\uFEFFa\u240A", "\uFFFDEF\uFFFDBB\uFFFDBFa\uFFFDE2\uFFFD90\uFFFD8A"],
])("the path %j is sent as %j", (path, sent) => {
  expect(pathsOf(literalLine(path))).toEqual([sent]);
});

test("empty lines are no paths", () => {
  expect(pathsOf("\na\n\n**/*.key\n")).toEqual(["a", "**/*.key"]);
});
