/** How a class's archive is to be read and graded. */
import { h } from "../lib/dom.js";
import { mostSheetBytes, readSmallFile } from "./class-files.js";
import { checkbox, field } from "./controls.js";
import { encodingChoice } from "./encodings.js";

const mostAssignmentBytes = 2 * 1024 ** 2;
const platforms = {
  "": "Recognise it",
  moodle: "Moodle",
  canvas: "Canvas",
  blackboard: "Blackboard",
  brightspace: "Brightspace",
  gradescope: "Gradescope",
  autolab: "Autolab",
  github: "GitHub Classroom",
  google: "Google Classroom",
  none: "None: go by the paths",
};

/**
 * @param {HTMLInputElement} input
 * @param {number} most
 */
async function chosenBytes(input, most) {
  return input.files?.[0] ? readSmallFile(input.files[0], most) : new Uint8Array();
}

export function uploadOptions() {
  const choices = Object.entries(platforms).map(([value, label]) => new Option(label, value));
  const texts = {
    problem: h("input", { name: "problem", placeholder: "Read from each file's path" }),
    platform: h("select", { name: "platform" }, choices),
    pattern: h("input", { name: "pattern", placeholder: "Recognise the layout" }),
    name_column: h("input", { name: "name_column", placeholder: "Recognise it" }),
    language: h("input", { name: "language", placeholder: "By each file's extension" }),
    encoding: encodingChoice(),
  };
  const roster = h("input", { name: "roster", type: "file", accept: ".csv,.tsv,.txt,.xls" });
  const assignment = h("input", { name: "assignment", type: "file", accept: ".yaml,.yml,.json,.txt" });
  const [partial, latest] = [h("input", { name: "partial" }), h("input", { name: "latest" })];
  const element = h(
    "div",
    "padded options",
    field("Roster", roster, "A class list, or the platform's grade export."),
    field("Assignment", assignment, "A YAML file of points, the deadline and extensions."),
    field("Problem", texts.problem, "An id, if all files are for one problem."),
    field("Platform", texts.platform, "Where the archive was downloaded."),
    field("Path pattern", texts.pattern, "Such as {participant}/hw/{problem}.*"),
    field("Name column", texts.name_column, "Of the roster: a heading or a number, or GIVEN,FAMILY."),
    field("Language", texts.language, "Such as cpp20 or pypy3, for the files that it fits."),
    field("Encoding", texts.encoding, "Of names, sources and a roster that are not Unicode."),
    h(
      "div",
      "stack",
      checkbox("Give credit for each test passed", partial),
      checkbox("Count the latest attempt, not the best", latest),
    ),
  );

  /**
   * The query of an upload, and what comes before the archive in its body.
   * @param {Api.Correction[]} owners
   */
  async function read(owners) {
    const parts = [
      await chosenBytes(roster, mostSheetBytes),
      await chosenBytes(assignment, mostAssignmentBytes),
      new TextEncoder().encode(JSON.stringify({ owners })),
    ];
    const [roster_bytes, assignment_bytes, owners_bytes] = parts.map((part) => part.length);
    const values = Object.fromEntries(Object.entries(texts).map(([name, control]) => [name, control.value.trim()]));
    const flags = { partial: partial.checked, latest: latest.checked };
    return { parts, query: { ...values, ...flags, roster_bytes, assignment_bytes, owners_bytes } };
  }

  return { element, read };
}
