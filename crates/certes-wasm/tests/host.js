// A plain web host on a free port: files from a folder, under a path of their own, with no special headers.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function host(folder) {
  const served = [];
  const server = createServer(async ({ method, url }, response) => {
    const name = url.replace(/^\/site\//, "").replace(/^$/, "index.html");
    const body = await readFile(path.join(folder, name)).catch(() => null);
    served.push({ method, name, body });
    response
      .writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(name)] ?? "text/plain" })
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}/site/`,
    served,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
