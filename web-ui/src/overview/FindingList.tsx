import { Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { Link, useLocation } from "react-router";
import { links } from "../app/links";
import { useMay } from "../auth/caller";
import { ALL_JOBS } from "../auth/scopes";
import { withLocalTimes } from "../text/time";
import { Age } from "../ui/Age";
import { Icon } from "../ui/Icon";
import { UserText } from "../ui/UserText";
import { detailOf, placeOf, titleOf, type Finding } from "./findings";

const SHOWN_AT_FIRST = 5;

export function FindingList({ findings }: { findings: Finding[] }) {
  const [all, setAll] = useState(false);
  const shown = all ? findings : findings.slice(0, SHOWN_AT_FIRST);
  return (
    <Stack gap="sm" align="start">
      {shown.map((finding, at) => (
        <Row key={at} finding={finding} />
      ))}
      {shown.length < findings.length && (
        <Button variant="subtle" size="compact-sm" onClick={() => setAll(true)}>
          Show {findings.length - shown.length} more
        </Button>
      )}
    </Stack>
  );
}

function Row({ finding }: { finding: Finding }) {
  const place = finding.job === undefined ? placeOf(finding) : links.job(finding.job);
  const mayGo = useMay(place === "/keys" ? "admin" : "monitor", finding.job ?? ALL_JOBS);
  const { pathname } = useLocation();
  const here = pathname === place || pathname.startsWith(`${place}/`);
  const title = finding.job === undefined || here ? titleOf(finding) : `${finding.job}: ${titleOf(finding)}`;
  return (
    <Group gap="xs" wrap="nowrap" align="start" fz="sm">
      <Group
        h="1lh"
        flex="none"
        c={`var(--coffer-${finding.severity === "error" ? "bad" : "caution"})`}
        role="img"
        aria-label={finding.severity}
      >
        <Icon name="alert" />
      </Group>
      <div>
        <Group gap="xs" style={{ rowGap: 0 }}>
          {mayGo && !here ? (
            <Anchor component={Link} to={place} inherit fw={600} c="inherit" underline="always">
              <UserText>{title}</UserText>
            </Anchor>
          ) : (
            <Text inherit fw={600}>
              <UserText>{title}</UserText>
            </Text>
          )}
          {finding.since && (
            <Text inherit c="dimmed">
              <Age time={finding.since} />
            </Text>
          )}
        </Group>
        <Text inherit c="dimmed">
          <UserText>{withLocalTimes(detailOf(finding))}</UserText>
        </Text>
      </div>
    </Group>
  );
}
