// Each way in which the browser could lose a game or a match.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  button,
  commentary,
  expect,
  expectLink,
  expectMoves,
  FRIENDS,
  idle,
  open,
  ROOT,
  site,
  tab,
  test,
} from "./fixtures.js";

const link = (page, name) => page.getByRole("link", { name, exact: true });
const rows = (page, name) => page.getByRole("region", { name, exact: true }).locator(".rows > li");
const stored = (page) => page.evaluate(() => ({ ...localStorage }));
const store = (page, entries) => page.evaluate((given) => void Object.assign(localStorage, given), entries);

async function play(page, ...holes) {
  for (const hole of holes) {
    const before = page.url();
    await site(page, hole).click();
    await expect(page).not.toHaveURL(before);
    await idle(page);
  }
}

async function playKalah(page, ...holes) {
  await open(page, "kalah", `notes=${FRIENDS.sowing},seed:1`);
  await play(page, ...holes);
}

async function resign(page) {
  await button(page, "Resign").click();
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await page.locator(".ending").waitFor();
}

/** Person A wins the first game of a match. */
async function leadMatch(page) {
  await open(page, "tapata", `notes=${FRIENDS.sowing},seed:1,match-games:0`);
  await play(page, "h1");
  await resign(page);
}

/** Goes to the list, and expects these unfinished games on it, the latest first. */
async function expectUnfinished(page, ...patterns) {
  await link(page, "Saved").click();
  await expect(rows(page, "Unfinished")).toHaveText(patterns);
}

const resume = (page, index) => rows(page, "Unfinished").nth(index).getByRole("link", { name: "Continue" }).click();

test("a match outlives its title's Play, and resumes with its score", async ({ page }) => {
  await leadMatch(page);
  await button(page, "Play game 2 of the match").click();
  await expectMoves(page, []);
  await link(page, "Tapata").click();
  await expect(link(page, "Continue")).toHaveAttribute("href", /match-wins:1/);
  await link(page, "Play a new game").click();
  await idle(page);
  await play(page, "h1");
  await expectUnfinished(page, /Game 1 of a match · 2 moves · level 1/, /Game 2 of a match · 0 moves · 1 of 5 wins/);
  await resume(page, 1);
  await expect(page.getByRole("group", { name: "Player 2" })).toContainText(/person A.*1 of 5 wins in a row/);

  await page.goBack();
  await page.getByText("Earlier games and other lines (1)").click();
  await page.getByRole("link", { name: "Game 1 of a match · a win for person A" }).click();
  await expectMoves(page, ["h1"]);
  await link(page, "Go to its latest move").click();
  await expect(page).toHaveURL(/match-games:1/);
});

test("New game says what becomes of a match, and keeps it", async ({ page }) => {
  await leadMatch(page);
  await button(page, "New game").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(
    "with 1 of 5 wins in a row for person A. If you start anew, it stays under Saved.",
  );
  await button(dialog, "Play game 2 of the match").click();
  await expect(page).toHaveURL(/match-wins:1/);
  await button(page, "New game").click();
  await button(page, "Start a new match").click();
  await expect(page).toHaveURL(/match-games:0/);
  await idle(page);
  await play(page, "h1");
  await expectUnfinished(page, /Game 1 of a match · 1 move/, /Game 2 of a match · 0 moves · 1 of 5 wins/);
});

test("someone else's link or file does not replace one's own game", async ({ page }) => {
  await playKalah(page, "a1");
  // The computer replies to this link, which does not make the game one's own.
  await open(page, "kalah", "notes=side-1:person,side-2:level+1,seed:2&moves=b1");
  await expectUnfinished(page, /1 move · two people/);
  await open(page, "kalah", `notes=${FRIENDS.sowing},seed:3&moves=b1,b2`);
  await play(page, "a1");
  await tab(page, "More").click();
  await page.getByLabel("Open a saved game").setInputFiles(join(ROOT, "tests/released/format-1-kalah.guti"));
  await expect(page).not.toHaveURL(/seed:3/);
  await page.goto("/");
  await link(page, "2 unfinished games").click();
  await expect(rows(page, "Unfinished")).toHaveText([/3 moves/, /1 move/]);
  await resume(page, 1);
  await expectMoves(page, ["a1"]);
});

