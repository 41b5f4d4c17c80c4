import { Anchor } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { bodyOf, hasStatus } from "../api/reply";
import { allOf, contentPath, type Content, type SnapshotRef } from "../api/urls";
import { UserText } from "../ui/UserText";

const DAMAGED = 500;

interface Wanted {
  snapshot: SnapshotRef;
  content: Content;
}

// A HEAD reads no data, so it would miss damage, and it brings no reason.
async function probe(href: string) {
  const response = await fetch(href, { cache: "no-store" });
  if (!response.ok) return { response, error: (await response.json().catch(() => undefined)) as unknown };
  await response.body?.cancel();
  return { response };
}

/**
 * Gives the properties of a plain link, so that the browser streams to disk. The page would not learn of a refusal,
 * so a click asks alongside.
 */
export function useDownloadLink() {
  const { mutate } = useMutation({
    mutationFn: ({ snapshot, content }: Wanted) => bodyOf(probe(contentPath(snapshot, content))),
    onError: showRefusal,
  });
  return (snapshot: SnapshotRef, content = allOf(snapshot)) => ({
    component: "a" as const,
    href: contentPath(snapshot, content),
    download: true,
    onClick: () => mutate({ snapshot, content }),
  });
}

function showRefusal(error: Error, { snapshot, content }: Wanted) {
  const salvage = contentPath(snapshot, { paths: content.paths, format: "zip", salvage: true });
  const message = (
    <>
      <UserText>{error.message}</UserText>
      {hasStatus(error, DAMAGED) && !content.salvage && (
        <Anchor href={salvage} download display="block" size="sm" mt={4}>
          Salvage what is left as a zip
        </Anchor>
      )}
    </>
  );
  notifications.show({ title: "The download failed", message, color: "red", autoClose: false });
}
