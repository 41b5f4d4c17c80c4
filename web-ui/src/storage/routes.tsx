import type { RouteObject } from "react-router";
import { Needs } from "../auth/Needs";
import { ErasePage } from "../erase/ErasePage";
import { StoragePage } from "./StoragePage";

export const storageRoutes: RouteObject[] = [
  { element: <Needs scope="monitor" everywhere />, children: [{ path: "/storage", element: <StoragePage /> }] },
  { element: <Needs scope="admin" everywhere />, children: [{ path: "/erase", element: <ErasePage /> }] },
];
