// The goal, the steps, the guided start, hints, wins, puzzles and paper.

import {
  AXE,
  audit,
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
  tab,
  test,
} from "./fixtures.js";

/** Makes a move by choosing its holes or points. */
async function make(page, { path, clockwise }) {
  for (const name of path) await site(page, name).click();
  const [way, stop] = [button(page, clockwise ? "Clockwise" : "Anticlockwise"), button(page, "Stop here")];
  await expect(page.locator(".notice").or(way).or(stop).first()).toBeVisible();
  for (const more of [way, stop]) if (await more.isVisible()) await more.click();
}

test("a game opens with its goal and its steps, and the full rules are one tap away", async ({ page, server }) => {
  await open(page, "tapata");
  const { steps } = await server.call("lesson", { game: "tapata" });
  await expect(page.locator(".aim")).toHaveText("Goal: Leave your opponent's row empty.");
  await expect(page.locator(".steps p")).toHaveText(steps.map(({ text }) => text));
  await expect(page.locator(".steps .board")).toHaveCount(steps.length);
  await expect(page.locator("main")).not.toContainText(/relay|Reading|\blap/);
  await button(page, "Watch: Capture").click();
  await expect(page.getByRole("img", { name: /Capture: after the move/ })).toBeVisible();
  await tab(page, "Rules").click();
  await expect(page.locator(".rules")).toContainText("Stated");
});

test("the steps change with the answers", async ({ page }) => {
  await open(page, "kanji-guti");
  await expect(page.locator(".steps")).toContainText("the hole opposite that empty one");
  await tab(page, "Questions").click();
  await page.locator("[name=question-capture][value=beyond]").check();
  await tab(page, "Learn").click();
  await expect(page.locator(".steps")).toContainText("the hole beyond that empty one");
  await expect(button(page, "Other rules than usual")).toBeVisible();
});

for (const game of [...FOUNDING, "bao-kiswahili-east-africa", "asalto"]) {
  test(`the guided start of ${game} leads to a first game`, async ({ page, server }) => {
    const { steps, side } = await server.call("lesson", { game });
    await page.goto(`/learn/${game}`);
    for (const [index, { title, exercise }] of steps.entries()) {
      await expect(page.locator("h1")).toHaveText(title);
      if (exercise) {
        await button(page, "Show me").or(page.locator(".hinted").first()).first().waitFor();
        await idle(page);
        await make(page, exercise.example.outline);
        await expect(commentary(page)).toContainText("That's it!");
      }
      await button(page, index < steps.length - 1 ? "Next" : "Play a game").click();
    }
    await expect(page.locator(".plate.far")).toContainText("computer, level 1");
    await expect(page.locator(".plate.near")).toContainText("you");
    expect(decodeURIComponent(page.url())).toContain(`side-${side}:person`);
  });
}

test("in the guided start, a wrong move changes nothing and says why", async ({ page, server }) => {
  const { exercise } = (await server.call("lesson", { game: "oware" })).steps[1];
  const { legal } = await server.call("view", { saved: { game: "oware", start: exercise.start } });
  await page.goto("/learn/oware?step=2");
  await idle(page);
  await site(page, "a2").click();
  await expect(commentary(page)).toContainText("a2 belongs to player 2");
  await site(page, legal.find(({ move }) => !exercise.moves.includes(move)).move).click();
  await expect(commentary(page)).toContainText("allowed, but it does not show this step");
  await idle(page);
  await site(page, exercise.moves[0]).click();
  await expect(commentary(page)).toContainText("That's it!");
});

test("a first game is against level 1, with the person's pieces at the bottom", async ({ page }) => {
  await open(page, "orissa-one-tiger");
  await expect(page.locator(".plate.far")).toContainText("Goatscomputer, level 1");
  const [tiger, goat] = await Promise.all(["c6", "c1"].map((name) => site(page, name).boundingBox()));
  expect(tiger.y).toBeGreaterThan(goat.y);
  await expect(page.locator(".aim")).toHaveText("Goal: Capture all 12 goats.");
});

test("the large number is the one that decides the game", async ({ page, server }) => {
  const start = "4,0,0,3,3,0,3,3,0,3,3,1/1,4,3,0,3,3,0,0,4,1,3,3 1 0-0 2";
  const { board } = await server.call("view", { saved: { game: "tapata", start, moves: ["e1"] } });
  const inRow = (row) => `${row.reduce((sum, hole) => sum + hole.counters, 0)}`;
  expect(board.captured[0]).toBeGreaterThan(0);
  await open(page, "tapata", `notes=${FRIENDS.sowing}&start=${start}&moves=e1`);
  await expect(page.locator(".plate .score strong")).toHaveText(board.rows.map(inRow));
  await open(page, "kalah", `notes=${FRIENDS.sowing}&moves=c1`);
  await expect(page.locator(".plate .score strong")).toHaveText(["0", "1"]);
});

