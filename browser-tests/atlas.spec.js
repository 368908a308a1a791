// Relatives, comparisons, the tree, and selecting games and records on the map.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AXE, audit, button, expect, PHONE, ROOT, test } from "./fixtures.js";

const DUMP = join(ROOT, "../shared/evidence/ludiiGames-2020.sql");
const menu = (page, name) => page.getByRole("combobox", { name, exact: true });

async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path(), "utf8");
}

const exported = async (page) =>
  JSON.parse(await downloaded(page, page.getByRole("link", { name: "JSON", exact: true })));
const ids = (records) => records.map(({ id }) => id);

/** Waits until the list shows as many records as the server finds for the address. */
async function settled(page, server) {
  const { total } = await server.call(`evidence${new URL(page.url()).search}`);
  await expect(page.locator(".results h2")).toHaveText(new RegExp(`^${total.toLocaleString("en")} record`));
}

test("a game leads to its relatives, to a comparison and to the tree", async ({ page }) => {
  await page.goto("/games/kanji-guti");
  await page.getByRole("link", { name: "Relatives" }).click();
  await expect(page.getByText("Kanji Guti is likened to: The Khasi game")).toBeVisible();
  const beyond = page.locator(".votes", { hasText: "the hole beyond the next one" });
  await beyond.locator("summary").click();
  await expect(beyond.getByText("Witness's report").first()).toBeVisible();

  await page.getByRole("link", { name: "Compare with Mawkar Katiya" }).click();
  await expect(page.getByRole("img", { name: /The board of/ })).toHaveCount(2);
  const differing = page.locator("section", { hasText: "What differs" }).locator("dt");
  await expect(differing.first()).toHaveText("Whose the holes are");
  await menu(page, "Game B").selectOption("kanji-guti");
  await expect(page.getByRole("heading", { name: /B ?Kanji Guti/ })).toBeVisible();
  await menu(page, "Reading of B").selectOption("das-gupta");
  await expect(differing).toHaveText(["What is captured"]);
  await menu(page, "Reading of A").selectOption("das-gupta");
  await expect(differing).toHaveCount(0);

  await page.getByRole("link", { name: "Relatives of Kanji Guti" }).click();
  await page.getByRole("link", { name: "On the tree" }).click();
  await expect(page.locator(".tree [aria-current]")).toBeInViewport();
  expect(await downloaded(page, button(page, "SVG"))).toContain("not descent");
  expect(await downloaded(page, button(page, "CSV"))).toContain("\ngamacha,Gamacha,two rows,Ethiopia,tapata,");
});

