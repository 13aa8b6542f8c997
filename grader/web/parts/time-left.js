/** A participant's strip under the bar: whose link this is, and how long they have. */
import { caller } from "../api/caller.js";
import { fill, h } from "../lib/dom.js";
import { count, number } from "../lib/format.js";
import { pause } from "../lib/pause.js";

const dayMs = 86_400_000;

/** @param {number} ms */
function span(ms) {
  const clock = new Date(Math.ceil(ms / 1000) * 1000).toISOString().slice(11, 19);
  return ms > dayMs - 1000 ? `${count(Math.floor((ms + 999) / dayMs), "day")} ${clock}` : clock;
}

/**
 * It goes by the times, so that it changes at the very second.
 * @param {Api.OwnAssignment} assignment
 * @returns {{state: Api.OwnAssignment["state"], tone: string, words: string}}
 */
function standing({ opens, due, closes, late_percent_per_day }) {
  const until = (/** @type {string | null} */ time) => (time ? Date.parse(time) - caller.now : NaN);
  if (until(opens) > 0) return { state: "not_open", tone: "info", words: `Opens in ${span(until(opens))}` };
  if (until(closes) < 0) return { state: "closed", tone: "bad", words: "Closed: nothing more can be handed in" };
  if (until(due) < 0) {
    const percent = Math.min(100, late_percent_per_day * Math.ceil(-until(due) / dayMs));
    const cost = percent > 0 ? `: ${number(percent)}% is taken off what you hand in now` : "";
    return { state: "late", tone: "warn", words: `Late${cost}${closes ? `. Closes in ${span(until(closes))}` : ""}` };
  }
  const left = until(due ?? closes);
  return { state: "open", tone: "info", words: left >= 0 ? `Time left: ${span(left)}` : "No deadline" };
}

/**
 * @param {HTMLElement} strip
 * @param {AbortSignal} signal Ends it.
 */
export async function showTimeLeft(strip, signal) {
  const clock = h("strong", { role: "timer" });
  fill(strip, h("span", {}, caller.participant), clock);
  while (caller.assignment) {
    const { state, tone, words } = standing(caller.assignment);
    strip.className = `banner time-left ${tone}`;
    clock.textContent = words;
    if (state !== caller.assignment.state) await caller.refresh(signal);
    await pause(1000 - (caller.now % 1000), signal);
  }
}
