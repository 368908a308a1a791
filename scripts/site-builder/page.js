// The HTML of the site's pages, which differ only in how deep they lie and in what they can draw at once.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { WEB } from "./bundle.js";

/** The server's, with workers and WebAssembly allowed. */
const CONTENT_POLICY = `default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self';
  img-src 'self'; font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none';
  require-trusted-types-for 'script'; trusted-types guti`.replaceAll("\n ", "");

const SERVED = readFileSync(join(WEB, "index.html"), "utf8");

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {{ path: string, title: string, folder: string, scripts: string[], first: object }} page */
export function html({ path, title, folder, scripts, first }) {
  const files = `${path ? "../".repeat(path.split("/").length) : "./"}${folder}/`;
  const head = [
    `<link rel="stylesheet" href="${files}style/app.css">`,
    `<link rel="manifest" href="${files}../manifest.webmanifest">`,
    `<link rel="apple-touch-icon" href="${files}icon-192.png">`,
    ...scripts.map((name) => `<link rel="modulepreload" href="${files}${name}">`),
    `<script type="application/json" id="first">${JSON.stringify(first).replaceAll("<", "\\u003c")}</script>`,
  ];
  const policy = `<meta http-equiv="content-security-policy" content="${CONTENT_POLICY}">`;
  return SERVED.replace(/ *<link rel="stylesheet".*\n/g, "")
    .replaceAll('="/app/', `="${files}`)
    .replace(/<noscript>.*<\/noscript>/, "<noscript>These games need JavaScript. Turn it on, and reload.</noscript>")
    .replace("<script", () => `${head.join("\n    ")}\n    <script`)
    .replace("<title>Guti</title>", () => `${policy}\n    <title>${escaped(title)}</title>`);
}

/** Lets a phone put the site on its home screen. @param {string} name @param {string} folder */
export function manifest(name, folder) {
  const icon = (/** @type {number} */ size) => ({
    src: `${folder}/icon-${size}.png`,
    sizes: `${size}x${size}`,
    type: "image/png",
    purpose: "any maskable",
  });
  const colours = { background_color: "#f6f0e4", theme_color: "#f6f0e4" };
  const icons = [192, 512].map(icon);
  return JSON.stringify({ name, start_url: "./", scope: "./", display: "standalone", ...colours, icons });
}