test("a move made while looking back can be undone, even after a reload", async ({ page }) => {
  await open(page, "kalah", `notes=${FRIENDS.sowing}&moves=a1,a2,f1`);
  await tab(page, "Moves").click();
  await button(page, "1. a1 by player 1").click();
  await expect(commentary(page)).toContainText("After move 1 of 3.");
  await play(page, "b2");
  await expect(commentary(page)).toContainText("You have set aside 2 later moves.");
  await button(page, "Undo").click();
  await expectMoves(page, ["a1", "a2", "f1"]);
  await expect(commentary(page)).toContainText("After move 1 of 3.");
  await button(page, "Redo").click();
  await expectMoves(page, ["a1", "b2"]);

  await page.goto("/play/kalah");
  await tab(page, "Moves").click();
  await button(page, "2. a2 f1").click();
  await expectMoves(page, ["a1", "a2", "f1"]);
  await expect(page.locator(".other-lines li")).toHaveText(["2. b2 (2 moves in all)"]);
  await expectUnfinished(page, /3 moves/);
});

test("Play on from here and Undo lose no moves", async ({ page }) => {
  await playKalah(page, "a1", "a2");
  await tab(page, "Moves").click();
  await button(page, "The start").click();
  await button(page, "Play on from here").click();
  await expectMoves(page, []);
  await button(page, "Undo").click();
  await expectMoves(page, ["a1", "a2"]);
  await button(page, "Back to the latest").click();
  await idle(page);
  await button(page, "Undo").click({ clickCount: 2 });
  await expectMoves(page, []);
  await page.reload();
  await tab(page, "Moves").click();
  await expect(page.locator(".other-lines li")).toHaveText(["1. a1 a2 (2 moves in all)"]);
});

test("two tabs on one game keep both of their lines", async ({ page, context }) => {
  await playKalah(page, "a1");
  const other = await context.newPage();
  await other.goto("/play/kalah");
  await expectMoves(other, ["a1"]);
  await play(page, "a2");
  await play(other, "a2");
  await expect(commentary(other)).not.toContainText("another tab");
  await play(other, "f1", "b2");
  await play(page, "b1");
  await expect(commentary(page)).toContainText("This game has changed in another tab");
  await expectUnfinished(other, /3 moves/, /4 moves/);
  await play(page, "b2", "a1");
  await expect(rows(other, "Unfinished")).toHaveText([/5 moves/, /4 moves/]);
});

test("Back to an earlier point offers the latest, and a move there replaces nothing", async ({ page }) => {
  await playKalah(page, "a1");
  await link(page, "Games").click();
  await link(page, "Continue Kalah").click();
  await idle(page);
  await play(page, "a2", "f1");
  await page.evaluate(() => history.go(-2));
  await expectMoves(page, ["a1"]);
  await expect(link(page, "Go to its latest move")).toHaveAttribute("href", /moves=a1,a2,f1$/);
  await play(page, "b2");
  await expectUnfinished(page, /2 moves/, /3 moves/);
});

test("other rules, another opponent and an edited position lose nothing", async ({ page }) => {
  await open(page, "kanji-guti", `notes=${FRIENDS.sowing}&moves=c1,e1`);
  await tab(page, "Questions").click();
  await page.locator("[name=question-capture][value=beyond]").check();
  await expect(commentary(page)).toContainText("The last game stays under Saved.");
  await playKalah(page, "a1", "a2");
  await button(page, "New game").click();
  await page.getByLabel("The computer").check();
  await button(page, "Keep this position").click();
  await expect(page).toHaveURL(/level/);
  await tab(page, "More").click();
  await button(page, "Edit the position").click();
  await button(page, "Play from here").click();
  await expect(page).toHaveURL(/start=/);
  await expectUnfinished(page, /Kalah0 moves · level 1/, /Kalah2 moves · level 1/, /Kanji Guti2 moves/);
});

test("a finished game stays until it is deleted", async ({ page }) => {
  await playKalah(page, "a1");
  await resign(page);
  await button(page, "Play again").click();
  await expectMoves(page, []);
  await play(page, "b1");
  await expectUnfinished(page, /1 move/);
  await expect(rows(page, "Finished")).toHaveText([/\d{4}, \d\d:\d\dKalahA win for player 1 · 1 move/]);
  for (const [answer, left] of [
    ["Keep it", 1],
    ["Delete", 0],
  ]) {
    await rows(page, "Finished").getByRole("button", { name: "Delete this game of Kalah" }).click();
    await button(page, answer).click();
    await page.reload();
    await expect(rows(page, "Unfinished")).toHaveCount(1);
    await expect(rows(page, "Finished")).toHaveCount(left);
  }
});

