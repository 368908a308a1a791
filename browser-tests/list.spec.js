// The list of games: searching it, and the user's own games.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AXE, audit, button, cardsDrawn, expect, FOUNDING, idle, PHONE, site, test } from "./fixtures.js";

const titles = (page) => page.locator(".card h3");
const heading = (page) => page.getByRole("heading", { level: 1 });
const search = (page) => page.getByRole("searchbox", { name: "Search" });
const menu = (page, name) => page.getByRole("combobox", { name });

function edit(server, id, ...changes) {
  const path = join(server.home, "games", `${id}.toml`);
  const text = readFileSync(path, "utf8");
  writeFileSync(
    path,
    changes.reduce((edited, [old, now]) => edited.replace(old, now), text),
  );
}

function add(server, id, ...changes) {
  server.run("new", "--from", "kalah", id);
  edit(server, id, ...changes);
}

test("words and filters narrow the list, and stay in the address", async ({ page, server }) => {
  add(server, "mine", ['"Mine"', '"Qēlā-Ørn"'], ["United States", "Atlantis"], ["North America", "south asia"]);
  const { games } = await server.call("index");
  await page.goto("/");
  await expect(page.getByRole("status").first()).toHaveText(`${games.length} games`);
  const first = [...games.filter(({ id }) => FOUNDING.includes(id)), ...games.filter(({ id }) => id === "mine")];
  expect((await titles(page).allTextContents()).slice(0, first.length)).toEqual(first.map((game) => game.title));

  for (const [words, title] of [
    ["KÓNSO long board", "Tapata"],
    ["mancala orissa", "Kanji Guti"],
    ["tagega", "Tapata"],
    ["AWALÉ", "Oware"],
    ["baghguti", "Bagh Guti"],
    ["qela orn", "Qēlā-Ørn"],
    ["orissa-one-tiger lone", "Orissa Tiger Game (One Tiger)"],
    ["atlantis", "Qēlā-Ørn"],
  ]) {
    await search(page).fill(words);
    const expected = JSON.parse(server.run("list", "--json", words)).map((game) => game.title);
    expect(expected).toContain(title);
    await expect.poll(async () => (await titles(page).allTextContents()).sort()).toEqual(expected.sort());
  }
  await menu(page, "Family").selectOption("hunt");
  await expect(page.getByRole("heading", { name: "No game matches" })).toBeVisible();
  await page.getByRole("link", { name: "Show all games" }).press("Enter");
  await expect(search(page)).toHaveValue("");
  await expect(titles(page)).toHaveCount(24);
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(titles(page)).toHaveCount(48);
  await cardsDrawn(page);

  await page.goto("/?family=sowing&region=South+Asia");
  const kept = games.filter((game) => game.family === "sowing" && /^south asia$/i.test(game.region));
  await expect(page.getByRole("status").first()).toHaveText(`${kept.length} of ${games.length} games`);
  await page.getByRole("link", { name: "Play Kanji Guti", exact: true }).click();
  await idle(page);
  await page.goBack();
  await expect(menu(page, "Region")).toHaveValue("South Asia");

  const relays = kept.filter((game) => game.mechanisms.includes("relays"));
  await menu(page, "Mechanism").selectOption({ label: `Relays (${relays.length})` });
  await expect(page).toHaveURL(/&mechanism=relays$/);
  await expect(page.getByRole("status").first()).toHaveText(`${relays.length} of ${games.length} games`);
  await expect(titles(page).first()).toHaveText("Kanji Guti");
  await expect(titles(page).filter({ hasText: "Qēlā-Ørn" })).toHaveCount(0);
});

test("the first view is short, and browsing reaches every variant", async ({ page, server }) => {
  await page.goto("/");
  await expect(titles(page)).toHaveCount(12);
  await page.getByRole("link", { name: /^Ethiopia \d+$/ }).click();
  await expect(menu(page, "Country")).toHaveValue("Ethiopia");
  await menu(page, "Board").selectOption("two rows");
  await expect(page).toHaveURL("/?country=Ethiopia&board=two+rows");
  await page.goto(`${page.url()}&shown=99`);
  await cardsDrawn(page);
  const expected = JSON.parse(server.run("list", "--json", "--country", "ethiopia", "--board", "two rows"));
  const pages = await page
    .locator('.card a[href^="/games/"]')
    .evaluateAll((links) => links.map((link) => link.pathname));
  expect(pages.sort()).toEqual(expected.map(({ id }) => `/games/${id}`).sort());

  const gamacha = page.locator(".card", { has: page.getByRole("heading", { name: "Gamacha" }) });
  await gamacha.getByText("1 other variant").click();
  await gamacha.getByRole("link", { name: "Gamacha (Nobility)" }).click();
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await idle(page);
  const { legal } = await server.call("view", { saved: { game: "gamacha-nobility" } });
  await site(page, legal[0].path[0]).click();
  await expect(page).toHaveURL(/moves=/);
  await page.goto("/");
  await expect(page.getByRole("link", { name: "Continue Gamacha (Nobility)" })).toBeVisible();
});

