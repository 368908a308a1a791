// The map, the timeline, searching, importing and exporting.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { button, expect, ROOT, test } from "./fixtures.js";

const PAGES = join(ROOT, "crates/guti-evidence/tests/pages");
const total = (page) => page.locator(".results h2");

async function choose(page, name, text) {
  await page.getByLabel("Import a file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

test("a dropped page is imported, and found on the map", async ({ page }) => {
  await page.goto("/evidence");
  await expect(total(page)).toHaveText("4 records");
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
  await expect(page.getByRole("status")).toContainText("draughts.txt: 1 record added");
  await expect(total(page)).toHaveText("5 records");

  const [london, konso] = ["International Draughts", "Tapata"].map((game) => button(page, `1 record: ${game}`));
  const [here, there] = [await london.boundingBox(), await konso.boundingBox()];
  expect([here.x < there.x, here.y < there.y]).toEqual([true, true]);
  await london.click();
  await page.getByRole("group", { name: "Records at this place" }).getByRole("link").click();
  await expect(page.locator(".facts")).toContainText("51.50°N 0.13°W");
});

test("a cluster opens up, and a region is shown as approximate", async ({ page }) => {
  await page.goto("/evidence");
  await choose(page, "finds.csv", 'id,game,place\n1,Near,"40.0, 10.0"\n2,Nearer,"40.5, 10.5"\n');
  await button(page, "2 records: 2 places").click();
  await button(page, "1 record: Nearer").click();
  await page.getByRole("group", { name: "Records at this place" }).getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Nearer");
  await page.goBack();
  await button(page, "Close").click();
  await expect(button(page, "1 record: Nearer")).toBeVisible();
  await button(page, "Show all the places").click();
  await button(page, "3 records: Orissa, approximate").click();
  await page.getByRole("link", { name: "Orissa", exact: true }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Evidence in Orissa");
  await expect(page.locator(".surface .region")).toHaveCount(1);
  await expect(total(page)).toHaveText("3 records");
});

test("words, facets and the timeline narrow a search that has its own address", async ({ page }) => {
  await page.goto("/evidence");
  await button(page, "1920–1929: 3 records").click();
  await expect(total(page)).toHaveText("3 records");
  await page.getByRole("searchbox").fill("TIGER");
  await expect(total(page)).toHaveText("2 records");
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

  await page.goto("/evidence");
  await button(page, "1920–1929: 3 records").dragTo(button(page, "1970–1979: 1 record"), { steps: 3 });
  await expect(page).toHaveURL(/from=1920&to=1979/);
  await page.getByLabel("From year").fill("1950");
  await page.keyboard.press("Enter");
  await expect(total(page)).toHaveText("1 record");
  await expect(page.getByLabel("From year")).toBeFocused();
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
  await choose(page, "<b>.json", JSON.stringify([record]));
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
  test("a file with no evidence is refused, and doubts are listed", async ({ page }) => {
    await page.goto("/evidence");
    await choose(page, "letter.txt", "Dear friend");
    await expect(page.getByRole("status")).toContainText("letter.txt holds no evidence");
    await choose(page, "finds.csv", "game,date\nSenet,01/02/1923\n");
    await page.getByText("1 doubt").click();
    await expect(page.getByRole("status")).toContainText("Line 2");
  });
});
