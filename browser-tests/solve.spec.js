// Solving, the values of moves, the perfect level and the exact review.

import { button, commentary, expect, FRIENDS, movesOf, open, site, tab, test } from "./fixtures.js";

const solution = (page) => page.getByRole("region", { name: "Solution" });
const values = (page) => page.getByRole("region", { name: "Values" });

test("a solve shows progress, outlives a reload, and can be cancelled", async ({ page }) => {
  await open(page, "tapata");
  await tab(page, "Solve").click();
  await expect(values(page)).toContainText("these come from a search");
  await expect(values(page)).toContainText(/Best line: \S+, \S+, /);
  await expect(solution(page)).toContainText(/takes .* of memory/);
  await button(page, "Solve").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.reload();
  await tab(page, "Solve").click();
  await button(page, "Cancel").click();
  await expect(button(page, "Go on solving")).toBeVisible();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("once solved, the perfect level wins and every move is labelled", async ({ page }) => {
  await open(page, "kalah", "answers=seeds:1,empty-capture:yes");
  await button(page, "New game").click();
  await page.getByLabel("Perfect").check();
  await button(page, "Start").click();
  await expect(commentary(page)).toContainText("not solved yet");
  await button(page, "About solving").click();
  await button(page, "Solve").click();
  await expect(solution(page)).toContainText("a win for player 1 by 2");
  await expect(values(page)).toContainText("Every value is exact");
  await expect(commentary(page)).not.toContainText("not solved yet");
  await expect(page.locator(".board .worth")).toHaveCount(6);
  await expect(site(page, "f1")).toHaveAccessibleName(/: win \+2$/);

  const worst = values(page).getByRole("listitem").last();
  await expect(worst).toContainText("loss");
  while (!(await button(page, "Review").isVisible())) {
    const played = (await movesOf(page)).length;
    await worst.getByRole("button").click();
    await expect.poll(async () => (await movesOf(page)).length).toBeGreaterThan(played);
    await worst.or(button(page, "Review")).waitFor();
  }
  await expect(commentary(page)).toContainText("A win for the computer");
});

test("a proof from the start makes values, hints and the perfect level exact beyond the table", async ({
  page,
  server,
}) => {
  server.run("solve", "kalah", "--set", "seeds=2", "--set", "empty-capture=yes", "--max-pieces", "2");
  await open(page, "kalah", "answers=seeds:2,empty-capture:yes");
  await button(page, "New game").click();
  await page.getByLabel("Perfect").check();
  await button(page, "Start").click();
  await tab(page, "Solve").click();
  await expect(values(page)).toContainText("Every result is proven");
  await expect(values(page).getByRole("listitem").first()).toContainText("A win for player 1 by 10");
  await expect(page.locator(".board .worth")).toHaveCount(6);
  await button(page, "Hint").click();
  await expect(commentary(page)).toContainText("With best play it is a win for player 1 by 10");
  await expect(commentary(page)).not.toContainText("as level 5 does");
});

test("a hunt's labels follow the chosen piece, and the review is exact", async ({ page, server }) => {
  server.run("solve", "orissa-one-tiger", "--max-pieces", "4");
  await open(page, "orissa-one-tiger", `notes=${FRIENDS.hunt}&start=a7/c4,b6,c7,e7+p+0`);
  await tab(page, "Solve").click();
  await expect(site(page, "c4")).toHaveAccessibleName(/Can move: win$/);
  await site(page, "c4").click();
  await expect(site(page, "c5")).toHaveAccessibleName(/Step here: win$/);
  await expect(site(page, "c3")).toHaveAccessibleName(/Step here: draw$/);
  await site(page, "c3").click();
  await tab(page, "Moves").click();
  await button(page, "Find the turning points").click();
  await expect(page.getByRole("region", { name: "Review" })).toContainText(
    /c4-c3\?\? A blunder by goats. With best play it leads to a draw.*Every mark is exact/,
  );
});

test.describe("a kiosk", () => {
  test.use({ flags: ["--kiosk"] });
  test("has no Solve button", async ({ page }) => {
    await open(page, "kalah");
    await tab(page, "Solve").click();
    await expect(solution(page)).toHaveText("This game is not solved on this server.");
  });
});
