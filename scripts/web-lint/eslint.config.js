import js from "@eslint/js";

const markupSinks = [
  "innerHTML",
  "outerHTML",
  "insertAdjacentHTML",
  "setHTMLUnsafe",
  "createContextualFragment",
  "srcdoc",
  "write",
];

export default [
  js.configs.recommended,
  {
    linterOptions: { noInlineConfig: true },
    rules: {
      // TypeScript checks names, and knows the browser's.
      "no-undef": "off",
      eqeqeq: "error",
      "no-console": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 350],
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message: "Text stays text: build elements with h()." })),
      ],
    },
  },
];
