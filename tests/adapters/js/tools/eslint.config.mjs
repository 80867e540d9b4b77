import { load } from "../installed.mjs";

const globals = load("globals");

export default [
    load("@eslint/js").configs.recommended,
    {
        languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, ...globals.node } },
        rules: { complexity: ["error", 25], eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
    },
];
