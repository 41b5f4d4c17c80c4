import { Button } from "@mantine/core";
import type { Scan } from "./useScan";

export function MoreButton({ scan, children }: { scan: Scan<unknown>; children: string }) {
  return (
    scan.unfinished && (
      <Button variant="default" mx="auto" loading={scan.busy} onClick={scan.more}>
        {children}
      </Button>
    )
  );
}
