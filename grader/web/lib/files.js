/** Files on their way in and out of the browser. */
import { h } from "./dom.js";

/** @param {string} path */
export const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}

/** @param {string} base64 */
export function fromBase64(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/**
 * Saves it as a download. The type keeps the browser from ever showing it as a page of this origin.
 * @param {BlobPart} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Lets files be dropped on `area`, which has the class "dragging" while some are held over it.
 * @param {HTMLElement} area
 * @param {(files: File[]) => unknown} take
 */
export function acceptDrops(area, take) {
  area.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    area.classList.add("dragging");
  });
  area.addEventListener("dragleave", () => area.classList.remove("dragging"));
  area.addEventListener("drop", (event) => {
    area.classList.remove("dragging");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}

/**
 * @param {File} file
 * @throws {Error} In words, if it is a folder or has gone.
 */
export async function readBytes(file, most = file.size) {
  try {
    return new Uint8Array(await (most < file.size ? file.slice(0, most) : file).arrayBuffer());
  } catch (cause) {
    throw new Error(`“${file.name}” cannot be read. It may be a folder, or have changed since it was chosen.`, {
      cause,
    });
  }
}
