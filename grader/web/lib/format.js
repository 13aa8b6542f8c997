/** Figures and times in words. */
import { forPage } from "./wording.js";

/** @param {number} value */
export function number(value, decimals = 2) {
  return value.toLocaleString("en", { maximumFractionDigits: decimals });
}

/**
 * @param {number} amount
 * @param {string} one
 */
export function count(amount, one, several = `${one}s`) {
  return `${number(amount)} ${amount === 1 ? one : several}`;
}

/** @param {number} ms */
export function duration(ms) {
  if (ms < 1000) return `${number(ms, ms < 10 ? 1 : 0)} ms`;
  if (ms < 120_000) return `${number(ms / 1000)} s`;
  return ms < 7_200_000 ? `${number(ms / 60_000, 0)} min` : `${number(ms / 3_600_000, 1)} h`;
}

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 1024) return count(bytes, "byte");
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), 3);
  return `${number(bytes / 1024 ** power, 1)} ${["KiB", "MiB", "GiB"][power - 1]}`;
}

/** @param {number} kib */
export function memory(kib) {
  return kib === 0 ? "0 KiB" : size(kib * 1024);
}

/** @param {Api.Score} result */
export function score(result) {
  if (result.score === null) return "";
  return number(result.score) + (result.max_score === null ? "" : ` / ${number(result.max_score)}`);
}

const momentFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * In the reader's time zone.
 * @param {string} timestamp
 */
export function moment(timestamp) {
  return momentFormat.format(new Date(timestamp));
}

/**
 * The daemon's messages start in lower case and have no full stop, and may name flags.
 * @param {string} message
 */
export function sentence(message) {
  return forPage(message)
    .replace(/^[a-z]+(?=[ ,])/, (word) => word[0].toUpperCase() + word.slice(1))
    .replace(/[^.?!]$/, "$&.");
}

/** Puts "2" before "10". */
export const naturalOrder = new Intl.Collator(undefined, { numeric: true }).compare;

/**
 * A test of whether a text holds every word of `search`, in any case and Unicode form.
 * @param {string} search
 */
export function matcher(search) {
  const fold = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase();
  const words = fold(search).split(/\s+/);
  return (/** @type {string} */ text) => {
    const folded = fold(text);
    return words.every((word) => folded.includes(word));
  };
}
