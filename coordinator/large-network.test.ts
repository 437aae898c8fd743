// What the coordinator does only in a network that is too large for the simulator.
import { describe, expect, it, onTestFinished } from "vitest";
import { withChanges } from "../model/observation-changes.ts";
import { Topology } from "../model/topology.ts";
import { silentLogger } from "../runtime/logger.ts";
import { seededRandom } from "../runtime/random.ts";
import { VirtualClock } from "../runtime/virtual-clock.ts";
import { largeNetwork } from "../test/support/large-network.ts";
import { Coordinator } from "./coordinator.ts";

const namespace = "mc";
const key = { id: "key", publicKey: "" };
const SERVERS = ["arena-1", "arena-2", "arena-3"];
const BLANK = { connectingTo: "", tried: [], client: 0, cookieRefusal: "" };

/** The first `leaving` proxies drain, with `each` players. Every transfer lands on the last. */
async function start({ leaving, staying, each, transfer = {}, takesChanges = true }) {
  const clock = new VirtualClock();
  const coordinator = new Coordinator({
    runtime: { clock, random: seededRandom(1), log: silentLogger },
    epoch: 1,
    signer: { key, sign: async () => "cookie" },
    ping: async () => ({ online: 0 }),
  });
  onTestFinished(() => coordinator.stop());

  const base = largeNetwork(namespace, 6);
  const address = { host: "127.0.0.1", port: 1 };
  const drain = { startedAtMs: clock.nowMs(), reason: "Roll", givenUp: false };
  const network = {
    ...base,
    cookieKeys: [key],
    servers: base.servers.map((server) => ({ ...server, address, slots: 10_000 })),
    proxyGroups: [{ name: "edge", fallbackGroups: ["arena"], expose: "LoadBalancer", transfer }],
    proxies: Array.from({ length: leaving + staying }, (_, index) => ({
      name: `edge-${index}`,
      podUid: "uid",
      group: "edge",
      podHash: "1",
      generation: 1,
      hasServed: true,
      ...(index < leaving
        ? { phase: "Draining", inService: false, drain }
        : { phase: "Ready", inService: true }),
    })),
  };
  const reports = [];
  const link = coordinator.acceptOperator({ send: (sent) => reports.push(sent), close() {} });
  const publish = () =>
    link.receive({
      type: "topology",
      topology: Topology.parse({ networks: [network] }),
      takesChanges,
    });
  publish();

  const warnedAtMs = new Map();
  const transfers = [];
  const agents = network.proxies.map(({ name, podUid }) => {
    const applied = { tableVersion: 0, leaving: false };
    const agent = { players: new Map(), elsewhere: new Map(), change, join };
    let sequence = 0;
    let connections = 0;
    const inlet = coordinator.acceptAgent(
      { namespace, name, podUid },
      { send: (message) => clock.after(1, () => receive(message)), close() {} },
    );
    function change(body) {
      inlet.receive({ change: { sequence: ++sequence, applied: { ...applied }, ...body } });
    }
    function join(uuid, server) {
      const who = { uuid, name: uuid, address: uuid, server, firstServer: server };
      const player = { ...BLANK, ...who, connection: ++connections };
      agent.players.set(player.connection, player);
      change({ player });
    }
    function receive({ table, leaving: leaves, heartbeat, loads, warn, transfer: order }) {
      if (table) applied.tableVersion = table.version;
      if (leaves) applied.leaving = true;
      if (table || leaves || heartbeat) change({});
      for (const load of loads?.loads ?? []) agent.elsewhere.set(load.server, load.elsewhere);
      if (warn) warnedAtMs.set(agent.players.get(warn.connection).uuid, clock.nowMs());
      if (!order) return;
      const { uuid } = agent.players.get(order.connection);
      transfers.push({ from: name, noticeMs: clock.nowMs() - warnedAtMs.get(uuid) });
      agent.players.delete(order.connection);
      change({ left: order.connection });
      clock.after(500, () => agents.at(-1).join(uuid, order.server));
    }
    inlet.receive({ hello: { acceptsTransfers: true, loginRateLimitMs: 0 } });
    inlet.receive({ roster: { sequence, applied: { ...applied }, players: [], departures: [] } });
    return Object.assign(agent, { inlet });
  });
  for (let index = 0; index < leaving * each; index++)
    agents[index % leaving].join(`player-${index}`, SERVERS[index % 7] ?? SERVERS[0]);
  await clock.advance(1_000);
  return { clock, network, publish, agents, reports, transfers };
}

describe("with more agents than one turn tells", () => {
  it("each learns of the seats taken through the others, and forgets a server that goes", async () => {
    const { clock, network, publish, agents } = await start({ leaving: 20, staying: 15, each: 3 });
    for (const [index, agent] of agents.entries()) {
      agent.join(`late-${index}`, SERVERS[index % 3]);
      await clock.advance(7);
    }
    network.servers = network.servers.filter(({ name }) => name !== "arena-3");
    publish();
    await clock.advance(200);

    for (const agent of agents) {
      const others = agents.flatMap((other) =>
        other === agent ? [] : [...other.players.values()],
      );
      const on = (name) => others.filter(({ server }) => server === name).length;
      expect(SERVERS.map((name) => agent.elsewhere.get(name))).toEqual([
        on("arena-1"),
        on("arena-2"),
        0,
      ]);
    }
  });

  it("all hear at once when a transfer holds one of a server's last seats", async () => {
    const { clock, network, publish, agents } = await start({ leaving: 1, staying: 30, each: 1 });
    network.servers[3].slots = 1;
    publish();
    await clock.advance(5_000);
    agents[0].inlet.receive({ switchRequest: { connection: 1, request: 1, server: "arena-3" } });
    await clock.advance(1);
    expect(agents.map(({ elsewhere }) => elsewhere.get("arena-3"))).toEqual(agents.map(() => 1));
  });
});

describe("with more players than one queue takes up", () => {
  it("a deleted pod goes first, and everyone else follows with their warning", async () => {
    const transfer = { forceAfterSeconds: 20, maxPerSecond: 50, maxInFlight: 50 };
    const { clock, network, publish, transfers } = await start({
      leaving: 4,
      staying: 1,
      each: 260,
      transfer,
    });
    network.proxies[3].phase = "Terminating";
    publish();
    await clock.advance(60_000);

    expect(transfers).toHaveLength(4 * 260);
    expect(new Set(transfers.slice(0, 260).map(({ from }) => from))).toEqual(new Set(["edge-3"]));
    expect(Math.min(...transfers.slice(260).map(({ noticeMs }) => noticeMs))).toBeGreaterThan(
      5_000,
    );
  });
});

describe("the operator", () => {
  async function reportsOf(takesChanges: boolean) {
    const { clock, agents, reports } = await start({
      leaving: 1,
      staying: 2,
      each: 5,
      takesChanges,
    });
    agents[1].join("newcomer", "arena-3");
    await clock.advance(1_000);
    return reports;
  }

  it("is sent only what has changed, unless it is from before it could read that", async () => {
    const [[first, ...rest], older] = [await reportsOf(true), await reportsOf(false)];
    expect(new Set(older.map(({ type }) => type))).toEqual(new Set(["observations"]));
    expect(rest.at(-1).changes.networks).toMatchObject([
      { proxies: [{ name: "edge-1", players: 1 }], servers: [{ name: "arena-3" }] },
    ]);
    const merged = rest.reduce((all, { changes }) => withChanges(all, changes), first.observations);
    expect(merged).toEqual(older.at(-1).observations);
  });
});
