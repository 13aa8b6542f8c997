/** Participants' links. The daemon keeps no token, so a link can be shown only by the tab that asked for it. */
import { h } from "../lib/dom.js";
import { save, toBase64 } from "../lib/files.js";
import { count, sentence } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { mostSheetBytes, readSmallFile } from "./class-files.js";
import { button, field } from "./controls.js";
import { encodingChoice } from "./encodings.js";
import { card, notice, table } from "./layout.js";

const mostShown = 50;

/** Those that this tab has given out, by assignment, the newest first. @type {Map<string, Api.Links[]>} */
export const freshLinks = new Map();

/**
 * @param {Api.Links} links
 * @param {string} name The assignment's.
 */
export function linksCard({ participants, sheet, warnings }, name) {
  const notices = warnings.map((warning) => notice("warn", sentence(warning)));
  if (participants.length === 0) return notices;
  const download = button([icon("download"), "Download the links"], () => save(sheet, `${name} links.csv`), "primary");
  const rows = participants.slice(0, mostShown).map(({ name, link }) => [name, h("code", "link-text", link)]);
  const advice =
    "Send each person their own link: whoever has it can submit as them. Once this tab is closed or reloaded, a link can be replaced but not shown again.";
  return [
    ...notices,
    card(
      count(participants.length, "new link"),
      download,
      h("p", "padded", advice),
      table(
        [
          ["Participant", "wrap"],
          ["Link", "grow"],
        ],
        rows,
      ),
      participants.length > rows.length && h("footer", "pager", "The download has the rest."),
    ),
  ];
}

/** Fields for the people who take part. `read` gives them as the daemon takes them. */
export function peopleFields() {
  const names = h("textarea", { name: "names", rows: 4 });
  const roster = h("input", { name: "roster", type: "file" });
  const nameColumn = h("input", { name: "name_column", placeholder: "Recognise it" });
  const encoding = encodingChoice();
  const element = h(
    "div",
    "padded options",
    field("Participants", names, "A name on each line."),
    field("Or a roster", roster, "A CSV file from a spreadsheet or a course platform."),
    field("Name column", nameColumn, "Of the roster: a heading or a number."),
    field("Encoding", encoding, "Of a roster that is not Unicode."),
  );
  async function read() {
    const file = roster.files?.[0];
    const base64 = file && toBase64(await readSmallFile(file, mostSheetBytes));
    const lines = names.value.split("\n").map((line) => line.trim());
    return {
      participants: lines.filter(Boolean).map((name) => ({ name })),
      roster: base64 && { base64, encoding: encoding.value, name_column: nameColumn.value.trim() },
    };
  }
  return { element, read };
}
