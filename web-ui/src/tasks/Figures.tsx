import { SimpleGrid, Text } from "@mantine/core";
import type { ReactNode } from "react";

export function Figures({ figures }: { figures: [label: string, figure: ReactNode][] }) {
  return (
    <SimpleGrid component="dl" cols={{ base: 2, xs: 3, md: 5 }} m={0}>
      {figures.map(([label, figure]) => (
        <div key={label}>
          <Text component="dt" size="sm" c="dimmed">
            {label}
          </Text>
          <Text component="dd" size="lg" fw={600}>
            {figure}
          </Text>
        </div>
      ))}
    </SimpleGrid>
  );
}
