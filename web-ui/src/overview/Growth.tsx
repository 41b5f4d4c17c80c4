import { Center, SimpleGrid, Skeleton, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { formatBytes } from "../text/bytes";
import { count } from "../text/count";
import { Figure } from "../ui/Figure";
import { Loaded } from "../ui/Loaded";
import { Section } from "../ui/Section";
import { bytesPerDay, describeRoom, type Usage } from "./forecast";

// The chart library is as large as all the rest, and no restore needs it.
const Charts = lazy(() => import("./Charts"));

async function loadGrowth({ signal }: { signal: AbortSignal }) {
  const [{ contentBytes, packBytes, freeBytes, snapshots }, { items }] = await Promise.all([
    bodyOf(api.GET("/repository", { signal })),
    bodyOf(api.GET("/repository/growth", { signal })),
  ]);
  const now: Usage = { time: new Date().toISOString(), contentBytes, packBytes };
  const earlier = items.filter(({ time }) => time.slice(0, 10) < now.time.slice(0, 10));
  return { now, days: [...earlier, now], freeBytes, snapshots };
}

export function Growth() {
  const growthQuery = useQuery({ queryKey: ["repository", "growth"], queryFn: loadGrowth });
  return (
    <Loaded query={growthQuery} noun="sizes">
      {({ now, days, freeBytes, snapshots }) => {
        const growth = bytesPerDay(days);
        const ratio = now.contentBytes / now.packBytes;
        return (
          <Section title="Space">
            <SimpleGrid cols={{ base: 2, sm: 4 }}>
              <Figure label="Protected" note={`in ${count(snapshots, "snapshot")}`}>
                {formatBytes(now.contentBytes)}
              </Figure>
              <Figure
                label="Stored"
                note={ratio >= 1.1 && Number.isFinite(ratio) && `${ratio.toFixed(1)} times smaller`}
              >
                {formatBytes(now.packBytes)}
              </Figure>
              <Figure label="Growth" note={growth === undefined ? "Known after three days" : "a day, over the last 30"}>
                {growth === undefined ? "–" : `${growth < 0 ? "−" : "+"}${formatBytes(Math.round(Math.abs(growth)))}`}
              </Figure>
              {freeBytes !== undefined && (
                <Figure label="Free on the disk" note={growth !== undefined && describeRoom(freeBytes, growth)}>
                  {formatBytes(freeBytes)}
                </Figure>
              )}
            </SimpleGrid>
            {days.length > 1 ? (
              <Suspense fallback={<Skeleton h={240} role="status" aria-label="Loading the charts" />}>
                <Charts days={days} />
              </Suspense>
            ) : (
              <Center p="lg" bg="var(--coffer-page)" bdrs="md">
                <Text size="sm" c="dimmed" ta="center">
                  Charts appear on the second day. The nightly reclaim notes the sizes.
                </Text>
              </Center>
            )}
          </Section>
        );
      }}
    </Loaded>
  );
}
