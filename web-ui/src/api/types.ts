import type { components } from "./schema";

export type Schemas = components["schemas"];

export type Caller = Schemas["Caller"];
export type Scope = Schemas["Scope"];
export type Snapshot = Schemas["Snapshot"];

export type Job = Schemas["Job"];
export type Task = Schemas["Task"];

export interface Page<Item> {
  items: Item[];
  next?: string;
}
