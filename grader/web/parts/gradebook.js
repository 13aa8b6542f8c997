/** A batch's participants by problems. */
import { address } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { count, matcher, naturalOrder, number } from "../lib/format.js";
import { paginate } from "./controls.js";
import { emptiness, table } from "./layout.js";
import { badge, stateOf } from "./verdict.js";

const participantsPerPage = 250;

/**
 * @param {Api.Batch} batch
 * @param {Api.Row} row
 * @param {number} column
 */
function cell(batch, row, column) {
  const { attempts, counted } = row.cells[column] ?? {};
  if (!attempts) return h("span", { class: "muted", title: "Nothing was handed in" }, "–");
  const { id, path, verdict, credit, late } = attempts[counted ?? 0];
  if (!id || !verdict) return badge(batch.status === "running" ? "queued" : "cancelled");
  const { id: problem, max_score } = batch.gradebook.problems[column];
  const all = { batch: batch.id, participant: row.participant, problem };
  return h(
    "div",
    "grade",
    h(
      "a",
      { href: address("submissions", id), title: path },
      badge(stateOf(verdict, { score: credit, max_score }), verdict),
      credit !== null && number(credit),
    ),
    attempts.length > 1 &&
      h("a", { class: "tries", href: address("history", "", all) }, count(attempts.length, "try", "tries")),
    late && h("small", "muted", "late"),
  );
}

/**
 * @param {Api.Batch} batch
 * @param {URLSearchParams} query With `q`, `sort` and `page`.
 */
export function gradebook(batch, query) {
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
    address("batches", batch.id, { q, sort, ...changes });
  const sorter = (/** @type {string} */ label, /** @type {string | null} */ key) =>
    h("a", { class: "sorter", href: here({ sort: key }), "aria-current": key === sort && "true" }, label);
  const title = (/** @type {Api.Column} */ { id, name, solved, tried }) => [
    h("a", { href: address("problems", id) }, name && name !== id ? `${id} · ${name}` : id),
    h("small", "below", `${solved} of ${tried} solved it`),
  ];
  const { shown, footer } = paginate(found, query.get("page"), (page) => here({ page }), participantsPerPage);
  const cells = (/** @type {Api.Row} */ row) => [
    [
      h("strong", {}, row.participant),
      row.roster_name !== row.participant && row.roster_name && h("small", "below", row.roster_name),
      row.note && h("small", "below", row.note),
    ],
    ...problems.map((_, column) => cell(batch, row, column)),
    h("strong", {}, row.total !== null && number(row.total)),
  ];
  const columns = problems.map((problem) => /** @type {[Node[]]} */ ([title(problem)]));
  return [
    table(
      [[sorter("Participant", null), "pinned"], ...columns, [sorter("Total", "total"), "figure"]],
      shown.map(cells),
    ),
    footer,
  ];
}
