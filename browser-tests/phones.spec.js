// What fingers and small screens do to the board and its controls.

import { button, commentary, expect, expectMoves, FRIENDS, movesOf, open, PHONE, site, tab, test } from "./fixtures.js";

const SMALL = { width: 360, height: 640 };
const HUNT = `notes=${FRIENDS.hunt}&start=a1,b1,a5,e5/c2,d2,c3,d3,e3,b4,c4,d4,e4,b5,c5,d5,e1,e2,d1,a3`;

async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** `to` is a point's name, or a place on the screen. */
async function drag(page, from, to) {
  const [start, end] = [await middle(site(page, from)), to.x ? to : await middle(site(page, to))];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await page.mouse.up();
}

test("the result's buttons are whole and in sight on every screen", async ({ page }) => {
  for (const size of [SMALL, PHONE.viewport, { width: 1280, height: 800 }, { width: 1366, height: 650 }]) {
    await page.setViewportSize(size);
    for (const [game, notes, again] of [
      ["tapata", `${FRIENDS.sowing},match-games:0&moves=h1&resigned=2`, "Play game 2 of the match"],
      ["baghchal", `${FRIENDS.hunt}&moves=c3&resigned=h`, "Play again"],
    ]) {
      await open(page, game, `notes=${notes}`);
      for (const each of [button(page, again), button(page, "Review")]) {
        await expect(each).toBeInViewport({ ratio: 1 });
        expect((await each.boundingBox()).height).toBeLessThan(50);
      }
    }
  }
});

test("on a laptop, Undo, Hint and the prompt are above the fold", async ({ page }) => {
  for (const size of [
    { width: 1280, height: 800 },
    { width: 1366, height: 650 },
  ]) {
    await page.setViewportSize(size);
    for (const game of ["tapata", "kanji-guti", "oware", "mweso", "orissa-one-tiger"]) {
      await open(page, game);
      for (const each of [button(page, "Undo"), button(page, "Hint"), page.locator(".prompt p")]) {
        await expect(each, game).toBeInViewport({ ratio: 1 });
      }
    }
  }
});

test("every drop that makes no move says why, and selects nothing", async ({ page }) => {
  for (const [side, from, to, why] of [
    ["p", "c2", "d2", /^d2 is occupied\./],
    ["h", "a1", "b1", /^b1 is occupied\./],
    ["p", "c3", "a3", /^A goat never hops\. /],
    ["p", "c2", "a4", /^c2 and a4 are not neighbours on a line\. /],
    ["p", "a1", "a2", /there is no goat on a1\. /],
    ["p", "c2", { x: 1100, y: 400 }, /^Let go of the piece on a point/],
  ]) {
    await open(page, "orissa-four-tigers", `${HUNT}+${side}+0`);
    await drag(page, from, to);
    await expect(page.locator(".notice.refusal")).toHaveText(why);
    await expect(page.locator(".selected")).toHaveCount(0);
    expect(await movesOf(page)).toEqual([]);
    await page.goto("/saved");
  }
  await open(page, "baghchal", `notes=${FRIENDS.hunt}&moves=c3,a1-a2`);
  await drag(page, "c3", "c4");
  await expect(page.locator(".notice.refusal")).toContainText("no goat may move yet");
});

test.describe("on a small phone", { tag: "@chromium" }, () => {
  test.use({ ...PHONE, viewport: SMALL });

  test("a refusal is in sight, and the board stays under the finger", async ({ page }) => {
    await open(page, "asalto", `notes=${FRIENDS.hunt}`);
    await page.setViewportSize({ ...SMALL, height: 540 });
    const before = await site(page, "d4").boundingBox();
    await site(page, "d4").tap();
    await expect(page.locator(".floating")).toHaveAttribute("data-words", /d4 is occupied/);
    await expect(page.locator(".floating")).toBeInViewport({ ratio: 1 });
    expect(await site(page, "d4").boundingBox()).toEqual(before);
  });

  test("a turning point brings the board into sight", async ({ page }) => {
    await open(page, "baghchal", `answers=tigers-win:1&notes=${FRIENDS.hunt}&moves=b1,a1xc1`);
    await button(page, "Review").tap();
    await button(page, "1. b1??").tap();
    await expect(page.locator(".stand")).toBeInViewport({ ratio: 0.99 });
    await expect(commentary(page)).toContainText("A blunder by goats");
  });

  test("lifting a finger after a held preview plays nothing", async ({ page, context }) => {
    await open(page, "kalah", `notes=${FRIENDS.sowing}`);
    const [screen, touchPoints] = [await context.newCDPSession(page), [await middle(site(page, "b1"))]];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await expect(commentary(page)).toContainText("Sowing from b1 ends in f1");
    await page.waitForTimeout(600);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.waitForTimeout(300);
    await expectMoves(page, []);
    await site(page, "b1").tap();
    await expectMoves(page, ["b1"]);
  });

  test("Asalto warns before a huff, with nothing to hover", async ({ page }) => {
    const soldiers = "c1,d1,e1,c2,d2,e2,a3,b3,c3,d3,f3,a4,c4,d4,e4,f4,g4,a5,b5,c5,d5,e5,f5,g5";
    await open(page, "asalto", `notes=${FRIENDS.hunt}&start=d6,c7/${soldiers}+h+0`);
    await expect(commentary(page)).toContainText("an officer can hop. If you step instead, you lose one.");
    await site(page, "d6").tap();
    await expect(site(page, "e6").locator(".costly")).toBeVisible();
    await expect(site(page, "b4").locator(".costly")).toHaveCount(0);
  });
});

