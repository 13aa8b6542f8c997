import { get, getFile } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { save } from "../lib/files.js";
import * as format from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { latestOnly, pause } from "../lib/pause.js";
import { keepPlace } from "../lib/places.js";
import { button, field, pager } from "../parts/controls.js";
import { emptiness, heading, showingErrors, table } from "../parts/layout.js";
import { badge, stateOf, states, verdicts } from "../parts/verdict.js";

const rowsPerPage = 50;

/** What has no result, and so is in no export: the filter's label, and the statuses that it stands for. */
const unjudged = new Map([
  ["waiting", ["Being judged", "queued,running"]],
  ["cancelled", ["Cancelled", "cancelled"]],
]);

const filterNames = ["search", "problem", "verdict", "language", "participant", "since", "until", "batch"];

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

/**
 * For the list and the export alike.
 * @param {URLSearchParams} query
 */
function apiFilters(query) {
  const { since, until, verdict, ...others } = filtersOf(query);
  const status = unjudged.get(verdict ?? "")?.[1];
  const days = { since: localTime(since, "00:00:00"), until: localTime(until, "23:59:59") };
  return { ...others, ...days, verdict: status ? null : verdict, status: status ?? "done" };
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
    control.addEventListener(event, () => change(name, control.value.trim().normalize()));
    return field(label, control);
  };
  const choices = verdicts.map((value) => h("option", { value }, states[value].words));
  choices.push(...[...unjudged].map(([value, [label]]) => h("option", { value }, label)));
  const words = h("input", { type: "search", placeholder: "Part of a name", maxlength: 200 });
  return h(
    "div",
    { class: "filters", role: "search" },
    filter("Participant, file or problem", "search", words),
    filter("Problem id", "problem", h("input", { type: "search", placeholder: "Any" })),
    filter("Verdict", "verdict", h("select", {}, h("option", { value: true }, "Any"), choices)),
    filter("Language id", "language", h("input", { type: "search", placeholder: "Any" })),
    query.get("participant") && filter("Exact participant", "participant", h("input", { type: "search" })),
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
    format.moment(job.finished_at ?? job.submitted_at),
  ];
}

/**
 * Leads to the submissions that match but have no result.
 * @param {Api.SubmissionPage["counts"]} counts
 * @param {URLSearchParams} query
 */
function withoutResult({ queued, running, cancelled }, query) {
  const filters = filtersOf(query);
  const links = Object.entries({ waiting: queued + running, cancelled })
    .filter(([verdict, amount]) => amount > 0 && verdict !== filters.verdict)
    .map(([verdict, amount]) => {
      const label = `${format.number(amount)} ${unjudged.get(verdict)?.[0].toLowerCase()}`;
      return h("a", { href: address("history", "", { ...filters, verdict }) }, label);
    });
  return links.length > 0 && h("div", "about unjudged", "Without a result, so not listed or exported:", links);
}

/**
 * @param {Api.SubmissionPage} found
 * @param {URLSearchParams} query
 */
function results({ submissions, next_cursor, counts }, query) {
  const filters = filtersOf(query);
  if (submissions.length === 0) {
    return Object.values(filters).some(Boolean)
      ? emptiness(
          "Nothing matches",
          "An id must be given in full. ",
          h("a", { href: address("history") }, "Clear the filters"),
        )
      : emptiness(
          "Nothing has been judged yet",
          h("a", { href: address("problems") }, "Choose a problem"),
          " and submit a solution.",
        );
  }
  // A cursor only leads on, so the address keeps those of the pages before for the way back.
  const trail = query.get("after")?.split(" ").filter(Boolean) ?? [];
  const at = (/** @type {string[]} */ cursors) => address("history", "", { ...filters, after: cursors.join(" ") });
  const statuses = /** @type {Api.JobStatus[]} */ (apiFilters(query).status.split(","));
  const total = statuses.reduce((sum, status) => sum + counts[status], 0);
  const before = trail.length * rowsPerPage;
  const range = `${format.number(before + 1)}–${format.number(before + submissions.length)}`;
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
        ["Date", "figure muted wide-only"],
      ],
      submissions.map(row),
    ),
    pager(`${range} of ${format.number(total)}, newest first`, [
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
  const returnToRow = keepPlace("history", list);

  /** Loads the page, and again while a job that matches is unfinished. @param {number} delayMs */
  async function load(delayMs) {
    const current = nextLoad();
    list.ariaBusy = "true";
    await pause(delayMs, current);
    for (let drawn = ""; ;) {
      const cursor = query.get("after")?.split(" ").at(-1);
      const asked = { ...apiFilters(query), cursor, limit: rowsPerPage, counts: true };
      /** @type {Api.SubmissionPage} */
      const found = await get("submissions", current, asked).finally(() => {
        if (!current.aborted) list.ariaBusy = null;
      });
      // Drawing the same again could only lose a click.
      if (drawn !== JSON.stringify(found)) fill(list, withoutResult(found.counts, query), results(found, query));
      drawn = JSON.stringify(found);
      exporting.hidden = asked.status !== "done";
      returnToRow();
      if (found.counts.queued + found.counts.running === 0) return;
      await pause(1500, current);
    }
  }

  const form = filterForm(query, (name, value) => {
    remember({ [name]: value, after: null });
    showingErrors(list, () => load(150));
  });
  const download = async () =>
    save(await getFile("export", signal, { ...apiFilters(query), format: "csv" }), "results.csv");
  const exporting = button([icon("download"), "Export as CSV"], () => showingErrors(trouble, download));
  const batch = query.get("batch");
  const head = heading("History", {
    back: batch ? { label: "Class", href: address("batches", batch) } : undefined,
    about: batch ? "The submissions of one class." : "Everything that has been judged.",
    actions: exporting,
  });
  show("History", head, trouble, h("section", { class: "card", "aria-label": "Results" }, form, list));
  await showingErrors(list, () => load(0));
}
