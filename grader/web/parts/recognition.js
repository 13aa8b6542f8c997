/** Who was recognised in a class's archive, for the teacher to check and correct before it is judged. */
import { fill, h } from "../lib/dom.js";
import { count, matcher, number } from "../lib/format.js";
import { skippedCard, warningNotices } from "./class-lists.js";
import { button, field, searchBox } from "./controls.js";
import { card, notice, table } from "./layout.js";

const mostPeopleShown = 100;

/** @param {Api.Row} row */
function workOf({ cells }) {
  return cells.flatMap((cell) => cell?.attempts ?? []);
}

/**
 * The daemon's note, without what is true of all work that is yet to be judged.
 * @param {Api.Row} row
 */
function noteOn({ note }) {
  return note
    .split("; ")
    .filter((part) => part !== "not fully judged")
    .join("; ");
}

/**
 * Those with a note come first, since they are the ones to check.
 * @param {Api.BatchOverview} batch
 * @param {string} search
 */
function peopleTable({ gradebook: { rows, problems } }, search) {
  const matches = matcher(search);
  const found = rows.filter((row) => matches(`${row.participant} ${row.roster_name ?? ""} ${row.roster_id ?? ""}`));
  found.sort((a, b) => Number(noteOn(b) !== "") - Number(noteOn(a) !== ""));
  const cells = (/** @type {Api.Row} */ row) => [
    [h("strong", {}, row.participant), h("small", "below", noteOn(row))],
    [row.roster_name ?? "", h("small", "below", row.roster_id)],
    row.cells.flatMap((cell, column) =>
      (cell?.attempts ?? []).map(({ path }) => h("div", {}, `${problems[column].id}: `, h("code", {}, path))),
    ),
  ];
  const shown = found.slice(0, mostPeopleShown);
  const summary = `${number(shown.length)} of ${count(rows.length, "participant")} shown`;
  return [
    table(
      [
        ["Participant", "wrap"],
        ["On the roster", "wrap"],
        ["Problems and files", "wrap"],
      ],
      shown.map(cells),
    ),
    h("footer", "pager", h("span", { role: "status" }, summary)),
  ];
}

/**
 * @param {Api.BatchOverview} batch
 * @param {string} name The archive's.
 * @param {() => unknown} judge
 */
export function recognition(batch, name, judge) {
  const { submissions } = batch.summary;
  const people = batch.gradebook.rows.filter((row) => !row.absent).length;
  const list = h("div", {}, peopleTable(batch, ""));
  const search = searchBox("Find a participant", "", (text) => fill(list, peopleTable(batch, text)));
  const why = batch.skipped.length > 0 ? "The skipped files below say why." : "It has no files but a system's own.";
  return [
    submissions === 0 && notice("bad", `${name} holds nothing to judge. ${why}`),
    submissions > 0 &&
      h(
        "div",
        "padded card recognised",
        h("h2", { tabindex: -1 }, `${name} · ${batch.recognised ?? count(people, "person", "people")}`),
        button(`Judge ${count(submissions, "submission")}`, judge, "primary"),
      ),
    ...warningNotices(batch),
    batch.gradebook.rows.length > 0 && card("Who was recognised", search, list),
    skippedCard(batch),
  ];
}

/** @param {() => unknown} changed */
export function corrections(changed) {
  /** @type {Api.Correction[]} */
  let given = [];
  const [works, owners] = [h("datalist", { id: "works" }), h("datalist", { id: "owners" })];
  const work = h("input", { name: "work", list: "works", required: true, autocomplete: "off" });
  const owner = h("input", { name: "owner", list: "owners", required: true, autocomplete: "off" });
  const list = h("div", "stack");

  /** @param {Api.Correction[]} corrections */
  function set(corrections) {
    given = corrections;
    const line = (/** @type {Api.Correction} */ one) => {
      const undo = () => {
        set(given.filter((other) => other !== one));
        work.focus();
        changed();
      };
      return h(
        "div",
        "recognised",
        h("span", {}, `${one.work} belongs to ${one.owner}`),
        button("Undo", undo, "small"),
      );
    };
    fill(list, given.map(line));
  }

  /** @param {Event} event */
  function add(event) {
    event.preventDefault();
    set([...given.filter((other) => other.work !== work.value), { work: work.value, owner: owner.value }]);
    form.reset();
    work.focus();
    changed();
  }

  /** @param {Api.BatchOverview} batch */
  function suggest({ gradebook: { rows }, skipped }) {
    const options = (/** @type {string[]} */ values) => [...new Set(values)].map((value) => h("option", { value }));
    const strangers = rows.filter((row) => !row.absent && !row.roster_name);
    const ownerless = skipped.filter((file) => !file.participant && file.unread).map((file) => file.path);
    const paths = strangers.flatMap((row) => workOf(row).map(({ path }) => path));
    fill(works, options([...ownerless, ...strangers.map((row) => row.participant), ...paths]));
    fill(owners, options([...rows.filter((row) => row.absent), ...rows].map((row) => row.participant)));
  }

  const form = h(
    "form",
    { class: "padded options", onsubmit: add },
    field("Work", work, "A participant as recognised, or a file's path."),
    field("Belongs to", owner, "A name or an id on the roster."),
    h("div", "stack", h("div", {}, h("button", "button", "Correct"), works, owners)),
  );
  const element = card("Corrections", null, form, h("div", "padded", list));
  return { element, suggest, given: () => given, clear: () => set([]) };
}
