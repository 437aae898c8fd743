import { defineConfig } from "vitest/config";

// Layers that start processes run one file at a time, so that none starves another of CPU.
const heavy = { testTimeout: 180_000, hookTimeout: 180_000, fileParallelism: false };

export default defineConfig({
  test: {
    expect: { requireAssertions: true },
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
        test: { name: "sim", include: ["test/sim/**/*.test.ts"], testTimeout: 180_000 },
      },
      { extends: true, test: { name: "cli", include: ["test/cli/**/*.test.ts"], ...heavy } },
      { extends: true, test: { name: "e2e", include: ["test/e2e/**/*.test.ts"], ...heavy } },
      {
        extends: true,
        test: { name: "haproxy", include: ["test/haproxy/**/*.test.ts"], ...heavy },
      },
      {
        extends: true,
        // Not isolated, so that the files share one control plane.
        test: { name: "cluster", include: ["test/cluster/**/*.test.ts"], ...heavy, isolate: false },
      },
    ],
  },
});
