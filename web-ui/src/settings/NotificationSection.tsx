import { Checkbox, Group, Switch, TagsInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Schemas } from "../api/types";
import { useMay } from "../auth/caller";
import { ALL_JOBS } from "../auth/scopes";
import { Section } from "../ui/Section";
import { look } from "./fields/look";
import { useSetting } from "./form";

const MAX_CHANNELS = 100;
const EVENTS: Record<Schemas["NotificationEvent"], string> = {
  failed: "Fails",
  overdue: "Is overdue",
  shrunk: "Has shrunk",
  recovered: "Has recovered",
};

export function NotificationSection() {
  const { data } = useQuery({
    queryKey: ["channels"],
    queryFn: ({ signal }) => bodyOf(api.GET("/channels", { signal })),
    enabled: useMay("monitor", ALL_JOBS),
  });
  const names = data?.items.flatMap(({ name }) => name ?? []);
  return (
    <Section title="Notifications" lead={names?.length === 0 && "The server has no channel yet, so nothing is sent."}>
      <Events />
      <Channels names={names} />
    </Section>
  );
}

function Events() {
  const { value, inherited = Object.keys(EVENTS), set, readOnly } = useSetting<string[]>("notifications.events");
  const isInherited = (events: string[]) => events.toSorted().join() === inherited.toSorted().join();
  return (
    <Checkbox.Group
      label="Tell when the job"
      value={value ?? inherited}
      onChange={(events) => set(isInherited(events) ? undefined : events)}
    >
      <Group mt={6}>
        {Object.entries(EVENTS).map(([event, label]) => (
          <Checkbox key={event} value={event} label={label} radius="sm" disabled={readOnly} />
        ))}
      </Group>
    </Checkbox.Group>
  );
}

function Channels({ names }: { names?: string[] }) {
  const { value, inherited, set, readOnly } = useSetting<string[]>("notifications.channels");
  return (
    <>
      <Switch
        label={inherited ? `Use the default channels: ${inherited.join(", ") || "none"}` : "Use every channel"}
        disabled={readOnly}
        checked={!value}
        onChange={({ target }) => set(target.checked ? undefined : (inherited ?? []))}
      />
      {value && (
        <TagsInput
          {...look(readOnly)}
          label="Only these channels"
          description="With none, nothing is sent."
          data={names}
          maxTags={MAX_CHANNELS}
          value={value}
          onChange={set}
        />
      )}
    </>
  );
}
