import { Button, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Schemas } from "../api/types";
import { Age } from "../ui/Age";
import { ConfirmButton } from "../ui/ConfirmButton";
import { DataTable, type Column } from "../ui/DataTable";
import { Icon } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { Section } from "../ui/Section";
import { Tag } from "../ui/Tag";
import { UserText } from "../ui/UserText";
import { NewPassphrase } from "./NewPassphrase";
import { Secret } from "./Secret";

type Passphrase = Schemas["Passphrase"];

const COLUMNS: Column<Passphrase>[] = [
  { title: "Name", cell: (passphrase) => <Name {...passphrase} /> },
  { title: "Added", cell: ({ createdAt }) => createdAt && <Age time={createdAt} /> },
  {
    title: "Actions",
    kind: "actions",
    cell: (passphrase) => (passphrase.inUse ? <Tag icon="lock">Used by this server</Tag> : <Remove {...passphrase} />),
  },
];

export function Passphrases() {
  const [adding, { open, close }] = useDisclosure();
  const [secret, setSecret] = useState<string>();
  const passphrases = useQuery({
    queryKey: ["passphrases"],
    queryFn: ({ signal }) => bodyOf(api.GET("/passphrases", { signal })),
  });
  return (
    <Section
      title="Passphrases"
      lead="Each opens all backups. The one that this server was started with cannot be removed."
      actions={
        <Button variant="default" leftSection={<Icon name="plus" />} onClick={open}>
          Add a passphrase
        </Button>
      }
    >
      <Loaded query={passphrases} noun="passphrases">
        {({ items }) => <DataTable rows={items} keyOf={({ id }) => id} columns={COLUMNS} />}
      </Loaded>
      {adding && <NewPassphrase onMade={setSecret} onClose={close} />}
      {secret && <Secret noun="passphrase" secret={secret} onClose={() => setSecret(undefined)} />}
    </Section>
  );
}

function Name({ name }: Passphrase) {
  return (
    <Text span inherit fw={600}>
      <UserText>{name ?? "The first passphrase"}</UserText>
    </Text>
  );
}

function Remove(passphrase: Passphrase) {
  return (
    <ConfirmButton
      label="Remove"
      title="Remove this passphrase?"
      verb="Remove the passphrase"
      call={() => bodyOf(api.DELETE("/passphrases/{id}", { params: { path: { id: passphrase.id } } }))}
      done="The passphrase is removed."
    >
      <Text>
        <Name {...passphrase} /> will no longer open the repository, and a recovery kit that has it stops working. If it
        has leaked, rotate the sealing key afterwards.
      </Text>
    </ConfirmButton>
  );
}
