import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["module/tests/**/*.test.js", "scripts/**/*.test.js"],
    // Each browser test file runs a Chromium that draws its canvas in software.
    maxWorkers: 2,
    // Dice are seeded, but the timing of a browser on a busy machine is not.
    retry: process.env.CI ? 2 : 0,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
