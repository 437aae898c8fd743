// What the coordinator does only in a network that is too large for the simulator.
import { describe, expect, it, onTestFinished } from "vitest";
import { withChanges } from "../model/link/observation-changes.ts";
import { Topology } from "../model/link/topology.ts";
import { silentLogger } from "../runtime/logger.ts";
import { seededRandom } from "../runtime/random.ts";
import { VirtualClock } from "../runtime/virtual-clock.ts";
import { largeNetwork } from "../test/support/large-network.ts";
import { Coordinator } from "./coordinator.ts";
import { walkPlayers } from "./roster/lookup.ts";

const namespace = "mc";
const key = { id: "key", publicKey: "" };
const SERVERS = ["arena-1", "arena-2", "arena-3"];
const BLANK = { connectingTo: "", tried: [], client: 0, cookieRefusal: "" };

/** The first `leaving` proxies drain, with `each` players. Every transfer lands on the last. */
async function start({
  leaving,
  staying,
  each,
  servers = 6,
  transfer = {},
  ping = async (_address) => ({ online: 0 }),
}) {
  const clock = new VirtualClock();
  const coordinator = new Coordinator({
    runtime: { clock, random: seededRandom(1), log: silentLogger },
    epoch: 1,
    signer: { key, sign: async () => "cookie" },
    ping,
  });
  onTestFinished(() => coordinator.stop());

  const base = largeNetwork(namespace, servers);
  const drain = { startedAtMs: clock.nowMs(), reason: "Roll", givenUp: false };
  const network = {
    ...base,
    cookieKeys: [key],
    servers: base.servers.map((server) => ({
      ...server,
      address: { host: server.name, port: 1 },
      slots: 10_000,
    })),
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
  let link;
  const publish = () =>
    link.receive({
      type: "topology",
      topology: Topology.parse({ networks: [network] }),
    });
  const connectOperator = () => {
    link = coordinator.acceptOperator({ send: (sent) => reports.push(sent), close() {} });
    publish();
  };
  connectOperator();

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
    inlet.receive({
      roster: {
        sequence,
        applied: { ...applied },
        players: [],
        departures: [],
        endings: [],
        places: [],
      },
    });
    return Object.assign(agent, { inlet });
  });
  for (let index = 0; index < leaving * each; index++)
    agents[index % leaving].join(`player-${index}`, SERVERS[index % 7] ?? SERVERS[0]);
  await clock.advance(1_000);
  return { clock, coordinator, network, publish, agents, reports, transfers, connectOperator };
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

describe("with more changes than every agent can be told", () => {
  /** One player joins each of 1,000 servers, and then some join the last of them. */
  async function rush({ lastSlots, more }) {
    const { clock, network, publish, agents } = await start({
      leaving: 0,
      staying: 100,
      each: 0,
      servers: 1_000,
    });
    const last = network.servers.at(-3);
    last.slots = lastSlots;
    publish();
    await clock.advance(1_000);
    const open = network.servers.slice(0, -2).map(({ name }) => name);
    for (const name of open) agents[0].join(`on-${name}`, name);
    for (let index = 0; index < more; index++) {
      await clock.advance(10);
      agents[0].join(`more-${index}`, last.name);
    }
    await clock.advance(250);
    const known = (name) => [
      ...new Set(agents.slice(1).map(({ elsewhere }) => elsewhere.get(name))),
    ];
    return { clock, open, known, last: last.name };
  }

  it("a server with seats to spare waits its turn, and in the end every count is known", async () => {
    const { clock, open, known, last } = await rush({ lastSlots: 100, more: 0 });
    expect(known(last)).toEqual([0]);
    await clock.advance(3_000);
    expect(open.map(known)).toEqual(open.map(() => [1]));
  });

  it("one that is nearly full does not wait", async () => {
    const { known, last } = await rush({ lastSlots: 8, more: 0 });
    expect(known(last)).toEqual([1]);
  });

  it("nor does one that has filled an eighth of its free seats, a few at a time", async () => {
    const { known, last } = await rush({ lastSlots: 100, more: 11 });
    expect(known(last)).toEqual([12]);
  });
});

it("of many servers, those with players are pinged less often than empty ones", async () => {
  const pings = { "arena-1": 0, "arena-2": 0 };
  const ping = async ({ host }) => {
    if (host in pings) pings[host]++;
    return { online: host === "arena-1" ? 0 : 7 };
  };
  const { clock } = await start({ leaving: 0, staying: 1, each: 0, servers: 1_002, ping });
  await clock.advance(27_000);
  expect(pings).toEqual({ "arena-1": 5, "arena-2": 3 });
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

it("a proxy that is never heard holds up no count for long, however many players there are", async () => {
  const { clock, network, publish, agents, reports, coordinator } = await start({
    leaving: 1,
    staying: 1,
    each: 0,
  });
  const [edge] = network.proxies;
  network.proxies.push({ ...edge, name: "edge-full" }, { ...edge, name: "edge-silent" });
  publish();
  const players = Array.from({ length: 5_000 }, (_, connection) => {
    const who = { uuid: `${connection}`, name: `${connection}`, address: "", connection };
    return { ...BLANK, ...who, server: "arena-1", firstServer: "arena-1" };
  });
  const pod = { namespace, name: "edge-full", podUid: "uid" };
  const inlet = coordinator.acceptAgent(pod, { send() {}, close() {} });
  inlet.receive({ hello: {} });
  inlet.receive({
    roster: { sequence: 0, applied: {}, players, departures: [], endings: [], places: [] },
  });
  await clock.advance(300);
  expect(agents[1].elsewhere.get("arena-1")).toBe(5_000);
  expect(reports.at(-1).observations.networks[0].proxies).toContainEqual(
    expect.objectContaining({ name: "edge-full", players: 5_000 }),
  );
});

it("lists each player once, though some change proxy while the list is made", async () => {
  const { clock, coordinator, agents } = await start({ leaving: 0, staying: 3, each: 0 });
  const [first, , last] = agents;
  first.join("ann", "arena-1");
  last.join("bob", "arena-1");
  // The newer of the two is the one that ends.
  for (const agent of [first, last]) agent.join("cat", "arena-1");
  const walk = walkPlayers(coordinator.state(namespace), clock);
  const listed = (await walk.next()).value;

  for (const agent of [first, last]) agent.change({ left: 1 });
  last.change({ left: 2 });
  last.join("ann", "arena-1");
  first.join("bob", "arena-1");
  for await (const players of walk) listed.push(...players);

  expect(listed.map(({ name }) => name)).toEqual(["ann", "cat", "bob"]);
});

describe("the operator", () => {
  it("is sent only what has changed, which adds up to what a new operator is sent", async () => {
    const { clock, agents, reports, connectOperator } = await start({
      leaving: 1,
      staying: 2,
      each: 5,
    });
    agents[1].join("newcomer", "arena-3");
    await clock.advance(1_000);
    const [first, ...rest] = reports.splice(0);
    expect(rest.at(-1).changes.networks).toMatchObject([
      { proxies: [{ name: "edge-1", players: 1 }], servers: [{ name: "arena-3" }] },
    ]);
    connectOperator();
    await clock.advance(100);
    const merged = rest.reduce((all, { changes }) => withChanges(all, changes), first.observations);
    expect(merged).toEqual(reports[0].observations);
  });
});
