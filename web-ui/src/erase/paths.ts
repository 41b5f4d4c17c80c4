// The form has one path a line, so a line break within a name is written as its Unicode picture.
const LINE_FEED = "\u240A";
const CARRIAGE_RETURN = "\u240D";

/** A line that stands for this path and, unless the path ends in a line break, for no other. */
export function literalLine(path: string): string {
  return (
    path
      .replace(/[*?\\]/g, "\\$&")
      // The server drops a byte-order mark at the start. Spelled as bytes, these characters stay what they are.
      .replace(/[\uFEFF\u240A\u240D]/g, (character) => encodeURIComponent(character).replaceAll("%", "\uFFFD"))
      // It drops a line break at the end too, which would leave the name of another file.
      .replace(/[\r\n]$/, "?")
      .replaceAll("\n", LINE_FEED)
      .replaceAll("\r", CARRIAGE_RETURN)
  );
}

/** Spaces stay, since a name may begin or end with one. */
export function pathsOf(lines: string): string[] {
  return lines
    .split("\n")
    .filter(Boolean)
    .map((line) => line.replaceAll(LINE_FEED, "\n").replaceAll(CARRIAGE_RETURN, "\r"));
}