test("a poor game offers a better one, and a game's evidence is there with no import", async ({ page }) => {
  await page.goto("/games/sher-bakar");
  await expect(page.locator(".exhibit .notice")).toContainText("goats");
  await expect(page.locator(".game-facts")).toContainText("Only through the program Ludii");
  await expect(page.getByRole("main").getByRole("link", { name: "Evidence" })).toHaveCount(0);
  await page.getByRole("link", { name: "Play the better game" }).click();
  await expect(page).toHaveURL(/\/play\/sher-bakar#.*straight-back:no/);

  await page.goto("/games/oware");
  await expect(page.locator(".exhibit .notice")).toHaveCount(0);
  await page.getByRole("main").getByRole("link", { name: "Evidence", exact: true }).click();
  await page.locator(".results h3 a").first().click();
  await expect(page.locator(".record")).toContainText("Only the facts of this record are built in.");
  await expect(page.locator(".facts")).toContainText("Ethnography");
});

test("a game of the user's keeps its id when a release builds in another", async ({ page, server }) => {
  add(server, "mweso", ['"Mweso"', '"Our Mweso"']);
  await page.goto("/?words=mweso");
  await expect(titles(page).filter({ hasText: "Mweso" })).toHaveText(["Our Mweso"]);
  await page.getByRole("link", { name: "Play Our Mweso" }).click();
  await expect(heading(page)).toHaveText("Our Mweso");
});

test("a game's page says whose word each rule is, and holds an example against the answers", async ({
  page,
  server,
}) => {
  server.run("new", "--from", "kanji-guti", "mine");
  const example = `[examples.first]
    source = "report"
    quote = "<i>a1</i> takes 13"
    moves = ["a1"]
    result.holds = { a2 = 0 }
    [sowing.board]`;
  edit(server, "mine", ['kind = "summary"\n', ""], ["[sowing.board]", example]);
  await page.goto("/games/mine");
  await expect(page.locator(".game-facts")).toContainText("India · 20.51°N 84.42°E");
  const capture = page.locator(".rules > li", { hasText: "capture any counters" });
  await expect(capture).toContainText("Stated Kind of source not given: DLP summary");
  await expect(page.locator("#question-leftovers")).toContainText("Inferred Program's behaviour: Ludii");
  await expect(page.locator(".examples q")).toHaveText("<i>a1</i> takes 13");
  await expect(page.locator(".examples")).toContainText("These rules agree with it.");

  await page.getByLabel("Reading").selectOption("witness");
  await expect(capture).toContainText("Inferred Witness's report: Das Gupta");
  await expect(page.locator(".examples")).toContainText("These rules contradict it. Instead, a2 holds 13.");
  await expect(page.getByLabel("Reading")).toHaveValue("witness");
  await page.getByRole("link", { name: "Print" }).click();
  await page.getByLabel("Add the full rules").check();
  await expect(page.locator(".rule-card li", { hasText: "capture any counters" })).toContainText("(witness's report)");
});

test("a game of the user's has every page, as text, and says that it is one round", async ({ page, server }) => {
  add(server, "mine", ['"Mine"', '"<b>Mine</b>"'], ["[about]", "[about]\nfirst-round-only = true"]);
  const title = "<b>Mine</b> (first round only)";
  await page.goto("/");
  await page.getByRole("link", { name: `Play ${title}` }).click();
  await expect(heading(page)).toHaveText(title);
  await idle(page);
  await heading(page).getByRole("link").click();
  await page.getByRole("link", { name: "Study" }).click();
  await button(page, "Run the study").click();
  await expect(page.locator("main")).toContainText("guti study mine ");
  for (const section of ["games", "study", "print"]) {
    await page.goto(`/${section}/mine`);
    await expect(heading(page)).toContainText(title);
  }
  await expect(page.locator(".sheet h2")).toContainText([title, title]);
});

test("a game in progress keeps its rules after an edit, and offers the new ones", async ({ page, server }) => {
  add(server, "mine");
  await page.goto("/play/mine");
  await idle(page);
  await site(page, "c1").click();
  await expect(page).toHaveURL(/moves=c1/);
  edit(server, "mine", ["columns = 6", "columns = 7"]);
  await page.reload();
  await idle(page);
  await expect(site(page, "g1")).toHaveCount(0);
  await page.getByRole("link", { name: "Start a game with the folder's version" }).click();
  await expect(site(page, "g1")).toBeVisible();
  await expect(page.locator(".edited")).toHaveCount(0);
});

for (const options of [{ colorScheme: "light" }, { colorScheme: "dark", ...PHONE }]) {
  test.describe(options.colorScheme, () => {
    test.use({ ...options, allowed: /status of 400/ });

    test("a broken file is shown with its line, and hides no other", async ({ page, server }) => {
      add(server, "good");
      add(server, "broken", ["columns", "colums"]);
      await page.addInitScript(AXE);
      await page.goto("/");
      await expect(page.locator(".problems")).toContainText(/broken\.toml:\d+.*Did you mean `columns`/s);
      await expect(page.getByRole("link", { name: "Play Good" })).toBeVisible();
      await cardsDrawn(page);
      await audit(page, "a broken file");
      for (const query of ["words=good", "words=zzz", "country=Ethiopia"]) {
        await page.goto(`/?${query}`);
        await cardsDrawn(page);
        await audit(page, query);
      }
      await page.goto("/play/broken");
      await expect(page.locator(".failure")).toContainText("colums = 6");

      edit(server, "broken", ["colums", "columns"]);
      await page.goto("/");
      await expect(page.getByRole("link", { name: "Play Broken" })).toBeVisible();
      await expect(page.locator(".problems")).toHaveCount(0);
    });
  });
}
