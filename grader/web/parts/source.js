/** A submission's files, with remarks on the lines at fault. */
import { fill, h } from "../lib/dom.js";
import { remarksOn } from "../lib/faults.js";
import { baseName, fromBase64, save } from "../lib/files.js";
import { icon } from "../lib/icons.js";
import { button } from "./controls.js";
import { card } from "./layout.js";
import { listing } from "./listing.js";

/** @typedef {import("../lib/faults.js").Fault} Fault */

/**
 * @param {Api.Source} source
 * @param {Api.SourceFile} file
 * @param {Fault[]} faults
 */
function fileCard(source, file, faults) {
  const remarks = remarksOn(faults, source.files.length === 1 ? undefined : file.path);
  const download = () => save(fromBase64(file.base64), baseName(file.path));
  return card(
    file.path,
    button([icon("download"), "Download"], download, "small"),
    file.text === null
      ? h("p", "padded muted", "This is an executable, so there is no source to show.")
      : listing(file.path, file.text, { language: source.language, remarks }),
  );
}

/**
 * @param {HTMLElement} place
 * @param {Api.Source} source
 * @param {Fault[]} faults
 */
export function showSource(place, source, faults = []) {
  fill(
    place,
    source.files.map((file) => fileCard(source, file, faults)),
  );
}
