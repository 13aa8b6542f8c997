/** Faults on the lines of a source, and where a compiler's log places them. */
import { baseName } from "./files.js";

/** @typedef {{file: string | null, line: number, message: string}} Fault */

/** How a line of a log names a place. Without a `text`, the message stands on another line. */
const placeForms = [
  /^\s+--> (?<file>.+):(?<line>\d+):\d+$/, // Rust
  /^\s*File "(?<file>.+)", line (?<line>\d+)/, // Python
  /^(?:-e:1:in .*?: )?(?<file>[^\s:][^:]*\.\w+):(?<line>\d+)(?::\d+(?:-\d+)?)?(?::\s*(?<text>.*))?$/, // Most others
  /^(?<file>\S.*\.\w+)\((?<line>\d+),\d+\):? (?<text>.*)/, // C#, TypeScript and Pascal
  /^(?<file>\S.*\.\w+): line (?<line>\d+): (?<text>.*)/, // Bash
  /^(?<text>\S.*) (?:in|at) (?<file>.+?\.\w+) (?:on )?line (?<line>\d+)/, // PHP and Perl
];

const harmless = /^(warning|note|hint|info)\b/i;
const templateUse = /^((recursively )?required (from|by|for)|in ['‘]?constexpr['’]? expansion)\b/;
const newContext = /: In (instantiation|substitution|function|member function|constructor|lambda)\b/;

/** A system's header has an absolute path. @param {Fault} fault */
const isOwn = (fault) => !fault.file?.startsWith("/");

/**
 * @param {string} text A line of a log.
 * @returns {Fault | undefined}
 */
function placeIn(text) {
  const found = placeForms.map((form) => form.exec(text)?.groups).find(Boolean);
  return found && { file: found.file, line: Number(found.line), message: found.text ?? "" };
}

/**
 * Rust gives it before the place; Python, Node.js and GHC after it.
 * @param {string[]} lines
 * @param {number} index The place's.
 */
function messageAround(lines, index) {
  if (lines[index].includes("--> ")) return lines[index - 1] ?? "";
  const later = lines.slice(index + 1, index + 8);
  return later.find((line) => /^\w*Error\b/.test(line)) ?? later.find((line) => line.trim())?.trim() ?? "";
}

/**
 * The errors in the user's own files. One inside a library's template or macro goes to the line that used it.
 * @param {string} log
 */
export function compilerFaults(log) {
  const lines = log.split("\n").map((line) => line.slice(0, 400));
  /** @type {Fault[]} */
  const faults = [];
  /** GCC lists the uses before the error, the innermost first. @type {Fault | undefined} */
  let use;
  /** A library's error, whose use a later note may name. */
  let unplaced = "";
  for (const [index, line] of lines.entries()) {
    const place = placeIn(line);
    if (newContext.test(line)) [use, unplaced] = [undefined, ""];
    if (!place) continue;
    const severity = /^(fatal )?error( ?\[.*?\]| \w+)?:\s*(\[.*\]$)?/i;
    const message = place.message.replace(severity, "") || messageAround(lines, index).replace(severity, "");
    if (templateUse.test(message)) {
      if (isOwn(place)) use ??= place;
    } else if (harmless.test(message)) {
      if (!unplaced || !isOwn(place) || !/^note: in (expansion|instantiation)/.test(message)) continue;
      faults.push({ ...place, message: unplaced });
      unplaced = "";
    } else {
      const at = isOwn(place) ? place : use;
      if (at) faults.push({ ...at, message });
      unplaced = at ? "" : message;
    }
  }
  return faults;
}

/**
 * The first message for each line of one file.
 * @param {Fault[]} faults
 * @param {string} [path] Left out for a source's only file, which may have been renamed for its compiler.
 */
export function remarksOn(faults, path) {
  /** @type {Map<number, string>} */
  const remarks = new Map();
  for (const fault of faults) {
    const isHere = path === undefined ? isOwn(fault) : baseName(fault.file ?? "") === baseName(path);
    if (isHere && !remarks.has(fault.line)) remarks.set(fault.line, fault.message);
  }
  return remarks;
}
