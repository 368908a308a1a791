// The click that ends the typing in a field must count, with what was typed.

import { button, commentary, expect, open, PHONE, tab, test } from "./fixtures.js";

async function type(field, text) {
  await field.focus();
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
}

/** Playwright's own click would wait for the button to be enabled, and follow it if it moved. */
async function pressOnce(target, byTouch) {
  await target.scrollIntoViewIfNeeded();
  const [page, { x, y, width, height }] = [target.page(), await target.boundingBox()];
  const [across, down] = [x + width / 2, y + height / 2];
  await (byTouch ? page.touchscreen.tap(across, down) : page.mouse.click(across, down, { delay: 80 }));
}

for (const byTouch of [false, true]) {
  test.describe(byTouch ? "by touch" : "by mouse", () => {
    test.use({ ...(byTouch && PHONE), allowed: /status of 400/ });

    test("Run starts the study that was typed", async ({ page }) => {
      await page.goto("/study/kalah");
      for (const [label, text, name, command] of [
        ["Games for each", "30", "Run the study", "--games 30"],
        ["Seed", "7", "Run again", "--seed 7"],
        ["Move limit", "50", "Run again", "--move-limit 50"],
      ]) {
        await type(page.getByLabel(label), text);
        await pressOnce(button(page, name), byTouch);
        await expect(page.locator(".report").first()).toContainText(command);
      }
      await type(page.getByLabel("Games for each"), "9000000000");
      await pressOnce(button(page, "Run again"), byTouch);
      await expect(page.getByRole("dialog")).toContainText("9,000,000,000 games take");
    });

    test("Play has the answer that was typed", async ({ page }) => {
      await page.goto("/games/orissa-four-tigers");
      await type(page.getByLabel("Number"), "7");
      await page.route("**/api/rules", (route) => setTimeout(() => route.continue().catch(() => {}), 200));
      await pressOnce(page.getByRole("link", { name: "Play", exact: true }), byTouch);
      await expect(page.getByRole("group", { name: "Tigers", exact: true })).toContainText("0 of 7 goats taken");
    });

    test("the editor's buttons work though a notice moves them", async ({ page }) => {
      await open(page, "kalah");
      await tab(page, "More").click();
      await button(page, "Edit the position").click();
      await type(page.getByLabel("Captured by player 1"), "3");
      await pressOnce(button(page, "Cancel"), byTouch);
      await expect(commentary(page)).toBeVisible();
    });
  });
}

test("Run does not start a study without a number that is out of range", async ({ page, server }) => {
  await page.goto("/study/kalah?games=5");
  await type(page.getByLabel("Seed"), "-1");
  await pressOnce(button(page, "Run the study"));
  await expect(page.getByLabel("Seed")).toBeFocused();
  await type(page.getByLabel("Seed"), "1");
  await pressOnce(button(page, "Run the study"));
  await expect(page.locator(".report").first()).toContainText("--seed 1");
  expect((await server.call("reports")).reports).toHaveLength(1);
});
