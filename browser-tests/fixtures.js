// Gives each test its own server and catalogue, or file host, and fails it on a console error or a request to another host.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test as base, expect } from "@playwright/test";
import { buildSite, FileHost, FOLDER } from "./file-host.js";

export { expect };

export const ROOT = resolve(import.meta.dirname, "..");
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
export const FOUNDING = ["tapata", "kanji-guti", "orissa-one-tiger", "orissa-four-tigers"];
const GUTI = process.env.GUTI ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/guti");
const SITE = process.env.SITE ?? join(ROOT, "target/site/public");

class Server {
  home = mkdtempSync(join(tmpdir(), "guti-"));
  env = { ...process.env, GUTI_HOME: this.home };

  async start(flags = []) {
    const port = this.url ? new URL(this.url).port : "0";
    this.process = spawn(GUTI, ["serve", "--no-open", "--port", port, ...flags], {
      env: this.env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [greeting] = await once(this.process.stdout, "data");
    this.url = `${greeting}`.match(/http:\S+(?=\/)/)[0];
  }

  async stop() {
    if (this.process.kill()) await once(this.process, "exit");
  }

  run(...words) {
    return execFileSync(GUTI, words, { env: this.env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });
  }

  async call(name, request) {
    const response = await fetch(
      `${this.url}/api/${name}`,
      request && { method: "POST", body: JSON.stringify(request) },
    );
    expect(response.status).toBe(200);
    return response.json();
  }

  /**
   * For tests that are costly for each game: the founding games, and at most one more for each mechanism, so that
   * every mechanism is played. With GUTI_TEST_ALL=1 it is every game.
   */
  async sampledGames() {
    const { games } = await this.call("index");
    if (process.env.GUTI_TEST_ALL === "1") {
      test.setTimeout(test.info().timeout + 5000 * games.length);
      return games;
    }
    const chosen = games.filter(({ id }) => FOUNDING.includes(id));
    const byId = games.toSorted((one, other) => (one.id < other.id ? -1 : 1));
    const news = ({ mechanisms }) =>
      mechanisms.filter((each) => !chosen.some((game) => game.mechanisms.includes(each)));
    // The game that brings the most comes first, which keeps the sample small.
    while (byId.some((game) => news(game).length))
      chosen.push(byId.reduce((best, game) => (news(game).length > news(best).length ? game : best)));
    return chosen;
  }
}

/** Waits until the site is stored on the device. */
export const stored = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

export const test = base.extend({
  /** `server`; `site`, on a file host; or `offline`, which is the site after one visit. */
  mode: ["server", { option: true }],
  flags: [[], { option: true }],
  /** Chromium logs every failed request, so a test that causes one says so. */
  allowed: [/^$/, { option: true }],

  // Beside a site, it is what the site's answers are held to.
  server: async ({ flags }, use) => {
    const server = new Server();
    await server.start(flags);
    await use(server);
    await server.stop();
    rmSync(server.home, { recursive: true });
  },
  host: async ({ mode, flags, server }, use) => {
    if (mode === "server") return use(server);
    const host = new FileHost(flags.length ? buildSite(join(server.home, "site"), flags) : SITE);
    await host.start();
    await use(host);
    await host.stop();
  },
  baseURL: ({ host }, use) => use(host.url),

  context: async ({ context, mode, host, allowed }, use) => {
    const faults = [];
    context.on("console", (line) => line.type() === "error" && !allowed.test(line.text()) && faults.push(line.text()));
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("request", (request) => new URL(request.url()).origin === host.url || faults.push(request.url()));
    if (mode !== "server") {
      // Tests give the server's addresses.
      context.on("page", (page) => {
        const goto = page.goto.bind(page);
        // Only a stored site can answer for a game that has no page.
        const inQuery = (whole, id) => (mode === "offline" || host.has(`play/${id}`) ? whole : `/play?game=${id}`);
        const moved = (address) =>
          address
            .replace(/^\/play\/([\w-]+)(?=#|$)/, inQuery)
            .replace(/^\/[^?#]*/, (path) => `${FOLDER}${path.replace(/\/?$/, "/")}`);
        page.goto = (address, options) => goto(address.startsWith(FOLDER) ? address : moved(address), options);
      });
    }
    if (mode === "offline") {
      const visit = await context.newPage();
      await visit.goto("/");
      await stored(visit);
      await visit.close();
      await host.stop();
    }
    await use(context);
    await context.close();
    expect(faults).toEqual([]);
  },
});

export const FRIENDS = { sowing: "side-1:person,side-2:person", hunt: "side-h:person,side-p:person" };

export const site = (page, name) => page.locator(`[data-site="${name}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tab = (page, name) => page.getByRole("tab", { name });
export const commentary = (page) => page.getByRole("region", { name: "Commentary" });

/** Waits until the board takes a move. */
export const idle = (page) => page.locator(".stage:not([data-busy])").waitFor();

export async function open(page, game, fields) {
  await page.goto(`/play/${game}${fields ? `#v=1&${fields}` : ""}`);
  await idle(page);
}

export async function movesOf(page) {
  const hash = await page.evaluate(() => location.hash);
  return new URLSearchParams(hash.slice(1)).get("moves")?.split(",") ?? [];
}

export async function expectMoves(page, moves) {
  await expect.poll(() => movesOf(page)).toEqual(moves);
  await idle(page);
}

/** Waits until every card on the front page has its board. */
export async function cardsDrawn(page) {
  await page.locator(".card, .no-games").first().waitFor();
  await expect(page.locator(".plinth:empty")).toHaveCount(0);
}

/** For `addInitScript`, before a page is audited. */
export const AXE = readFileSync(join(ROOT, "node_modules/axe-core/axe.min.js"), "utf8");

export async function audit(page, what) {
  const faults = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
    );
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [...found, "the page scrolls sideways"] : found;
  });
  expect.soft(faults, what).toEqual([]);
}

/** The address must be this link, but for answers to questions that the game has gained since. */
export async function expectLink(page, link) {
  const parts = (address) => {
    const { pathname, searchParams, hash } = new URL(address, page.url());
    const { answers = "", ...rest } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
    const path = (pathname.replace(FOLDER, "") + (searchParams.get("game") ?? "")).replace(/\/$/, "");
    return { path, rest, answers: answers.split(",").filter(Boolean) };
  };
  const old = parts(link);
  await expect.poll(() => parts(page.url())).toEqual({ ...old, answers: expect.arrayContaining(old.answers) });
}
