// The layers of `npm test`, in the order that they start.
import { resolve } from "node:path";
import { buildAgentJar, findAgentJar } from "../../local/jars/agent-jar.ts";
import type { Layer } from "./layer.ts";
import {
  needControlPlane,
  needGradle,
  needHaproxy,
  needJava,
  needVelocityApi,
  needVelocityJar,
} from "./needs.ts";
import { check, gradle, vitest } from "./tools.ts";

/** The adapter layer leaves it, which spares the later ones a build. */
let builtAgentJar: string | undefined;

export const LAYERS: Layer[] = [
  { name: "format", about: "the formatter's check", run: () => check("oxfmt", "--check") },
  {
    name: "lint",
    about: "the linter, on tests too",
    run: () => check("oxlint", "--type-aware", "--deny-warnings"),
  },
  { name: "types", about: "the type checker, on the source", run: () => check("tsc") },
  {
    name: "generated",
    about: "generated code is up to date",
    run: () => check("tsx", "scripts/generate.ts", "--check"),
  },
  {
    name: "imports",
    about: "imports point down, and never in a circle",
    run: () => check("oxlint", "--config", ".oxlintrc.imports.json"),
  },
  {
    name: "adapter",
    about: "the plugin and the example compile against Velocity",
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
    name: "cluster",
    about: "the Helm chart on a real control plane, with players online (in the background)",
    inBackground: true,
    async run() {
      await needControlPlane();
      // Without Velocity, the one test that needs it is counted as skipped.
      const { USHER_E2E_PROXY: _, ...jars } = await onVelocity().catch(() => ({
        USHER_E2E_PROXY: "",
      }));
      return vitest("cluster", jars, "held");
    },
  },
  { name: "unit", about: "the tests beside the code", run: () => vitest("unit") },
  { name: "sim", about: "whole networks on virtual time", run: () => vitest("sim") },
  { name: "cli", about: "the usher command, as a child process", run: () => vitest("cli") },
  {
    name: "e2e",
    about: "Minecraft clients, on the practice proxy",
    run: () => vitest("e2e", { USHER_E2E_PROXY: "practice" }),
  },
  {
    name: "java",
    about: "the agent's core and the Java APIs, against the vectors and the real coordinator",
    async run() {
      await needGradle();
      return gradle(["api", "core", "server-sdk"]);
    },
  },
  {
    name: "velocity",
    about: "Minecraft clients, on real Velocity with the plugin",
    run: async () => vitest("e2e", await onVelocity()),
  },
  {
    name: "haproxy",
    about: "a roll behind real HAProxy, on the practice proxy",
    async run() {
      await needHaproxy();
      return vitest("haproxy", { USHER_E2E_PROXY: "practice" });
    },
  },
  {
    name: "haproxy-velocity",
    about: "a roll behind real HAProxy, on real Velocity",
    async run() {
      await needHaproxy();
      return vitest("haproxy", await onVelocity());
    },
  },
];

/** The environment in which end-to-end tests run on real Velocity. */
async function onVelocity(): Promise<Record<string, string>> {
  await needJava();
  const velocityJar = await needVelocityJar();
  const atHand = builtAgentJar ?? findAgentJar();
  if (!atHand) await needGradle();
  const agentJar = atHand ?? (await buildAgentJar(velocityJar));
  return {
    USHER_E2E_PROXY: "velocity",
    USHER_VELOCITY_JAR: velocityJar,
    USHER_AGENT_JAR: agentJar,
  };
}
