/** Loads the libraries that the daemon serves from the system's packages, each file once and only when it is needed. */
import { h } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const asked = new Map();

/**
 * @param {string} library
 * @param {string} file
 */
function loadFile(library, file) {
  const url = `web/packages/${library}/${file}`;
  const loading =
    asked.get(url) ??
    new Promise((resolve, reject) => {
      const element = file.endsWith(".css") ? h("link", { rel: "stylesheet", href: url }) : h("script", { src: url });
      element.addEventListener("load", resolve);
      element.addEventListener("error", () => {
        asked.delete(url);
        element.remove();
        reject(new Error(`${library}/${file} could not be loaded; the daemon needs the package libjs-${library}`));
      });
      // Before the page's own styles, so that those win.
      document.head.prepend(element);
    });
  asked.set(url, loading);
  return loading;
}

/**
 * @param {"codemirror" | "katex" | "pdf"} library
 * @param {string[][]} steps The files of a step may need those of the steps before it.
 */
export async function loadLibrary(library, ...steps) {
  for (const files of steps) await Promise.all(files.map((file) => loadFile(library, file)));
}
