// Games between two devices. Each device is a browser context of its own.

import { AXE, audit, button, commentary, expect, idle, open, PHONE, site, tab, test } from "./fixtures.js";

// A classroom's server is read-only. Restarts and cut connections make the browser log failed requests.
test.use({ flags: ["--name", "room.test"], allowed: /ERR_|status of 40[049]/ });

const moves = (page) => page.getByRole("list", { name: "Moves", exact: true }).getByRole("listitem");

async function invite(page, game, side) {
  await open(page, game);
  await button(page, "New game").click();
  await page.getByLabel("A friend, on another device").check();
  await page.getByRole("radio", { name: side }).check();
  await button(page, "Get a link").click();
  await expect(page.getByRole("img", { name: "A QR code of the link" })).toBeVisible();
  return page.getByRole("textbox", { name: "The link" }).inputValue();
}

const devices = test.extend({
  device: async ({ browser }, use) => {
    const [contexts, faults] = [[], []];
    await use(async (link, options) => {
      const context = await browser.newContext({ reducedMotion: "reduce", ...options });
      contexts.push(context);
      context.on("weberror", (fault) => faults.push(fault.error().stack));
      await context.addInitScript(AXE);
      const page = await context.newPage();
      await page.goto(link);
      await tab(page, "Moves").click();
      return page;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
  /** Two players at a game, with the first on the test's own page. */
  seat: ({ page, device }, use) =>
    use(async (game, side) => {
      const link = await invite(page, game, side);
      const friend = await device(link, PHONE);
      await friend.getByRole("button", { name: /^Play as/ }).click();
      await expect(commentary(page)).toContainText("Your friend has joined.");
      await tab(page, "Moves").click();
      return { link, friend };
    }),
});

for (const [game, side] of [
  ["bestemshe", "Player 1"],
  ["baghchal", "Tigers"],
]) {
  devices(`two browsers finish ${game} through a reload and a restart`, async ({ page, server, seat }) => {
    const { link, friend } = await seat(game, side);
    const id = link.split("/").at(-1);
    let { view } = await server.call("friend/news", { id });
    for (let played = 1; !view.result; played++) {
      const mover = view.to_move === view.players[0].id ? page : friend;
      // The first side takes all that it can, and the second gives it the chance.
      const { path } = view.legal.toSorted((one, other) => (mover === page ? other.captured - one.captured : 0))[0];
      await idle(mover);
      if (played === 4) await server.stop();
      for (const name of path) await site(mover, name).click();
      if (played === 4) {
        await expect(mover.locator(".trouble")).toContainText("The server is not answering");
        await server.start(["--name", "room.test"]);
      }
      for (const each of [page, friend]) await expect(moves(each)).toHaveCount(played);
      if (played === 6) {
        await friend.reload();
        await tab(friend, "Moves").click();
      }
      ({ view } = await server.call("friend/news", { id }));
    }
    const [winner, loser] = view.result.winner === view.players[0].id ? [page, friend] : [friend, page];
    await expect(commentary(winner)).toContainText("You win!");
    await expect(commentary(loser)).toContainText("A win for");
    await page.goto("/saved");
    await expect(page.getByRole("region", { name: "Finished" })).toContainText(`${view.at} moves`);
    await page.getByRole("link", { name: /^Go to/ }).click();
    await expect(button(page, "Play again")).toBeVisible();
  });
}

devices(
  "a watcher, a stale tab and a doubled tap cannot make a move",
  async ({ page, context, server, seat, device }) => {
    const { link, friend } = await seat("kalah", "Player 1");
    const played = async () => (await server.call("friend/news", { id: link.split("/").at(-1) })).view.saved.moves;
    const watcher = await device(link);
    await expect(commentary(watcher)).toContainText("You are watching. Player 1 to move.");
    await expect(watcher.getByRole("button", { name: /Play as|Resign/ })).toHaveCount(0);
    for (const each of [watcher, friend]) await site(each, "a1").click();

    const stale = await context.newPage();
    await stale.route(
      "**/api/friend/news",
      (route) => route.request().postDataJSON().seen === undefined && route.continue(),
    );
    await stale.goto(link);
    await idle(stale);
    expect(await played()).toEqual([]);

    // c1 earns another move, so the board is this player's again at once.
    await site(page, "c1").dblclick();
    await expect(moves(watcher)).toHaveCount(1);
    await site(stale, "a1").click();
    await expect(stale.locator('[data-site="c1"]')).toHaveAttribute("aria-label", /0 counters/);
    expect(await played()).toEqual(["c1"]);
  },
);

devices(
  "the players offer to take back, to draw and to play again, through a dropped connection",
  async ({ page, seat }) => {
    const { friend } = await seat("oware", "Player 1");
    await site(page, "f1").click();
    await button(page, "Take back").click();
    await expect(friend.locator(".pending")).toContainText("Your friend asks to take back a move.");
    await audit(friend, "a proposal");
    await button(friend, "Accept").click();
    await expect(moves(page)).toHaveCount(0);

    await friend.context().setOffline(true);
    await idle(page);
    await site(page, "e1").click();
    await expect(moves(page)).toHaveCount(1);
    await friend.context().setOffline(false);
    await expect(moves(friend)).toHaveText([/e1/]);

    for (const answer of ["Decline", "Accept"]) {
      await button(friend, "Offer a draw").click();
      await button(friend, "Offer the draw").click();
      await button(page, answer).click();
      await expect(friend.locator(".pending")).toHaveCount(0);
    }
    await expect(commentary(friend)).toContainText("The players have agreed on a draw.");
    await button(page, "Play again").click();
    await button(friend, "Accept").click();
    await expect(friend.locator(".plate.near")).toContainText("Player 1you");
    await expect(commentary(page)).toContainText("Your friend is to move.");
    await button(friend, "Link").click();
    await expect(friend.getByRole("dialog")).toContainText("guti serve --host 0.0.0.0");
    await audit(friend, "the link");
  },
);

test("a link to no game says why", async ({ page }) => {
  await page.goto("/friend/0123");
  await expect(page.locator(".failure")).toContainText("There is no such game.");
});
