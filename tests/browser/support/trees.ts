import type { Api } from "./api";

const BLOCK = 512;
const MODIFIED = Date.parse("2026-03-02T09:30:00Z") / 1000;

export interface Member {
  /** Of at most 100 bytes. */
  path: string | Buffer;
  content?: string | Buffer;
  mode?: number;
  linkTo?: string;
  pipe?: boolean;
}

/** Makes a snapshot of these entries, and gives its id. */
export async function uploadTree(api: Api, job: string, members: Member[]): Promise<string> {
  const tar = Buffer.concat([...members.flatMap(blocksOf), Buffer.alloc(2 * BLOCK)]);
  const receipt = await api.call("POST", `/jobs/${job}/snapshots?unpack=true`, new Blob([tar]));
  return ((await receipt.json()) as { id: string }).id;
}

function blocksOf({ path, content = "", mode = 0o644, linkTo, pipe }: Member): Buffer[] {
  const data = Buffer.from(content);
  const header = Buffer.alloc(BLOCK);
  const octal = (value: number, at: number, digits: number) =>
    header.write(value.toString(8).padStart(digits, "0"), at);
  Buffer.from(path).copy(header);
  octal(mode, 100, 7);
  octal(1000, 108, 7);
  octal(1000, 116, 7);
  octal(data.length, 124, 11);
  octal(MODIFIED, 136, 11);
  header.write(`        ${linkTo ? `2${linkTo}` : pipe ? "6" : "0"}`, 148);
  header.write("ustar\u000000", 257);
  const checksum = header.reduce((sum, byte) => sum + byte);
  octal(checksum, 148, 7);
  return [header, data, Buffer.alloc(-data.length & (BLOCK - 1))];
}
