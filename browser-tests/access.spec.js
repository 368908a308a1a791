// axe-core on every page and state, in both colour schemes and at both widths.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { AXE, audit, button, cardsDrawn, FRIENDS, PHONE, ROOT, site, tab, test } from "./fixtures.js";

const PAGES = join(ROOT, "crates/guti-evidence/tests/pages");

async function visit(page, address) {
  await page.goto(address);
  await page.getByRole("heading", { level: 1 }).waitFor();
  await audit(page, address);
}

for (const colorScheme of ["light", "dark"]) {
  for (const size of [{}, PHONE]) {
    test.describe(`${colorScheme}, ${size.viewport?.width ?? 1280} pixels wide`, () => {
      test.use({ colorScheme, ...size, allowed: /status of 404/ });
      test.beforeEach(({ page }) => page.addInitScript(AXE));

      test("the games have no fault", async ({ page }) => {
        await page.goto("/");
        await cardsDrawn(page);
        await audit(page, "/");
        for (const address of ["/games/kanji-guti", "/print/tapata", "/nowhere", "/play/tapata"])
          await visit(page, address);
        await site(page, "a2").click();
        await page.locator(".notice a").click();
        await audit(page, "a refusal and its rule");
        await button(page, "New game").click();
        await audit(page, "the dialog");

        await visit(page, `/play/baghchal#v=1&answers=tigers-win:1&notes=${FRIENDS.hunt}&moves=b1,a1xc1`);
        await button(page, "Review").click();
        await button(page, "1. b1??").waitFor();
        await audit(page, "a review");
        for (const control of [tab(page, "Questions"), tab(page, "More"), button(page, "Edit the position")]) {
          await control.click();
          await audit(page, `${control}`);
        }
        await button(page, "Cancel").click();
        await button(page, "Undo").click();
        await tab(page, "Moves").click();
        await page.locator(".other-lines").waitFor();
        await audit(page, "other lines");
        await visit(page, "/saved");
        await page.getByRole("button", { name: "Delete" }).click();
        await audit(page, "deleting a game");
      });

      test("a solved game has no fault", async ({ page, server }) => {
        await visit(
          page,
          "/play/orissa-one-tiger#v=1&notes=side-h:level+perfect,side-p:person&start=a7/c4,b6,c7,e7+p+0",
        );
        await tab(page, "Solve").click();
        await page.locator(".values").waitFor();
        await audit(page, "values by search");
        server.run("solve", "orissa-one-tiger", "--max-pieces", "4");
        await page.reload();
        await tab(page, "Solve").click();
        await page.getByText("Every value is exact").waitFor();
        await audit(page, "values from a table");
      });

      test("a study has no fault", async ({ page }) => {
        await visit(page, "/study/orissa-one-tiger?vary=hops&agent=random&agent=1&games=20&limit=300");
        await button(page, "Run the study").click();
        await page.locator(".report").first().waitFor();
        await audit(page, "a report");
        const job = {
          title: "a study of Kalah",
          request: { game: "kalah" },
          progress: { fraction: 0.5, step: "Half" },
        };
        await page.route("**/api/jobs", (route) => route.fulfill({ json: { study: job, solve: null } }));
        await visit(page, "/studies");
      });

      test("the evidence has no fault", async ({ page, server }) => {
        await visit(page, "/evidence");
        await page.goto("/evidence?words=orissa");
        await button(page, "6 in all, 3 records and 3 games: Orissa, approximate").click();
        await audit(page, "a place");
        const files = readdirSync(PAGES).filter((name) => name.endsWith(".txt"));
        server.run("evidence", "import", ...files.map((name) => join(PAGES, name)));
        for (const address of [
          "?from=-500",
          "/record?id=1425",
          "/record?id=DLP.Evidence.741",
          "/game?name=Tapata",
          "/region?name=Orissa",
        ]) {
          await visit(page, `/evidence${address}`);
        }
      });
    });
  }
}
