import { Group, Text } from "@mantine/core";
import logo from "./logo.svg";

export function Brand() {
  return (
    <Group gap="xs" wrap="nowrap" justify="center">
      <img src={logo} alt="" width={30} height={30} />
      <Text span size="lg" fw={700}>
        Coffer
      </Text>
    </Group>
  );
}
