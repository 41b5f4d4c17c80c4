import { Checkbox, Stack, Text } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import { useState, useSyncExternalStore, type ComponentProps } from "react";
import { useCaller } from "../auth/caller";
import { Warning } from "../ui/Warning";
import { DropZone } from "./DropZone";
import { queue } from "./queue";
import { TransferRow } from "./TransferRow";

const MAX_FILES = 100;

type Refusal = ComponentProps<typeof Warning>;

/** A drop is taken whole or not at all. The words are about that drop alone, as earlier ones are listed below. */
function refusalOf(files: File[], hasFolder: boolean): Refusal | undefined {
  if (hasFolder) {
    const others = files.length > 1 ? " What you dropped with it was not taken either." : "";
    return {
      title: "A folder cannot be dropped",
      error: new Error(`Pack it as a tar, tick “Unpack a tar” and drop that.${others}`),
    };
  }
  if (files.length <= MAX_FILES) return undefined;
  return {
    title: `Those ${files.length.toLocaleString()} files were not taken`,
    error: new Error(`Drop up to ${MAX_FILES} files at a time, or pack them as a tar.`),
  };
}

export function Uploader({ job }: { job: string }) {
  const client = useQueryClient();
  const sender = useCaller().name;
  const [unpack, setUnpack] = useState(false);
  const [refusal, setRefusal] = useState<Refusal>();
  const transfers = useSyncExternalStore(queue.subscribe, queue.list).filter(
    (transfer) => transfer.job === job && transfer.sender === sender,
  );

  const take = (files: File[], hasFolder: boolean) => {
    const refused = refusalOf(files, hasFolder);
    setRefusal(refused);
    if (refused) return;
    for (const file of files) queue.add({ job, sender, file, unpack, onEnd: () => void client.invalidateQueries() });
  };

  return (
    <Stack w="100%">
      <DropZone onFiles={take} />
      <Checkbox
        label="Unpack a tar"
        description="Stores its entries, so that you can browse and restore them one by one. It may be compressed."
        radius="sm"
        checked={unpack}
        onChange={({ target }) => setUnpack(target.checked)}
      />
      {refusal && <Warning {...refusal} />}
      {transfers.length > 0 && (
        <>
          <Stack component="ul" aria-label="Uploads" gap="xs" m={0} p={0}>
            {transfers.map((transfer) => (
              <TransferRow key={transfer.id} transfer={transfer} />
            ))}
          </Stack>
          <Text size="xs" c="dimmed">
            Uploads go on while you use the console. If the tab is closed, drop the same file again within 24 hours to
            go on where it stopped.
          </Text>
        </>
      )}
    </Stack>
  );
}
