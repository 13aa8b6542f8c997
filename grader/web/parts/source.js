/** A submission's files, with remarks on the lines at fault. */
import { fill, h } from "../lib/dom.js";
import { fromBase64, save } from "../lib/files.js";
import { icon } from "../lib/icons.js";
import { button } from "./controls.js";
import { card } from "./layout.js";
import { listing } from "./listing.js";

/** @typedef {{file: string | null, line: number, message: string}} Fault */

/** @param {string} path */
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * The errors that a compiler placed, as in "coin.cpp:7:3: error: ...".
 * @param {string} log
 * @returns {Fault[]}
 */
export function compilerFaults(log) {
  return [...log.matchAll(/^([^:\n]+):(\d+):(?:\d+:)? (?:fatal )?error: (.*)$/gm)].map(([, file, line, message]) => ({
    file,
    line: Number(line),
    message,
  }));
}

/**
 * @param {Api.Source} source
 * @param {Api.SourceFile} file
 * @param {Fault[]} faults
 */
function fileCard(source, file, faults) {
  // A lone file may have been renamed for its compiler; a system header has an absolute path.
  const isHere = (/** @type {Fault} */ fault) =>
    source.files.length === 1 ? !fault.file?.startsWith("/") : baseName(fault.file ?? "") === baseName(file.path);
  /** @type {Map<number, string>} */
  const remarks = new Map();
  for (const { line, message } of faults.filter(isHere)) remarks.set(line, remarks.get(line) ?? message);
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
