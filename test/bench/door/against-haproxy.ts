// The door of a real `usher up` and HAProxy, under the same traffic at the same time.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { connectLocally } from "../../../cli/connection/machine.ts";
import { accepts } from "../../../local/runner/pod-process.ts";
import { freePort, LOOPBACK, ownPortsOf } from "../../../local/runner/ports.ts";
import { StateDir } from "../../../local/state/state-dir.ts";
import { Workspace } from "../../cli/workspace.ts";
import { ensureHaproxy } from "../../support/haproxy-program.ts";
import { until } from "../../support/until.ts";
import { type Figure, p99 } from "../benchmark.ts";
import { manifestOfGroups } from "../scale/many-groups.ts";
import { Lane } from "./lane.ts";

const ECHO = fileURLToPath(new URL("echo-main.js", import.meta.url));
const TIMES = 2;
const MOST_MEGABYTES = 100;
const GROUPS = 300;
const PHASE_MS = 20_000;
/** A move or a line of chat, and a chunk. `each` is how many go through each relay per millisecond. */
const SMALL = { message: Buffer.alloc(256), each: 2 };
const LARGE = { message: Buffer.alloc(16 * 1024), each: 1 };

export async function door(): Promise<Figure[]> {
  const workspace = new Workspace();
  const endings: (() => unknown)[] = [() => workspace.remove()];
  try {
    const [doorPort, haproxyPort] = [await freePort(), await freePort()];
    // The door leads only to pods, so the echo stands where a proxy's plugin would listen.
    const exposed = `  expose: { extraPorts: [{ name: echo, port: ${doorPort} }] }\n  routing:`;
    const write = (count: number, revision?: number) =>
      workspace.write(
        "network.yaml",
        manifestOfGroups(count, revision).replace("  routing:", exposed),
      );
    write(0);
    await workspace.start("up -f network.yaml --practice --port 0").ready();
    const stateDir = new StateDir(workspace.stateDir);
    const pods = await connectLocally(stateDir, stateDir.endpoint()).list("Pod");
    const [echoPort] = pods.flatMap((pod) => ownPortsOf(pod).get("echo") ?? []);
    const echo = spawn(process.execPath, [ECHO, String(echoPort)]);
    endings.push(() => echo.kill());
    await once(echo.stdout, "data");
    const haproxy = await startHaproxy(workspace, haproxyPort, echoPort);
    endings.push(() => haproxy.kill());

    const lanes = [new Lane(haproxy.pid), new Lane(stateDir.door().pid)];
    endings.push(() => lanes.forEach((lane) => lane.close()));
    await lanes[0].open(haproxyPort);
    await lanes[1].open(doorPort);
    const compared = (what: string, of: (lane: Lane) => number): Figure[] => [
      { what: `${what}: HAProxy`, measured: of(lanes[0]), unit: "ms" },
      {
        what: `${what}: the door`,
        measured: of(lanes[1]),
        bound: TIMES * of(lanes[0]),
        unit: "ms",
      },
    ];
    const roundTrips = (when: string) =>
      compared(`p99 round trip, ${when}`, (lane) => p99(lane.roundTripsMs));
    const cost = (size: string) =>
      compared(`Processor time for a megabyte, in ${size}`, (lane) => lane.msPerMegabyte);

    const figures: Figure[] = [];
    await drive(lanes, SMALL, () => sleep(PHASE_MS / 4));
    await drive(lanes, SMALL, () => sleep(PHASE_MS));
    figures.push(...roundTrips("at rest"), ...cost("256 bytes"));
    await drive(lanes, LARGE, () => sleep(PHASE_MS));
    figures.push(...cost("16 KiB"));
    await drive(lanes, SMALL, async () => {
      for (const revision of [1, 2, 3]) {
        write(GROUPS, revision);
        for (const verb of ["plan", "apply"]) {
          const { code, stderr } = await workspace.usher(`${verb} -f network.yaml`);
          if (code !== 0) throw new Error(`usher ${verb} failed: ${stderr}`);
        }
      }
    });
    figures.push(...roundTrips(`during plan and apply of ${GROUPS} groups`));
    const peak = /^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${lanes[1].pid}/status`, "utf8"));
    const measured = (Number(peak[1]) * 1024) / 1e6;
    return [
      ...figures,
      { what: "Peak memory of the door", measured, bound: MOST_MEGABYTES, unit: "MB" },
    ];
  } finally {
    for (const end of endings.toReversed()) await end();
  }
}

async function drive(lanes: Lane[], { message, each }: typeof SMALL, work: () => Promise<unknown>) {
  for (const lane of lanes) lane.begin();
  let isOver = false;
  const working = work().finally(() => (isOver = true));
  // Each is first in turn.
  for (let order = lanes; ; order = order.toReversed()) {
    for (const lane of order) for (let sent = 0; sent < each; sent++) lane.send(message);
    await sleep(1);
    if (isOver) break;
  }
  await working;
  await until("the last answers", () => lanes.every(({ isAnswered }) => isAnswered));
}

async function startHaproxy(workspace: Workspace, port: number, backendPort: number) {
  const config = `global
  maxconn 4000
listen relay
  mode tcp
  timeout connect 2s
  timeout client 10m
  timeout server 10m
  bind ${LOOPBACK}:${port}
  server echo ${LOOPBACK}:${backendPort}
`;
  const { path, env } = await ensureHaproxy();
  // In a session of its own, as the door is, since Linux may share the processor out by session.
  const options = { env, stdio: "ignore", detached: true } as const;
  const haproxy = spawn(path, ["-db", "-f", workspace.write("haproxy.cfg", config)], options);
  await until("HAProxy to listen", () => accepts({ host: LOOPBACK, port }));
  return haproxy;
}
