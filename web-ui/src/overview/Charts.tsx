import { AreaChart, BarChart } from "@mantine/charts";
import "@mantine/charts/styles.css";
import { SimpleGrid, Stack, Title } from "@mantine/core";
import { formatBytes } from "../text/bytes";
import { formatDay } from "../text/time";
import type { Usage } from "./forecast";

const CHANGES_SHOWN = 60;

const signedBytes = (bytes: number) => (bytes < 0 ? "−" : "") + formatBytes(Math.abs(bytes));

const COMMON = {
  h: 210,
  dataKey: "day",
  valueFormatter: signedBytes,
  tickLine: "none",
  withLegend: true,
  legendProps: { verticalAlign: "bottom", height: 30 },
  xAxisProps: { minTickGap: 40, interval: "preserveStartEnd" },
  yAxisProps: { width: 70 },
} as const;

export default function Charts({ days }: { days: Usage[] }) {
  const data = days.map((usage, at) => ({
    ...usage,
    day: formatDay(usage.time),
    change: usage.packBytes - (days[at - 1] ?? usage).packBytes,
  }));
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl">
      <Stack gap="xs" miw={0}>
        <Title order={3} size="sm">
          Protected and stored
        </Title>
        <AreaChart
          {...COMMON}
          data={data}
          withDots={false}
          curveType="linear"
          series={[
            { name: "contentBytes", label: "Protected", color: "blue.5" },
            { name: "packBytes", label: "Stored", color: "brand.5" },
          ]}
        />
      </Stack>
      <Stack gap="xs" miw={0}>
        <Title order={3} size="sm">
          Growth of the store
        </Title>
        <BarChart
          {...COMMON}
          data={data.slice(1).slice(-CHANGES_SHOWN)}
          maxBarWidth={24}
          series={[{ name: "change", label: "Since the day before", color: "brand.5" }]}
        />
      </Stack>
    </SimpleGrid>
  );
}
