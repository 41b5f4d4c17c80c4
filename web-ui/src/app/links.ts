function link(path: string, query: Record<string, string | undefined> = {}): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return given.length ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

const job = (name: string) => `/jobs/${encodeURIComponent(name)}`;

/** The console's addresses that have parameters. A snapshot that is left out is the latest. */
export const links = {
  job,
  settings: (name: string) => `${job(name)}/settings`,
  upload: (name: string) => `${job(name)}/upload`,
  folder: (name: string, query?: { snapshot?: string; path?: string }) => link(`${job(name)}/files`, query),
  file: (name: string, query: { snapshot?: string; path: string }) => link(`${job(name)}/file`, query),
  changes: (name: string, query?: { snapshot?: string; from?: string }) => link(`${job(name)}/changes`, query),
  search: (query: { name?: string; job?: string }) => link("/search", query),
  task: (id: string) => `/tasks/${id}`,
  erase: (query: { job?: string; path?: string }) => link("/erase", query),
};
