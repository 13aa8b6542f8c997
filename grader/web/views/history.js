import { get, getFile } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { save } from "../lib/files.js";
import * as format from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { latestOnly, pause } from "../lib/pause.js";
import { button, field, pager } from "../parts/controls.js";
import { emptiness, heading, showingErrors, table } from "../parts/layout.js";
import { badge, stateOf, states, verdicts } from "../parts/verdict.js";

const filterNames = ["problem", "verdict", "language", "participant", "since", "until", "batch"];

/** @param {URLSearchParams} query */
const filtersOf = (query) => Object.fromEntries(filterNames.map((name) => [name, query.get(name)]));

/**
 * The daemon reads a bare date as UTC, and the reader means their own day.
 * @param {string | null} day
 * @param {string} time
 */
function localTime(day, time) {
  const date = new Date(`${day}T${time}`);
  return Number.isNaN(date.getTime()) ? day : date.toISOString();
}

/** @param {URLSearchParams} query */
function apiFilters(query) {
  const filters = filtersOf(query);
  return { ...filters, since: localTime(filters.since, "00:00:00"), until: localTime(filters.until, "23:59:59") };
}

/**
 * @param {URLSearchParams} query
 * @param {(name: string, value: string) => void} change
 */
function filterForm(query, change) {
  /**
   * @param {string} label
   * @param {string} name
   * @param {HTMLInputElement | HTMLSelectElement} control
   */
  const filter = (label, name, control) => {
    Object.assign(control, { name, value: query.get(name) ?? "" });
    const event = control instanceof HTMLSelectElement ? "change" : "input";
    control.addEventListener(event, () => change(name, control.value.trim()));
    return field(label, control);
  };
  const choices = verdicts.map((value) => h("option", { value }, states[value].words));
  return h(
    "div",
    { class: "filters", role: "search" },
    filter("Problem id", "problem", h("input", { type: "search", placeholder: "Any" })),
    filter("Verdict", "verdict", h("select", {}, h("option", { value: true }, "Any"), choices)),
    filter("Language id", "language", h("input", { type: "search", placeholder: "Any" })),
    filter("Participant", "participant", h("input", { type: "search", placeholder: "Anyone" })),
    filter("From", "since", h("input", { type: "date", max: "9999-12-31" })),
    filter("To", "until", h("input", { type: "date", max: "9999-12-31" })),
  );
}

/** @param {Api.Summary} job */
function row(job) {
  const ran = job.verdict && job.verdict !== "CE" && job.verdict !== "JE";
  return [
    [
      h("a", { class: "row-link", href: address("submissions", job.id) }, job.name),
      job.participant && h("small", "below", job.participant),
    ],
    job.problem,
    badge(job.verdict ? stateOf(job.verdict, job) : job.status),
    format.score(job),
    ran && format.duration(job.cpu_ms ?? 0),
    ran && format.memory(job.memory_kib ?? 0),
    job.language,
    format.moment(job.submitted_at),
  ];
}

/**
 * @param {Api.SubmissionPage} found
 * @param {URLSearchParams} query
 */
function results({ submissions, next_cursor }, query) {
  const filters = filtersOf(query);
  if (submissions.length === 0) {
    return Object.values(filters).some(Boolean)
      ? emptiness(
          "Nothing matches",
          "An id or a name must be given in full. ",
          h("a", { href: address("history") }, "Clear the filters"),
        )
      : emptiness(
          "Nothing has been judged yet",
          h("a", { href: address("problems") }, "Choose a problem"),
          " and submit a solution.",
        );
  }
  // A cursor only leads on, so the address keeps those of the last few pages for the way back.
  const trail = query.get("after")?.split(" ").filter(Boolean) ?? [];
  const at = (/** @type {string[]} */ cursors) =>
    address("history", "", { ...filters, after: cursors.slice(-20).join(" ") });
  return [
    table(
      [
        ["Submission", "grow"],
        ["Problem", "key"],
        ["Verdict"],
        ["Score", "figure wide-only"],
        ["Time", "figure wide-only"],
        ["Memory", "figure wide-only"],
        ["Language", "muted wide-only"],
        ["Submitted", "figure muted wide-only"],
      ],
      submissions.map(row),
    ),
    pager(`${format.count(submissions.length, "result")}, newest first`, [
      ["Newest", trail.length > 0 && at([])],
      ["Newer", trail.length > 0 && at(trail.slice(0, -1))],
      ["Older", next_cursor && at([...trail, next_cursor])],
    ]),
  ];
}

/** @param {import("../lib/address.js").Page} page */
export async function historyView({ query, signal, show, remember }) {
  const [list, trouble] = [h("div", "history"), h("div")];
  const nextLoad = latestOnly(signal);

  /** Loads the page, and again while any of its jobs is unfinished. @param {number} delayMs */
  async function load(delayMs) {
    const current = nextLoad();
    list.ariaBusy = "true";
    await pause(delayMs, current);
    for (;;) {
      const cursor = query.get("after")?.split(" ").at(-1);
      /** @type {Api.SubmissionPage} */
      const found = await get("submissions", current, { ...apiFilters(query), cursor }).finally(() => {
        if (!current.aborted) list.ariaBusy = null;
      });
      fill(list, results(found, query));
      if (!found.submissions.some(({ status }) => status === "queued" || status === "running")) return;
      await pause(1500, current);
    }
  }

  const form = filterForm(query, (name, value) => {
    remember({ [name]: value, after: null });
    showingErrors(list, () => load(150));
  });
  const download = async () =>
    save(await getFile("export", signal, { ...apiFilters(query), format: "csv" }), "results.csv");
  const batch = query.get("batch");
  const head = heading("History", {
    back: batch ? { label: "Class", href: address("batches", batch) } : undefined,
    about: batch ? "The submissions of one class." : "Everything that has been judged.",
    actions: !batch && button([icon("download"), "Export as CSV"], () => showingErrors(trouble, download)),
  });
  show("History", head, trouble, h("section", { class: "card", "aria-label": "Results" }, form, list));
  await showingErrors(list, () => load(0));
}
