// How the cost of `plan`, `apply` and a join grows from 30 groups to 300, through the real command.
import { setTimeout as sleep } from "node:timers/promises";
import { type Destination, PracticePlayer } from "../../../local/practice/player.ts";
import type { ServerGroup } from "../../../model/resources/server-group.ts";
import type { Server } from "../../../model/resources/server.ts";
import { Workspace } from "../../cli/workspace.ts";
import { type Figure, median, processorMsOf } from "../benchmark.ts";
import { manifestOfGroups } from "./many-groups.ts";
import { measureCommand } from "./measure-command.ts";

const [FEW, MANY] = [30, 300];
const MOST_GROWTH = 12;
/** "The same", within what two runs of one size differ by. */
const MOST_JOIN_GROWTH = 1.25;
const EDITS = 3;
const JOINS = { warmUp: 10, measured: 30 };
/** Counts are stored once a second, so joins that came closer would share their writes. */
const JOIN_GAP_MS = 1_100;
const QUIET = { forMs: 1_200, mostMs: 60 };

interface Cost {
  /** Of the command and of `up`, until `up` is at rest again. */
  wholeMs: number;
  upMs: number;
}

class Network {
  readonly workspace = new Workspace();
  readonly players: PracticePlayer[] = [];
  private pid = 0;
  private door: Destination = { host: "", port: 0 };

  constructor(private readonly groups: number) {}

  async start(): Promise<void> {
    this.workspace.write("network.yaml", manifestOfGroups(0));
    const up = this.workspace.start("up -f network.yaml --practice --port 0");
    this.door = await up.ready();
    this.pid = up.child.pid;
    await this.untilQuiet();
  }

  async costOf(verb: "plan" | "apply", revision: number): Promise<Cost> {
    this.workspace.write("network.yaml", manifestOfGroups(this.groups, revision));
    const beforeMs = this.usedMs();
    const command = await measureCommand(this.workspace, `${verb} -f network.yaml`);
    if (command.code !== 0) throw new Error(`usher ${verb} failed: ${command.stderr}`);
    const upMs = (await this.untilQuiet()) - beforeMs;
    return { wholeMs: command.processorMs + upMs, upMs };
  }

  /** Throws unless the operator has done the work that was to be measured. */
  async checkSettled(): Promise<void> {
    const stored: ServerGroup[] = await this.workspace.get("servergroups");
    const servers: Server[] = await this.workspace.get("servers");
    const hashes = new Set(stored.map(({ status }) => status?.podHash));
    const current = servers.filter(
      ({ spec, status }) => status?.phase === "Sleeping" && hashes.has(spec.podHash),
    );
    if (current.length !== this.groups / 3)
      throw new Error(`the network of ${this.groups} groups has not settled`);
  }

  async join(): Promise<void> {
    const name = `Player${this.players.length}`;
    // Each from an address of its own, because of the proxy's login limit.
    const localAddress = `127.0.1.${this.players.length + 1}`;
    this.players.push(await PracticePlayer.join({ ...this.door, name, localAddress }));
  }

  usedMs(): number {
    return processorMsOf(this.pid);
  }

  async stop(): Promise<void> {
    await Promise.all(this.players.map((player) => player.quit()));
    await this.workspace.remove();
  }

  /** Resolves to the time that was used before the quiet began. */
  private async untilQuiet(): Promise<number> {
    for (;;) {
      const beforeMs = this.usedMs();
      await sleep(QUIET.forMs);
      if (this.usedMs() - beforeMs < QUIET.mostMs) return this.usedMs();
    }
  }
}

export async function manyGroups(): Promise<Figure[]> {
  const networks = [new Network(FEW), new Network(MANY)];
  try {
    for (const network of networks) await network.start();
    const figures: Figure[] = [];
    for (const [what, revisions] of [
      ["new groups", [1]],
      ["an edit of every group", Array.from({ length: EDITS }, (_, index) => index + 2)],
    ] as const) {
      const costs = { plan: networks.map((): Cost[] => []), apply: networks.map((): Cost[] => []) };
      for (const revision of revisions)
        for (const verb of ["plan", "apply"] as const)
          for (const [index, network] of networks.entries())
            costs[verb][index].push(await network.costOf(verb, revision));
      for (const [verb, samples] of Object.entries(costs)) {
        const medians = (part: keyof Cost) =>
          samples.map((own) => median(own.map((cost) => cost[part])));
        figures.push(
          ...compared(`${verb} of ${what}`, medians("wholeMs"), MOST_GROWTH),
          ...compared(`${verb} of ${what}, up alone`, medians("upMs"), MOST_GROWTH),
        );
      }
    }
    for (const network of networks) await network.checkSettled();
    return [...figures, ...compared("A join", await joinCosts(networks), MOST_JOIN_GROWTH)];
  } finally {
    for (const network of networks) await network.stop();
  }
}

/** The mean, so that garbage collection counts. What `up` uses at rest is left in. */
async function joinCosts(networks: Network[]): Promise<number[]> {
  const joinEach = async (times: number) => {
    for (let round = 0; round < times; round++) {
      for (const network of networks) await network.join();
      await sleep(JOIN_GAP_MS);
    }
  };
  await joinEach(JOINS.warmUp);
  const beforeMs = networks.map((network) => network.usedMs());
  await joinEach(JOINS.measured);
  return networks.map((network, index) => (network.usedMs() - beforeMs[index]) / JOINS.measured);
}

function compared(what: string, [fewMs, manyMs]: number[], growth: number): Figure[] {
  return [
    { what: `${what}: ${FEW} groups`, measured: fewMs, unit: "ms" },
    { what: `${what}: ${MANY} groups`, measured: manyMs, bound: growth * fewMs, unit: "ms" },
  ];
}
