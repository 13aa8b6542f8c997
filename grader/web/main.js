/** Starts the page, and shows the view that the address names. */
import { caller } from "./api/caller.js";
import { connection } from "./api/client.js";
import { session } from "./api/session.js";
import { watch } from "./api/status.js";
import { address, parseAddress } from "./lib/address.js";
import { fill, h } from "./lib/dom.js";
import { latestOnly } from "./lib/pause.js";
import { Frame } from "./parts/frame.js";
import { busy, showingErrors } from "./parts/layout.js";
import { showTimeLeft } from "./parts/time-left.js";
import { assignmentView } from "./views/assignment.js";
import { assignmentsView } from "./views/assignments.js";
import { batchView } from "./views/batch.js";
import { batchesView } from "./views/batches.js";
import { failedView } from "./views/failed.js";
import { historyView } from "./views/history.js";
import { ownAssignmentView } from "./views/own-assignment.js";
import { ownAttemptsView } from "./views/own-attempts.js";
import { ownScoreboardView } from "./views/own-scoreboard.js";
import { problemView } from "./views/problem.js";
import { problemsView } from "./views/problems.js";
import { signInView } from "./views/sign-in.js";
import { submissionView } from "./views/submission.js";
import { workersView } from "./views/workers.js";

/** @typedef {import("./lib/address.js").Page} Page */

/** By section, with a slash if an id follows. @type {Map<string, (page: Page) => Promise<void>>} */
const operatorViews = new Map([
  ["problems", problemsView],
  ["problems/", problemView],
  ["submissions/", submissionView],
  ["batches", batchesView],
  ["batches/", batchView],
  ["assignments", assignmentsView],
  ["assignments/", assignmentView],
  ["history", historyView],
  ["workers", workersView],
]);
const participantViews = new Map([
  ["problems", ownAssignmentView],
  ["problems/", problemView],
  ["submissions/", submissionView],
  ["history", ownAttemptsView],
  ["scoreboard", ownScoreboardView],
]);

const frame = new Frame();
const forever = new AbortController().signal;
const nextVisit = latestOnly(forever);
const nextSession = latestOnly(forever);
/** Settles once it is known whose the token is. */
let identified = Promise.resolve();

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
  if (!session.token) return signInView(page);
  try {
    await identified;
    page.signal.throwIfAborted();
    frame.showSection(place.section.replace("submissions", "history"));
    const view = (caller.isOperator ? operatorViews : participantViews).get(place.section + (place.id && "/"));
    if (!view) throw new Error("there is no page at this address");
    await view(page);
  } catch (error) {
    if (!page.signal.aborted) failedView(page, error);
  }
}

/** @param {AbortSignal} signal */
async function keepFrameCurrent(signal) {
  await identified;
  if (caller.isOperator) return watch("status", signal, 4000, (status) => frame.showLoad(status));
  await Promise.all([caller.keepCurrent(signal), showTimeLeft(frame.timeLeft, signal)]);
}

function startSession() {
  const signal = nextSession();
  connection.report("");
  frame.showSection(null);
  fill(frame.timeLeft);
  if (session.token) {
    identified = caller.refresh(signal);
    // Whatever else is wrong with the daemon, the view meets it too and says so.
    showingErrors(h("div"), () => keepFrameCurrent(signal));
  }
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
