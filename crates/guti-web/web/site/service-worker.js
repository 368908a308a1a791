// Keeps one version of the site on the device. Games are in the browser's own storage, which this never touches.

/** @type {{ folder: string, first: string[], later: string[], pages: string }} */
// @ts-expect-error: the bundler writes its value here.
const { folder, first, later, pages } = GUTI_FILES;

// The DOM's types and a service worker's cannot be loaded together.
const worker = Object(self);
const ROOT = new URL(worker.registration.scope).pathname;
/** Other sites may share the origin, and so the caches. */
const PREFIX = `guti ${ROOT} `;
const CACHE = PREFIX + folder;
const SHELL = `${ROOT}index.html`;

/** The folder's name changes with its contents, so any copy that the browser has will do. @param {string[]} names */
async function store(names) {
  const cache = await caches.open(CACHE);
  const paths = names.map((name) => `${ROOT}${folder}/${name}`);
  const missing = async (/** @type {string} */ path) =>
    (await cache.match(path)) ?? cache.add(new Request(path, { cache: "force-cache" }));
  await Promise.all(paths.map(missing));
}

async function install() {
  const page = await (await fetch(SHELL, { cache: "no-cache" })).text();
  if (!page.includes(folder)) throw new Error("the site is being replaced, so this version is not stored");
  // One page serves every address, so its links may not be relative.
  const shell = new Response(page.replaceAll('="./', `="${ROOT}`), { headers: { "content-type": "text/html" } });
  await store(first);
  await (await caches.open(CACHE)).put(SHELL, shell);
  // Whoever had all of the last version keeps all of this one.
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const kept = await Promise.all(older.map(async (name) => (await caches.open(name)).keys()));
  if (kept.flat().some(({ url }) => url.endsWith("/evidence.wasm.xz"))) await store(later);
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request @param {string} path */
async function answer(request, path) {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(path);
  if (stored) return stored;
  const response = await fetch(request);
  if (response.ok && path !== SHELL) await cache.put(path, response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));

worker.addEventListener("message", (/** @type {any} */ event) => {
  if (event.data === "take-over") worker.skipWaiting();
  if (event.data === "store-all") event.waitUntil(store(later).catch(() => {}));
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin || !pathname.startsWith(ROOT) || request.method !== "GET") return;
  const path = pathname.slice(ROOT.length);
  if (path.startsWith(`${folder}/`)) event.respondWith(answer(request, pathname));
  else if (request.mode === "navigate" && new RegExp(pages).test(path)) event.respondWith(answer(request, SHELL));
});
