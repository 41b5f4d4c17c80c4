import { NavLink, Stack } from "@mantine/core";
import { Link, useLocation } from "react-router";
import type { Scope } from "../api/types";
import { useCaller } from "../auth/caller";
import { ALL_JOBS, may } from "../auth/scopes";
import { Icon, type IconName } from "../ui/Icon";

interface Place {
  label: string;
  path: string;
  icon: IconName;
  needs: [Scope, string?];
}

const PLACES: Place[] = [
  { label: "Overview", path: "/", icon: "home", needs: ["monitor"] },
  { label: "Find a file", path: "/search", icon: "search", needs: ["read"] },
  { label: "Tasks", path: "/tasks", icon: "clock", needs: ["monitor"] },
  { label: "Storage", path: "/storage", icon: "store", needs: ["monitor", ALL_JOBS] },
  { label: "Erase", path: "/erase", icon: "erase", needs: ["admin", ALL_JOBS] },
  { label: "Notifications", path: "/channels", icon: "bell", needs: ["monitor", ALL_JOBS] },
  { label: "Tokens", path: "/tokens", icon: "lock", needs: ["admin", ALL_JOBS] },
  { label: "Keys", path: "/keys", icon: "key", needs: ["admin", ALL_JOBS] },
  { label: "Audit log", path: "/audit", icon: "list", needs: ["admin", ALL_JOBS] },
];

const ROUNDED = { borderRadius: "var(--mantine-radius-md)" };

export function Navigation({ onChoice }: { onChoice?: () => void }) {
  const caller = useCaller();
  const top = `/${useLocation().pathname.split("/")[1] ?? ""}`;
  const here = PLACES.some(({ path }) => path === top) ? top : "/";
  return (
    <Stack gap={2} h="100%">
      {PLACES.filter(({ needs }) => may(caller, ...needs)).map(({ label, path, icon }) => (
        <NavLink
          key={path}
          component={Link}
          to={path}
          label={label}
          aria-current={path === here ? "page" : undefined}
          leftSection={<Icon name={icon} size={18} />}
          onClick={onChoice}
          fw={500}
          style={ROUNDED}
        />
      ))}
      <NavLink
        href="/docs"
        label="API docs"
        leftSection={<Icon name="terminal" size={18} />}
        c="dimmed"
        mt="auto"
        style={ROUNDED}
      />
    </Stack>
  );
}
