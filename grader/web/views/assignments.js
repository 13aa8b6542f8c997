import { get, send } from "../api/client.js";
import { address } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { toBase64 } from "../lib/files.js";
import { moment } from "../lib/format.js";
import { assignmentFields, form } from "../parts/assignment-form.js";
import { readSmallFile } from "../parts/class-files.js";
import { field, pager } from "../parts/controls.js";
import { card, heading, table } from "../parts/layout.js";
import { freshLinks, peopleFields } from "../parts/links.js";

const mostFileBytes = 2 * 1024 ** 2;

/** @param {AbortSignal} signal */
function newAssignmentCard(signal) {
  const [fields, people] = [assignmentFields({}, signal), peopleFields()];
  const file = h("input", { name: "description", type: "file", accept: ".yaml,.yml,.json" });
  const typed = h("fieldset", "plain", fields.element);
  file.addEventListener("change", () => (typed.disabled = typed.hidden = Boolean(file.files?.length)));
  const fromFile = h(
    "div",
    "padded",
    field("Assignment file", file, "If you have one; otherwise fill in the fields below."),
  );

  async function make() {
    const chosen = file.files?.[0];
    const description = chosen ? { file_base64: toBase64(await readSmallFile(chosen, mostFileBytes)) } : fields.read();
    /** @type {Api.Links} */
    const links = await send("assignments", { ...description, ...(await people.read()) }, signal);
    freshLinks.set(links.id, [links]);
    location.hash = address("assignments", links.id, { tab: "people" });
  }
  return card("New assignment", null, form("Make the assignment", make, fromFile, typed, people.element));
}

/** @param {import("../lib/address.js").Page} page */
export async function assignmentsView({ query, signal, show }) {
  const cursor = query.get("cursor");
  /** @type {Api.AssignmentPage} */
  const { assignments, next_cursor } = await get("assignments", signal, { cursor, limit: 10 });
  const rows = assignments.map(({ id, name, created_at }) => [
    h("a", { class: "row-link", href: address("assignments", id) }, name),
    moment(created_at),
  ]);
  const footer = pager("Newest first", [
    ["Newest", cursor && address("assignments")],
    ["Older", next_cursor && address("assignments", "", { cursor: next_cursor })],
  ]);
  show(
    "Assignments",
    heading("Assignments", { about: "Give each person a link, and let them submit for themselves." }),
    rows.length > 0 &&
      h(
        "section",
        { class: "card", "aria-label": "Assignments" },
        table(
          [
            ["Name", "grow"],
            ["Made", "figure muted"],
          ],
          rows,
        ),
        footer,
      ),
    newAssignmentCard(signal),
  );
}
