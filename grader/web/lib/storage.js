/** What the browser keeps for the page. Storage may be full or forbidden, and then nothing is kept. */

/** @typedef {"localStorage" | "sessionStorage"} Area */

const prefix = "grader.1.";

/**
 * @param {string} key
 * @param {Area} area
 */
export function recall(key, area = "localStorage") {
  try {
    return window[area].getItem(prefix + key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value Empty to forget it.
 * @param {Area} area
 * @returns {boolean} Whether it was kept; if not, the value before it stays.
 */
export function keep(key, value, area = "localStorage") {
  try {
    if (value) window[area].setItem(prefix + key, value);
    else window[area].removeItem(prefix + key);
    return true;
  } catch {
    return false;
  }
}
