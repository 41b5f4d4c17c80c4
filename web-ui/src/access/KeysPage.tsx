import { Page } from "../ui/Page";
import { Section } from "../ui/Section";
import { Passphrases } from "./Passphrases";
import { RecoveryKit } from "./RecoveryKit";
import { SealingKey } from "./SealingKey";

export function KeysPage() {
  return (
    <Page title="Keys" lead="What opens the backups, here or on a new machine.">
      <Section title="Recovery kit">
        <RecoveryKit />
      </Section>
      <Passphrases />
      <SealingKey />
    </Page>
  );
}
