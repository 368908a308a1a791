// Pointing, dragging, animation and explanations.

import { framesOf } from "../crates/guti-web/web/board/frames.js";
import {
  button,
  commentary,
  expect,
  expectMoves,
  FOUNDING,
  FRIENDS,
  idle,
  movesOf,
  open,
  PHONE,
  site,
  test,
} from "./fixtures.js";

const centre = async (target) => {
  const { x, y, width, height } = await target.locator(".reach").boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

test("pointing at a legal hole previews where it ends", async ({ page }) => {
  await open(page, "tapata", `notes=${FRIENDS.sowing}&moves=h1,d2`);
  expect(await page.locator(".legal").evaluateAll((all) => all.map((each) => each.dataset.site))).toEqual([
    "e1",
    "i1",
    "k1",
    "l1",
  ]);
  await site(page, "k1").hover();
  await expect(commentary(page)).toContainText("Sowing from k1 ends in d1 after 5 laps, and captures 1.");
  await expect(page.locator(".stage .ends")).toHaveAttribute("data-site", "d1");
  await site(page, "k1").click();
  await expect(page.getByRole("log")).toContainText("captures 1 counter from d2");
  await page.locator(".told li").first().getByRole("link").last().click();
  await expect(page.locator(".sought")).toBeFocused();
  await expect(page.locator(".sought")).toContainText("capture");
});

test("a refusal leads to its rule, and the rule to its evidence", { tag: "@server" }, async ({ page }) => {
  await open(page, "kanji-guti");
  await site(page, "d1").click();
  await expect(page.locator(".notice")).toContainText("d1 belongs to nobody");
  await page.locator(".notice").getByRole("link", { name: "Rule 2" }).click();
  await page
    .locator(".sought")
    .getByRole("link", { name: /Das Gupta/ })
    .click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Kanji Guti");
  await expect(page).toHaveURL(/record\?id=DLP.Evidence.742/);
});

test("a forced pass is explained", async ({ page }) => {
  await open(
    page,
    "baghchal",
    `answers=tigers-win:all,stuck-goats:pass&notes=${FRIENDS.hunt}&start=b1,a2,b2,e5/a1 p 0`,
  );
  await expect(commentary(page)).toContainText("cannot move and pass. Rule");
  await expectMoves(page, ["pass"]);
});

test("a chain of hops can stop early or go on", async ({ page }) => {
  await open(page, "orissa-one-tiger", `answers=hops:chain&notes=${FRIENDS.hunt}&start=a1/b1,d1,a5 h 0`);
  for (const name of ["a1", "c1"]) await site(page, name).click();
  await button(page, "Stop here").click();
  await expectMoves(page, ["a1xc1"]);
  await button(page, "Undo").click();
  await expectMoves(page, []);
  for (const name of ["a1", "c1", "e1"]) await site(page, name).click();
  await expectMoves(page, ["a1xc1xe1"]);
  await expect(page.getByRole("group", { name: "Tiger", exact: true })).toContainText("11 of 12 goats taken");
});

test("a piece can be dragged, also after a drag off the board", async ({ page }) => {
  await open(page, "orissa-one-tiger", `notes=${FRIENDS.hunt}`);
  await site(page, "c6").dragTo(page.getByRole("heading", { level: 1 }), { steps: 4 });
  await expect(page.locator(".lifted")).toHaveCount(0);
  await site(page, "c6").dragTo(site(page, "c4"), { steps: 4 });
  await expect(page.locator(".notice")).toContainText("no goat on c5 to hop over");
  await idle(page);
  await site(page, "c6").dragTo(site(page, "c5"), { steps: 4 });
  await expectMoves(page, ["c6-c5"]);
});

for (const size of [{}, PHONE]) {
  test.describe(`${size.viewport?.width ?? 1280} pixels wide`, () => {
    test.use(size);
    test("flipping keeps the direction, and each store with its owner", async ({ page }) => {
      await open(page, "kalah", `notes=${FRIENDS.sowing}&moves=c1`);
      const seen = async () => {
        const [a, b, c] = await Promise.all(["a1", "f1", "f2"].map((name) => centre(site(page, name))));
        const [plate, other] = await Promise.all(
          [1, 2].map((side) => page.getByRole("group", { name: `Player ${side}` }).boundingBox()),
        );
        const store = await page.locator(".stage [aria-hidden] .tally.of-1").boundingBox();
        const farStore = await page.locator(".stage [aria-hidden] .tally.of-2").boundingBox();
        const anticlockwise = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x) < 0;
        return { anticlockwise, plateIsNear: plate.y > other.y, storeIsNear: store.y > farStore.y };
      };
      expect(await seen()).toEqual({ anticlockwise: true, plateIsNear: true, storeIsNear: true });
      await button(page, "Flip").click();
      await expect.poll(seen).toEqual({ anticlockwise: true, plateIsNear: false, storeIsNear: false });
      await expect(page.getByRole("group", { name: "Player 1" })).toContainText("1 in store");
    });
  });
}

