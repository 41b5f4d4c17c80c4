import type { RouteObject } from "react-router";

export const storageRoutes: RouteObject[] = [];
