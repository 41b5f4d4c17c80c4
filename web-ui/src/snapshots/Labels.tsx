import { Code, Group } from "@mantine/core";
import { UserText } from "../ui/UserText";

export function Labels({ labels }: { labels: Record<string, string> }) {
  const entries = Object.entries(labels);
  if (entries.length === 0) return null;
  return (
    <Group gap={4} mt={4}>
      {entries.map(([key, value]) => (
        <Code key={key}>
          <UserText>{`${key}=${value}`}</UserText>
        </Code>
      ))}
    </Group>
  );
}
