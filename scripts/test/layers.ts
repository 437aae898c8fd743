// The layers of `npm test`, in the order that they start within their lane.
import { resolve } from "node:path";
import { buildAgentJar, findAgentJar } from "../../local/jars/agent-jar.ts";
import { sum } from "./counts.ts";
import type { Layer } from "./layer.ts";
import {
  needChromium,
  needControlPlane,
  needGradle,
  needHaproxy,
  needJava,
  needPrometheus,
  needShellLinters,
  needVelocityApi,
  needVelocityJar,
} from "./needs.ts";
import { quickJvmOptions } from "./quick-jvm.ts";
import { check, gradle, vitest } from "./tools.ts";

/** The adapter layer leaves it, which spares the later ones a build. */
let builtAgentJar: string | undefined;

export const LAYERS: Layer[] = [
  {
    name: "format",
    about: "the formatter's check",
    lane: "node",
    run: () => check("oxfmt", "--check"),
  },
  {
    name: "lint",
    about: "the linter, on tests too",
    lane: "node",
    run: () => check("oxlint", "--type-aware", "--deny-warnings"),
  },
  {
    name: "types",
    about: "the type checker, on the source",
    lane: "node",
    run: async () =>
      sum([await check("tsc"), await check("tsc", "--project", "coordinator/page/browser")]),
  },
  {
    name: "generated",
    about: "generated code is up to date",
    lane: "node",
    run: () => check("tsx", "scripts/generate.ts", "--check"),
  },
  {
    name: "imports",
    about: "imports point down, and never in a circle",
    lane: "node",
    run: () => check("oxlint", "--config", ".oxlintrc.imports.json"),
  },
  {
    name: "shell",
    about: "the linters of the release workflow and the shell scripts",
    lane: "node",
    async run() {
      const { actionlint, shellcheck } = await needShellLinters();
      const workflow = await check(
        actionlint,
        `-shellcheck=${shellcheck}`,
        ".github/workflows/release.yaml",
      );
      return sum([workflow, await check(shellcheck, "scripts/release.sh", ".ci/run")]);
    },
  },
  { name: "unit", about: "the tests beside the code", lane: "node", run: () => vitest("unit") },
  { name: "sim", about: "whole networks on virtual time", lane: "node", run: () => vitest("sim*") },
  {
    name: "cli",
    about: "the usher command, as a child process",
    lane: "node",
    run: () => vitest("cli"),
  },
  {
    name: "install",
    about: "the package, installed away from the checkout",
    lane: "node",
    run: () => vitest("install"),
  },
  {
    name: "monitoring",
    about: "the dashboards' queries and the alerts, on real Prometheus",
    lane: "node",
    async run() {
      await needPrometheus();
      return vitest("monitoring", { USHER_E2E_PROXY: "practice" });
    },
  },
  {
    name: "page",
    about: "the live page through a roll, in headless Chromium",
    lane: "node",
    async run() {
      await needChromium();
      return vitest("page");
    },
  },
  {
    name: "adapter",
    about: "the plugin and the example compile against Velocity",
    lane: "java",
    async run() {
      await needVelocityApi();
      await needGradle();
      const counts = await gradle(["velocity", "example"], ":velocity:shadowJar");
      if (counts.failed === 0)
        builtAgentJar = resolve("velocity-plugin/velocity/build/libs/usher-agent.jar");
      return counts;
    },
  },
  {
    name: "velocity",
    about: "Minecraft clients, on real Velocity with the plugin",
    lane: "java",
    run: async () => vitest("e2e", { ...(await velocity()), USHER_E2E_PROXY: "velocity" }),
  },
  {
    name: "haproxy-velocity",
    about: "a roll behind real HAProxy, on real Velocity",
    lane: "java",
    async run() {
      await needHaproxy();
      return vitest("haproxy", { ...(await velocity()), USHER_E2E_PROXY: "velocity" });
    },
  },
  {
    name: "java",
    about: "the agent's core and the Java APIs, against the vectors and the real coordinator",
    lane: "java",
    async run() {
      await needGradle();
      return gradle(["api", "core", "server-sdk"]);
    },
  },
  {
    name: "e2e",
    about: "Minecraft clients, on the practice proxy",
    lane: "cluster",
    run: () => vitest("e2e", { USHER_E2E_PROXY: "practice" }),
  },
  {
    name: "haproxy",
    about: "a roll behind real HAProxy, on the practice proxy",
    lane: "cluster",
    async run() {
      await needHaproxy();
      return vitest("haproxy", { USHER_E2E_PROXY: "practice" });
    },
  },
  {
    name: "cluster",
    about: "the Helm chart on a real control plane, with players online",
    lane: "cluster",
    async run() {
      await needControlPlane();
      // Without Velocity, the one test that needs it is counted as skipped.
      return vitest("cluster", await velocity().catch(() => ({})));
    },
  },
];

let velocityEnvironment: Promise<Record<string, string>> | undefined;

/** The environment in which tests can run real Velocity. */
function velocity(): Promise<Record<string, string>> {
  return (velocityEnvironment ??= prepareVelocity());
}

async function prepareVelocity(): Promise<Record<string, string>> {
  await needJava();
  const velocityJar = await needVelocityJar();
  const atHand = builtAgentJar ?? findAgentJar();
  if (!atHand) await needGradle();
  return {
    USHER_VELOCITY_JAR: velocityJar,
    USHER_AGENT_JAR: atHand ?? (await buildAgentJar(velocityJar)),
    USHER_TEST_JAVA_OPTIONS: await quickJvmOptions(velocityJar),
  };
}
