import type { RouteObject } from "react-router";

export const fileRoutes: RouteObject[] = [];
export const searchRoute: RouteObject = {};
