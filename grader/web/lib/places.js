/** Where the reader last was in each list, so that the way back leads to the same filters, page and row. */
import { address } from "./address.js";
import { keep, recall } from "./storage.js";

/** @param {string} section */
export function lastAddress(section) {
  return recall(`place.${section}`, "sessionStorage") || address(section);
}

/**
 * Notes the place whenever a row of the list is opened.
 * @param {string} section
 * @param {HTMLElement} list
 * @returns {() => void} Goes to the row that was opened last, if the list is as it was then.
 */
export function keepPlace(section, list) {
  list.addEventListener("click", ({ target }) => {
    const row = target instanceof Element && target.closest(".row-link")?.getAttribute("href");
    if (!row) return;
    keep(`place.${section}`, location.hash, "sessionStorage");
    keep(`row.${section}`, row, "sessionStorage");
  });
  return () => {
    const row = recall(`row.${section}`, "sessionStorage");
    keep(`row.${section}`, "", "sessionStorage");
    if (location.hash !== lastAddress(section)) keep(`place.${section}`, "", "sessionStorage");
    else [...list.getElementsByTagName("a")].find((link) => link.getAttribute("href") === row)?.focus();
  };
}
