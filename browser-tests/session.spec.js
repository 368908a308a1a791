// Opponents, taking back, readings, the editor and the review.

import { button, commentary, expect, expectMoves, FRIENDS, idle, movesOf, open, site, tab, test } from "./fixtures.js";

test("undo takes back the reply too, and redo restores both", async ({ page }) => {
  await open(page, "tapata");
  await site(page, "h1").click();
  await expect.poll(() => movesOf(page)).toHaveLength(2);
  const played = await movesOf(page);
  await button(page, "Undo").click();
  await expectMoves(page, []);
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "Redo").click();
  await expectMoves(page, played);
});

test("each of several quick undos takes back a move, however slow the server is", { tag: "@server" }, async ({
  page,
}) => {
  await open(page, "kalah", `notes=${FRIENDS.sowing}&moves=a1,a2,b1,b2`);
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/api/view", (route) => released.then(() => route.continue()));
  await button(page, "Undo").click({ clickCount: 3 });
  release();
  await expectMoves(page, ["a1"]);
  await button(page, "Redo").click();
  await expectMoves(page, ["a1", "a2"]);
});

test("the computer can take the first seat, and a hint is a legal move", async ({ page }) => {
  await open(page, "kanji-guti");
  await button(page, "New game").click();
  await page.getByLabel("4 Strong").check();
  await page.getByRole("radio", { name: "Player 2" }).check();
  await button(page, "Start").click();
  await expect.poll(() => movesOf(page)).toHaveLength(1);
  await expect(page.locator(".plate.near")).toContainText("Player 2you");
  await expect(page.locator(".plate.far")).toContainText("computer, level 4");
  await button(page, "Hint").click();
  const hinted = await page.locator(".hinted.legal").getAttribute("data-site");
  await expect(commentary(page)).toContainText(`Try ${hinted}.`);
});

test("the move list goes back, and a new move there starts a new line", async ({ page }) => {
  await open(page, "kalah", `notes=${FRIENDS.sowing}&moves=a1,a2,f1`);
  await tab(page, "Moves").click();
  await button(page, "1. a1 by player 1").click();
  await expect(commentary(page)).toContainText("After move 1 of 3.");
  await expect(site(page, "a2")).toHaveAccessibleName(/4 counters/);
  await expectMoves(page, ["a1", "a2", "f1"]);
  await site(page, "b2").click();
  await expectMoves(page, ["a1", "b2"]);
  await page.goBack();
  await expectMoves(page, ["a1", "a2", "f1"]);
});

test("the computer can take over from an earlier position", async ({ page }) => {
  await open(page, "kalah", `notes=${FRIENDS.sowing}&moves=a1,a2,b1,b2`);
  await tab(page, "Moves").click();
  await button(page, "2. a2 by player 2").click();
  await button(page, "New game").click();
  await page.getByLabel("The computer").check();
  await button(page, "Keep this position").click();
  await expectMoves(page, ["a1", "a2"]);
  await expect(page.locator(".plate.far")).toContainText("computer");
});

test("the keyboard returns to the board when its button goes", async ({ page }) => {
  await open(page, "kalah", `notes=${FRIENDS.sowing}&moves=a1&resigned=2`);
  await page.keyboard.press("Tab");
  await button(page, "Play again").press("Enter");
  await expect(page.locator("[data-site]:focus")).toHaveCount(1);
});

test("resigning scores the match, and the players change seats", async ({ page }) => {
  await open(page, "tapata");
  await button(page, "Resign").click();
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await expect(commentary(page)).toContainText("A win for the computer");
  await expect(page.getByRole("group", { name: "Player 2" })).toContainText("1 of 5 wins in a row");
  await button(page, "Play game 2 of the match").click();
  await expect(page.getByRole("group", { name: "Player 1" })).toContainText(/computer.*1 of 5 wins in a row/);
});

test("switching an answer or a reading starts a game under the new rules", async ({ page, server }) => {
  const rulesShown = () => page.locator(".rules > li > p:first-child");
  const rulesOf = (...flags) =>
    JSON.parse(server.run("rules", "kanji-guti", "--json", ...flags)).rules.map((rule) => rule.text);
  await open(page, "kanji-guti", `notes=${FRIENDS.sowing}&moves=c1`);
  await tab(page, "Rules").click();
  await expect(rulesShown()).toHaveText(rulesOf());
  await tab(page, "Questions").click();
  await page.locator("[name=question-capture][value=beyond]").check();
  await expectMoves(page, []);
  await tab(page, "Rules").click();
  await expect(rulesShown()).toHaveText(rulesOf("--set", "capture=beyond"));
  await page.locator(".reading-link").click();
  await page.getByLabel("Reading").selectOption("ludii");
  await tab(page, "Rules").click();
  await expect(page.locator(".reading-link")).toHaveText("Reading: As Ludii plays it");
  await expect(rulesShown()).toHaveText(rulesOf("--reading", "ludii"));
});

test("a reading with the default's answers can be picked, and leaves the game as it is", async ({ page }) => {
  await open(page, "tapata", `notes=${FRIENDS.sowing}&moves=h1`);
  await tab(page, "Rules").click();
  await expect(page.locator(".reading-link")).toHaveText("Reading: Summary and report together");
  await page.locator(".reading-link").click();
  await page.getByLabel("Reading").selectOption({ label: "As the witness tells it" });
  await expect(page.locator(".reading")).toContainText("same answers as “Summary and report together”");
  await expect(page.getByLabel("Reading")).toHaveValue("witness");
  await expectMoves(page, ["h1"]);
});

test("a question can be answered with a number", async ({ page }) => {
  await open(page, "orissa-four-tigers");
  await tab(page, "Questions").click();
  await page.getByLabel("Number").selectText();
  await page.keyboard.type("7");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("group", { name: "Tigers", exact: true })).toContainText("0 of 7 goats taken");
});

test("a review marks the turning point", async ({ page }) => {
  await open(page, "baghchal", `answers=tigers-win:1&notes=${FRIENDS.hunt}&moves=b1,a1xc1`);
  await button(page, "Review").click();
  await expect(page.locator(".turning-points li")).toHaveText([/1\. b1\?\? A blunder by goats/]);
  await button(page, "1. b1??").click();
  await expect(commentary(page)).toContainText("After move 1 of 2.");
});

test.describe("the editor", () => {
  test.use({ allowed: /status of 400/ });

  test("refuses an impossible hunt, and plays a possible one", async ({ page }) => {
    await open(page, "orissa-one-tiger");
    await tab(page, "More").click();
    await button(page, "Edit the position").click();
    await page.getByRole("group", { name: "Put on a point" }).getByLabel("Tiger").check();
    await site(page, "c4").click();
    await button(page, "Play from here").click();
    await expect(page.locator(".edits")).toContainText("it has 2 tigers, but this game has 1");
    await site(page, "c6").click();
    await button(page, "Play from here").click();
    await expect(commentary(page)).toContainText("Your move");
    await expect(page).toHaveURL(/start=c4\//);
  });

  test("keeps count of the counters", async ({ page }) => {
    await open(page, "kalah");
    await tab(page, "More").click();
    await button(page, "Edit the position").click();
    await page.getByLabel("Empties it").check();
    await site(page, "a1").click();
    await expect(page.locator(".edits")).toContainText("4 counters still to place");
    await button(page, "Share out as captures").click();
    await button(page, "Play from here").click();
    await commentary(page).waitFor();
    await idle(page);
    await expect(page.getByLabel("In notation")).toHaveValue("4,4,4,4,4,4/0,4,4,4,4,4 1 2-2 0");
  });
});
