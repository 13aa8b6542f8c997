/** A control that is replaced between a press and its release gets no click, so redrawing waits for the release. */
import { pause } from "./pause.js";

let pressed = false;
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (pressed = true), true);
// The click comes just after the release.
for (const type of ["pointerup", "pointercancel", "keyup", "contextmenu"])
  addEventListener(type, () => setTimeout(() => (pressed = false)), true);
addEventListener("blur", () => (pressed = false));

/**
 * Asks for a value again and again, and passes on each one that differs from the last. One that is slow to come is
 * asked for less often.
 * @template T
 * @param {T} first
 * @param {() => Promise<T>} load
 * @param {(value: T) => number} pauseAfter In milliseconds; 0 ends it.
 * @param {(value: T) => void} draw
 * @param {AbortSignal} signal
 */
export async function keepFresh(first, load, pauseAfter, draw, signal) {
  let [value, text, tookMs] = [first, JSON.stringify(first), 0];
  while (pauseAfter(value) > 0) {
    await pause(pauseAfter(value) + Math.min(4 * tookMs, 5000), signal);
    const start = performance.now();
    value = await load();
    tookMs = performance.now() - start;
    while (pressed || document.querySelector("dialog[open]")) await pause(50, signal);
    signal.throwIfAborted();
    const before = text;
    text = JSON.stringify(value);
    if (text !== before) draw(value);
  }
}