test("a hint says why, and a win is cheered", async ({ page }) => {
  await open(page, "orissa-one-tiger", "notes=side-h:person,side-p:level+1&start=b2/c2+h+0");
  await button(page, "Hint").click();
  await expect(commentary(page)).toContainText("Try moving from b2 to d2. It wins the game.");
  await site(page, "b2").click();
  await site(page, "d2").click();
  await expect(page.locator(".result-banner.cheered b")).toHaveText("You win!");
  await expect(page.locator(".result-banner b")).toBeVisible();
});

test("a forced pass plays itself, and undo goes back past it", async ({ page }) => {
  await open(page, "kanji-guti", `notes=${FRIENDS.sowing}&start=1,0,0,60,0,0,0/1,0,0,60,0,0,0+1+13-10+20`);
  await site(page, "a1").click();
  await expectMoves(page, ["a1", "pass"]);
  await expect(commentary(page)).toContainText("Player 2 has no legal move and passes.");
  await button(page, "Undo").click();
  await expectMoves(page, []);
});

test("the rules speak of the board as it is shown", async ({ page }) => {
  await open(page, "kalah", "notes=side-1:level+1,side-2:person");
  await tab(page, "Rules").click();
  await expect(page.locator(".rules")).toContainText("Player 1 owns the top row and player 2 the bottom row");
  await expect(page.locator(".rules")).toContainText("anticlockwise (to the left along the top row)");
  await page.setViewportSize(PHONE.viewport);
  await expect(page.locator(".rules")).toContainText("Player 1 owns the right-hand row");
  await expect(page.locator(".rules")).toContainText("(upward along the right-hand row)");
  const [a1, b1, a2] = await Promise.all(["a1", "b1", "a2"].map((name) => site(page, name).boundingBox()));
  expect([a1.x > a2.x, b1.y < a1.y]).toEqual([true, true]);
});

test("a puzzle refuses a slower move, defends, and is solved", async ({ page, server }) => {
  const judge = (moves) => server.call("puzzle", { game: "oware", number: 3, moves });
  const { start } = (await server.call("puzzles")).puzzles.find(({ game, number }) => game === "oware" && number === 3);
  const { legal } = await server.call("view", { saved: { game: "oware", start } });
  const first = (await judge([])).next;
  const last = (await judge([first, (await judge([first])).next])).next;
  await page.goto("/puzzle/oware?n=3");
  await expect(page.locator("h1")).toHaveText("Win in 2 moves");
  await idle(page);
  await site(page, legal.find(({ move }) => move !== first).move).click();
  await expect(commentary(page)).toContainText("Try another.");
  await site(page, first).click();
  await expect(commentary(page)).toContainText("Now win in 1 move.");
  await button(page, "Show me").click();
  await expect(page.locator(".hinted")).toHaveAttribute("data-site", last);
  await site(page, last).click();
  await expect(commentary(page)).toContainText("Solved!");
  await page.getByRole("link", { name: "Next puzzle" }).click();
  await expect(page).toHaveURL(/n=4$/);
  await page.goto("/puzzle/oware?n=99");
  await expect(page.locator("main")).toContainText("Oware has puzzles 1 to 8.");
  expect(await movesOf(page)).toEqual([]);
});

test("paper has holes for beans, and the steps with pictures and no coordinates", { tag: "@chromium" }, async ({
  page,
}) => {
  await page.emulateMedia({ media: "print" });
  for (const [game, sheets] of [
    ["tapata", 2],
    ["kanji-guti", 1],
    ["mweso", 1],
  ]) {
    await page.goto(`/print/${game}`);
    await expect(page.locator(".paper-board")).toHaveCount(sheets);
    const inMillimetres = (holes) =>
      holes
        .map((hole) => hole.getBoundingClientRect())
        .flatMap(({ width, height }) => [width, height])
        .map((pixels) => (pixels * 25.4) / 96);
    expect(Math.min(...(await page.locator(".holes .outline").evaluateAll(inMillimetres)))).toBeGreaterThan(28);
    await expect(page.locator(".holes .outline").first()).toHaveCSS("stroke", "rgb(0, 0, 0)");
    expect(await page.locator(".printout").innerText()).not.toMatch(/\b[a-p]\d\b|10,000/);
    await expect(page.locator(".paper-steps li:not(:has(.board)) h3")).toHaveCount(0);
  }
});

for (const [width, height, colorScheme] of [
  [360, 640, "dark"],
  [1366, 650, "light"],
]) {
  test(`the pages for learners pass axe-core at ${width} pixels`, { tag: "@server" }, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await page.addInitScript(AXE);
    for (const [path, ready] of [
      ["/learn/kanji-guti", ".letter-tag"],
      ["/learn/asalto?step=3", ".hinted"],
      ["/puzzle/tapata?n=3", ".legal"],
      ["/play/toguz-kumalak#v=1&moves=a1&resigned=2", ".steps"],
      ["/teachers", ".teachers"],
    ]) {
      await page.goto(path);
      await page.locator(ready).first().waitFor();
      await audit(page, path);
    }
  });
}