test("Toguz Kumalak's holes have the numbers that its rules speak of, and a claimed one says so", async ({ page }) => {
  const start = "0,0,13,0,14,14,3,3,5/0,11,11,1,1,12,12,3,5+1+39-15+8+1:b2+2:a1";
  await open(page, "toguz-kumalak", `notes=${FRIENDS.sowing}&start=${start}`);
  for (const [hole, number] of Object.entries({ a1: 1, i1: 9, i2: 1, a2: 9 })) {
    await expect(site(page, hole).locator(".number")).toHaveText(`#${number}`);
  }
  await site(page, "b2").click();
  await expect(commentary(page)).toContainText("b2 is claimed by player 1");
});

test("Um el-Bagara's buttons are in the order of its arrows, either way round", async ({ page }) => {
  for (const [width, axis] of [
    [1280, "x"],
    [240, "y"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.goto("/saved");
    await open(page, "um-el-bagara", `notes=${FRIENDS.sowing}`);
    await site(page, "c1").click();
    for (const _ of ["as it is", "flipped"]) {
      const arrow = (way) => page.locator(`.site[aria-label*="Sow c1 ${way}:"]`).boundingBox();
      const isClockwiseFirst = (await arrow("clockwise"))[axis] < (await arrow("anticlockwise"))[axis];
      const order = isClockwiseFirst ? ["Clockwise", "Anticlockwise"] : ["Anticlockwise", "Clockwise"];
      await expect(page.locator(".prompt .button")).toHaveText([...order, "Cancel"]);
      await button(page, "Flip").click();
    }
  }
});

test.describe("faults are put in plain words:", () => {
  test.use({ allowed: /status of 400/ });

  test("a saved game that is cut off", async ({ page, server }) => {
    const { text } = await server.call("save", { game: "kalah", moves: ["a1", "a2"] });
    await open(page, "kalah");
    await tab(page, "More").click();
    const buffer = Buffer.from(text.slice(0, text.indexOf("a2")));
    await page.getByLabel("Open a saved game").setInputFiles({ name: "cut.guti", mimeType: "text/plain", buffer });
    await expect(page.locator(".panel .refusal")).toHaveText(/^This saved game is cut short or damaged\. [^|]*$/);
  });

  test("an impossible position in the editor", async ({ page }) => {
    await open(page, "kalah");
    await tab(page, "More").click();
    await button(page, "Edit the position").click();
    await site(page, "a1").click();
    await button(page, "Play from here").click();
    await expect(page.locator(".edits .refusal")).toHaveText(
      "This position is not possible: board and captures total 47 counters, but this game has 48.",
    );
  });
});

test.describe("a curator's kiosk", { tag: "@chromium" }, () => {
  test.use({ flags: ["--kiosk", "--idle", "60", "--games", "oware,kalah", "--title", "Pits & <Pebbles>"] });

  test("shows only its games, under its title, and does not print", async ({ page, mode }) => {
    await page.goto("/");
    await expect(page.locator(".card h3")).toHaveText(["Oware", "Kalah"]);
    await expect(page.locator("h1")).toHaveText("Pits & <Pebbles>");
    await expect(page).toHaveTitle(/Pits & <Pebbles>$/);
    await page.goto(mode === "server" ? "/play/tapata" : "/play?game=tapata");
    await expect(page.locator("h1")).toHaveText("This game is not shown here");
    await page.goto("/print/oware");
    await expect(page.locator("h1")).toHaveText("This screen does not print");
    await open(page, "oware");
    await page.emulateMedia({ media: "print" });
    await expect(page.locator(".stand")).toBeHidden();
  });

  test("warns over a dialog, and starts afresh after its own idle time", async ({ page }) => {
    await page.clock.install();
    await open(page, "oware");
    const warn = async () => {
      await page.clock.fastForward(41_000);
      await expect(page.locator(".idle:popover-open")).toContainText("Still there?");
    };
    // Only a corner is compared, since letters are not always smoothed alike.
    const corner = async () =>
      (await page.screenshot({ clip: { x: 2, y: 2, width: 4, height: 4 } })).toString("base64");
    await warn();
    const undimmed = await corner();
    await button(page, "New game").click();
    await expect(page.locator(".idle")).toBeHidden();
    await expect(page.getByRole("dialog")).toBeVisible();
    await warn();
    await expect.poll(corner).toBe(undimmed);
    await page.clock.fastForward(20_000);
    await expect(page.locator(".card h3")).toHaveCount(2);
  });
});

test("the map's zoom buttons are clear of the map", { tag: "@server" }, async ({ page }) => {
  await page.goto("/evidence");
  const [map, zoom] = await Promise.all([".surface", ".zoom"].map((part) => page.locator(part).boundingBox()));
  expect(zoom.y).toBeGreaterThanOrEqual(map.y + map.height);
});
