/** What someone has typed or dropped for each problem, kept in this browser. */
import { caller } from "../api/caller.js";
import { keep, recall } from "../lib/storage.js";

/**
 * @typedef {object} Solution
 * @property {string} text
 * @property {string} name
 * @property {string} language
 * @property {{path: string, base64: string}[]} files As they were given. They are sent in place of the text until it is edited.
 */

/**
 * `input` is Run's, if it was changed; `submission` is the id under which this very solution was submitted; `earlier`
 * is the solution that this one replaced.
 * @typedef {Solution & {input: string | null, submission: string, earlier: Solution | null}} Draft
 */

/**
 * People may share a browser, so each participant has their own.
 * @param {string} problem
 */
function draftKey(problem) {
  const { assignment, participant } = caller;
  return assignment ? `own-draft.${JSON.stringify([assignment.id, participant, problem])}` : `draft.${problem}`;
}

/**
 * @param {string} problem
 * @returns {Draft}
 */
export function recallDraft(problem) {
  const blank = { text: "", name: "", language: "", files: [], input: null, submission: "", earlier: null };
  return { ...blank, ...JSON.parse(recall(draftKey(problem)) || "{}") };
}

/**
 * @param {string} problem
 * @param {Partial<Draft>} changes
 * @returns {boolean} Whether they were kept.
 */
export function keepDraft(problem, changes) {
  return keep(draftKey(problem), JSON.stringify({ ...recallDraft(problem), ...changes }));
}

/**
 * Puts another solution in the draft's place, from where the editor can bring the draft back.
 * @param {string} problem
 * @param {Omit<Solution, "files"> & Partial<Solution>} solution
 */
export function replaceDraft(problem, solution) {
  const { text, name, language, files, earlier } = recallDraft(problem);
  const isLost = text ? text !== solution.text : files.length > 0;
  const changes = { files: [], ...solution, submission: "" };
  return keepDraft(problem, { ...changes, earlier: isLost ? { text, name, language, files } : earlier });
}
