import { defineConfig } from "tsdown";

export default defineConfig({
  entry: {
    cli: "src/cli/main.ts",
    index: "src/index.ts",
    "check-worker": "src/study/check/worker.ts",
    "workbench-worker": "src/server/worker.ts",
  },
  platform: "node",
  target: "node26",
  fixedExtension: false,
  dts: false,
  clean: ["dist/*.js"],
  // Every command loads these, and one file loads faster than their many.
  deps: {
    onlyBundle: false,
    alwaysBundle: [
      "zod",
      "commander",
      "safe-stable-stringify",
      "fraction.js",
      /^@ai-sdk\//,
      "undici",
      /^@exodus\/bytes/,
      "@pydantic/genai-prices",
    ],
  },
});
