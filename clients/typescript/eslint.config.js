import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist", "src/gen", "examples", "eslint.config.js"] },
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
);
