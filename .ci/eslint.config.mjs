import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["svmviz/web/vendor/"] },
  js.configs.recommended,
  { files: ["svmviz/**/*.js"], languageOptions: { globals: globals.browser } },
];
