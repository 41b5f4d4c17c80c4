import { createBrowserRouter, Navigate } from "react-router";
import { accessRoutes } from "../access/routes";
import { Needs } from "../auth/Needs";
import { SignInGate } from "../auth/SignInGate";
import { fileRoutes, searchRoute } from "../files/routes";
import { JobLayout } from "../jobs/JobLayout";
import { OverviewPage } from "../overview/OverviewPage";
import { jobRoutes, newJobRoute } from "../settings/routes";
import { snapshotRoutes } from "../snapshots/routes";
import { StartPage } from "../start/StartPage";
import { storageRoutes } from "../storage/routes";
import { jobTasksRoute, taskRoutes } from "../tasks/routes";
import { Crashed } from "./Crashed";
import { NotFoundPage } from "./NotFoundPage";
import { Shell } from "./Shell";

// The server must answer each top-level path here with index.html.
export const router = createBrowserRouter([
  {
    element: (
      <SignInGate>
        <Shell />
      </SignInGate>
    ),
    errorElement: <Crashed />,
    children: [
      { path: "/", element: <OverviewPage /> },
      { element: <Needs scope="admin" everywhere />, children: [{ path: "/start", element: <StartPage /> }] },
      { path: "/jobs", element: <Navigate to="/" replace /> },
      {
        path: "/jobs/:job",
        element: <JobLayout />,
        children: [...snapshotRoutes, ...fileRoutes, ...jobRoutes, jobTasksRoute],
      },
      newJobRoute,
      searchRoute,
      ...taskRoutes,
      ...storageRoutes,
      ...accessRoutes,
      { path: "*", element: <NotFoundPage /> },
    ],
  },
]);
