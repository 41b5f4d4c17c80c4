import type { RouteObject } from "react-router";
import { Needs } from "../auth/Needs";
import { NewJobPage } from "./NewJobPage";
import { SettingsTab } from "./SettingsTab";

export const jobRoutes: RouteObject[] = [{ path: "settings", element: <SettingsTab /> }];

export const newJobRoute: RouteObject = {
  element: <Needs scope="admin" />,
  children: [{ path: "/new-job", element: <NewJobPage /> }],
};
