import { cancel, get, getFile, pathOf } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { save } from "../lib/files.js";
import { count, number, sentence } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { pause } from "../lib/pause.js";
import { button, searchBox } from "../parts/controls.js";
import { gradebook } from "../parts/gradebook.js";
import { card, heading, meter, notice, showingErrors, table } from "../parts/layout.js";
import { badge, states, verdicts } from "../parts/verdict.js";

const mostSkippedShown = 1000;

/**
 * @param {Api.Batch} batch
 * @param {AbortSignal} signal
 * @param {HTMLElement} trouble
 */
function downloads({ id, name }, signal, trouble) {
  const stem = name.replace(/(\.tar)?\.\w{1,4}$/, "") || "class";
  /** @type {[label: string, ending: string, path: string, query: Record<string, string>][]} */
  const kinds = [
    ["Grades (CSV)", ".csv", "export", { batch: id, format: "csv" }],
    ["Report (HTML)", ".html", "export", { batch: id, format: "html" }],
    ["JSON", ".json", "export", { batch: id, format: "json" }],
    ["Feedback (zip)", "-feedback.zip", pathOf("batches", id, "feedback"), { hide_secret: "true" }],
  ];
  return kinds.map(([label, ending, path, query]) => {
    const download = async () => save(await getFile(path, signal, query), stem + ending);
    return button([icon("download"), label], () => showingErrors(trouble, download));
  });
}

/**
 * @param {Api.Batch} batch
 * @param {HTMLElement} cancelButton
 */
function standing({ id, status, summary, skipped }, cancelButton) {
  const { symbol, tone, words } = states[status];
  const story = [
    `${number(summary.judged)} of ${count(summary.submissions, "submission")} judged`,
    count(summary.participants, "participant"),
    `${count(skipped.length, "file")} skipped`,
  ];
  const tally = verdicts.map((verdict) => {
    const amount = summary.verdicts[verdict];
    const href = address("history", "", { batch: id, verdict });
    return amount ? h("a", { href }, badge(verdict, `${number(amount)} ${verdict}`)) : null;
  });
  return h(
    "section",
    { class: `card judgement ${tone}`, "aria-label": "Progress" },
    h(
      "div",
      "standing",
      h("span", "symbol", icon(symbol)),
      h("div", "words", h("h2", {}, words), h("p", {}, story.join(" · "))),
      h("div", "actions", tally, status === "running" && cancelButton),
    ),
    status === "running" && meter("Judged", summary.judged, summary.submissions, "accent"),
  );
}

/** @param {Api.Batch} batch */
function skippedCard({ skipped }) {
  const rows = skipped
    .slice(0, mostSkippedShown)
    .map((file) => [h("code", {}, file.path), file.participant, file.reason]);
  return card(
    "Skipped files",
    h("span", "muted", count(skipped.length, "file")),
    table(
      [
        ["File", "wrap"],
        ["Participant", "wrap wide-only"],
        ["Why", "wrap"],
      ],
      rows,
    ),
    skipped.length > rows.length && h("footer", "pager", "The downloads list the rest."),
  );
}

/** @param {Api.Batch} batch */
function hardestCard({ summary }) {
  const rows = summary.hardest_tests.map(({ problem, test, failed }) => [problem, test, count(failed, "participant")]);
  return card("Tests failed most often", null, table([["Problem"], ["Test", "grow"], ["Failed by", "figure"]], rows));
}

/** @param {import("../lib/address.js").Page} page */
export async function batchView({ id, query, signal, show, remember }) {
  /** @returns {Promise<Api.Batch>} */
  const load = () => get(pathOf("batches", id), signal, { results: "false" });
  let batch = await load();
  const [trouble, progress, grades, rest] = [h("div"), h("div", "stack"), h("div"), h("div", "stack")];
  const stop = button("Cancel", () => showingErrors(trouble, () => cancel(pathOf("batches", id), signal)));
  const search = searchBox("Find a participant", query.get("q") ?? "", (q) => {
    remember({ q, page: null });
    fill(grades, gradebook(batch, query));
  });

  function draw() {
    fill(
      progress,
      standing(batch, stop),
      batch.warnings.map((warning) => notice("warn", sentence(warning))),
    );
    fill(grades, gradebook(batch, query));
    fill(
      rest,
      batch.skipped.length > 0 && skippedCard(batch),
      batch.summary.hardest_tests.length > 0 && hardestCard(batch),
    );
  }

  draw();
  const title = batch.name || batch.id;
  const head = heading(title, {
    back: { label: "Classes", href: address("batches") },
    about: `The ${batch.gradebook.counts} attempt at each problem counts.`,
    actions: downloads(batch, signal, trouble),
  });
  show(title, head, trouble, progress, card("Grades", search, grades), rest);

  // A large batch is slow to sum up, so it is asked for less often.
  for (let tookMs = 0; batch.status === "running";) {
    await pause(Math.min(500 + 4 * tookMs, 5000), signal);
    const [before, start] = [JSON.stringify(batch), performance.now()];
    batch = await load();
    if (JSON.stringify(batch) !== before) draw();
    tookMs = performance.now() - start;
  }
}
