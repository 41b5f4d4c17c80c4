import type { RouteObject } from "react-router";

export const jobTasksRoute: RouteObject = {};
export const taskRoutes: RouteObject[] = [];
