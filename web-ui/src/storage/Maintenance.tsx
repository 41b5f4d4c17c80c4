import { SimpleGrid } from "@mantine/core";
import { Chore } from "./Chore";
import { ReclaimDialog } from "./ReclaimDialog";
import { RepairDialog } from "./RepairDialog";
import { VerifyDialog } from "./VerifyDialog";

export function Maintenance({ writable }: { writable: boolean }) {
  return (
    <SimpleGrid cols={{ base: 1, md: 3 }} spacing="lg">
      <Chore type="verify" lead="Checks that every snapshot can still be restored." dialog={VerifyDialog} possible />
      <Chore type="repair" lead="Mends damage from parity and replicas." dialog={RepairDialog} possible={writable} />
      <Chore type="reclaim" lead="Frees the space that no snapshot needs." dialog={ReclaimDialog} possible={writable} />
    </SimpleGrid>
  );
}
