// What only the static site has: its first visit, its workers, its offline copy and its updates.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSite } from "./file-host.js";
import {
  AXE,
  audit,
  button,
  cardsDrawn,
  commentary,
  expect,
  expectMoves,
  FOUNDING,
  FRIENDS,
  idle,
  movesOf,
  open,
  ROOT,
  site,
  stored,
  tab,
  test,
} from "./fixtures.js";

const OWN = readFileSync(join(ROOT, "crates/guti-core/games/kalah.toml"), "utf8").replace('"Kalah"', '"Our Pits"');

test("a first visit draws the board before the engine has come, and loads at most 1.2 MB", async ({ page, host }) => {
  host.held = /games\.wasm/;
  await page.goto("/play/tapata");
  await expect(page.locator(".waiting .site")).toHaveCount(24);
  host.release();
  await idle(page);
  await page.locator(".steps").waitFor();
  await site(page, "h1").click();
  await expect.poll(() => movesOf(page)).toHaveLength(2);
  await stored(page);
  const bytes = host.sent.reduce((sum, { contents }) => sum + gzipSync(contents).length, 0);
  test.info().annotations.push({ type: "compressed bytes", description: `${bytes}` });
  expect(bytes).toBeLessThanOrEqual(1_200_000);
});

test("the same seed gives the same moves as the native build", async ({ page, server }) => {
  for (const [index, game] of [...FOUNDING, "oware", "mweso", "sher-bakar"].entries()) {
    const [one, two] = (await server.call("view", { saved: { game } })).players.map(({ id }) => `side-${id}`);
    const notes = { [one]: `level ${index < 5 ? 5 : 4}`, [two]: `level ${1 + (index % 4)}`, seed: `${index}` };
    const moves = [];
    while (moves.length < 8) moves.push((await server.call("move", { game, notes, moves })).move);
    await page.goto(`/play/${game}#v=1&notes=${Object.entries(notes).map((note) => note.join(":"))}`);
    await expect.poll(async () => (await movesOf(page)).slice(0, 8), game).toEqual(moves);
  }
});

test("a search is stopped by ending its worker, and the next one works", async ({ page }) => {
  await open(page, "sher-bakar", `notes=${FRIENDS.hunt}`);
  await page.locator(".steps").waitFor();
  const ended = Promise.race(page.workers().map((worker) => worker.waitForEvent("close")));
  await page.evaluate(async () => {
    const named = (name) => [...document.querySelectorAll("button")].find((each) => each.textContent === name);
    named("Hint").click();
    await new Promise((resolve) => setTimeout(resolve, 20));
    document.querySelector(".legal").dispatchEvent(new MouseEvent("click"));
    await new Promise((resolve) => setTimeout(resolve));
    document.querySelector(".legal").dispatchEvent(new MouseEvent("click"));
  });
  await ended;
  await idle(page);
  await button(page, "Hint").click();
  await expect(commentary(page)).toContainText("Try moving from");
});

test.describe("the evidence", () => {
  test.use({ allowed: /ERR_(FAILED|CONNECTION_REFUSED)/ });

  test("is searched and exported as on the server, and then works offline", async ({ page, host, server }) => {
    await page.addInitScript(AXE);
    await page.goto("/games/kanji-guti");
    await stored(page);
    await page.locator("main").getByRole("link", { name: "Evidence", exact: true }).click();
    await expect(page.locator("h1")).toContainText("Evidence for Kanji Guti");
    await page.getByRole("link", { name: "All evidence" }).click();
    await page.getByRole("searchbox").fill("oriss");
    const { records } = await server.call("evidence?words=oriss");
    await expect(page.locator(".results h3 small")).toHaveText(records.map(({ id }) => id));
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "CSV").click()]);
    const exported = await fetch(`${server.url}/api/evidence/export/csv?words=oriss`);
    expect(readFileSync(await download.path())).toEqual(Buffer.from(await exported.arrayBuffer()));
    await expect(page.getByText("Import a file")).toHaveCount(0);
    await audit(page, "the evidence");

    await host.stop();
    await page.reload();
    await page.locator(".results h3 a").first().click();
    await expect(page.locator(".record")).toContainText("Rules that rest on it");
  });

  test("says so if it was never fetched", async ({ page, host }) => {
    await open(page, "kalah");
    await stored(page);
    await host.stop();
    await page.getByRole("link", { name: "Evidence", exact: true }).click();
    await expect(page.locator("main")).toContainText("Open this page once while you are online");
  });
});

