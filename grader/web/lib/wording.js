/**
 * The daemon's messages are also the command line's, and name its flags. Here they come to name the page's control, or,
 * where only the problem's keeper can act, what that person must change.
 * @type {[string | RegExp, string][]}
 */
const rewordings = [
  [
    /^(the (?:roster|grade sheet|file name) .*|.*among others, .*)name its encoding \(--encoding\)/,
    "$1choose it under Encoding",
  ],
  ["give --problem or --pattern", "fill in Problem or Path pattern"],
  ["--problem or --pattern can tell", "Problem or Path pattern can tell"],
  ["or give --problem", "or fill in Problem"],
  ["leave out --problem", "leave Problem empty"],
  ["give --pattern or --owner", "fill in Path pattern, or use Corrections before judging"],
  ["give --pattern", "fill in Path pattern"],
  ["give --owner", "use Corrections before judging"],
  ["give --name-column", "fill in Name column"],
  ["choose one with --column", "write one under Column"],
  [/give --lang (\w+)/, "write $1 under Language"],
  ["name its encoding (--encoding)", "open the file again and choose its encoding"],
  [/choose (its language|it) \(--lang\)( from .*)?/, "choose it in the list of languages"],
  ["the language pypy3 (--lang)", "PyPy in the list of languages"],
  ["name them (--input-file, --output-file)", "its grader.yaml must name them as input_file and output_file"],
  ["`grader problems` lists them", "Problems lists them"],
  [/; give one with --(generator|reference)/, ""],
  ["With --generator or --validator the", "If the problem had a generator or a validator, the"],
  ["raise that limit (--output-limit)", "the problem needs a higher limit"],
  ["give a time limit (--time)", "its settings must give one"],
  [/,? or give --(time|reference)\b/, ""],
  ["unless --time and --memory, or grader.yaml, set them", "unless its grader.yaml sets them"],
  [/unless --(time|memory) sets it/, "by default"],
  ["--time and --memory set the limits", "the problem's grader.yaml can set the limits"],
  [/its limits are --time (\S+) --memory (\S+)/, "its limits are $1 and $2, which the problem's grader.yaml can set"],
  [/give (a|a testlib) checker with --checker/, "name $1 checker in grader.yaml"],
  ["give it with --checker", "name it as the checker in grader.yaml"],
  ["give --tolerance, --ignore-case or --checker", "set a comparison or a checker in grader.yaml"],
  ["; to compare tokens all the same, give --case-sensitive", ""],
  ["; with --space-sensitive all white space counts", ""],
  ["; `judge --reference FILE` takes yours", ""],
];

/** @param {string} message */
export function forPage(message) {
  return rewordings.reduce((text, [flags, controls]) => text.replace(flags, controls), message);
}
