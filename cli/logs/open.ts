import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import TailFile from "@logdna/tail-file";
import { OLDER } from "../../local/state/logs.ts";
import { StateDir } from "../../local/state/state-dir.ts";
import { roleOf } from "../../model/resources/pod.ts";
import { connect, localEndpoint } from "../connection/connect.ts";
import type { Connection, TargetOptions } from "../connection/connection.ts";
import { type LogSource, type Run, runOf } from "./source.ts";

const LOOK_MS = 100;

export async function openLogs(target: TargetOptions): Promise<LogSource> {
  return localEndpoint(target) ? onMachine(new StateDir(target.stateDir)) : inCluster(target);
}

function onMachine(stateDir: StateDir): LogSource {
  // Each time, because `usher up` comes back with another token.
  const reconnect = () => connect({ stateDir: stateDir.path });
  const linesOf =
    (name: string): Run["lines"] =>
    (_, follow, signal) =>
      linesInFiles(stateDir.logOf(name), follow, signal);
  return {
    groups: async () => groupsIn(await reconnect()),
    async runs() {
      const connection = await reconnect();
      const pods = await connection.list("Pod");
      const current = pods.map((pod) => runOf(pod, linesOf(pod.metadata.name)));
      const groups = (await groupsIn(connection))
        .map(({ name }) => name)
        .toSorted((a, b) => b.length - a.length);
      const earlier = logFilesIn(stateDir).flatMap(({ name, bornMs }): Run[] => {
        const running = current.find((run) => run.name === name);
        const group = running?.group ?? groups.find((one) => name.startsWith(`${one}-`));
        if (group === undefined || (running && running.fromMs <= bornMs)) return [];
        const untilMs = running?.fromMs ?? Infinity;
        return [
          { id: name, name, group, hasEnded: true, fromMs: 0, untilMs, lines: linesOf(name) },
        ];
      });
      return [...earlier, ...current.toSorted((a, b) => a.fromMs - b.fromMs)];
    },
  };
}

/** The one that was written last comes last. */
function logFilesIn(stateDir: StateDir) {
  return readdirSync(stateDir.logsDir)
    .filter((file) => file.endsWith(".log"))
    .map((file) => file.slice(0, -".log".length))
    .flatMap((name) => {
      const path = stateDir.logOf(name);
      const [newer, older] = [path, path + OLDER].map((one) =>
        statSync(one, { throwIfNoEntry: false }),
      );
      return newer ? { name, bornMs: (older ?? newer).birthtimeMs, writtenMs: newer.mtimeMs } : [];
    })
    .toSorted((a, b) => a.writtenMs - b.writtenMs);
}

async function* linesInFiles(path: string, follow: boolean, signal: AbortSignal) {
  if (existsSync(path + OLDER)) yield* linesOn(createReadStream(path + OLDER));
  if (existsSync(path)) yield* follow ? tailOf(path, signal) : linesOn(createReadStream(path));
}

async function* tailOf(path: string, signal: AbortSignal) {
  const tail = new TailFile(path, { startPos: 0, pollFileIntervalMs: LOOK_MS });
  const quit = () => void tail.quit();
  const lines = linesOn(tail);
  await tail.start();
  if (signal.aborted) quit();
  signal.addEventListener("abort", quit);
  try {
    yield* lines;
  } finally {
    signal.removeEventListener("abort", quit);
  }
}

async function inCluster(options: TargetOptions): Promise<LogSource> {
  const { explain, openCluster } = await import("../connection/cluster/target.ts");
  const connection = await connect(options);
  const { cluster } = openCluster(options);
  return {
    groups: () => groupsIn(connection),
    runs: async () =>
      (await connection.list("Pod"))
        .filter((pod) => roleOf(pod) && pod.status?.phase && pod.status.phase !== "Pending")
        .map((pod) =>
          runOf(pod, async function* (sinceMs, follow, signal) {
            yield* linesOn(await cluster.openLog(pod, sinceMs, follow, signal).catch(explain));
          }),
        )
        .toSorted((a, b) => a.fromMs - b.fromMs),
  };
}

async function groupsIn(connection: Connection): ReturnType<LogSource["groups"]> {
  const [proxies, servers] = await Promise.all([
    connection.list("ProxyGroup"),
    connection.list("ServerGroup"),
  ]);
  return [
    ...proxies.map(({ metadata: { name } }) => ({ name })),
    ...servers.map(({ metadata: { name }, spec }) => ({ name, aliases: spec.routing.aliases })),
  ];
}

/** It listens from now on, and not from the first read. */
function linesOn(input: Readable): AsyncIterable<string> {
  const lines = createInterface({ input, crlfDelay: Infinity })[Symbol.asyncIterator]();
  return { [Symbol.asyncIterator]: () => lines };
}
