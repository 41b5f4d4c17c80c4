import type { RouteObject } from "react-router";
import { Needs } from "../auth/Needs";
import { UploadTab } from "../upload/UploadTab";
import { SnapshotsTab } from "./SnapshotsTab";
import { TrashTab } from "./TrashTab";

export const snapshotRoutes: RouteObject[] = [
  { index: true, element: <SnapshotsTab /> },
  { path: "trash", element: <TrashTab /> },
  { element: <Needs scope="append" />, children: [{ path: "upload", element: <UploadTab /> }] },
];
