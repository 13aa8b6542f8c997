/** Has KaTeX typeset a statement's formulas, and PDF.js draw its PDFs. */
import { h } from "./dom.js";
import { loadLibrary } from "./packages.js";

/** What statements use in formulas and KaTeX lacks. */
const missingCommands = {
  "\\t": "\\texttt",
  "\\mbox": "\\text",
  "\\textsc": "\\text",
  "\\textsl": "\\textit",
  "\\emph": "\\textit",
  "\\ensuremath": "#1",
  "\\num": "#1",
  "\\label": "\\hphantom{\\rlap{#1}}",
  "\\mathds": "\\mathbb",
  "\\xspace": "",
};

/**
 * A formula that KaTeX cannot read stays as it was written.
 * @param {HTMLElement} place
 * @returns {Promise<number>} How many did.
 */
export async function typesetFormulas(place) {
  const formulas = [...place.querySelectorAll("code.math")];
  if (formulas.length === 0) return 0;
  await loadLibrary("katex", ["katex.js", "katex.css"]);
  const options = { macros: { ...missingCommands }, globalGroup: true, strict: "ignore", maxSize: 30 };
  for (const code of formulas) {
    const [, fence = "", tex = ""] = /^(\$\$?)(.*)\1$/s.exec(code.textContent) ?? [];
    const formula = h("span", "formula");
    try {
      katex.render(tex, formula, { ...options, displayMode: fence === "$$" });
      code.replaceWith(formula);
    } catch (error) {
      code.setAttribute("title", String(error));
    }
  }
  return place.querySelectorAll("code.math").length;
}

const mostPages = 20;
const longestSidePixels = 1800;

/**
 * Adds a picture of each page. The document's scripts, links and forms are left out.
 * @param {HTMLElement} place
 * @param {Uint8Array} data
 * @param {string} name
 */
export async function drawPdf(place, data, name) {
  await loadLibrary("pdf", ["build/pdf.js"]);
  pdfjsLib.GlobalWorkerOptions.workerSrc = "web/packages/pdf/build/pdf.worker.js";
  const loading = pdfjsLib.getDocument({ data, isEvalSupported: false, maxImageSize: 50_000_000, verbosity: 0 });
  try {
    const pdf = await loading.promise;
    for (let number = 1; number <= Math.min(pdf.numPages, mostPages); ++number) {
      const page = await pdf.getPage(number);
      const { width, height } = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: longestSidePixels / Math.max(width, height) });
      const size = { width: Math.ceil(viewport.width), height: Math.ceil(viewport.height) };
      const canvas = h("canvas", { ...size, role: "img", "aria-label": `${name}, page ${number}` });
      // A point is four thirds of a pixel.
      if (!place.style.width) canvas.style.width = `${(width * 4) / 3}px`;
      await page.render({ canvasContext: canvas.getContext("2d"), viewport }).promise;
      place.append(canvas);
    }
    if (pdf.numPages > mostPages) throw new Error(`only its first ${mostPages} pages are shown`);
  } finally {
    loading.destroy();
  }
}
