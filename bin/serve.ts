// Serves the built page to this computer alone.

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const USUAL_PORT = 8080;
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/** Without a port it takes the usual one, or any free one if that is in use. */
export function serve(port: number | undefined): void {
  const site = fileURLToPath(new URL("../../dist", import.meta.url));
  const server = createServer((request, response) => {
    const name = request.url?.split("?")[0]?.slice(1) || "index.html";
    const type = TYPES[extname(name)];
    // Only names that the site lists are served, so no path can lead out of it.
    const files = readdirSync(site, { recursive: true, encoding: "utf8" }).map((file) => file.replaceAll("\\", "/"));
    if (type !== undefined && files.includes(name)) {
      response
        .writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" })
        .end(readFileSync(join(site, name)));
    } else {
      response.writeHead(404).end("Not found");
    }
  });
  server.on("listening", () =>
    console.log(`Latentable is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`),
  );
  server.on("error", (error: NodeJS.ErrnoException) => {
    if (port === undefined && error.code === "EADDRINUSE") {
      server.listen(0, "127.0.0.1");
    } else {
      console.error(`Cannot serve on port ${port ?? USUAL_PORT}: ${error.message}`);
      process.exitCode = 1;
    }
  });
  server.listen(port ?? USUAL_PORT, "127.0.0.1");
}
