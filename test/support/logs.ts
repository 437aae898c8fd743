// Reads all that a live network has logged, and what must not be in it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { secretValue } from "../../model/resources/core.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import type { LiveNetwork } from "./live-network.ts";

/** Those of the operator, the coordinator and the rest of `usher up`. */
export function logLinesOf(network: LiveNetwork) {
  return network
    .logOf("usher")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Logs at the lowest level for one test. Returns what lists the secrets from then and from now. */
export function watchForSecrets(network: LiveNetwork): () => string[] {
  const { log } = network.local["runtime"];
  const { level } = log;
  log.level = "trace";
  onTestFinished(() => void (log.level = level));
  const before = secretsOf(network);
  return () => [...before, ...secretsOf(network)];
}

export function expectDiscreetLogs(network: LiveNetwork, secrets: string[], address: string): void {
  const pods = readdirSync(network.stateDir.logsDir).map((file) => file.replace(/\.log$/, ""));
  const lines = pods.flatMap((pod) => network.logOf(pod).split("\n"));
  expect(lines.filter((line) => secrets.some((secret) => line.includes(secret)))).toEqual([]);
  // Velocity's own lines have the address, unless its config says otherwise.
  const naming = lines.filter(
    (line) => line.includes(address) && !/\[(connected player|initial connection)\]/.test(line),
  );
  expect(naming).toEqual([expect.stringContaining('"level":"debug"')]);
}

function secretsOf({ stateDir, local: { store } }: LiveNetwork): string[] {
  const stored = store
    .all("Secret")
    .flatMap((secret) => [secretValue(secret, "secret")!, ...Object.values(secret.data ?? {})]);
  const tokens = store
    .all("Pod")
    // A deleted pod's token is removed before the pod is.
    .filter((pod) => !isDeleted(pod))
    .map(({ metadata }) => readFileSync(join(stateDir.podsDir, metadata.name, ".token"), "utf8"));
  return [
    ...stored,
    ...tokens,
    stateDir.endpoint()!.token,
    stateDir.api.token("read")!,
    stateDir.api.token("write")!,
  ];
}
