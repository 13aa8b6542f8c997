/** An assignment's table as it fills, and judging its attempts again. */
import { get, pathOf, send } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { count, moment, number, sentence } from "../lib/format.js";
import { keepFresh } from "../lib/steady.js";
import { form } from "./assignment-form.js";
import { downloadButtons, gradeSheetCard } from "./class-files.js";
import { hardestCard, identicalCard, skippedCard, ungradedNotice, warningNotices } from "./class-lists.js";
import { field, searchBox } from "./controls.js";
import { gradebook } from "./gradebook.js";
import { card, notice, showingErrors, table } from "./layout.js";
import { openOverride } from "./override.js";
import { badge } from "./verdict.js";

const mostChangesShown = 1000;

/** @param {Api.Assignment} assignment */
function changesCard({ changed }) {
  const result = (/** @type {Api.Result} */ { id, verdict, passed }) =>
    h(
      "div",
      "grade",
      h("a", { href: address("submissions", id) }, badge(verdict, verdict), `${number(passed)} passed`),
    );
  const rows = changed
    .slice(0, mostChangesShown)
    .map((row) => [row.participant, row.problem, moment(row.received_at), result(row.before), result(row.after)]);
  /** @type {Parameters<typeof table>[0]} */
  const columns = [["Participant", "wrap"], ["Problem"], ["Handed in", "wide-only"], ["Before"], ["Now"]];
  const total = h("span", "muted", count(changed.length, "attempt"));
  return rows.length > 0 && card("Changed by judging again", total, table(columns, rows));
}

/**
 * @param {Api.Assignment} assignment
 * @param {AbortSignal} signal
 */
function rejudgeCard({ id, description }, signal) {
  const choices = description.problems.map((problem) => h("option", { value: problem.id }, problem.id));
  const problem = h("select", { name: "rejudged" }, h("option", { value: true }, "All problems"), choices);
  async function start() {
    /** @type {{queued: number, refused: {participant: string, reason: string}[]}} */
    const { queued, refused } = await send(pathOf("assignments", id, "rejudge"), { problem: problem.value }, signal);
    const kept = refused
      .slice(0, 20)
      .map((one) => h("p", {}, `${one.participant} keeps a result. ${sentence(one.reason)}`));
    return notice(
      kept.length > 0 ? "warn" : "good",
      `Queued ${count(queued, "attempt")}. What changes is listed above.`,
      kept,
    );
  }
  const help = "After you have mended a problem. Attempts keep their times, and earlier results stay in History.";
  return card("Judge again", null, form("Judge again", start, h("div", "padded", field("Problem", problem, help))));
}

/**
 * @param {import("../lib/address.js").Page} page
 * @param {Api.Assignment} first
 */
export async function liveGrades({ id, query, signal, remember }, first) {
  /** @returns {Promise<Api.Batch>} */
  const loadTable = () => get(pathOf("batches", id), signal, { results: "false" });
  let shown = { assignment: first, batch: await loadTable() };
  const [trouble, notices, grades, rest] = [h("div"), h("div", "stack"), h("div"), h("div", "stack")];
  const progress = h("span", { class: "muted", role: "status" });

  /** The table is slow to make, so it is asked for only when something has happened. */
  async function load() {
    /** @type {Api.Assignment} */
    const assignment = await get(pathOf("assignments", id), signal);
    const same = JSON.stringify(assignment) === JSON.stringify(shown.assignment);
    return same ? shown : { assignment, batch: await loadTable() };
  }

  const setGrade = (/** @type {Api.Row} */ row) =>
    openOverride(shown.batch, row, signal, async () => draw(await load()));
  const drawGrades = () => fill(grades, gradebook(shown.batch, query, { section: "assignments", setGrade }));

  /** @param {typeof shown} now */
  function draw(now) {
    const { assignment, batch } = (shown = now);
    const waiting = assignment.progress.queued + assignment.progress.running;
    progress.textContent =
      count(batch.summary.submissions, "attempt") + (waiting > 0 ? `, ${number(waiting)} being judged` : "");
    fill(notices, warningNotices(batch), waiting === 0 && ungradedNotice(batch));
    drawGrades();
    fill(rest, changesCard(assignment), skippedCard(batch), identicalCard(batch), hardestCard(batch));
  }

  const search = searchBox("Find a participant", query.get("q") ?? "", (q) => {
    remember({ q, page: null });
    drawGrades();
  });
  draw(shown);
  showingErrors(trouble, () => keepFresh(shown, load, () => 1500, draw, signal));
  const downloads = h(
    "div",
    "actions",
    downloadButtons(() => shown.batch, signal, trouble),
  );
  return [
    downloads,
    trouble,
    notices,
    card("Grades", [progress, search], grades),
    rest,
    rejudgeCard(first, signal),
    gradeSheetCard(id, signal),
  ];
}
