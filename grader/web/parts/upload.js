/** Where a class's archive is dropped. It is sent at once, with the options as they stand. */
import { upload } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { acceptDrops, readBytes } from "../lib/files.js";
import { size } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { button, checkbox, field, fileButton } from "./controls.js";
import { encodingChoice } from "./encodings.js";
import { busy, meter, showingErrors } from "./layout.js";

const mostBytes = 1024 ** 3;

function optionsForm() {
  const problem = h("input", { name: "problem", placeholder: "Read from each file's path" });
  const pattern = h("input", { name: "pattern", placeholder: "Recognise the layout" });
  const roster = h("input", { name: "roster", type: "file", accept: ".csv,.tsv,.txt" });
  const encoding = encodingChoice();
  const [partial, latest] = [h("input", { name: "partial" }), h("input", { name: "latest" })];
  const element = h(
    "div",
    "padded options",
    field("Problem", problem, "An id, if all files are for one problem."),
    field("Path pattern", pattern, "Such as {participant}/hw/{problem}.*"),
    field("Roster", roster, "A CSV file, to see who handed in nothing."),
    field("Encoding", encoding, "Of names, sources and a roster that are not Unicode."),
    h(
      "div",
      "stack",
      checkbox("Give credit for each test passed", partial),
      checkbox("Count the latest attempt, not the best", latest),
    ),
  );
  const query = () => ({
    problem: problem.value.trim(),
    pattern: pattern.value.trim(),
    encoding: encoding.value,
    partial: partial.checked,
    latest: latest.checked,
    roster_bytes: roster.files?.[0]?.size,
  });
  return { element, query, roster: () => roster.files?.[0] ?? "" };
}

/** @param {AbortSignal} signal An upload outlasts it, but then leads nowhere. */
export function uploadCard(signal) {
  const options = optionsForm();
  const progress = h("div", "padded stack");
  let sending = false;

  /** @param {File[]} files */
  async function send([file, ...others]) {
    if (others.length > 0) throw new Error("Drop one archive that holds all the files.");
    if (file.size > mostBytes)
      throw new Error(`That is ${size(file.size)}; an archive may have ${size(mostBytes)} at most.`);
    await readBytes(file, 1);
    const body = new Blob([options.roster(), file]);
    const draw = (/** @type {number} */ sent) => {
      const words =
        sent < body.size
          ? `Sending ${file.name}: ${size(sent)} of ${size(body.size)}.`
          : `Sorting the files of ${file.name}.`;
      fill(progress, busy(words), meter("Sent", sent, body.size, "accent"));
    };
    draw(0);
    const { id } = await upload(body, { name: file.name, ...options.query() }, draw);
    if (!signal.aborted) location.hash = address("batches", id);
  }

  /** @param {File[]} files */
  async function take(files) {
    if (sending) return;
    sending = true;
    await showingErrors(progress, () => send(files));
    sending = false;
    if (progress.querySelector(".notice") && files.length === 1)
      progress.append(
        h(
          "div",
          {},
          button("Send it again", () => take(files)),
        ),
      );
  }

  const area = h(
    "div",
    "drop-area",
    icon("upload"),
    h("strong", {}, "Drop a class's zip here"),
    h("p", "muted", "It is judged at once, so set any options below first."),
    fileButton("Choose an archive", false, take),
  );
  const element = h("section", { class: "card", "aria-label": "Upload" }, area, progress, options.element);
  acceptDrops(element, take);
  return element;
}
