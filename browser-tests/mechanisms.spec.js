// Claims, directions, stacks, hunters in hand, huffing and goals, played by real input.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  AXE,
  audit,
  button,
  commentary,
  expect,
  expectMoves,
  FRIENDS,
  idle,
  open,
  PHONE,
  ROOT,
  site,
  tab,
  test,
} from "./fixtures.js";

/** A tiger has left its point while the stacks are still tall, which gives 45,528 moves. */
const AMONG_STACKS = ["b2-a2", "c5-b5", "a2-a1"];
const CLAIMED = "4,2,4,4,4,4/4,2,0,4,4,4 2 4-4 5 1:b1,b2";

const sow = (page, game, fields = "") => open(page, game, `notes=${FRIENDS.sowing}&${fields}`);
const hunt = (page, game, fields = "") => open(page, game, `notes=${FRIENDS.hunt}&${fields}`);
const plate = (page, name) => page.getByRole("group", { name, exact: true });

for (const [size, colorScheme, how] of [
  [{}, "light", "click"],
  [PHONE, "dark", "tap"],
]) {
  test.describe(`by ${how}, in the ${colorScheme}`, { tag: how === "tap" ? "@chromium" : [] }, () => {
    test.use({ ...size, colorScheme });
    test.beforeEach(({ page }) => page.addInitScript(AXE));
    const pick = async (page, names) => {
      for (const name of names.split(" ")) await site(page, name)[how]();
    };

    test("a claimed pair is evened out, flagged and scored", async ({ page }) => {
      await sow(page, "leyla-gobale-somaliland", "start=4,3,4,4,4,4/4,0,1,4,4,4 1 4-4 4");
      await expect(site(page, "c1")).toHaveAccessibleName(/ends in b1, and claims b1 and b2/);
      await pick(page, "c1");
      await expect(site(page, "b2")).toHaveAccessibleName("b2, 2 counters, claimed by player 1");
      await expect(page.locator(".stage .flag:not(.ghost) .of-1")).toHaveCount(2);
      await expect(plate(page, "Player 1")).toContainText("8 scored 4 in claimed holes");
      await idle(page);
      await pick(page, "b2");
      await expect(page.locator(".notice")).toContainText("a claimed hole is never lifted");
      await audit(page, "claims");
    });

    test("a direction is chosen by the hole that it leads to, or by name", async ({ page }) => {
      await sow(page, "um-el-bagara");
      await expect(site(page, "a1")).toHaveAccessibleName(/sown clockwise/);
      await pick(page, "c1");
      await expect(commentary(page)).toContainText("Clockwise ends in c2");
      await audit(page, "two ways");
      await pick(page, "e1");
      await expect(page.locator(".signpost")).toHaveCount(0);
      await pick(page, "c1 b1");
      await expectMoves(page, ["c1-cw"]);
      await pick(page, "c2");
      await button(page, "Anticlockwise")[how]();
      await expectMoves(page, ["c1-cw", "c2-acw"]);
    });

    test("one of thousands of chains is made, corrected and stopped", async ({ page }) => {
      await hunt(page, "bagh-guti", `moves=${AMONG_STACKS}`);
      await pick(page, "c1 a3 c5 a3 c1");
      await expect(site(page, "b4")).toHaveAccessibleName("b4, 3 goats");
      await expect(plate(page, "Tigers")).toContainText("4 of 20 goats taken");
      await expect(button(page, "Stop here")).toBeInViewport();
      await audit(page, "half a chain");
      await pick(page, "c2");
      await expect(page.locator(".notice")).toContainText("c1 to c2 does not");
      await idle(page);
      await button(page, "Back one hop")[how]();
      await expect(site(page, "a3")).toHaveAccessibleName("a3, tiger. Selected");
      await pick(page, "c5 c5");
      await expectMoves(page, [...AMONG_STACKS, "c1xa3xc5xa3xc5"]);
      await expect(site(page, "b4")).toHaveAccessibleName(/^b4, 2 goats/);
    });

    test("a goat leaves a stack, and joins another", async ({ page }) => {
      await hunt(page, "sher-bakar");
      await pick(page, "b2 b3");
      await expect(site(page, "b2")).toHaveAccessibleName("b2, 4 goats");
      await idle(page);
      await pick(page, "c1 d1");
      await expectMoves(page, ["b2-b3", "c1-d1"]);
      await pick(page, "b3");
      await expect(site(page, "b4")).toHaveAccessibleName("b4, 4 goats. Step on to this stack");
      await pick(page, "b4");
      await expect(site(page, "b4").locator(".height")).toHaveText("5");
      await expect(plate(page, "Goats")).toContainText("19 on the board");
    });

    test("officers are placed, and one that fails to hop is huffed", async ({ page }) => {
      await hunt(page, "asalto");
      await expect(commentary(page)).toContainText("Place an officer");
      await pick(page, "c5");
      await expect(plate(page, "Officers")).toContainText("1 in hand");
      await idle(page);
      await pick(page, "e6");
      await expectMoves(page, ["c5", "e6"]);
      await pick(page, "d4 d5");
      await expect(plate(page, "Soldiers")).toContainText("1 of 9 squares filled");
      await idle(page);
      await pick(page, "c5");
      await expect(site(page, "c6")).toHaveAccessibleName(/Step here, losing c6 for not hopping/);
      await audit(page, "a goal region");
      await pick(page, "c6");
      await expect(plate(page, "Officers")).toContainText("1 huffed");
      await expect(site(page, "c6")).toHaveAccessibleName("c6, empty, goal of the soldiers");
    });

    test("a goal wins a game without captures", async ({ page }) => {
      await hunt(page, "jeu-militaire", "start=b2/a3,c3,b4 h 0");
      await expect(page.locator(".aim")).toContainText("Army: Reach a diamond");
      await pick(page, "b2 b1");
      await expect(commentary(page)).toContainText("The army has reached b1");
      await audit(page, "a goal");
    });
  });
}

