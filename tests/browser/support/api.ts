import type { Server } from "./server";

/** Prepares what a test needs through the public API, as the admin. */
export class Api {
  constructor(private readonly server: Server) {}

  async upload(job: string, query: Record<string, string>, content: Uint8Array<ArrayBuffer> | string): Promise<void> {
    await this.call("POST", `/jobs/${job}/snapshots?${new URLSearchParams(query).toString()}`, new Blob([content]));
  }

  async createToken(scope: string, job: string): Promise<{ id: string; token: string }> {
    return this.json("POST", "/tokens", { name: `${job}-${scope}`, scopes: [scope], jobs: [job] });
  }

  async revokeToken(id: string): Promise<void> {
    await this.call("DELETE", `/tokens/${id}`);
  }

  async json<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const text = body && new Blob([JSON.stringify(body)], { type: "application/json" });
    const response = await this.call(method, path, text);
    return (response.status === 204 ? undefined : await response.json()) as Reply;
  }

  async call(method: string, path: string, body?: Blob | FormData): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.server.adminToken}` };
    const response = await fetch(`${this.server.origin}/api/v1${path}`, { method, headers, body });
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`);
    return response;
  }
}
