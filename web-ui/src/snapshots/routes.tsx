import type { RouteObject } from "react-router";

export const snapshotRoutes: RouteObject[] = [];
