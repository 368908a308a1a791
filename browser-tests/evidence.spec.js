// The map, the timeline, searching, importing and exporting.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AXE, audit, button, expect, ROOT, test } from "./fixtures.js";

const PAGES = join(ROOT, "crates/guti-evidence/tests/pages");
const total = (page) => page.locator(".results h2");

/** The records that are built in: those of the first file, and a line of the second each. */
const DATA = join(ROOT, "crates/guti-evidence/data");
const BUILT_IN =
  JSON.parse(readFileSync(join(DATA, "built-in.json"), "utf8")).length +
  readFileSync(join(DATA, "cited.jsonl"), "utf8").trim().split("\n").length;

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const choose = (page, name, text) => page.getByLabel("Import a file").setInputFiles(file(name, text));

async function keep(page, name, text) {
  await choose(page, name, text);
  await button(page, "Keep").click();
  await expect(page.getByRole("status")).toContainText(`${name}: `);
}

test("a dropped page is imported, and found on the map", async ({ page }) => {
  await page.goto("/evidence");
  await expect(total(page)).toHaveText(`${BUILT_IN} records`);
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "draughts.txt"));
      return transfer;
    },
    readFileSync(join(PAGES, "for_lines_west_draughts.txt"), "utf8"),
  );
  await page.dispatchEvent("main", "dragover", { dataTransfer });
  await expect(page.getByText("Drop to import")).toBeVisible();
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await button(page, "Keep").click();
  await expect(page.getByRole("status")).toContainText("draughts.txt: 1 record added");
  await expect(total(page)).toHaveText(`${BUILT_IN + 1} records`);

  await page.getByRole("searchbox").fill("draughts");
  await button(page, "1 record: International Draughts").click();
  await page.getByRole("group", { name: "Records at this place" }).getByRole("link").click();
  await expect(page.locator(".facts")).toContainText("51.50°N 0.13°W");
});

test("an import is previewed, listed and undone", async ({ page, server }) => {
  const dialog = page.getByRole("dialog");
  await page.addInitScript(AXE);
  await page.goto("/evidence");
  await choose(page, "finds.csv", "id,game,date,place\n1,Senet,1200 BC,Egypt\n2,Go,,\n");
  await expect(dialog).toContainText("2 records added");
  await expect(dialog.getByText("Senet · 1200 BCE (written 1200 BC) · Egypt · record 1")).toBeVisible();
  await expect(dialog.getByText("Go · no date · no place")).toBeVisible();
  await button(page, "Discard").click();
  await page.reload();
  await expect(total(page)).toHaveText(`${BUILT_IN} records`);

  await keep(page, "finds.csv", "id,game,place\n1,Senet,Ghana\n2,Go,Sudan\n");
  await choose(page, "finds.csv", "id,game,place,source\n1,Senet,Ghana,Bell\n2,Go,Sudan,Bell\n");
  await expect(dialog.getByRole("radio", { name: "Replace import 1" })).toBeChecked();
  await button(page, "Discard").click();
  await choose(page, "finds.csv", "id,game,place\n1,Senet,Sudan\n");
  await expect(dialog.getByRole("radio", { name: "Keep both" })).toBeChecked();
  await expect(dialog).toContainText("finds.csv: import 1 has the same name");
  await dialog.getByRole("radio", { name: "Replace import 1" }).check();
  for (const words of ["Senet · record 1 · line 2", "location", "was Ghana", "now Sudan", "1 removed", "Go · no date"])
    await expect(dialog).toContainText(words);
  await audit(page, "the preview");
  await dialog.getByRole("radio", { name: "Keep both" }).check();
  await expect(dialog).toContainText("1 record added, 0 changed, 0 unchanged");
  await dialog.getByRole("radio", { name: "Replace import 1" }).check();
  await button(page, "Keep").click();
  await expect(total(page)).toHaveText(`${BUILT_IN + 1} records`);

  await page.reload();
  await page.getByText("Your imports (2)").click();
  await expect(page.getByText("Imported again as 2")).toBeVisible();
  await audit(page, "the list of imports");
  await button(page, "Undo import 2, finds.csv").click();
  await expect(dialog).toContainText("0 records will be removed, 1 changed and 1 brought back");
  await button(page, "Undo the import").click();
  await expect(total(page)).toHaveText(`${BUILT_IN + 2} records`);
  expect((await server.call("evidence?game=Senet")).records[0].regions).toEqual(["Ghana"]);
  await button(page, "Undo import 1, finds.csv").click();
  await button(page, "Undo the import").click();
  await expect(total(page)).toHaveText(`${BUILT_IN} records`);
  await expect(page.getByText("Your imports")).toHaveCount(0);
});

