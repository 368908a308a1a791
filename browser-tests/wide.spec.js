// Boards of many rows, rings and squares, choices within a turn, and games of rounds.

import {
  AXE,
  audit,
  button,
  commentary,
  expect,
  expectMoves,
  FRIENDS,
  idle,
  movesOf,
  open,
  PHONE,
  site,
  tab,
  test,
} from "./fixtures.js";

const BAO = "bao-kiswahili-east-africa";
/** Player 2 has lost the first round, and deals. They can fill five of their eight holes. */
const BETWEEN = "0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0 2 86-42 9 between loser:2 next:2";

const sow = (page, game, fields = "") => open(page, game, `notes=${FRIENDS.sowing}&${fields}`);
const plate = (page, name) => page.getByRole("group", { name, exact: true });

test.describe("on a phone", { tag: "@chromium" }, () => {
  test.use(PHONE);
  test.beforeEach(({ page }) => page.addInitScript(AXE));

  test("Bao shows its reserves and houses, and a relay can stop at a house", async ({ page }) => {
    const moves = ["g2-cw", "b3-cw", "f2-cw", "a3-acw", "e2-cw"];
    await sow(page, BAO, `moves=${moves}`);
    await expect(commentary(page)).toContainText("Add a counter from your reserve");
    await expect(site(page, "e2")).toHaveAccessibleName(/player 1's house/);
    await site(page, "f3").tap();
    await button(page, "Clockwise").tap();
    await expect(commentary(page)).toContainText("Sow on from d3, or stop.");
    await expect(plate(page, "Player 2")).toContainText("19 in reserve");
    for (const shown of [site(page, "a4"), site(page, "h1"), button(page, "Stop")])
      await expect(shown).toBeInViewport();
    await audit(page, "a choice at a house");
    await button(page, "Stop").tap();
    await expectMoves(page, [...moves, "f3-cw", "stop"]);

    // Only one way is legal, so one tap is enough.
    await sow(page, BAO, `moves=${moves},f3-cw`);
    await site(page, "d3").tap();
    await expectMoves(page, [...moves, "f3-cw", "d3-cw"]);
  });

  test("the computer's deal waits for the person, and closes holes", async ({ page }) => {
    await open(page, "main-chongkak", `notes=side-1:person,side-2:level 1&start=${BETWEEN}`);
    await expect(commentary(page).getByRole("heading")).toHaveText("Round 1 is over");
    expect(await movesOf(page)).toEqual([]);
    await audit(page, "between rounds");
    await button(page, "Deal round 2").tap();
    await expect(page.locator(".lid")).toHaveCount(3);
    await expect(site(page, "h2")).toHaveAccessibleName("h2, closed");
    await expect(commentary(page)).toContainText("Round 2 · Holes with a lid are closed");
    await tab(page, "Moves").tap();
    await expect(page.locator(".moves .deal")).toContainText("deal round 2");
  });

  test("a tiger removes a person, and a wolf moves on squares", async ({ page }) => {
    await open(page, "rimau-rimau-two-tigers", `notes=${FRIENDS.hunt}&moves=d2`);
    await expect(commentary(page)).toContainText("Choose 1 person to remove.");
    await expect(site(page, "b4")).toHaveAccessibleName("b4, person. Remove it");
    await site(page, "b4").tap();
    await expectMoves(page, ["d2", "b4"]);
    await open(page, "wolf-and-sheep", `notes=${FRIENDS.hunt}&moves=d8`);
    await expect(page.locator(".stage .tiles")).toHaveCount(2);
    for (const name of ["a1", "b2"]) await site(page, name).tap();
    await expectMoves(page, ["d8", "a1-b2"]);
  });
});

test("the end of a round is explained, and a new game can have only one", async ({ page }) => {
  await sow(page, "o-an-quan", "moves=c1-acw,b3-cw,d1-cw,e3-cw,b1-cw,e3-cw,d1-acw,f3-cw");
  await expect(site(page, "a2")).toHaveAccessibleName(/nobody's end hole/);
  await expect(page.locator(".ending")).toContainText(/wins round 1|round 1 is tied/i);
  await button(page, "New game").click();
  await expect(page.getByLabel("All rounds")).toBeChecked();
  await page.getByLabel("One round").check();
  await expect(button(page, "Keep this position")).toHaveCount(0);
  await button(page, "Start").click();
  await expect(page).toHaveURL(/rounds:first/);
  await expect(page.locator(".stage .board-notes")).toHaveCount(0);
});

test("extra holes are chosen by the same player, and the keyboard goes round a ring", async ({ page }) => {
  await sow(page, "mefuvha");
  await site(page, "c2").click();
  await expect(commentary(page)).toContainText("Player 1 to move. Choose an extra hole to capture, or stop.");
  await expect(page.getByRole("log")).toContainText("Choose an extra hole");
  await expect(site(page, "h4")).toHaveAccessibleName(/Playable: player 1 captures 2 counters from h4/);
  await site(page, "h4").click();
  await expectMoves(page, ["c2", "h4"]);

  await sow(page, "sat-gol");
  await site(page, "a1").focus();
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expectMoves(page, ["b1"]);
});

test("the editor keeps and changes reserves, the round and closed holes", async ({ page }) => {
  const notation = page.locator(".edits").getByLabel("In notation");
  const edit = async () => {
    await tab(page, "More").click();
    await button(page, "Edit the position").click();
  };
  await sow(page, BAO);
  await edit();
  await page.getByLabel("Reserve of player 1").selectText();
  await page.keyboard.type("21");
  await page.getByLabel("Adds one").check();
  await site(page, "a2").click();
  await button(page, "Play from here").click();
  await expect(plate(page, "Player 1")).toContainText("11 in the inner row 21 in reserve");

  await sow(page, "main-chongkak", `start=${BETWEEN}&moves=deal`);
  await edit();
  await page.getByLabel("Closes or opens it").check();
  await site(page, "e2").click();
  await expect(notation).toHaveValue(/ round:2 closed:e2,f2,g2,h2$/);
  await button(page, "Share out as captures").click();
  await button(page, "Play from here").click();
  await idle(page);
  await expect(page.locator(".lid")).toHaveCount(4);
});
