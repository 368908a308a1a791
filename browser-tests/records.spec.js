// Other programs' records, their players' notation and rules, and ending a game by agreement.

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
  ROOT,
  site,
  tab,
  test,
} from "./fixtures.js";

const [PGN, OGN] = ["pgn", "ogn"].map((ending) =>
  readFileSync(join(ROOT, `crates/guti-records/tests/example.${ending}`), "utf8"),
);
const moves = (page) => page.getByRole("list", { name: "Moves", exact: true });

// Text that is no record is refused.
test.use({ allowed: /status of 400/ });

/** Drops a file on the page, or pastes its text. */
function give(page, type, text) {
  return page.evaluate(
    ([type, text]) => {
      const data = new DataTransfer();
      if (type === "drop") data.items.add(new File([text], "club.pgn"));
      else data.setData("text/plain", text);
      const event =
        type === "drop"
          ? new DragEvent(type, { dataTransfer: data })
          : new ClipboardEvent(type, { clipboardData: data });
      dispatchEvent(event);
    },
    [type, text],
  );
}

test("a dropped file becomes a list, in which a faulty game spoils no other", { tag: "@chromium" }, async ({
  page,
}) => {
  await page.addInitScript(AXE);
  await open(page, "tapata");
  const games = [PGN, PGN.replace("89(24)", "89(26)"), ...Array(27).fill(PGN), OGN.replace("first", "<b>Ama</b>")];
  await give(page, "drop", games.join("\n"));
  await expect(page.locator(".rows > li")).toHaveCount(25);
  await expect(page.locator(".rows > li").nth(1)).toContainText("Game 2, move 7, line 17: `89(26)` disagrees");
  await audit(page, "the list");
  await button(page, "Later").click();
  await page.getByRole("link", { name: "Open game 29" }).click();
  await expect(moves(page)).toContainText("89(24)");
  await expect(button(page, "Competition rules")).toBeVisible();
  await audit(page, "a record");
  await page.goBack();
  await page.reload();
  await page.getByLabel("Find a player").fill("ama");
  await expect(page.locator(".rows h3")).toHaveText(["30. <b>Ama</b> – second"]);
});

test("a pasted record shows its comments, and is downloaded with them", { tag: "@chromium" }, async ({ page }) => {
  const text = OGN.replace("F f", "F { <i>bold</i> } f");
  await open(page, "kalah");
  await give(page, "paste", "not a record");
  await give(page, "paste", text);
  await expect(page.locator(".plate.near")).toContainText("first");
  await moves(page).getByRole("button").first().click();
  await expect(commentary(page)).toContainText("<i>bold</i>");
  await expect(commentary(page)).toContainText("from hole F");
  await tab(page, "More").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "As a record").click()]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]).toEqual(["oware.ogn", text]);
});

test("a record that does not name its game asks for it", async ({ page }) => {
  await page.goto("/records");
  await page.getByLabel("Or paste").fill('[Site "CuteGames"]\n\n1. h1 b2 1-0');
  await button(page, "Open the text").click();
  await page.getByLabel("Which game was played?").selectOption("tapata");
  await page.getByRole("link", { name: "Open game 1" }).click();
  await expectMoves(page, ["h1", "b2"]);
  await button(page, "Review").click();
  await expect(page.getByRole("heading", { name: "Turning points" })).toBeVisible();
});

test("the players' notation names the board and the moves", async ({ page }) => {
  await open(page, "baghchal", `notes=${FRIENDS.hunt}&moves=b1,a1xc1`);
  await tab(page, "Moves").click();
  await page.getByLabel("Players': 51 to 55").check();
  await expect(moves(page).getByRole("listitem")).toHaveText([/G52/, /Bx5153/]);
  await expect(site(page, "c1")).toHaveAttribute("aria-label", /^53, tiger/);
  await open(page, "toguz-kumalak");
  await expect(site(page, "a2").locator(".name")).toHaveText("9");
});

test("New game offers the competition's rules first, and two people can agree to stop", async ({ page }) => {
  await open(page, "oware");
  await button(page, "New game").click();
  await expect(page.getByRole("group", { name: "Rules" }).getByRole("radio").first()).toBeChecked();
  await page.getByLabel("A friend, on this device").check();
  await button(page, "Start").click();
  await expect(button(page, "Competition rules")).toBeVisible();
  await idle(page);
  await site(page, "f1").click();
  await expectMoves(page, ["f1"]);
  await button(page, "Agree").click();
  await button(page, "Stop and count").click();
  await expect(commentary(page)).toContainText("Player 2 wins, 28 to 20.");
  await page.reload();
  await expect(commentary(page)).toContainText("agreed to stop and count");
  await button(page, "Undo").click();
  await expect(commentary(page)).toContainText("Player 2 to move.");
  await expectMoves(page, ["f1"]);
});
