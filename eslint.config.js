import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "fuzz"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Text from users' files must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["crates/*/{assets,js,page}/**"], languageOptions: { globals: globals.browser } },
  { files: ["crates/*/build/**"], languageOptions: { globals: globals.node } },
  {
    files: ["crates/*/{browser,tests}/**", "bench/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