/** The pixels between the nearest two points, when the board fills 340 by 390. Nine points in a row cannot have 44 each. */
function roomFor(points) {
  const gap = Math.min(...points.flatMap((a, n) => points.slice(0, n).map((b) => Math.hypot(a.x - b.x, a.y - b.y))));
  const across = (values) => (Math.max(...values) - Math.min(...values)) / gap + 1;
  return Math.min(340 / across(points.map(({ x }) => x)), 390 / across(points.map(({ y }) => y)));
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("every hole and point is a finger wide (sampled games, or all with GUTI_TEST_ALL=1)", async ({
    page,
    server,
  }) => {
    const layoutOf = ({ rows, stores, points }) =>
      `${rows ? [rows.length, rows[0].length, stores] : points.map(({ x, y }) => [x, y])}`;
    const byShape = new Map();
    for (const { id } of await server.sampledGames()) {
      const { board } = (await server.call("pictures", { games: [id] })).pictures[id];
      byShape.set(layoutOf(board), { id, board });
    }
    for (const { id, board } of byShape.values()) {
      await open(page, id);
      const sizes = await page
        .locator(".stage .reach")
        .evaluateAll((all) =>
          all.flatMap((each) => [each.getBoundingClientRect().width, each.getBoundingClientRect().height]),
        );
      const least = board.points && !FOUNDING.includes(id) ? Math.max(30, Math.min(44, roomFor(board.points))) : 44;
      expect.soft(Math.min(...sizes), id).toBeGreaterThanOrEqual(least);
    }
  });

  test("pieces still answer after a double tap and a drag off the board", { tag: "@chromium" }, async ({
    page,
    context,
  }) => {
    await open(page, "orissa-one-tiger", `notes=${FRIENDS.hunt}`);
    const device = await context.newCDPSession(page);
    const swipe = async (from, to) => {
      await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
      for (const part of [0.3, 0.6, 1]) {
        const touchPoints = [{ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part }];
        await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
      }
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    const tiger = await centre(site(page, "c6"));
    for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(tiger.x, tiger.y);
    await swipe(tiger, { x: 5, y: 5 });
    await swipe(tiger, await centre(site(page, "c5")));
    await expectMoves(page, ["c6-c5"]);
    for (const name of ["a3", "a4"]) await site(page, name).tap();
    await expectMoves(page, ["c6-c5", "a3-a4"]);
  });
});

test.describe("with motion", { tag: "@chromium" }, () => {
  test.use({ contextOptions: { reducedMotion: "no-preference" } });

  test("sowing goes counter by counter, and a second tap plays nothing", async ({ page }) => {
    await open(page, "kalah", `notes=${FRIENDS.sowing}`);
    await page.locator(".stage .board").evaluate((board) => {
      window.hands = [];
      const watch = () => window.hands.push(board.querySelector(".hand")?.textContent);
      new MutationObserver(watch).observe(board, { subtree: true, childList: true, characterData: true });
    });
    await site(page, "c1").dblclick();
    await expectMoves(page, ["c1"]);
    expect([...new Set(await page.evaluate(() => window.hands))].filter(Boolean)).toEqual(["4", "3", "2", "1"]);
  });

  test("a turn can be skipped, and undone while it is being sown", async ({ page }) => {
    await open(page, "tapata", `notes=${FRIENDS.sowing}&moves=h1,d2`);
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await site(page, "k1").click();
    await expect(commentary(page)).toContainText("Sowing lap 1 of 5");
    await expect(button(page, "Resign")).toBeDisabled();
    await button(page, "Undo").click();
    await expect.poll(() => movesOf(page)).toEqual(["h1", "d2"]);
    await page.clock.runFor(100);
    await idle(page);
    await site(page, "k1").click();
    await button(page, "Skip").click();
    await expectMoves(page, ["h1", "d2", "k1"]);
    await expect(page.locator(".hand")).toHaveCount(0);
  });
});

test("reduced motion shows moves at once", async ({ page }) => {
  await open(page, "kalah");
  await expect(page.getByLabel("Speed")).toHaveValue("Instant");
});

/** A board without what changes by no step of a move. The end of a round drops claims and opens holes. */
function stepped(board, endsRound) {
  const unseen = [
    "prompt",
    "round",
    "hunter_moves",
    "to_clear",
    "owner",
    "house",
    ...(endsRound ? ["claimed", "closed"] : []),
  ];
  return JSON.parse(JSON.stringify(board, (key, value) => (unseen.includes(key) ? undefined : value)));
}

test("animations end on the engine's board, and none drags on (sampled games, or all with GUTI_TEST_ALL=1)", {
  tag: "@server",
}, async ({ server }) => {
  let longest = 0;
  for (const { id } of await server.sampledGames()) {
    let view = await server.call("view", { saved: { game: id } });
    while (view.at < 30) {
      const { move } = view.legal.toSorted((a, b) => b.captured - a.captured || b.laps - a.laps)[0];
      view = await server.call("view", { saved: view.saved, play: move });
      if (view.result) break;
      const frames = [...framesOf(view.last)];
      const told = (board) => stepped(board, view.last.outline.ends_round);
      expect(told(frames.at(-1)?.board ?? view.last.before), id).toEqual(told(view.board));
      expect(
        frames.reduce((sum, frame) => sum + frame.time, 0),
        id,
      ).toBeLessThan(15_000);
      longest = Math.max(longest, frames.length);
    }
  }
  expect(longest).toBeGreaterThan(80);
});
