/** What a submission of a class is worth in its table, and how that came about. */
import { get, pathOf } from "../api/client.js";
import { fill, h } from "../lib/dom.js";
import { count, moment, number } from "../lib/format.js";
import { card, showingErrors } from "./layout.js";

/**
 * @param {number} value
 * @param {number | null} most
 */
const outOf = (value, most) => number(value) + (most === null ? "" : ` of ${number(most)}`);

/**
 * A sentence for each step from the score to the grade; none if they are the same.
 * @param {Api.Report} report
 * @param {Api.Column} problem
 * @param {Api.Attempt} attempt
 */
function steps(report, { max_score, points }, { credit, late_factor, days_late, after_close, handed_in }) {
  if (credit === null) return [];
  const share = `${number(report.passed)} of ${count(report.total, "test")}`;
  const when = handed_in ? `It came on ${moment(handed_in)}` : "It came";
  return [
    Math.abs(credit - (report.score ?? 0)) > 0.01 &&
      `It passed ${share}, and this class gives credit for each: ${outOf(credit, max_score)}.`,
    points !== null && points !== max_score && `The problem is worth ${count(points, "point")} here.`,
    after_close && `${when}, after the close, so it earns nothing.`,
    !after_close &&
      late_factor < 1 &&
      `${when}, ${count(days_late, "day")} late, so it keeps ${number(100 * late_factor)}% of its credit.`,
  ].filter((step) => step !== false);
}

/**
 * @param {string} job Its id.
 * @param {Api.Report} report
 * @param {Api.Batch["gradebook"]} gradebook Of those who handed it in.
 */
function creditCards(job, report, { problems, rows, counts }) {
  const column = problems.findIndex(({ id }) => id === report.problem.id);
  return rows.map((row) => {
    const { attempts = [], counted = 0 } = row.cells[column] ?? {};
    const attempt = attempts.find(({ id }) => id === job);
    if (!attempt || attempt.grade === null) return null;
    const { grade, override } = row.grades[column];
    const story = steps(report, problems[column], attempt);
    if (attempt !== attempts[counted])
      story.push(`Attempt ${counted + 1} counts, as the ${counts}, and this does not.`);
    if (override !== null) story.push(`The teacher has set the grade to ${number(grade ?? 0)}: ${override}`);
    if (story.length === 0) return null;
    const figure = h("strong", {}, outOf(attempt.grade, problems[column].points));
    const lines = story.map((step) => h("p", {}, step));
    return card(rows.length > 1 ? `Credit for ${row.participant}` : "Credit", figure, h("div", "padded", lines));
  });
}

/**
 * Filled in once the class's table has come. It stays hidden if the score says it all.
 * @param {Api.Submission} job
 * @param {Api.Report} report
 * @param {AbortSignal} signal
 */
export function creditPlace({ id, batch, participant }, report, signal) {
  const place = h("div", { class: "stack", hidden: true });
  if (!batch || !participant) return place;
  showingErrors(place, async () => {
    /** @type {Api.Batch} */
    const { gradebook } = await get(pathOf("batches", batch), signal, { results: "false", participant });
    fill(place, creditCards(id, report, gradebook));
  }).then(() => (place.hidden = place.childElementCount === 0));
  return place;
}
