import { createContext, use } from "react";
import type { Caller } from "../api/types";

export const CallerContext = createContext<Caller | null>(null);

export function useCaller(): Caller {
  const caller = use(CallerContext);
  if (!caller) throw new Error("useCaller needs a SignInGate above it");
  return caller;
}
