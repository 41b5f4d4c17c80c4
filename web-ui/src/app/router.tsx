import { createBrowserRouter, Navigate } from "react-router";
import { SignInGate } from "../auth/SignInGate";
import { JobsPage } from "../jobs/JobsPage";
import { SnapshotsPage } from "../snapshots/SnapshotsPage";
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
      { path: "/", element: <Navigate to="/jobs" replace /> },
      { path: "/jobs", element: <JobsPage /> },
      { path: "/jobs/:job", element: <SnapshotsPage /> },
      { path: "*", element: <NotFoundPage /> },
    ],
  },
]);
