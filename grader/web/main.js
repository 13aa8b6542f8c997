/** Starts the page, and shows the view that the address names. */
import { connection } from "./api/client.js";
import { session } from "./api/session.js";
import { watchStatus } from "./api/status.js";
import { address, parseAddress } from "./lib/address.js";
import { fill, h } from "./lib/dom.js";
import { latestOnly } from "./lib/pause.js";
import { Frame } from "./parts/frame.js";
import { busy, showingErrors } from "./parts/layout.js";
import { batchView } from "./views/batch.js";
import { batchesView } from "./views/batches.js";
import { failedView } from "./views/failed.js";
import { historyView } from "./views/history.js";
import { problemView } from "./views/problem.js";
import { problemsView } from "./views/problems.js";
import { signInView } from "./views/sign-in.js";
import { submissionView } from "./views/submission.js";
import { workersView } from "./views/workers.js";

/** @typedef {import("./lib/address.js").Page} Page */

/** By section, with a slash if an id follows. @type {Map<string, (page: Page) => Promise<void>>} */
const views = new Map([
  ["problems", problemsView],
  ["problems/", problemView],
  ["submissions/", submissionView],
  ["batches", batchesView],
  ["batches/", batchView],
  ["history", historyView],
  ["workers", workersView],
]);

const frame = new Frame();
const forever = new AbortController().signal;
const nextVisit = latestOnly(forever);
const nextSession = latestOnly(forever);

/**
 * @param {ReturnType<typeof parseAddress>} place
 * @returns {Page}
 */
function openPage({ section, id, query }) {
  const signal = nextVisit();
  const root = h("div", "view", h("div", "loading", busy("Loading…")));
  frame.main.replaceChildren(root);
  return {
    root,
    id,
    query,
    signal,
    show(title, ...content) {
      if (signal.aborted) return;
      document.title = `${title} · grader`;
      fill(root, ...content);
      root.querySelector("h1")?.focus({ preventScroll: true });
    },
    remember(changes) {
      if (signal.aborted) return;
      for (const [name, value] of Object.entries(changes)) query.set(name, value ? String(value) : "");
      history.replaceState(null, "", address(section, id, Object.fromEntries(query)));
    },
  };
}

/** Takes the token of a sign-in link out of the address, and so out of the browser's history. */
function signInFromLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!location.hash.startsWith("#token=") || token === null) return false;
  history.replaceState(null, "", address("problems"));
  session.set(token.trim());
  return true;
}

async function route() {
  if (signInFromLink()) return;
  const place = parseAddress(location.hash.length > 2 ? location.hash : address("problems"));
  const page = openPage(place);
  frame.showSection(session.token ? place.section.replace("submissions", "history") : null);
  if (!session.token) return signInView(page);
  try {
    const view = views.get(place.section + (place.id && "/"));
    if (!view) throw new Error("there is no page at this address");
    await view(page);
  } catch (error) {
    if (!page.signal.aborted) failedView(page, error);
  }
}

function startSession() {
  const signal = nextSession();
  connection.report("");
  // Whatever else is wrong with the daemon, the view meets it too and says so.
  if (session.token) showingErrors(h("div"), () => watchStatus(signal, 4000, (status) => frame.showLoad(status)));
  route();
}

/** @param {KeyboardEvent} event */
function searchOnSlash(event) {
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
  const search = frame.main.querySelector("input[type=search]");
  if (event.key !== "/" || typing || !(search instanceof HTMLElement)) return;
  event.preventDefault();
  search.focus();
}

addEventListener("keydown", searchOnSlash);
// A file that misses its drop area would take the place of the page.
for (const name of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
if (!signInFromLink() && !session.token) await session.askOtherTabs();
session.addEventListener("change", startSession);
addEventListener("hashchange", route);
startSession();
