import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["svmviz/**/*.js"], languageOptions: { globals: { ...globals.browser, Plotly: "readonly" } } },
];
