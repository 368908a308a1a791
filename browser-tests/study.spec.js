// The study page, and the report as a file of its own.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { button, expect, test } from "./fixtures.js";

const plot = (page, name) => page.getByRole("group", { name });

async function expectReport(page) {
  await expect(page.locator(".findings").first()).toContainText("Taking “The hole beyond the empty one” in place of");
  const rows = plot(page, "Random play, 400 games a row").locator("tbody tr");
  await expect(rows).toHaveCount(2);
  // The mark stands where its number says.
  const strip = await rows.first().locator("svg").boundingBox();
  const mark = await rows.first().locator("circle").boundingBox();
  const share = Number.parseFloat(await rows.first().getByRole("cell").nth(1).innerText());
  expect((100 * (mark.x + mark.width / 2 - strip.x)) / strip.width).toBeCloseTo(share, 0);
  await expect(page.getByRole("img", { name: "Turns begun from each hole" }).locator(".heat")).toHaveCount(14);
  await expect(page.getByText("guti study kanji-guti --vary capture --agent random --games 400").first()).toBeVisible();
}

test("a study is run from a game's page, and its report stands alone", async ({ page, server, browser }) => {
  await page.goto("/games/kanji-guti");
  await page.getByRole("link", { name: "Study" }).click();
  await page.locator("[name=vary][value=capture]").check();
  await page.getByLabel("Games for each").fill("400");
  await page.getByLabel("Games for each").press("Tab");
  await expect(page.getByText("800 games take a moment.")).toBeVisible();
  await button(page, "Run the study").click();
  await expectReport(page);
  await page.reload();
  await expectReport(page);

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "HTML").click()]);
  const file = join(server.home, "report.html");
  server.run(..."study kanji-guti --vary capture --agent random --games 400 --html".split(" "), file);
  expect(readFileSync(await download.path(), "utf8")).toBe(readFileSync(file, "utf8"));

  const alone = await browser.newPage({ javaScriptEnabled: false, offline: true });
  const requests = [];
  alone.on("request", (request) => requests.push(request.url()));
  await alone.goto(`file://${file}`);
  await expectReport(alone);
  expect(requests).toHaveLength(1);
  await alone.close();
});

test("a long study asks first, shows progress, and can be cancelled", async ({ page }) => {
  await page.goto("/study/tapata?games=9000000000");
  await button(page, "Run the study").click();
  await expect(page.getByRole("dialog")).toContainText(/9,000,000,000 games take about \d+ (hours|days)/);
  await button(page, "Run it").click();
  await expect(page.getByText(/^[1-9][\d,]* of 9,000,000,000 games$/)).toBeVisible();
  await page.reload();
  await button(page, "Cancel").click();
  await expect(page.getByText(/^8,99[\d,]* games take/)).toBeVisible();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

const rows = (page, name) => page.getByRole("region", { name }).getByRole("listitem");

async function runStudy(page, address) {
  await page.goto(address);
  await button(page, "Run the study").click();
  await page.locator(".report").first().waitFor();
}

test("a report outlives other studies and the server, until it is deleted", async ({ page, server }) => {
  await runStudy(page, "/study/kanji-guti?vary=capture&games=400");
  await runStudy(page, "/study/kalah?games=5");
  await page.goto("about:blank");
  await server.stop();
  await server.start();
  await page.goto("/study/kanji-guti?vary=capture&games=400");
  await expectReport(page);
  await page.getByRole("link", { name: "Studies", exact: true }).click();
  await expect(rows(page, "Reports")).toHaveText([/\d{4}, \d\d:\d\dKalah/, /Kanji Guti.*--vary capture/]);
  await page.getByRole("link", { name: "Open the report on Kanji Guti" }).click();
  await page.reload();
  await expectReport(page);
  await expect(page.getByText(/^Finished \d+ \w+ \d{4}/)).toBeVisible();

  await page.goBack();
  await button(page, "Delete the report on Kanji Guti").click();
  await button(page, "Delete").click();
  await expect(rows(page, "Reports")).toHaveText([/Kalah/]);
});

test("a report that cannot be saved says so, and can be downloaded", async ({ page, server }) => {
  writeFileSync(join(server.home, "reports"), "");
  await runStudy(page, "/study/kalah?games=5");
  await expect(page.getByRole("main")).toContainText("This report could not be saved");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "CSV").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("wins.1");
});

test.describe(() => {
  test.use({ allowed: /status of 409/ });
  test("a study and a solve that began elsewhere are found and cancelled", async ({ page, server }) => {
    const study = { game: "oware", agents: ["random"], games: 9e9, seed: 3 };
    await server.call("study/start", study);
    await page.goto("/study/kalah?games=5");
    await button(page, "Run the study").click();
    await page.getByRole("link", { name: "See what is running" }).click();
    await page.getByRole("link", { name: "Open a study of Oware" }).click();
    await expect(page.getByText(/of 9,000,000,000 games$/)).toBeVisible();
    await page.goBack();
    await server.call("table/solve", { game: "tapata" });
    await expect(rows(page, "Running now")).toHaveText([/A study of Oware/, /A solve of Tapata/]);
    await button(page, "Cancel a solve of Tapata").click();
    await button(page, "Cancel a study of Oware").click();
    await expect(rows(page, "Running now")).toHaveCount(0);
    expect(await server.call("jobs")).toEqual({ study: null, solve: null });
  });
});

test.describe("a design that cannot run", () => {
  test.use({ allowed: /status of 400/ });
  test("says why, and can be put right", async ({ page }) => {
    await page.goto("/study/tapata?agent=perfect");
    await expect(page.getByText("The perfect agent needs a solved game")).toBeVisible();
    await page.getByLabel("Perfect").uncheck();
    await expect(page.getByText("10,000 games take")).toBeVisible();
  });
});
