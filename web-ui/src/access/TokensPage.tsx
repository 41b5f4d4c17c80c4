import { Button } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useState } from "react";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { usePages } from "../api/usePages";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { PagedList } from "../ui/PagedList";
import { NewToken } from "./NewToken";
import { Secret } from "./Secret";
import { TokenTable } from "./TokenTable";

export function TokensPage() {
  const [adding, { open, close }] = useDisclosure();
  const [secret, setSecret] = useState<string>();
  const pages = usePages(["tokens"], (query, signal) => bodyOf(api.GET("/tokens", { params: { query }, signal })));
  const empty = (
    <Notice
      icon="key"
      title="No tokens yet"
      text="Give each script its own. One with only the scope append can add backups, but cannot read or delete any."
    />
  );
  return (
    <Page
      title="Tokens"
      lead="What scripts and people sign in with."
      actions={
        <Button leftSection={<Icon name="plus" />} onClick={open}>
          New token
        </Button>
      }
    >
      <PagedList pages={pages} noun="tokens" empty={empty}>
        {(tokens) => <TokenTable tokens={tokens} />}
      </PagedList>
      {adding && <NewToken onMade={setSecret} onClose={close} />}
      {secret && <Secret noun="token" secret={secret} onClose={() => setSecret(undefined)} />}
    </Page>
  );
}
