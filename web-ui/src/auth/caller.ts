import { createContext, use } from "react";
import type { Caller, Scope } from "../api/types";
import { may } from "./scopes";

export const CallerContext = createContext<Caller | null>(null);

export function useCaller(): Caller {
  const caller = use(CallerContext);
  if (!caller) throw new Error("useCaller needs a SignInGate above it");
  return caller;
}

export function useMay(scope: Scope, job?: string): boolean {
  return may(useCaller(), scope, job);
}