test("the keyboard previews a direction, and takes back a hop", async ({ page }) => {
  const keys = async (names) => {
    for (const name of names.split(" ")) await page.keyboard.press(name);
  };
  await sow(page, "um-el-bagara", "start=5,5,5,5,5/5,8,2,5,5 1 0-0 0");
  await site(page, "a1").focus();
  await keys("ArrowRight ArrowRight Enter ArrowLeft");
  await expect(page.locator(".stage .ends")).toHaveAttribute("data-site", "a1");
  await keys("ArrowRight ArrowRight");
  await expect(page.locator(".stage .ends")).toHaveAttribute("data-site", "e1");
  await keys("Enter");
  await expectMoves(page, ["c1-acw"]);

  await hunt(page, "bagh-guti", `moves=${AMONG_STACKS}`);
  await site(page, "b5").focus();
  await keys("Enter ArrowDown ArrowDown Enter ArrowUp ArrowUp Enter Backspace");
  await expect(page.getByRole("log")).toContainText("Back on b3");
  await expect(commentary(page)).toContainText("1 hop so far");
  await keys("Escape");
  await expect(site(page, "b4")).toHaveAccessibleName("b4, 5 goats");
  await expectMoves(page, AMONG_STACKS);
});

test("among thousands of chains, the values are few and the hint can be played", async ({ page }) => {
  await hunt(page, "bagh-guti", `moves=${AMONG_STACKS}`);
  await tab(page, "Solve").click();
  await expect(page.getByRole("region", { name: "Values" })).toContainText("the best 12 of 45,528 moves");
  await button(page, "Hint").click();
  await button(page, "Play the hint").click();
  await expect(page.locator(".told li").first()).toContainText(/capturing \d\d goats/);
});

