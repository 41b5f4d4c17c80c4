import { Text } from "@mantine/core";
import type { Schemas } from "../api/types";
import { Section } from "../ui/Section";
import { UserText } from "../ui/UserText";
import { Lines } from "./Lines";

export function Notes({ title, lead, notes }: { title: string; lead: string; notes: Schemas["Notes"] }) {
  if (notes.count === 0) return null;
  const lines = notes.first.map(({ path, message }) => (
    <>
      {path && (
        <Text inherit fw={600}>
          <UserText name>{path}</UserText>
        </Text>
      )}
      <UserText>{message}</UserText>
    </>
  ));
  return (
    <Section title={title} lead={lead}>
      <Lines label={title} count={notes.count} lines={lines} />
    </Section>
  );
}
