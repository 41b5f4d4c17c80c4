import type { Schemas } from "../api/types";
import type { Content, SnapshotRef } from "../api/urls";
import { links } from "../app/links";
import type { IconName } from "../ui/Icon";

export type Entry = Schemas["Entry"];
export type Version = Schemas["Version"];

export const KINDS: Record<Entry["type"], { name: string; icon: IconName }> = {
  file: { name: "File", icon: "file" },
  directory: { name: "Folder", icon: "folder" },
  symlink: { name: "Symbolic link", icon: "link" },
  fifo: { name: "Named pipe", icon: "terminal" },
  socket: { name: "Socket", icon: "terminal" },
  characterDevice: { name: "Character device", icon: "store" },
  blockDevice: { name: "Block device", icon: "store" },
};

export function hasSize({ type }: Entry): boolean {
  return type === "file" || type === "directory";
}

/** Only a tar holds links and special files, and nothing holds a socket. */
export function contentOf({ type, path }: Entry): Content | undefined {
  if (type === "socket") return undefined;
  return { paths: [path], format: type === "file" ? undefined : type === "directory" ? "zip" : "tar" };
}

export function linkTo({ job, id }: SnapshotRef, { type, path }: Entry): string {
  return (type === "directory" ? links.folder : links.file)(job, { snapshot: id, path });
}

export function snapshotOf({ job, snapshot }: Version): SnapshotRef {
  return { job, id: snapshot };
}

export function ownerOf({ user, uid, group, gid }: Entry): string {
  return `${user ?? uid}:${group ?? gid}`;
}
