import { watch } from "../api/status.js";
import { fill, h } from "../lib/dom.js";
import { count, duration, moment, number } from "../lib/format.js";
import { card, emptiness, heading, meter, notice, statistics, table } from "../parts/layout.js";

/** @param {Api.Worker} worker */
function row({ name, slots, running, languages, started_at }) {
  const load = h(
    "div",
    "usage",
    h("span", {}, `${running} of ${slots}`),
    meter("Busy slots", running, slots, "accent"),
  );
  return [h("strong", {}, name), load, languages.join(", "), moment(started_at)];
}

/** @param {Api.Status} status */
function overview({ queue, workers, store, version }) {
  const figures = statistics([
    ["Workers", number(workers.length)],
    ["Running", number(queue.running)],
    ["Queued", number(queue.queued)],
    ["Longest wait now", queue.queued > 0 ? duration(queue.longest_wait_ms) : "–"],
    ["Recent mean wait", duration(queue.recent_wait_ms)],
  ]);
  const stuck = Object.entries(queue.unclaimable).map(([language, jobs]) =>
    notice("warn", `${count(jobs, "submission waits", "submissions wait")} for a worker that can run ${language}.`),
  );
  const list =
    workers.length > 0
      ? table(
          [["Name", "wrap"], ["Busy slots"], ["Languages", "wrap muted"], ["Started", "figure muted wide-only"]],
          workers.map(row),
        )
      : emptiness(
          "No worker is running",
          "Submissions wait until you start one with ",
          h("code", {}, "grader worker"),
          ".",
        );
  return [
    h("section", { class: "card padded overview", "aria-label": "Queue" }, figures),
    ...stuck,
    card("Live workers", null, list),
    h("p", "muted small-print", `grader ${version} · Store: ${store}`),
  ];
}

/** @param {import("../lib/address.js").Page} page */
export async function workersView({ signal, show }) {
  const place = h("div", "stack");
  let drawn = "";
  show("Workers", heading("Workers", { about: "Who judges, and how long submissions wait." }), place);
  await watch("status", signal, 1000, (/** @type {Api.Status} */ status) => {
    // Drawing the same again would only undo the reader's selection.
    const fresh = h("div", {}, overview(status));
    if (fresh.textContent !== drawn) {
      drawn = fresh.textContent;
      fill(place, [...fresh.children]);
    }
  });
}
