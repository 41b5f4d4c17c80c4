import type { RouteObject } from "react-router";
import { AuditPage } from "../audit/AuditPage";
import { Needs } from "../auth/Needs";
import { ChannelsPage } from "../channels/ChannelsPage";
import { KeysPage } from "./KeysPage";
import { TokensPage } from "./TokensPage";

export const accessRoutes: RouteObject[] = [
  { element: <Needs scope="monitor" everywhere />, children: [{ path: "/channels", element: <ChannelsPage /> }] },
  {
    element: <Needs scope="admin" everywhere />,
    children: [
      { path: "/tokens", element: <TokensPage /> },
      { path: "/keys", element: <KeysPage /> },
      { path: "/audit", element: <AuditPage /> },
    ],
  },
];
