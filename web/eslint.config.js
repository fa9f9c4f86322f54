import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "engine", "generated", "test-results"] },
  js.configs.recommended,
  {
    files: ["**/*.js"],
    rules: { "no-undef": "off" }, // These scripts mix Node's globals with the browser's.
  },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "JSXAttribute[name.name='dangerouslySetInnerHTML'], " +
            "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/]",
          message: "A rule may be someone else's text: never treat it as markup.",
        },
      ],
    },
  },
);
