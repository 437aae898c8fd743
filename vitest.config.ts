import { defineConfig } from "vitest/config";

// Layers that start processes run one file at a time, so that none starves another of CPU.
const heavy = { testTimeout: 180_000, hookTimeout: 180_000, fileParallelism: false };

// It replaces modules, which no other file may see.
const SABOTAGE = "test/sim/chaos/sabotage.test.ts";

export default defineConfig({
  test: {
    expect: { requireAssertions: true },
    // Loading the sources anew for each file takes longer than most of the tests.
    isolate: false,
    unstubEnvs: true,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["**/*.test.ts"],
          exclude: ["test/**", "node_modules/**"],
          testTimeout: 30_000,
        },
      },
      {
        extends: true,
        test: {
          name: "sim",
          include: ["test/sim/**/*.test.ts"],
          exclude: [SABOTAGE],
          testTimeout: 180_000,
        },
      },
      {
        extends: true,
        test: { name: "sim-sabotage", include: [SABOTAGE], isolate: true, testTimeout: 180_000 },
      },
      { extends: true, test: { name: "cli", include: ["test/cli/**/*.test.ts"], ...heavy } },
      { extends: true, test: { name: "install", include: ["test/install/*.test.ts"], ...heavy } },
      { extends: true, test: { name: "page", include: ["test/page/**/*.test.ts"], ...heavy } },
      { extends: true, test: { name: "e2e", include: ["test/e2e/**/*.test.ts"], ...heavy } },
      {
        extends: true,
        test: { name: "haproxy", include: ["test/haproxy/**/*.test.ts"], ...heavy },
      },
      {
        extends: true,
        test: { name: "monitoring", include: ["test/monitoring/**/*.test.ts"], ...heavy },
      },
      {
        extends: true,
        // Its files share one control plane.
        test: { name: "cluster", include: ["test/cluster/**/*.test.ts"], ...heavy },
      },
    ],
  },
});
