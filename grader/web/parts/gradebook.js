/** A batch's participants by problems. */
import { address } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { count, matcher, naturalOrder, number } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { paginate } from "./controls.js";
import { emptiness, table } from "./layout.js";
import { badge, stateOf } from "./verdict.js";

const participantsPerPage = 250;

/** @param {number | null} grade */
function gradeText(grade) {
  return grade === null ? h("span", { title: "No grade: some work is not judged" }, "?") : number(grade);
}

/** @param {Api.Batch} batch */
function unjudgedBadge({ status }) {
  if (status === "running") return badge("queued");
  return status === "cancelled" ? badge("cancelled") : badge("incomplete", "Not judged");
}

/**
 * @param {Api.Row} row
 * @param {(row: Api.Row) => void} setGrade
 */
function setGradeButton(row, setGrade) {
  const label = h("span", "spoken", `Set a grade for ${row.participant}`);
  const attributes = { type: "button", class: "button small", title: "Set a grade", onclick: () => setGrade(row) };
  return h("button", attributes, icon("pencil"), label);
}

/**
 * @param {Api.Batch} batch
 * @param {Api.Row} row
 * @param {number} column
 */
function cell(batch, row, column) {
  const { grade, override } = row.grades[column];
  const { attempts, counted = 0 } = row.cells[column] ?? {};
  const setByTeacher = override !== null && h("small", { class: "muted", title: override }, "set");
  if (!attempts && setByTeacher) return h("div", "grade", gradeText(grade), setByTeacher);
  if (!attempts && grade === null) return gradeText(grade);
  if (!attempts) return h("span", { class: "muted", title: "Nothing was handed in" }, "–");
  const { id, path, verdict, credit, late } = attempts[counted];
  const { id: problem, max_score } = batch.gradebook.problems[column];
  const all = { batch: batch.id, participant: row.group ?? row.participant, problem };
  const result =
    id && verdict
      ? h(
          "a",
          { href: address("submissions", id), title: path },
          badge(stateOf(verdict, { score: credit, max_score }), verdict),
          gradeText(grade),
        )
      : [unjudgedBadge(batch), setByTeacher && gradeText(grade)];
  return h(
    "div",
    "grade",
    result,
    attempts.length > 1 &&
      h("a", { class: "tries", href: address("history", "", all) }, count(attempts.length, "try", "tries")),
    late && h("small", "muted", "late"),
    setByTeacher,
  );
}

/**
 * @param {Api.Batch} batch
 * @param {URLSearchParams} query With `q`, `sort` and `page`.
 * @param {{section?: string, setGrade?: (row: Api.Row) => void}} options The section of the address that shows it.
 */
export function gradebook(batch, query, { section = "batches", setGrade } = {}) {
  const { problems, rows } = batch.gradebook;
  if (rows.length === 0) return emptiness("No submissions were found", "The skipped files below say why.");
  const [q, sort] = [query.get("q"), query.get("sort")];
  const matches = matcher(q ?? "");
  const found = rows.filter((row) => matches(`${row.participant} ${row.roster_name ?? ""}`));
  if (found.length === 0) return emptiness("No participant matches", "Try a part of a name.");
  found.sort(
    (a, b) => (sort === "total" && (b.total ?? 0) - (a.total ?? 0)) || naturalOrder(a.participant, b.participant),
  );

  const here = (/** @type {import("../lib/address.js").Query} */ changes) =>
    address(section, batch.id, { q, sort, ...changes });
  const sorter = (/** @type {string} */ label, /** @type {string | null} */ key) =>
    h("a", { class: "sorter", href: here({ sort: key }), "aria-current": key === sort && "true" }, label);
  const title = (/** @type {Api.Column} */ { id, name, solved, tried, points }) => [
    h("a", { href: address("problems", id) }, name && name !== id ? `${id} · ${name}` : id),
    h("small", "below", batch.assignment && `${count(points ?? 0, "point")} · `, `${solved} of ${tried} solved it`),
  ];
  const { shown, footer } = paginate(found, query.get("page"), (page) => here({ page }), participantsPerPage);
  const cells = (/** @type {Api.Row} */ row) => [
    [
      h("strong", {}, row.participant),
      row.roster_name !== row.participant && row.roster_name && h("small", "below", row.roster_name),
      row.note && h("small", "below", row.note),
    ],
    ...problems.map((_, column) => cell(batch, row, column)),
    h("strong", {}, gradeText(row.grade)),
    ...(setGrade ? [setGradeButton(row, setGrade)] : []),
  ];
  /** @type {Parameters<typeof table>[0]} */
  const columns = [[sorter("Participant", null), "pinned"]];
  for (const problem of problems) columns.push([title(problem)]);
  columns.push([sorter("Total", "total"), "figure"]);
  if (setGrade) columns.push([h("span", "spoken", "Set a grade"), "figure"]);
  return [table(columns, shown.map(cells)), footer];
}
