import type { RouteObject } from "react-router";

export const jobRoutes: RouteObject[] = [];
export const newJobRoute: RouteObject = {};