test("keeping all the files still asks before one replaces another", async ({ page }) => {
  await page.goto("/evidence");
  const sheets = [file("a.csv", "id,game\n1,Go\n"), file("b.csv", "id,game\n2,Go\n"), file("a.csv", "id,game\n1,Ur\n")];
  await page.getByLabel("Import a file").setInputFiles(sheets);
  await button(page, "Keep all 3 files").click();
  await page.getByRole("radio", { name: "Keep both" }).check();
  await button(page, "Keep").click();
  await expect(total(page)).toHaveText(`${BUILT_IN + 3} records`);
});

test("a record shows its other columns, and leads to the user's own game", async ({ page, server }) => {
  const rules = readFileSync(join(ROOT, "crates/guti-core/games/tapata.toml"), "utf8").replace('"Tapata"', '"Ours"');
  mkdirSync(join(server.home, "games"));
  writeFileSync(join(server.home, "games/ours.toml"), rules);
  await page.goto("/evidence/record?id=1425");
  await expect(page.getByRole("link", { name: "Ours" })).toHaveAttribute("href", "/games/ours");
  await page.goto("/evidence");
  await keep(page, "finds.csv", "id,game,Museum no.\nx,Ours,EA 1\n");
  await page.goto("/evidence/game?name=Ours");
  await expect(page.getByRole("link", { name: "Play Ours" })).toBeVisible();
  await page.getByRole("link", { name: "Ours x" }).click();
  await expect(page.locator(".facts")).toContainText("Museum no.EA 1");
  await page.getByRole("link", { name: "Play Ours" }).click();
  await expect(page).toHaveURL(/play\/ours/);
});

