// The spec leaves both sets open, so a value that is not known here is shown as it came.

const FORMATS = new Map([
  ["postgres", "PostgreSQL dump"],
  ["postgres-cluster", "PostgreSQL cluster dump"],
  ["postgres-custom", "PostgreSQL custom-format dump"],
  ["postgres-tar", "PostgreSQL tar-format dump"],
  ["mysql", "MySQL or MariaDB dump"],
  ["sqlite", "SQLite dump"],
  ["tar", "Tar archive"],
]);

const EVIDENCE = new Map([
  ["ending", "Has its proper ending"],
  ["compression", "Compressed stream is whole"],
  ["boundary", "Form is whole"],
  ["commit", "Sender confirmed it"],
  ["digest", "Sender's checksum matched"],
  ["length", "Sender's size matched"],
]);

export function describeFormat(format: string): string {
  return FORMATS.get(format) ?? format;
}

export function describeEvidence(evidence: string): string {
  return EVIDENCE.get(evidence) ?? evidence;
}
