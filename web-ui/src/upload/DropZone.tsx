import { Button, FileButton, Stack, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useRef, useState, type DragEvent } from "react";
import { Icon } from "../ui/Icon";
import classes from "./DropZone.module.css";

export function DropZone({ onFiles }: { onFiles: (files: File[], hasFolder: boolean) => void }) {
  const [over, setOver] = useState(false);
  const clearChoice = useRef<() => void>(null);
  // Otherwise the browser would open a file that misses the zone.
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => event.preventDefault());

  const drop = ({ dataTransfer: { files, items } }: DragEvent) => {
    setOver(false);
    const hasFolder = [...items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    onFiles([...files], hasFolder);
  };
  const choose = (files: File[]) => {
    onFiles(files, false);
    clearChoice.current?.();
  };

  return (
    <Stack
      align="center"
      gap={4}
      className={classes.zone}
      mod={{ over }}
      onDragOver={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
    >
      <Icon name="upload" size={28} />
      <Text fw={600}>Drop files here</Text>
      <Text size="sm" c="dimmed" ta="center" mb="xs">
        Each file becomes one snapshot.
      </Text>
      <FileButton multiple resetRef={clearChoice} onChange={choose}>
        {(props) => <Button {...props}>Choose files</Button>}
      </FileButton>
    </Stack>
  );
}
