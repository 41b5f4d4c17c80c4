import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const server = process.env.COFFER_URL ?? "http://127.0.0.1:8200";

export default defineConfig({
  plugins: [react()],
  // The server puts a fresh value in its place.
  html: { cspNonce: "COFFER_NONCE" },
  // Every screen needs React and Mantine, so splitting the bundle would only add requests.
  build: { chunkSizeWarningLimit: 800 },
  server: { proxy: { "/api": server, "/docs": server, "/openapi.yaml": server } },
});
