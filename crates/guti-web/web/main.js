// The frame round every page, and the choice of page.

import { Artwork } from "./board/artwork.js";
import { AboutGame } from "./games/about.js";
import { GameList } from "./games/list.js";
import { fileAt, pageAt, segmentsOf } from "./lib/address.js";
import { Announcer } from "./lib/announce.js";
import { get, trouble } from "./lib/api.js";
import { SITE } from "./lib/backend.js";
import "./lib/focus.js";
import { useStore } from "./lib/hooks.js";
import { IdleReset } from "./lib/kiosk.js";
import { onDemand } from "./lib/on-demand.js";
import { Failure, OutsideLink } from "./lib/parts.js";
import "./lib/press.js";
import { route } from "./lib/router.js";
import { appName, isShown, settings } from "./lib/settings.js";
import { PlayPage } from "./play/page.js";
import "./records/dropping.js";
import { readAll } from "./saved/games.js";
import { h, render, useEffect, useRef } from "./vendor/preact.js";

const fetchEvidence = async () => (await import("./evidence/pages.js")).EvidencePage;
const Evidence = onDemand(() => SITE?.withEvidence(fetchEvidence) ?? fetchEvidence());
const Studies = onDemand(async () => (await import("./study/pages.js")).StudyPages);
const Saved = onDemand(async () => (await import("./saved/page.js")).SavedPage);
const Records = onDemand(async () => (await import("./records/page.js")).RecordsPage);
const Friend = onDemand(async () => (await import("./friend/page.js")).FriendPage);
const Tree = onDemand(async () => (await import("./atlas/tree.js")).TreePage);
const Teachers = onDemand(async () => (await import("./learn/teachers.js")).TeachersPage);

/** The pages that each game has. @type {[string, import("preact").FunctionComponent<{ id: string, url: URL }>][]} */
const PAGES = [
  ["play", PlayPage],
  ["games", AboutGame],
  ["learn", onDemand(async () => (await import("./learn/page.js")).LearnPage)],
  ["puzzle", onDemand(async () => (await import("./learn/puzzle.js")).PuzzlePage)],
  ["relatives", onDemand(async () => (await import("./atlas/relatives.js")).RelativesPage)],
  ["compare", onDemand(async () => (await import("./atlas/compare.js")).ComparePage)],
  ["print", onDemand(async () => (await import("./paper/page.js")).PrintPage)],
];
const GAME_PAGES = new Map(PAGES);

/** @param {string} section @param {string} id @param {URL} url */
function gamePage(section, id, url) {
  const [Page, kiosk] = [GAME_PAGES.get(section), settings.value?.kiosk];
  if (section === "print" && kiosk) {
    return h(Failure, { title: "This screen does not print", message: "You can play the game here instead." });
  }
  // Someone's own rule file comes whole in its link, and is welcome anywhere but in a kiosk.
  if (!isShown(id) && (kiosk || !/[#&]file=/.test(url.hash))) {
    return h(Failure, { title: "This game is not shown here", message: "Choose one of the games that are." });
  }
  return Page && h(Page, { key: `${section} ${id}`, id, url });
}

/** @param {URL} url */
function page(url) {
  const [section, part, more] = segmentsOf(url);
  const id = new URLSearchParams(`id=${part ?? ""}`).get("id") || (url.searchParams.get("game") ?? "");
  if (!section) return h(GameList, { url });
  if (section === "saved" && !part) return h(Saved, {});
  if (section === "records" && !part && !settings.value?.kiosk) return h(Records, { url });
  if (!SITE && section === "friend" && part && !more) return h(Friend, { key: id, id });
  if (section === "tree" && !part) return h(Tree, { url });
  if (section === "teachers" && !part) return h(Teachers, {});
  if (!SITE && (section === "studies" || (section === "study" && part)) && !more)
    return h(Studies, { key: id, section, id, url });
  if (GAME_PAGES.has(section) && id && !more) return gamePage(section, id, url);
  if (section === "evidence" && !more && [undefined, "record", "game", "region"].includes(part)) {
    return h(Evidence, { url });
  }
  return h(Failure, { title: "There is no such page", message: "Check the address, or choose a game." });
}

/** @param {{ url: URL }} props */
function Masthead({ url }) {
  const [section] = segmentsOf(url);
  const current =
    { saved: "saved", records: "saved", study: "studies", studies: "studies", evidence: "evidence" }[section] ?? "";
  /** @param {string} path @param {string} name */
  const link = (path, name) => h("a", { key: path, href: pageAt(path), "aria-current": path === current }, name);
  const { kiosk, read_only } = settings.value ?? { kiosk: true, read_only: true };
  const icon = h("img", { src: fileAt("icon.svg"), alt: "", width: 28, height: 28 });
  return h(
    "header",
    { class: "masthead" },
    h("a", { class: "brand", href: pageAt("") }, icon, h("span", null, appName())),
    h(
      "nav",
      { "aria-label": "Sections" },
      link("", "Games"),
      !kiosk && link("saved", "Saved"),
      !read_only && link("studies", "Studies"),
      link("evidence", "Evidence"),
    ),
  );
}

function Footer() {
  return h(
    "footer",
    { class: "footer" },
    h(
      "p",
      null,
      "Evidence ids and regions come from the ",
      h(OutsideLink, { href: "http://www.ludeme.eu/" }, "Digital Ludeme Project"),
      ", and coastlines from ",
      h(OutsideLink, { href: "https://www.naturalearthdata.com/" }, "Natural Earth"),
      ".",
    ),
    !settings.value?.kiosk &&
      h(
        "p",
        null,
        h("a", { href: pageAt("teachers") }, "For teachers and museums"),
        " · ",
        !SITE && [h("a", { href: "/api/openapi.json" }, "API"), " · "],
        h("a", { href: fileAt("vendor/LICENSES.txt") }, "Licences"),
      ),
  );
}

function App() {
  const [url, problem, known] = [useStore(route), useStore(trouble), useStore(settings)];
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const firstPath = useRef(/** @type {string | null} */ (url.pathname));
  useEffect(() => {
    if (firstPath.current !== url.pathname) main.current?.focus({ preventScroll: true });
    firstPath.current = null;
  }, [url.pathname]);
  return [
    h("button", { class: "skip button", type: "button", onClick: () => main.current?.focus() }, "Skip to the content"),
    h(Masthead, { url }),
    h("div", { class: "trouble", role: "alert" }, problem && h("p", null, problem)),
    SITE && h(SITE.Update, null),
    h("main", { ref: main, tabindex: -1 }, known && page(url)),
    h(Footer, null),
    h(Artwork, null),
    h(Announcer, null),
    known?.kiosk && h(IdleReset, { seconds: known.idle_seconds, hasGames: readAll().games.length > 0 }),
  ];
}

render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
settings.set(await get("settings", {}));
document.documentElement.classList.toggle("kiosk", !!settings.value?.kiosk);
