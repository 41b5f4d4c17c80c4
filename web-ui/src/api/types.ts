import type { components } from "./schema";

type Schemas = components["schemas"];

export type Caller = Schemas["Caller"];
export type Scope = Schemas["Scope"];
export type Snapshot = Schemas["Snapshot"];

/** The spec shares one schema between requests and replies; a reply always has the name. */
export type Job = Schemas["Job"] & { name: string };

export interface Page<Item> {
  items: Item[];
  next?: string;
}
