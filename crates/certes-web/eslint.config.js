import js from "@eslint/js";
import globals from "globals";

export default [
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
  { files: ["assets/**"], languageOptions: { globals: globals.browser } },
  { files: ["browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
