/** The fields of an assignment's description, for making one and for changing it. */
import { get } from "../api/client.js";
import { fill, h } from "../lib/dom.js";
import { timeInput, timeOf } from "../lib/local-time.js";
import { button, checkbox, field } from "./controls.js";
import { showingErrors } from "./layout.js";

const times = /** @type {const} */ ([
  ["opens", "Opens", "Until then the problems are hidden."],
  ["due", "Due", "Later work is late."],
  ["closes", "Closes", "Later work is refused."],
  ["freeze", "Freeze the scoreboard", "Empty it again to reveal the results."],
]);
const scoreboards = { none: "None", points: "By points", icpc: "By ICPC rules" };

/**
 * @param {Api.Description["problems"]} problems
 * @param {AbortSignal} signal
 */
function problemRows(problems, signal) {
  const known = h("datalist", { id: "known-problems" });
  showingErrors(known, async () => {
    /** @type {{problems: Api.ProblemSummary[]}} */
    const found = await get("problems", signal);
    fill(
      known,
      found.problems.map(({ id, name }) => h("option", { value: id }, name)),
    );
  });
  const rows = h("div", "stack");
  const add = ({ id = "", points = 100 } = {}) => {
    const problem = h("input", { name: "problem", value: id, list: known.id, required: rows.childElementCount === 0 });
    const worth = h("input", { name: "points", type: "number", value: points, min: 0, step: "any", required: true });
    rows.append(h("div", "problem-row", field("Problem", problem), field("Points", worth)));
    return problem;
  };
  for (const problem of problems.length > 0 ? problems : [undefined]) add(problem);
  const read = () =>
    [...rows.children]
      .map((row) => row.querySelectorAll("input"))
      .map(([problem, points]) => ({ id: problem.value.trim(), points: points.valueAsNumber }))
      .filter(({ id }) => id);
  const more = button("Add a problem", () => add().focus(), "small");
  return { element: h("div", "stack", rows, h("div", {}, more), known), read };
}

/**
 * `read` gives null for what is left empty, which is also how a change removes it.
 * @param {Partial<Api.Description>} description
 * @param {AbortSignal} signal
 */
export function assignmentFields(description, signal) {
  const name = h("input", { name: "name", value: description.name, required: true, maxlength: 200 });
  const problems = problemRows(description.problems ?? [], signal);
  const inputs = times.map(([key]) => timeInput(key, description[key]));
  const late = h("input", {
    name: "late",
    type: "number",
    min: 0,
    max: 100,
    step: "any",
    value: description.late?.percent_per_day,
  });
  const choices = Object.entries(scoreboards).map(([value, label]) =>
    h("option", { value, selected: value === description.scoreboard }, label),
  );
  const scoreboard = h("select", { name: "scoreboard" }, choices);
  const partial = h("input", { name: "partial", checked: description.partial });
  const element = h(
    "div",
    {},
    h("div", "padded stack", field("Name", name), problems.element),
    h(
      "div",
      "padded options",
      times.map(([, label, help], index) => field(label, inputs[index], help)),
      field("Late penalty, percent a day", late, "Of the credit earned, for each day begun."),
      field("Scoreboard", scoreboard, "Participants see each other's names on it."),
      h("div", "stack", checkbox("Give credit for each test passed", partial)),
    ),
  );
  const read = () => ({
    name: name.value,
    problems: problems.read(),
    ...Object.fromEntries(times.map(([key], index) => [key, timeOf(inputs[index], description[key])])),
    late: late.valueAsNumber > 0 ? { percent_per_day: late.valueAsNumber } : null,
    scoreboard: scoreboard.value,
    partial: partial.checked,
  });
  return { element, read };
}

/**
 * A form that takes no second press while it is being sent, and says why it was refused.
 * @param {string} label Of its button.
 * @param {() => Promise<import("../lib/dom.js").Child | void>} submit What it returns is shown.
 * @param {import("../lib/dom.js").Child[]} content
 */
export function form(label, submit, ...content) {
  const answer = h("div", "padded");
  const press = h("button", "button primary", label);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (press.ariaDisabled) return;
    press.ariaDisabled = "true";
    await showingErrors(answer, async () => fill(answer, (await submit()) ?? null));
    press.ariaDisabled = null;
  };
  return h("form", { onsubmit }, ...content, answer, h("footer", "pager", h("span"), press));
}