test.describe("the map", { tag: "@server" }, () => {
  for (const isWhole of [false, true]) {
    test(`selects and exports exactly what is asked for, ${isWhole ? "with the database" : "as installed"}`, async ({
      page,
      server,
    }) => {
      test.skip(isWhole && !existsSync(DUMP), "the Digital Ludeme Project's database is not beside the checkout");
      if (isWhole) server.run("evidence", "import", DUMP);
      const all = JSON.parse(server.run("evidence", "search", "--json"));
      await page.goto("/evidence");
      await menu(page, "Country").selectOption("Ethiopia");
      await menu(page, "Family").selectOption("sowing");
      await page.getByLabel("To year").fill("1974");
      await page.keyboard.press("Enter");
      await expect(page).toHaveURL(/country=Ethiopia&family=sowing&to=1974/);
      await settled(page, server);
      // The one Ethiopian record that is not of a sowing game is of chess.
      const early = all.filter(
        (each) =>
          each.modern_countries.includes("Ethiopia") &&
          each.game !== "Santaraj" &&
          each.year_from &&
          each.year_from < 1975,
      );
      expect(early.map(({ game }) => game)).toContain(isWhole ? "Lamlameta" : "Tapata");
      expect(ids(await exported(page))).toEqual(ids(early));
      const isEarly = ({ family, countries, date }) =>
        family === "sowing" && countries.includes("Ethiopia") && Number.parseInt(date, 10) < 1975;
      const games = JSON.parse(server.run("list", "--json")).filter(isEarly);
      const rows = await downloaded(page, page.getByRole("link", { name: "Its data" }));
      expect([...rows.matchAll(/^game,([^,]+)/gm)].map((row) => row[1])).toEqual(ids(games));

      // The map goes to India with its records, and stays there while the country gives way to the area.
      await page.goto("/evidence?country=India");
      await settled(page, server);
      await button(page, "Select what is in view").click();
      await page.getByRole("link", { name: "Remove the filter Country: India" }).click();
      await expect(page).not.toHaveURL(/country/);
      await settled(page, server);
      const outline = await page.locator(".surface .area").boundingBox();
      const frame = await page.locator(".surface svg").boundingBox();
      for (const edge of ["x", "y", "width", "height"]) expect(Math.abs(outline[edge] - frame[edge])).toBeLessThan(15);
      const inView = await page.evaluate(async (records) => {
        const { project } = await import("/app/evidence/world.js");
        const [svg, sheet] = [".surface svg", ".surface svg g"].map((part) => document.querySelector(part));
        const isInView = (spot) => {
          const { x, y } = DOMPoint.fromPoint(project(spot)).matrixTransform(sheet.getCTM());
          return x > 0 && y > 0 && x < svg.clientWidth && y < svg.clientHeight;
        };
        return records.filter(({ points, approximate_places }) =>
          (points.length ? points : approximate_places).some(isInView),
        );
      }, all);
      expect(ids(inView)).toContain("DLP.Evidence.742");
      expect(inView.some(({ modern_countries }) => !modern_countries.includes("India"))).toBe(true);
      expect(ids(await exported(page))).toEqual(ids(inView));
    });
  }

  test("takes several values at once, colours, sorts, and reads patterns", async ({ page, server }) => {
    await page.goto("/evidence?words=relay");
    await page.getByRole("link", { name: "Mechanism: relays" }).click();
    await menu(page, "Country").selectOption("India");
    await menu(page, "Country").selectOption("Ethiopia");
    await menu(page, "Colour the map by").selectOption("relay");
    await page.getByLabel("Earliest first").check();
    await expect(page.locator(".chips li")).toHaveText(["Country: India", "Country: Ethiopia", "Mechanism: relays"]);
    await expect(page.locator(".map figcaption")).toContainText("from the next hole");
    await settled(page, server);
    const years = (await exported(page)).map((record) => record.year_from);
    expect(years).toEqual(years.toSorted());
    expect(await downloaded(page, page.getByRole("link", { name: "SVG" }))).toContain("Sowing on: from the next hole");
    await page.getByRole("searchbox").fill("tapat* OR kanji");
    await expect(page.locator(".results h2")).toHaveText("2 records");
    await page.getByText("2 games to play").click();
    await expect(page.locator(".selected-games li")).toContainText([/Kanji Guti.*from the next hole/, /Tapata/]);
  });
});

test("a study's plots download, and its runs are ranked by wear", { tag: "@server" }, async ({ page }) => {
  await page.setViewportSize(PHONE.viewport);
  await page.goto("/study/orissa-one-tiger?vary=hopping&games=300");
  await button(page, "Run the study").click();
  const svg = await downloaded(page, page.getByRole("link", { name: /^SVG of: Who wins/ }));
  expect(svg).toMatch(/^<svg .*xmlns=.*the tiger.*<\/svg>$/s);
  const used = await downloaded(page, page.getByRole("link", { name: /^CSV of: Arrivals/ }));
  const rows = [...used.matchAll(/moves along (\S+?,[^,]+)/g)].map((row) => row[1]);
  await page.getByLabel("Open a sheet of wear").setInputFiles({
    name: "wear.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(["segment,wear", ...rows].join("\n")),
  });
  await expect(page.getByText("The best fit is 1.00")).toBeVisible();
  await expect(page.getByText("A fit is not a proof")).toBeVisible();
  const overflowing = await page
    .locator("html, .plot")
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length);
  expect(overflowing).toBe(0);
  // The app's own styles must not take a cell out of its table.
  const positions = await page
    .locator("tbody td")
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).position));
  expect(positions).not.toContain("absolute");
});

for (const width of [390, 1280]) {
  test(`the atlas passes axe-core at ${width} pixels`, { tag: "@server" }, async ({ page }) => {
    await page.addInitScript(AXE);
    await page.setViewportSize({ width, height: 800 });
    for (const [address, part] of [
      ["/relatives/tapata", ".votes"],
      ["/compare/tapata?with=baghchal", ".points"],
      ["/tree", ".tree"],
      ["/evidence?colour=relay&country=India", ".coloured"],
    ]) {
      await page.goto(address);
      await page.locator(part).first().waitFor();
      await audit(page, address);
    }
  });
}
