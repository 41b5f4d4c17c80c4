import { Button } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { ComponentProps } from "react";
import { Confirm } from "./Confirm";

interface Props<Result> extends Omit<ComponentProps<typeof Confirm<Result>>, "onClose"> {
  label: string;
}

/** A button that asks before it acts. */
export function ConfirmButton<Result>({ label, ...dialog }: Props<Result>) {
  const [asking, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" onClick={open}>
        {label}
      </Button>
      {asking && <Confirm {...dialog} onClose={close} />}
    </>
  );
}
