/** The dialog in which a teacher sets a grade, with a reason, or takes that back. */
import { cancel, pathOf, send } from "../api/client.js";
import { queryText } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { button, field } from "./controls.js";
import { showingErrors } from "./layout.js";

/**
 * @param {Api.Batch} batch
 * @param {Api.Row} row
 * @param {AbortSignal} signal
 * @param {() => unknown} changed Called once the daemon has the change.
 */
export function openOverride({ id, gradebook }, row, signal, changed) {
  const targets = [
    ...gradebook.problems.map(({ id, points }, column) => ({ problem: id, points, ...row.grades[column] })),
    { problem: "", points: gradebook.points, grade: row.grade, override: row.override },
  ];
  const options = targets.map(({ problem, points }) =>
    h("option", {}, problem || "Total", points !== null && ` (of ${number(points)})`),
  );
  const target = h("select", { name: "target" }, options);
  const grade = h("input", { name: "grade", type: "number", min: 0, max: 1e6, step: "any", required: true });
  const reason = h("input", { name: "reason", maxlength: 500, required: true });
  const trouble = h("div");
  const path = pathOf("batches", id, "overrides");
  const place = () => ({ participant: row.participant, problem: targets[target.selectedIndex].problem });

  /** @param {() => Promise<unknown>} call */
  const change = (call) =>
    showingErrors(trouble, async () => {
      await call();
      dialog.close();
      await changed();
    });
  const remove = button("Take back", () => change(() => cancel(path + queryText(place()), signal)));
  const choose = () => {
    const chosen = targets[target.selectedIndex];
    [grade.value, reason.value] = [String(chosen.grade ?? ""), chosen.override ?? ""];
    remove.hidden = chosen.override === null;
  };
  const save = (/** @type {Event} */ event) => {
    event.preventDefault();
    change(() => send(path, { ...place(), grade: grade.valueAsNumber, reason: reason.value }, signal));
  };
  const title = `Set a grade for ${row.participant}`;
  const actions = [h("button", "button primary", "Save"), remove, button("Close", () => dialog.close())];
  const form = h(
    "form",
    { class: "stack", onsubmit: save },
    h("h2", {}, title),
    field("For", target),
    field("Grade", grade),
    field("Reason", reason, "It stands in the table and in their feedback."),
    trouble,
    h("div", "actions", actions),
  );
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "card padded", "aria-label": title, onclose: () => dialog.remove() }, form);
  target.selectedIndex = Math.max(
    targets.findIndex((other) => other.override !== null || other.grade === null),
    0,
  );
  target.addEventListener("change", choose);
  choose();
  signal.addEventListener("abort", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
