import { Anchor, Breadcrumbs, Text } from "@mantine/core";
import { Link } from "react-router";
import { links } from "../app/links";
import { UserText } from "../ui/UserText";

/** The folders that lead to a path. */
export function Trail({ job, snapshot, path }: { job: string; snapshot?: string; path: string }) {
  const names = path.split("/").filter(Boolean);
  return (
    <nav aria-label="Path">
      <Breadcrumbs separatorMargin={6} styles={{ breadcrumb: { whiteSpace: "normal", lineHeight: 1.55 } }}>
        {["All files", ...names].map((name, depth) =>
          depth === names.length ? (
            <Text key={depth} fw={600} aria-current="page">
              <UserText name>{name}</UserText>
            </Text>
          ) : (
            <Anchor
              key={depth}
              component={Link}
              to={links.folder(job, { snapshot, path: names.slice(0, depth).join("/") })}
            >
              <UserText name>{name}</UserText>
            </Anchor>
          ),
        )}
      </Breadcrumbs>
    </nav>
  );
}