test("a cluster opens up, and a region is shown as approximate", async ({ page }) => {
  await page.goto("/evidence");
  await keep(page, "finds.csv", 'id,game,place\n1,Zig,"40.0, 10.0"\n2,Ziggy,"40.5, 10.5"\n3,Zigzag,"20.0, 85.0"\n');
  await page.goto("/evidence?words=zig");
  const [here, there] = await Promise.all(
    ["2 records: 2 places", "1 record: Zigzag"].map((name) => button(page, name).boundingBox()),
  );
  expect([here.x < there.x, here.y < there.y]).toEqual([true, true]);
  await button(page, "2 records: 2 places").click();
  await button(page, "1 record: Ziggy").click();
  await page.getByRole("group", { name: "Records at this place" }).getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ziggy");
  await page.goBack();
  await button(page, "Close").click();
  await expect(button(page, "1 record: Ziggy")).toBeVisible();
  await button(page, "Show all the places").click();
  await expect(button(page, "1 record: Zigzag")).toBeVisible();
  await page.goto("/evidence?words=orissa");
  await button(page, "6 in all, 3 records and 3 games: Orissa, approximate").click();
  await page.getByRole("link", { name: "Orissa", exact: true }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Evidence in Orissa");
  await expect(page.locator(".surface .region")).toHaveCount(1);
  await expect(total(page)).toHaveText("3 records");
});

test("words, facets and the timeline narrow a search that has its own address", async ({ page, server }) => {
  const counted = async (query) => new RegExp(`^${(await server.call(`evidence?${query}`)).total} records`);
  const period = (from) => page.getByRole("button", { name: new RegExp(`^${from}–${from + 24}: `) });
  await page.goto("/evidence?type=Ethnography");
  await period(1925).click();
  await expect(total(page)).toHaveText(await counted("type=Ethnography&from=1925&to=1949"));
  await page.getByRole("searchbox").fill("TIGER");
  await expect(total(page)).toHaveText(await counted("type=Ethnography&from=1925&to=1949&words=tiger"));
  await page.getByRole("combobox", { name: "Game" }).selectOption("Orissa Tiger Game (One Tiger)");
  await expect(total(page)).toHaveText("1 record");
  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("TIGER");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "JSON", exact: true }).click(),
  ]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).map((record) => record.id)).toEqual([
    "DLP.Evidence.1649",
  ]);

  await page.goto("/evidence?type=Ethnography");
  await period(1925).dragTo(period(1950), { steps: 3 });
  await expect(page).toHaveURL(/from=1925&to=1974/);
  await page.getByLabel("From year").fill("1950");
  await page.keyboard.press("Enter");
  await expect(total(page)).toHaveText(await counted("type=Ethnography&from=1950&to=1974"));
  await expect(page.getByLabel("From year")).toBeFocused();
  await page.getByRole("searchbox").fill("tapata");
  await page.getByRole("link", { name: /Tapata/ }).click();
  await page.getByRole("link", { name: "Play Tapata" }).click();
  await expect(page).toHaveURL(/play\/tapata/);
});

test("markup in a record is shown as text", async ({ page }) => {
  const markup = `<img src=x onerror="window.ran=1"><script>window.ran=1</script><b>&amp;</b>`;
  const fields = ["game", "type", "ruleset", "rules", "content", "source"].map((field) => [field, markup]);
  const record = { ...Object.fromEntries(fields), id: "../<i>?#", latitude: 60, longitude: 10, year_from: 1900 };
  const isHarmless = async () => {
    await expect(page.getByRole("main")).toContainText(markup);
    await expect(page.getByRole("main").locator("img, script, b, i:not(.marker)")).toHaveCount(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
  };
  await page.goto("/evidence");
  await keep(page, "<b>.json", JSON.stringify([record]));
  await page.getByRole("searchbox").fill("onerror");
  await button(page, `1 record: ${markup}`).click();
  await isHarmless();
  await page.getByRole("group", { name: "Records at this place" }).getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await isHarmless();
  await page.locator(".facts").getByRole("link", { name: markup }).click();
  await expect(total(page)).toHaveText("1 record");
  await isHarmless();
});

test.describe(() => {
  test.use({ allowed: /status of 400/ });
  test("years in the wrong order show no results until they are corrected", async ({ page }) => {
    await page.goto("/evidence?from=1950&words=tapata");
    await expect(total(page)).toHaveText("1 record");
    await page.getByLabel("To year").fill("1900");
    await page.keyboard.press("Enter");
    await expect(page.getByText("The first year is after the last")).toBeVisible();
    await expect(page.locator(".results")).toHaveCount(0);
    await expect(button(page, "1 record: Tapata")).toHaveCount(0);
    await expect(page.getByLabel("To year")).toBeFocused();
    await page.getByLabel("To year").fill("1980");
    await page.keyboard.press("Enter");
    await expect(total(page)).toHaveText("1 record");
  });

  test("a file with no evidence is refused, and doubts are listed", async ({ page }) => {
    await page.goto("/evidence");
    await choose(page, "letter.txt", "Dear friend");
    await expect(page.getByRole("status")).toContainText("letter.txt holds no evidence");
    await keep(page, "finds.csv", "game,date\nSenet,01/02/1923\n");
    await page.getByText("1 doubt").click();
    await expect(page.getByRole("status")).toContainText("Line 2");
  });
});
