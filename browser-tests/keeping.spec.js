// Links, files, restarts, the kiosk and paper.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  button,
  commentary,
  expect,
  expectLink,
  expectMoves,
  FRIENDS,
  open,
  ROOT,
  site,
  tab,
  test,
} from "./fixtures.js";

const RELEASED = join(ROOT, "tests/released");

async function position(page) {
  await tab(page, "More").click();
  return page.getByLabel("In notation").inputValue();
}

test(
  "a link and a download restore the game with its answers",
  { tag: "@chromium" },
  async ({ page, server }, info) => {
    await open(page, "kanji-guti", `answers=capture:beyond&notes=${FRIENDS.sowing}`);
    await site(page, "c1").click();
    await expectMoves(page, ["c1"]);
    const expected = await position(page);
    const link = await page.getByLabel("Its link").inputValue();
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
    const file = info.outputPath(download.suggestedFilename());
    await download.saveAs(file);
    expect(JSON.parse(server.run("rules", file, "--json")).answers.capture).toBe("beyond");
    expect(server.run("replay", file, "--json")).toContain(expected);

    await page.evaluate(() => localStorage.clear());
    await open(page, "oware");
    await page.goto(link);
    expect(await position(page)).toBe(expected);
    await tab(page, "Rules").click();
    await expect(page.locator(".reading-link")).toContainText("As Das Gupta tells it");

    await open(page, "oware");
    await tab(page, "More").click();
    await page.getByLabel("Open a saved game").setInputFiles(file);
    await expect(page).toHaveURL(link);
  },
);

test("released links and saved games still open", { tag: "@server" }, async ({ page, server }) => {
  const files = readdirSync(RELEASED).filter((name) => name.endsWith(".guti"));
  const links = JSON.parse(readFileSync(join(import.meta.dirname, "released/links-1.json"), "utf8"));
  expect(files.length * links.length).toBeGreaterThan(0);
  // Unanswered, so that no computer moves on from the saved position.
  await page.route("**/api/move", () => {});
  for (const name of files) {
    const end = JSON.parse(server.run("replay", join(RELEASED, name), "--json").trim().split("\n").at(-1));
    await open(page, "oware", `notes=${FRIENDS.sowing}`);
    await tab(page, "More").click();
    await page.getByLabel("Open a saved game").setInputFiles(join(RELEASED, name));
    await expect(page).toHaveURL(/moves=/);
    await page.reload();
    expect(await position(page), name).toBe(end.position);
  }
  for (const { link, shows } of links) {
    await page.goto(link);
    expect(await position(page), link).toBe(shows);
    await expectLink(page, link);
  }
});

test("the front page offers an unfinished game again", async ({ page }) => {
  await open(page, "oware", `notes=${FRIENDS.sowing}`);
  await site(page, "a1").click();
  await expectMoves(page, ["a1"]);
  await button(page, "New game").click();
  await button(page, "Start").click();
  await expectMoves(page, []);
  await page.goto("/");
  await page.getByRole("link", { name: "Continue Oware" }).click();
  await expectMoves(page, ["a1"]);
});

test.describe(() => {
  test.use({ allowed: /ERR_CONNECTION|ERR_EMPTY_RESPONSE|status of 400/ });

  test("a game outlives its server", { tag: "@server" }, async ({ page, server }) => {
    await open(page, "tapata", `notes=${FRIENDS.sowing}&moves=h1`);
    await server.stop();
    await site(page, "d2").click();
    await expect(page.getByRole("alert")).toContainText("The server is not answering");
    await expect(commentary(page)).toContainText("Waiting for the server");
    await expect(site(page, "h1")).toHaveAccessibleName(/0 counters/);
    await server.start();
    await expectMoves(page, ["h1", "d2"]);
    await expect(page.getByRole("alert")).toBeEmpty();
    await page.reload();
    await expect(commentary(page)).toContainText("Player 2 sows 3 counters from d2");
  });

  test("a faulty link says what is wrong", async ({ page }) => {
    for (const [address, words] of [
      ["tapatta", "`tapata`"],
      ["tapata#v=2", "newer version"],
      ["tapata#%E0%A4", "damaged"],
      ["tapata#v=1&moves=h1,h1", "Move 2 is illegal"],
      ["tapata#v=1&rules=0123", "other rules"],
    ]) {
      await page.goto(`/play/${address}`);
      await expect(page.getByRole("main")).toContainText(words);
    }
    await button(page, "Start a new game").click();
    await expect(commentary(page)).toContainText("Your move");
  });
});

test("a kiosk has no way out, and starts afresh when idle", { tag: "@server" }, async ({ page, server }) => {
  const waysOut = page.locator("a[href^=http], a[href^='/api'], a[href^='/print'], input[type=file]");
  await page.goto("/evidence/record?id=1425");
  await expect(page.getByRole("main").locator(waysOut)).toHaveCount(1);
  await page.goto("about:blank");
  await server.stop();
  await server.start(["--kiosk"]);
  await page.clock.install();
  for (const address of ["/evidence/record?id=1425", "/evidence", "/games/tapata", "/play/tapata"]) {
    await page.goto(address);
    await page.getByRole("heading", { level: 1 }).waitFor();
    await expect(waysOut).toHaveCount(0);
  }
  await site(page, "h1").click();
  await tab(page, "More").click();
  await expect(waysOut).toHaveCount(0);
  await expect(page).toHaveURL(/moves=h1,/);
  await page.getByRole("link", { name: "Evidence", exact: true }).click();
  await page.getByRole("searchbox").waitFor();
  await page.clock.fastForward(170_000);
  await expect(page.getByText("Still there?")).toBeVisible();
  await Promise.all([page.waitForEvent("load"), page.clock.fastForward(20_000)]);
  await expect(page.getByRole("link", { name: "Play Tapata", exact: true })).toBeVisible();
  await page.goBack();
  await expect(page).toHaveURL("/");
});

test("a game prints with nothing running over its sheet (sampled games, or all with GUTI_TEST_ALL=1)", {
  tag: "@server",
}, async ({ page, server }) => {
  for (const { id } of await server.sampledGames()) {
    await page.goto(`/print/${id}`);
    await page.getByLabel("Add the full rules").check();
    const sheets = await page.locator(".sheet").count();
    // Letter is the shorter, and the narrower on its side.
    const file = (await page.pdf({ format: "Letter" })).toString("latin1");
    // The steps of the wordiest games take a second sheet, which is better than small type for a child.
    const isWordy =
      (await page.locator(".paper-steps :is(.steps p, .small-print li)").allTextContents()).join("").length > 1400;
    expect.soft(isWordy ? [sheets, sheets + 1] : [sheets], id).toContain(file.match(/\/Type \/Page\b/g).length);
  }
});

test("the play page loads in under 200 KB", { tag: "@server" }, async ({ page }) => {
  await open(page, "tapata");
  await page.waitForLoadState("networkidle");
  const sizes = await page.evaluate(() => performance.getEntries().flatMap((entry) => entry.transferSize ?? []));
  const total = sizes.reduce((sum, size) => sum + size);
  test.info().annotations.push({ type: "bytes", description: `${total}` });
  expect(Math.min(...sizes)).toBeGreaterThan(0);
  expect(total).toBeLessThan(200_000);
});

test("the published OpenAPI description is the server's", { tag: "@server" }, async ({ server }) => {
  expect(JSON.parse(readFileSync(join(ROOT, "docs/openapi.json"), "utf8"))).toEqual(await server.call("openapi.json"));
});
