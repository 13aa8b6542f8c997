/** Between the daemon's times and the fields in which people set them in their own zone. */
import { h } from "./dom.js";

/** @param {string} [time] */
function inLocalZone(time) {
  if (!time) return "";
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/**
 * @param {string} name
 * @param {string} [time]
 */
export function timeInput(name, time) {
  return h("input", { name, type: "datetime-local", value: inLocalZone(time), max: "9999-12-31T23:59" });
}

/**
 * With the zone that holds on that day; null if the field is empty.
 * @param {HTMLInputElement} input
 * @param {string} [original] Kept as it is, seconds and all, unless the field was changed.
 */
export function timeOf({ value }, original) {
  if (!value) return null;
  if (original && value === inLocalZone(original)) return original;
  const ahead = -new Date(value).getTimezoneOffset();
  return `${value}${ahead < 0 ? "-" : "+"}${new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16)}`;
}