test("a capture in passing flies to the player who gets it", async ({ page }) => {
  await sow(page, "pallankuli", "start=6,6,6,6,6,6,3/6,6,6,6,6,6,2 1 7-0 2");
  await expect(site(page, "g1")).toHaveAccessibleName(/gives the opponent \d/);
  await page.getByLabel("Speed").selectOption("Fast");
  await page.locator(".stage .board").evaluate((board) => {
    const watch = () => {
      window.flown ??= board.querySelector(".flight:has(.of-2)")?.textContent;
    };
    new MutationObserver(watch).observe(board, { subtree: true, childList: true });
  });
  await site(page, "g1").click();
  await expect.poll(() => page.evaluate(() => window.flown)).toBe("+4");
});

test.describe("the editor", () => {
  const edit = async (page) => {
    await tab(page, "More").click();
    await button(page, "Edit the position").click();
  };
  const notation = (page) => page.locator(".edits").getByLabel("In notation");

  test("keeps claims, and changes them", async ({ page }) => {
    await sow(page, "leyla-gobale-somaliland", `start=${CLAIMED}`);
    await edit(page);
    await expect(notation(page)).toHaveValue(CLAIMED);
    await page.getByLabel("Claims it for 2").check();
    await site(page, "e1").click();
    await expect(notation(page)).toHaveValue(`${CLAIMED} 2:e1`);
    await button(page, "Play from here").click();
    await expect(plate(page, "Player 2")).toContainText("4 in claimed holes");
  });

  test("moves a goat between stacks, and an officer out of the hand", async ({ page }) => {
    await hunt(page, "sher-bakar");
    await edit(page);
    await site(page, "b4").click();
    await page.getByLabel("One fewer").check();
    await site(page, "d2").click();
    await button(page, "Play from here").click();
    await commentary(page).waitFor();
    await expect(page.locator(".height")).toHaveText(["5", "4", "5", "5"]);

    await hunt(page, "asalto");
    await edit(page);
    await page.getByRole("group", { name: "Put on a point" }).getByLabel("Officers").check();
    await site(page, "d6").click();
    await expect(notation(page)).toHaveValue(/^d6\/.* h 0 h:1$/);
  });

  test("keeps the count of moves and the last sower in a user's own game", async ({ page }) => {
    const text = (game) => readFileSync(join(ROOT, `crates/guti-core/games/${game}.toml`), "utf8");
    const own = (file, start) => `${new URLSearchParams({ file, start })}`;
    const limited = `${text("huli-mane-ata")}\n[hunt.move-limit]\nmoves = 12\nwinner = "prey"\n`;
    await hunt(page, "own", own(limited, "d4/a1 h 4 moves:3"));
    await expect(commentary(page)).toContainText("9 moves left");
    await edit(page);
    await site(page, "g1").click();
    await expect(notation(page)).toHaveValue("d4/a1,g1 h 4 moves:3");

    const start = "4,4,4,4,4,4/4,4,0,5,5,5 1 1-0 1 again";
    await sow(page, "own", own(text("kalah").replaceAll('"to-owner"', '"to-last-mover"'), start));
    await edit(page);
    await expect(notation(page)).toHaveValue(start);
    await page.getByLabel("also sowed last").uncheck();
    await expect(notation(page)).toHaveValue(/ 1-0 1$/);
  });
});

test("a paper board says what its marks mean", async ({ page }) => {
  for (const [game, words] of [
    [
      "sher-bakar",
      "2 tigers and 19 goats, such as coins and beans. Start with a piece on each picture. Where a picture has a number",
    ],
    ["diviyan-keliya", "Start with 2 leopards and 24 cows beside the board."],
    ["asalto", "The goal of the soldiers is to fill every square."],
    ["um-el-bagara", "where there are two, you choose"],
    ["toguz-kumalak", "The stores start empty. Each player also needs markers"],
  ]) {
    await page.goto(`/print/${game}`);
    await expect(page.locator(".paper-board").first()).toContainText(words);
  }
});
