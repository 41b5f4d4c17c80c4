import { Center } from "@mantine/core";
import { Icon } from "../ui/Icon";
import { KINDS, type Entry } from "./entries";

export function EntryIcon({ entry: { type } }: { entry: Entry }) {
  const { name, icon } = KINDS[type];
  return (
    <Center role="img" aria-label={name} flex="none" c={type === "directory" ? "var(--coffer-good)" : "dimmed"}>
      <Icon name={icon} size={18} />
    </Center>
  );
}