test("full storage is reported, keeps what it had, and recovers", async ({ page }) => {
  await playKalah(page, "a1");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {}
    }
  });
  await play(page, "a2");
  await expect(page.getByRole("main")).toContainText("Your game is not being saved. This browser's storage is full.");
  expect(await page.evaluate(() => Object.values(localStorage).some((text) => text.includes('moves=a1"')))).toBe(true);
  await page.evaluate(() => localStorage.removeItem("filler"));
  await play(page, "f1");
  await expect(page.getByRole("main")).not.toContainText("not being saved");
  await expectUnfinished(page, /3 moves/);
});

test("blocked storage is reported, and play goes on", async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await playKalah(page, "a1", "a2");
  await expect(page.getByRole("main")).toContainText("Your game is not being saved. This browser does not let");
  await button(page, "New game").click();
  await expect(page.getByRole("dialog")).toContainText("this game is not saved");
  await button(page, "Cancel").click();
  await link(page, "Saved").click();
  await expect(page.getByRole("main")).toContainText("This browser does not let Guti keep games.");
});

test.describe(() => {
  test.use({ allowed: /status of 400/ });

  test("damaged and newer storage is listed, and never wiped", async ({ page }) => {
    const sound = { format: 1, game: "kalah", title: "Kalah", words: "1 move", finished: false, aside: [], played: 1 };
    const entries = {
      "guti.1.saved.1": '{"format":1,"game":"kal',
      "guti.1.saved.2": JSON.stringify({ ...sound, link: "#v=1&moves=a1", aside: [null] }),
      "guti.1.saved.3": JSON.stringify({ ...sound, link: "#v=1&moves=a1", format: 2 }),
      "guti.1.saved.4": JSON.stringify({ ...sound, link: "#v=1&moves=z9" }),
      "guti.1.game.oware": "nonsense",
      "guti.2.games": "[]",
    };
    await page.goto("/saved");
    await store(page, entries);
    await page.goto("/play/kalah");
    await button(page, "Start a new game").click();
    await idle(page);
    await play(page, "a1");
    await expectUnfinished(page, /level 1/, /1 move/);
    await expect(rows(page, "Cannot be opened")).toHaveText([/damaged/, /damaged/, /damaged/, /newer version/]);
    expect(await stored(page)).toMatchObject(entries);
  });
});

test("released storage opens whole, and play goes on from it", async ({ page }) => {
  const { storage, games } = JSON.parse(readFileSync(join(import.meta.dirname, "released/storage-1.json"), "utf8"));
  await page.goto("/");
  await store(page, storage);
  await expectUnfinished(page, ...games.map(({ title }) => new RegExp(`${title}.*move`)));
  for (const [index, { link: address, shows }] of games.entries()) {
    await resume(page, index);
    await expectLink(page, address);
    // The address now has any newer questions too, and must still lead to the stored game.
    await page.reload();
    await tab(page, "More").click();
    await expect(page.getByLabel("In notation")).toHaveValue(shows);
    await expect(page.locator(".title .notice")).toHaveCount(0);
    await page.goBack();
  }
  expect(await stored(page)).toEqual(storage);

  await page.goto("/play/kalah");
  await expect(page.getByLabel("Speed")).toHaveValue("Fast");
  await page.getByLabel("Speed").selectOption("Instant");
  await idle(page);
  await play(page, "b1");
  await link(page, "Saved").click();
  await expect(rows(page, "Unfinished")).toHaveCount(games.length);
  await expect(rows(page, "Unfinished").first()).toContainText("Kalah3 moves");
});

test("a kiosk shows no games but its visitor's, and erases no others", { tag: "@server" }, async ({ page, server }) => {
  await playKalah(page, "a1");
  const owners = await stored(page);
  await page.goto("about:blank");
  await server.stop();
  await server.start(["--kiosk"]);
  await page.clock.install();
  await open(page, "oware", `notes=${FRIENDS.sowing}`);
  await play(page, "a1");
  await page.goto("/saved");
  await expect(page.getByRole("heading")).toHaveText("No games are saved here");
  await page.goto("/");
  await expect(link(page, "Continue Oware")).toBeVisible();
  await expect(link(page, "Play Kalah")).toBeVisible();
  await expect(link(page, "Saved")).toHaveCount(0);
  await Promise.all([page.waitForEvent("load"), page.clock.fastForward(190_000)]);
  await expect(link(page, "Play Oware")).toBeVisible();
  expect(await stored(page)).toMatchObject(owners);
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("oware");
});
