import { defineConfig } from "@playwright/test";

/** The tests of play, less those tagged `@server`, which need what only the full program has. */
const PLAY = {
  testMatch: /(board|keeping|learn|mechanisms|phones|records|saved|session|wide)\.spec/,
  grepInvert: /@server/,
};
const SITE = { use: { mode: "site" } };

/** With FIREFOX set to the browser's path. It is driven by WebDriver BiDi, which lacks what `@chromium` tests use. */
const inFirefox = (mode) => ({
  name: `firefox-${mode}`,
  ...PLAY,
  grepInvert: /@server|@chromium/,
  use: {
    mode,
    browserName: "firefox",
    channel: "moz-firefox",
    colorScheme: null,
    contextOptions: { reducedMotion: null, forcedColors: null, contrast: null },
    launchOptions: { executablePath: process.env.FIREFOX, firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } },
  },
});

export default defineConfig({
  outputDir: "../target/browser-tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  projects: [
    { name: "server", testIgnore: /site\.spec/ },
    { name: "site", testMatch: /(site|atlas)\.spec/, grepInvert: /@server/, ...SITE },
    // The first visit of each of these loads the site from the host, so playing online is left to a full run.
    { name: "offline", ...PLAY, use: { mode: "offline" } },
    ...(process.env.GUTI_TEST_ALL === "1" ? [{ name: "online", ...PLAY, ...SITE }] : []),
    ...(process.env.FIREFOX ? ["server", "site", "offline"].map(inFirefox) : []),
  ],
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 30_000,
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      // Without it, Playwright uses the browser that it downloaded itself. Chromium's headless shell takes under half
      // the time of the full browser, which builds a window for every test.
      executablePath: process.env.CHROMIUM || undefined,
      // Without a graphics card, the GPU would be emulated.
      args: ["--disable-gpu"],
    },
  },
});