test("what needs the full program is hidden, or says so", async ({ page }) => {
  await open(page, "kanji-guti", "notes=side-1:person,side-2:level+perfect");
  await expect(commentary(page)).toContainText("Perfect play needs the full program");
  await tab(page, "Solve").click();
  await expect(page.locator(".solve")).toContainText("need the full Guti program");
  await expect(page.locator(".values li")).toHaveCount(6);
  await page.goto("/games/kanji-guti");
  await page.locator(".steps").waitFor();
  await expect(page.getByRole("link", { name: /^(Study|Studies|API)$/ })).toHaveCount(0);
});

test("a rule file of one's own opens, and its link works on another device", async ({ page, browser }) => {
  const choose = (text) =>
    page
      .getByLabel("Open a rule file")
      .setInputFiles({ name: "pits.toml", mimeType: "text/plain", buffer: Buffer.from(text, "utf16le") });
  await page.goto("/");
  await choose(`\ufeff${OWN.replace("columns = 6", "columns = 60")}`);
  await expect(page.locator(".own-rules")).toContainText(/pits\.toml.*from 2 to 16/s);
  await choose(`\ufeff${OWN}`);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await idle(page);
  await site(page, "c1").click();
  await expectMoves(page, ["c1"]);
  const other = await browser.newPage();
  await other.goto(page.url());
  await expect(other.locator("h1")).toHaveText("Our Pits");
  await expectMoves(other, ["c1"]);
  await other.close();
});

test("it can be installed", { tag: "@chromium" }, async ({ page, context, host }) => {
  await open(page, "oware");
  const { url, data, errors } = await (await context.newCDPSession(page)).send("Page.getAppManifest");
  const { start_url, display, icons } = JSON.parse(data);
  expect([errors, display]).toEqual([[], "standalone"]);
  for (const { src, sizes } of icons) {
    const png = Buffer.from(await (await fetch(new URL(src, url))).arrayBuffer());
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
  await stored(page);
  await host.stop();
  await page.goto(new URL(start_url, url).pathname);
  await cardsDrawn(page);
});

test("a curator's new version, with a game of their own, arrives without losing a game", async ({
  page,
  host,
  server,
}) => {
  host.site = buildSite(join(server.home, "site"), ["--games", "kalah"]);
  await open(page, "kalah", `notes=${FRIENDS.sowing}`);
  await site(page, "a1").click();
  await expectMoves(page, ["a1"]);
  await stored(page);

  const [file, note] = [join(server.home, "our-pits.toml"), join(host.site, "notes.txt")];
  writeFileSync(file, OWN);
  writeFileSync(note, "ours");
  buildSite(host.site, ["--games", `kalah,${file}`, "--title", "Second"]);
  expect(readFileSync(note, "utf8")).toBe("ours");
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await button(page, "Use it now").click();
  await expect(page).toHaveTitle("Kalah · Second");
  await expectMoves(page, ["a1"]);
  await page.goto("/");
  await expect(page.locator(".card .primary")).toHaveText(["Continue", "Play"]);
  await page.getByRole("link", { name: "Play Our Pits", exact: true }).click();
  await idle(page);
  expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
});

test("the builder names what is wrong with a call, and spares other files", async ({ server }) => {
  writeFileSync(join(server.home, "thesis.txt"), "");
  expect(() => buildSite(server.home)).toThrow("has other files in it");
  const folder = join(server.home, "site");
  expect(() => buildSite(folder, ["--games", "tapatta"])).toThrow("Did you mean `tapata`?");
  expect(() => buildSite(folder, ["--idle", "60"])).toThrow("Add --kiosk");
});
