// A file host at its plainest: no compression, no fallback page, and the site in a folder below its root.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";

export const FOLDER = "/school/old%20games";
const BUILDER = resolve(import.meta.dirname, "../scripts/site-builder/main.js");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Writes a site from the modules that `scripts/site` has built. */
export function buildSite(folder, flags = []) {
  execFileSync("node", [BUILDER, folder, ...flags], { stdio: "pipe" });
  return folder;
}

export class FileHost {
  /** Each file that has been sent, with its contents. */
  sent = [];
  /** A file whose name matches is held back until `release` is called. */
  held = /^$/;
  #released = new Promise((resolve) => {
    this.release = resolve;
  });

  constructor(site) {
    this.site = site;
  }

  has(path) {
    return existsSync(join(this.site, path));
  }

  async start() {
    this.server = createServer((request, response) => this.#answer(new URL(request.url, this.url), response));
    await once(this.server.listen(this.url ? new URL(this.url).port : 0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}`;
  }

  async stop() {
    if (!this.server.listening) return;
    const closed = once(this.server.close(), "close");
    this.server.closeAllConnections();
    await closed;
  }

  async #answer({ pathname, search }, response) {
    const path = join(this.site, pathname.slice(FOLDER.length), pathname.endsWith("/") ? "index.html" : "");
    if (!pathname.startsWith(FOLDER) || !existsSync(path)) return response.writeHead(404).end();
    if (statSync(path).isDirectory()) return response.writeHead(301, { location: `${pathname}/${search}` }).end();
    if (this.held.test(path)) await this.#released;
    const contents = readFileSync(path);
    this.sent.push({ path, contents });
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response
      .writeHead(200, { "content-type": type, "last-modified": statSync(path).mtime.toUTCString() })
      .end(contents);
  }
}
