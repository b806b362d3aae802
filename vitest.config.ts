import { defineConfig } from "vitest/config";

const patience = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      { test: { ...patience, name: "core", include: ["src/**/*.test.ts", "test/*.test.ts"] } },
      { test: { ...patience, name: "browser", include: ["test/browser/*.test.ts"] } },
      { test: { ...patience, name: "system", testTimeout: 900_000, include: ["test/system/*.test.ts"] } },
      { test: { ...patience, name: "redis", include: ["test/redis/*.test.ts"] } },
    ],
  },
});
