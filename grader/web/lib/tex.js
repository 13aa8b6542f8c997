/** Typesets the small part of TeX that statements use. A command that it does not know stays as it was written. */
import { h } from "./dom.js";

/** @param {string} pairs */
const table = (pairs) => new Map(pairs.split(/\s+/).map((pair) => [`\\${pair.slice(0, -1)}`, pair.slice(-1)]));

const operators = table(`le≤ leq≤ leqslant≤ ge≥ geq≥ geqslant≥ ne≠ neq≠ lt< gt> times× cdot· div÷ pm± approx≈ equiv≡ in∈
  notin∉ subset⊂ subseteq⊆ cup∪ cap∩ to→ rightarrow→ leftarrow← Rightarrow⇒ oplus⊕ land∧ lor∨ wedge∧ vee∨ mid∣ sim∼`);
const symbols = table(`ldots… dots… cdots⋯ infty∞ sum∑ prod∏ lfloor⌊ rfloor⌋ lceil⌈ rceil⌉ langle⟨ rangle⟩ circ∘ prime′
  forall∀ exists∃ neg¬ emptyset∅ ellℓ alphaα betaβ gammaγ deltaδ epsilonϵ varepsilonε thetaθ lambdaλ muμ piπ rhoρ sigmaσ
  tauτ phiϕ varphiφ omegaω DeltaΔ SigmaΣ OmegaΩ ThetaΘ {{ }} %% $$ && ## __ |‖`);
const spaces = /^(~|\\([ ,;:\\]|q?quad))$/;
const silent = /^(\s+|\\(left|right|[bB]igg?[lr]?|displaystyle|limits|!))$/;
const names = /^\\(log|ln|lg|exp|min|max|gcd|lcm|sin|cos|tan|lim|deg|b?mod)$/;
const upright = /^\\(text(rm|bf|it|tt|sf)?|math(rm|tt|sf)|operatorname|mbox)$/;

class Formula {
  /** @param {string} text */
  constructor(text) {
    this.tokens = [...(text.match(/\\[a-zA-Z]+|\\.|\s+|./gsu) ?? [])].reverse();
  }

  /**
   * Up to the closing brace, or the end.
   * @param {boolean} isText
   */
  group(isText) {
    const element = h("span");
    let afterOperand = false;
    for (let token; (token = this.tokens.pop()) && token !== "}";) {
      if (!isText && silent.test(token)) continue;
      const operator = isText ? undefined : (operators.get(token) ?? /^[-+=<>]$/.exec(token)?.[0].replace("-", "−"));
      element.append(operator ? h("span", afterOperand ? "operator" : "", operator) : this.atom(token, isText));
      afterOperand = !operator && !"([,".includes(token);
    }
    return element;
  }

  argument(isText = false) {
    while (this.tokens.at(-1)?.trim() === "") this.tokens.pop();
    return this.atom(this.tokens.pop() ?? "", isText);
  }

  /**
   * @param {string} token
   * @param {boolean} isText
   * @returns {Node | string}
   */
  atom(token, isText) {
    if (token === "{") return this.group(isText);
    if (spaces.test(token)) return "\u2009";
    const symbol = symbols.get(token) ?? operators.get(token);
    if (symbol || isText) return symbol ?? token;
    if (token === "^" || token === "_") return h(token === "^" ? "sup" : "sub", {}, this.argument());
    if (/^\\[dt]?frac$/.test(token))
      return h(
        "span",
        "fraction",
        [0, 1].map(() => h("span", {}, this.argument())),
      );
    if (token === "\\sqrt") return h("span", {}, "√", h("span", "overline", this.argument()));
    if (token === "\\overline" || token === "\\bar") return h("span", "overline", this.argument());
    if (token === "\\pmod") return h("span", {}, " (mod ", this.argument(), ")");
    if (/^\\math(bf|bb|cal|it)$/.test(token)) return h("b", {}, this.argument());
    if (upright.test(token)) return h(token.endsWith("tt") ? "code" : "span", {}, this.argument(true));
    if (names.test(token)) return h("span", "operator", token.slice(1).replace("bmod", "mod"));
    if (token.startsWith("\\")) return h("span", {}, token, this.tokens.at(-1) === "{" && ["{", this.argument(), "}"]);
    if (token === "," && this.tokens.at(-1)?.trim() === "") return ", ";
    return /^[a-zA-Z]$/.test(token) ? h("var", {}, token) : token;
  }
}

const longestFormula = 1000;

/** @param {string} text With its dollar signs. */
export function typeset(text) {
  if (text.length > longestFormula) return h("code", {}, text);
  const formula = new Formula(text.replace(/^\$+|\$+$/g, ""));
  const element = h("span", /^\$\$[^$]/.test(text) ? "formula displayed" : "formula");
  while (formula.tokens.length > 0) element.append(formula.group(false));
  return element;
}

/**
 * Typesets what stands between dollar signs, and gives the rest to `other`.
 * @param {string} text
 * @param {(text: string) => (Node | string)[]} other
 */
export function withFormulas(text, other) {
  const pieces = text.split(/(?<!\\)(\$\$\$[^$]+\$\$\$|\$\$[^$]+\$\$|\$[^$]+\$(?!\d))/);
  return pieces.flatMap((piece, index) => (index % 2 ? [typeset(piece)] : other(piece)));
}
