import type { RouteObject } from "react-router";
import { Needs } from "../auth/Needs";
import { FolderPage } from "./browse/FolderPage";
import { KeepSelection } from "./browse/KeepSelection";
import { ChangesPage } from "./changes/ChangesPage";
import { FilePage } from "./file/FilePage";
import { SearchPage } from "./search/SearchPage";

export const fileRoutes: RouteObject[] = [
  {
    element: <Needs scope="read" />,
    children: [
      {
        element: <KeepSelection />,
        children: [
          { path: "files", element: <FolderPage /> },
          { path: "file", element: <FilePage /> },
          { path: "changes", element: <ChangesPage /> },
        ],
      },
    ],
  },
];

export const searchRoute: RouteObject = {
  element: <Needs scope="read" />,
  children: [{ path: "/search", element: <SearchPage /> }],
};
