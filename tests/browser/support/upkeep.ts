import { expect, type Page } from "@playwright/test";
import { once } from "node:events";
import { createServer, request, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Api } from "./api";
import type { Server } from "./server";

/** Makes a snapshot of these paths and contents, and returns its id. */
export async function uploadForm(api: Api, job: string, files: Record<string, string>): Promise<string> {
  const form = new FormData();
  for (const [path, content] of Object.entries(files)) form.append("file", new Blob([content]), path);
  const reply = await api.call("POST", `/jobs/${job}/snapshots`, form);
  return ((await reply.json()) as { id: string }).id;
}

/** Begins an upload that lasts until the function returned is called. */
export async function holdUpload(server: Server, job: string): Promise<() => Promise<void>> {
  const upload = request(`${server.origin}/api/v1/jobs/${job}/snapshots?name=slow.txt`, {
    method: "POST",
    headers: { Authorization: `Bearer ${server.adminToken}` },
  });
  const events = await fetch(`${server.origin}/api/v1/events?job=${job}`, {
    headers: { Authorization: `Bearer ${server.adminToken}` },
  });
  upload.write("x".repeat(1 << 20));
  let seen = "";
  for await (const part of events.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    seen += part;
    if (/event: ?backup/.test(seen)) break;
  }
  return async () => {
    await once(upload.end(), "response");
    upload.destroy();
  };
}

/** A web server on loopback that notes what it is sent. */
export async function startReceiver() {
  const received: { headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer((message, reply) => {
    void text(message).then((body) => {
      received.push({ headers: message.headers, body });
      reply.writeHead(message.url === "/hook" ? 204 : 404, { Connection: "close" }).end();
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, received };
}

export async function expectTaskState(page: Page, state: string): Promise<void> {
  await expect(page.getByRole("region", { name: "Progress" }).getByRole("status")).toHaveText(state);
}
