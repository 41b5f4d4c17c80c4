import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { bodyOf } from "../api/reply";
import { contentPath, type Content, type SnapshotRef } from "../api/urls";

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
    mutationFn: (href: string) => bodyOf(probe(href)),
    onError: ({ message }) =>
      notifications.show({ title: "The download failed", message, color: "red", autoClose: false }),
  });
  return (snapshot: SnapshotRef, content?: Content) => {
    const href = contentPath(snapshot, content);
    return { component: "a" as const, href, download: true, onClick: () => mutate(href) };
  };
}
