import { Button, Table } from "@mantine/core";
import { Link } from "react-router";
import type { Snapshot } from "../../api/types";
import { links } from "../../app/links";
import { useMay } from "../../auth/caller";
import { ALL_JOBS } from "../../auth/scopes";
import { formatTime } from "../../text/time";
import { Icon } from "../../ui/Icon";
import { Section } from "../../ui/Section";
import { UserText } from "../../ui/UserText";
import { hasSize, KINDS, ownerOf, type Entry } from "../entries";

export function Details({ snapshot, entry }: { snapshot: Snapshot; entry: Entry }) {
  const facts = {
    Type: KINDS[entry.type].name + (entry.hardLinkGroup ? ", with hard links" : ""),
    Size: hasSize(entry) && `${entry.size.toLocaleString()} bytes`,
    "Points to": entry.target,
    Device: entry.device,
    Modified: entry.modified && formatTime(entry.modified),
    Owner: ownerOf(entry),
    Mode: entry.mode,
    Attributes: entry.xattrs?.join(", "),
    "SHA-256": snapshot.sha256,
  };
  const erase = useMay("admin", ALL_JOBS) && (
    <Button
      component={Link}
      to={links.erase({ job: snapshot.job, path: entry.path })}
      variant="default"
      size="xs"
      leftSection={<Icon name="erase" />}
    >
      Erase from all snapshots
    </Button>
  );
  return (
    <Section title="Details" actions={erase}>
      <Table withRowBorders={false} horizontalSpacing={0} verticalSpacing={3}>
        <Table.Tbody>
          {Object.entries(facts).map(
            ([name, value]) =>
              value && (
                <Table.Tr key={name}>
                  <Table.Th scope="row" w="6.5rem" fw={400} c="dimmed">
                    {name}
                  </Table.Th>
                  <Table.Td>
                    <UserText name>{value}</UserText>
                  </Table.Td>
                </Table.Tr>
              ),
          )}
        </Table.Tbody>
      </Table>
    </Section>
  );
}
