export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

// The server spells a byte that is not UTF-8 as U+FFFD and two hex digits.
const UNSEEN = /(\uFFFD[89A-F][0-9A-F]|[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u200B\uFEFF])/u;
const SHORT = new Map([
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
]);

function escape(unseen: string): string {
  if (unseen.length > 1) return `\\x${unseen.slice(1)}`;
  return SHORT.get(unseen) ?? `\\u${unseen.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Cuts a text around what cannot be seen or would reorder it, and gives each such piece an escape. */
export function pieces(text: string): { text: string; escape?: string }[] {
  return text.split(UNSEEN).map((piece, at) => ({ text: piece, escape: at % 2 ? escape(piece) : undefined }));
}

/** A name as one line of plain text, for labels. */
export function readable(name: string): string {
  return pieces(name)
    .map(({ text, escape }) => escape ?? text)
    .join("");
}
