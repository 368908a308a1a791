// Has the service worker store the site, and changes to a newer one when that suits the player.

import { Store } from "../lib/store.js";
import { h, useEffect, useState } from "../vendor/preact.js";
import { BUILT } from "./built.js";
import { scriptAt } from "./queue.js";

/** The worker of a newer version, once that is stored whole. */
const newer = new Store(/** @type {ServiceWorker | null} */ (null));

export async function keepOffline() {
  // Browsers offer this only over HTTPS, and not in every private window. The site then needs the network.
  const workers = navigator.serviceWorker;
  const isReturning = !!workers?.controller;
  const registration = await workers?.register(scriptAt("../service-worker.js")).catch(() => null);
  if (!registration) return;

  // The address holds the game, so a reload loses nothing.
  let controller = workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (controller) location.reload();
    controller = workers.controller;
  });
  const watch = () => {
    const worker = registration.installing;
    worker?.addEventListener("statechange", () => worker.state === "installed" && controller && newer.set(worker));
  };
  watch();
  registration.addEventListener("updatefound", watch);
  // One that came during an earlier visit is taken at once.
  if (isReturning) registration.waiting?.postMessage("take-over");

  // The evidence is larger than all the rest, so someone who has only followed a link is spared it.
  const storeAll = async () => (await workers.ready).active?.postMessage("store-all");
  addEventListener("appinstalled", storeAll);
  if (isReturning || BUILT.settings.kiosk || matchMedia("(display-mode: standalone)").matches) storeAll();
}

export function Update() {
  const [worker, setWorker] = useState(newer.value);
  useEffect(() => void newer.watchers.add(() => setWorker(newer.value)), []);
  // A kiosk changes over when it next starts afresh.
  if (!worker || BUILT.settings.kiosk) return null;
  const button = h(
    "button",
    { class: "link", type: "button", onClick: () => worker.postMessage("take-over") },
    "Use it now",
  );
  return h(
    "p",
    { class: "notice update", role: "status" },
    "A new version is ready. Your games stay as they are. ",
    button,
  );
}
