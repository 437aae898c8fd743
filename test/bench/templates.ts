// What a large template costs: at a server's start, at an apply that changes nothing, and in memory.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Label } from "../../model/resources/pod.ts";
import { EDGE, HUB, manifest, NETWORK } from "../cli/manifests.ts";
import { type Run, Workspace } from "../cli/workspace.ts";
import type { LiveNetwork } from "../support/live-network.ts";
import { until } from "../support/until.ts";
import { type Figure, median, onNetwork, ownStartMs, timeOf } from "./benchmark.ts";

const SAMPLES = 9;
const REGION_MB = 4;
const SMALL_FILES = 500;

export async function templates(): Promise<Figure[]> {
  const workspace = new Workspace();
  try {
    const folder = writeLobby(workspace, 200);
    const starts = await onNetwork(
      "practice",
      { servers: { hub: { replicas: 1, templates: [{ path: folder }] } } },
      (network) => sampleStarts(network, folder),
    );
    const small = await applyLobby(200);
    const large = await applyLobby(2_000);
    const of = (key: keyof (typeof starts)[number]) => median(starts.map((start) => start[key]));
    const ms = (what: string, measured: number, bound?: number): Figure => ({
      what,
      measured,
      bound,
      unit: "ms",
    });
    const memory = (name: "apply" | "up"): Figure[] => [
      { what: `Peak memory of ${name}, 200 MB`, measured: small.peakMB[name], unit: "MB" },
      {
        what: `Peak memory of ${name}, 2 GB`,
        measured: large.peakMB[name],
        bound: 1.25 * small.peakMB[name],
        unit: "MB",
      },
    ];
    return [
      ms("The server's own start", of("ownMs")),
      ms("cp -r of 200 MB", of("copyMs")),
      ms("A start with that template", of("wholeMs"), 1.5 * (of("ownMs") + of("copyMs"))),
      ms("The first apply of 200 MB", small.firstMs),
      ms("The first apply of 2 GB", large.firstMs),
      ms("An unchanged apply of 200 MB", small.unchangedMs, 1_000),
      ms("An unchanged apply of 2 GB", large.unchangedMs, 1_000),
      ...memory("apply"),
      ...memory("up"),
    ];
  } finally {
    await workspace.remove();
  }
}

function writeLobby(workspace: Workspace, megabytes: number): string {
  for (let index = 0; index < megabytes / REGION_MB; index++)
    workspace.write(`lobby/world/region/r.${index}.0.mca`, randomBytes(REGION_MB * 1e6));
  for (let index = 0; index < SMALL_FILES; index++)
    workspace.write(
      `lobby/plugins/Plugin${index % 25}/file${index}.yml`,
      randomBytes(1_000).toString("hex"),
    );
  return join(workspace.path, "lobby");
}

async function sampleStarts(network: LiveNetwork, folder: string) {
  const { store } = network.local;
  const hubs = () =>
    store.all("Pod").filter(({ metadata }) => metadata.labels?.[Label.group] === "hub");
  const samples = [];
  while (samples.length < SAMPLES) {
    execFileSync("sync");
    const copyBeganMs = performance.now();
    execFileSync("cp", ["-r", folder, `${folder}-copy`]);
    const copyMs = performance.now() - copyBeganMs;
    rmSync(`${folder}-copy`, { recursive: true });

    execFileSync("sync");
    const old = hubs().map(({ metadata }) => metadata.name);
    const added = () => hubs().find(({ metadata }) => !old.includes(metadata.name));
    const [group] = store.all("ServerGroup");
    await store.patch(group, { spec: { replicas: old.length + 1 } });
    const madeMs = await timeOf(added);
    const ownMs = await ownStartMs(network, added()!.metadata.name);
    samples.push({ copyMs, ownMs, wholeMs: performance.now() - madeMs });
    await until("the server to be Ready", () =>
      store.all("Server").every(({ status }) => status?.phase === "Ready"),
    );
  }
  return samples;
}

async function applyLobby(megabytes: number) {
  const workspace = new Workspace();
  try {
    writeLobby(workspace, megabytes);
    workspace.write("before.yaml", manifest(NETWORK, EDGE, HUB));
    workspace.write(
      "after.yaml",
      manifest(NETWORK, EDGE, `${HUB}  templates: [{ path: lobby }]\n`),
    );
    const up = workspace.start("up -f before.yaml --practice --port 0");
    await up.ready();
    // A file that was written within the last 2 s is read again at the next apply.
    await sleep(2_000);
    const first = await measure(workspace.start("apply -f after.yaml"));
    await measure(workspace.start("rollout status hub"));
    execFileSync("sync");
    const unchangedMs: number[] = [];
    while (unchangedMs.length < SAMPLES)
      unchangedMs.push((await measure(workspace.start("apply -f after.yaml"))).ms);
    const peakMB = { apply: first.peakMB, up: peakOf(up) };
    return { firstMs: first.ms, unchangedMs: median(unchangedMs), peakMB };
  } finally {
    await workspace.remove();
  }
}

async function measure(run: Run): Promise<{ ms: number; peakMB: number }> {
  const beganMs = performance.now();
  let peakMB = 0;
  const timer = setInterval(() => (peakMB = Math.max(peakMB, peakOf(run))), 20);
  const { code, stderr } = await run.ended.finally(() => clearInterval(timer));
  if (code !== 0) throw new Error(stderr);
  return { ms: performance.now() - beganMs, peakMB };
}

/** 0 once it has ended. */
function peakOf({ child }: Run): number {
  if (child.exitCode !== null) return 0;
  const status = readFileSync(`/proc/${child.pid}/status`, "utf8");
  return Number(/VmHWM:\s+(\d+)/.exec(status)?.[1] ?? 0) / 1024;
}
