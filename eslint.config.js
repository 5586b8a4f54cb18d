import js from "@eslint/js";
import next from "@next/eslint-plugin-next";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

export default defineConfig(
  globalIgnores([".next", "dist", "generated", "test-results", "playwright-report", "next-env.d.ts"]),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["**/*.{ts,tsx}"],
    // The rules that need types are in .oxlintrc.json: the native compiler runs them in a tenth of the time.
    extends: [tseslint.configs.strict],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  {
    files: ["{app,components}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts"],
    extends: [reactHooks.configs.flat.recommended, next.configs.recommended],
    rules: { "react-hooks/exhaustive-deps": "error" },
  },
  {
    files: ["cases/**/*.ts"],
    ignores: ["**/scenario*.ts", "**/*.test.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "MemberExpression[object.name='Date'][property.name='now'], NewExpression[callee.name='Date'][arguments.length=0]",
          message: "A check takes the time from its context, so that a recording is judged by its own clock.",
        },
      ],
    },
  },
  {
    files: ["**/*.{test,spec}.{ts,tsx}"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": "off",
      "@typescript-eslint/no-non-null-assertion": "off",
    },
  },
);
