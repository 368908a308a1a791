// The app's scripts and styles, joined and made small.

import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";

export const CHECKOUT = resolve(import.meta.dirname, "../..");
export const WEB = join(CHECKOUT, "crates/guti-web/web");

/** @type {import("esbuild").BuildOptions & { write: false }} */
const COMMON = { absWorkingDir: WEB, bundle: true, minify: true, format: "esm", outdir: "out", write: false };

/** @type {import("esbuild").Plugin} */
const OWN_BACKEND = {
  name: "own-backend",
  setup: (bundler) => bundler.onResolve({ filter: /\/backend\.js$/ }, () => ({ path: join(WEB, "site/backend.js") })),
};

/** The xz library asks for Node's streams, but uses the browser's. @type {import("esbuild").Plugin} */
const NO_NODE = {
  name: "no-node",
  setup(bundler) {
    bundler.onResolve({ filter: /^stream\/web$/ }, ({ path }) => ({ path, namespace: "nothing" }));
    bundler.onLoad({ filter: /./, namespace: "nothing" }, () => ({ contents: "" }));
  },
};

/** @param {string} entry @param {Record<string, object>} [values] Each takes the place of its name. */
export async function script(entry, values = {}) {
  const { outputFiles } = await build({ ...COMMON, entryPoints: [entry], plugins: [NO_NODE], define: defined(values) });
  return outputFiles[0].contents;
}

/** @param {Record<string, object>} values */
function defined(values) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]));
}

/** The app's scripts by name, with the names of the evidence's, and of those that its first page needs. @param {object} built */
export async function app(built) {
  const options = { entryPoints: ["main.js"], splitting: true, metafile: true, plugins: [OWN_BACKEND] };
  const { outputFiles, metafile } = await build({ ...COMMON, ...options, define: defined({ GUTI_BUILT: built }) });
  const imports = metafile?.outputs["out/main.js"].imports.filter(({ kind }) => kind === "import-statement") ?? [];
  const outputs = Object.entries(metafile?.outputs ?? {});
  return {
    /** @type {[string, Uint8Array][]} */
    files: outputFiles.map(({ path, contents }) => [basename(path), contents]),
    evidence: basename(outputs.find(([, { entryPoint }]) => entryPoint === "evidence/pages.js")?.[0] ?? ""),
    needed: imports.map(({ path }) => basename(path)),
  };
}

/** Every style sheet that the server's page links to, in its order. */
export async function styles() {
  const sheets = readFileSync(join(WEB, "index.html"), "utf8").matchAll(/"stylesheet" href="\/app\/([^"]+)"/g);
  const contents = [...sheets].map(([, path]) => `@import "./${path}";`).join("");
  const stdin = { contents, resolveDir: WEB, loader: /** @type {const} */ ("css") };
  return (await build({ ...COMMON, stdin, external: ["*.woff2"] })).outputFiles[0].contents;
}
