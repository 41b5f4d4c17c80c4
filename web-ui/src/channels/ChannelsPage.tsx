import { Button, Paper } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { useMay } from "../auth/caller";
import { ALL_JOBS } from "../auth/scopes";
import { Icon } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { ChannelDialog } from "./ChannelDialog";
import { ChannelTable } from "./ChannelTable";

export function ChannelsPage() {
  const [adding, { open, close }] = useDisclosure();
  const mayEdit = useMay("admin", ALL_JOBS);
  const channels = useQuery({
    queryKey: ["channels"],
    queryFn: ({ signal }) => bodyOf(api.GET("/channels", { signal })),
  });
  const add = (
    <Button leftSection={<Icon name="plus" />} disabled={!channels.data} onClick={open}>
      New channel
    </Button>
  );
  return (
    <Page
      title="Notifications"
      lead="Channels that hear when a backup fails, is overdue or shrinks, and when all is well again."
      actions={mayEdit && add}
    >
      <Loaded query={channels} noun="channels">
        {({ items }) => (
          <>
            {items.length > 0 ? (
              <Paper withBorder>
                <ChannelTable channels={items} mayEdit={mayEdit} />
              </Paper>
            ) : (
              <Notice
                icon="bell"
                title="No channels yet"
                text="Without one, nobody is told when a backup fails. Coffer can send mail, or post to Slack, ntfy or a webhook."
              />
            )}
            {adding && <ChannelDialog taken={items.map(({ name }) => name)} onClose={close} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
