/** Where a class's archive is dropped. It is sent once to see who is in it, and again to be judged. */
import { upload } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { acceptDrops, readBytes } from "../lib/files.js";
import { size } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { latestOnly } from "../lib/pause.js";
import { button, fileButton } from "./controls.js";
import { busy, meter, showingErrors } from "./layout.js";
import { corrections, recognition } from "./recognition.js";
import { uploadOptions } from "./upload-options.js";

const mostBytes = 1024 ** 3;

/** @param {AbortSignal} signal An upload that is to be judged outlasts it, but then leads nowhere. */
export function uploadCard(signal) {
  const options = uploadOptions();
  const owners = corrections(() => check());
  const progress = h("div", "padded stack");
  const review = h("div", "stack");
  const nextSignal = latestOnly(signal);
  /** @type {File | undefined} */
  let archive;
  let judging = false;

  /**
   * @param {File} file
   * @param {AbortSignal} [trial] With it, nothing is judged.
   */
  async function send(file, trial) {
    const { parts, query } = await options.read(owners.given());
    const body = new Blob([...parts, file]);
    if (body.size > mostBytes)
      throw new Error(`That is ${size(body.size)}; an upload may have ${size(mostBytes)} at most.`);
    if ((await readBytes(file, 1)).length === 0) throw new Error(`“${file.name}” is empty.`);
    const draw = (/** @type {number} */ sent) => {
      const work = trial ? "Sorting the files" : "Queueing the submissions";
      const words =
        sent < body.size ? `Sending ${file.name}: ${size(sent)} of ${size(body.size)}.` : `${work} of ${file.name}.`;
      fill(progress, busy(words), meter("Sent", sent, body.size, "accent"));
    };
    trial?.throwIfAborted();
    draw(0);
    if (!trial) progress.scrollIntoView({ block: "nearest" });
    const answer = await upload(body, { name: file.name, dry_run: Boolean(trial), ...query }, draw, trial);
    fill(progress);
    return answer;
  }

  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    await showingErrors(progress, work);
    if (!progress.querySelector(".notice")) return;
    progress.append(h("div", {}, button("Send it again", check)));
    progress.scrollIntoView({ block: "nearest" });
  }

  /** @param {File} file */
  async function judge(file) {
    judging = true;
    await attempt(async () => {
      const { id } = await send(file);
      if (!signal.aborted) location.hash = address("batches", id);
    });
    judging = false;
  }

  async function check() {
    const file = archive;
    if (!file || judging) return;
    const trial = nextSignal();
    fill(review);
    await attempt(async () => {
      /** @type {Api.BatchOverview} */
      const batch = await send(file, trial);
      fill(review, ...recognition(batch, file.name, () => judge(file)));
      owners.suggest(batch);
      owners.element.hidden = false;
    });
  }

  /** @param {File[]} files */
  async function take(files) {
    if (judging) return;
    if (files.length > 1)
      return showingErrors(progress, () => Promise.reject(new Error("Drop one archive that holds all the files.")));
    archive = files[0];
    owners.clear();
    owners.element.hidden = true;
    await check();
    review.querySelector("h2")?.focus();
  }

  const area = h(
    "div",
    "drop-area",
    icon("upload"),
    h("strong", {}, "Drop a class's zip here"),
    h("p", "muted", "You see who is in it before anything is judged."),
    fileButton("Choose an archive", false, take),
  );
  const element = h("section", { class: "card", "aria-label": "Upload" }, area, progress, options.element);
  acceptDrops(element, take);
  options.element.addEventListener("change", check);
  owners.element.hidden = true;
  return h("div", "stack upload", element, review, owners.element);
}
