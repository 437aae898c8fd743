import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import {
  decodeCoordinatorMessage,
  encodeAgentMessage,
  encodeCoordinatorMessage,
} from "../agent-protocol/messages.ts";
import {
  MAX_CONNECTIONS,
  MAX_FRAME_BYTES,
  MAX_LINK_FRAME_BYTES,
  MAX_WAITING_ALLOCATIONS,
  MAX_WAITING_COMMANDS,
  MAX_WAITING_WAKES,
  REQUESTS,
} from "../model/limits.ts";
import { silentLogger } from "../runtime/logger.ts";
import { bareCoordinator, bareTopology, namespace } from "../test/support/bare-coordinator.ts";
import { until } from "../test/support/until.ts";
import { createApp } from "./http/app.ts";
import { Limiter } from "./http/limits.ts";
import { admin } from "../test/support/actors.ts";

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const applied = { tableVersion: 0, leaving: false };

async function serving() {
  const service = await bareCoordinator();
  onTestFinished(() => service.stop());
  const dial = async (kind, route) => {
    const headers = { authorization: `Bearer ${kind}:edge-2` };
    const socket = new WebSocket(`${service.url}/v1/${route}`, `usher.${route}.v1`, { headers });
    await once(socket, "open");
    return socket;
  };
  const agent = () => {
    const heard = { closed: undefined };
    const session = service.coordinator.acceptAgent(
      { namespace, name: "edge-2", podUid: "edge-2" },
      {
        send() {},
        close: (reason) => (heard.closed = reason),
      },
    );
    session.receive({ hello: {} });
    return { session, heard };
  };
  const command = (action) =>
    service.coordinator.execute({ namespace, actor: admin("test"), action });
  return { ...service, dial, agent, command };
}

describe("the largest network fits", () => {
  const serverName = (index) => `skywars-teams-${String(index).padStart(5, "x")}`;
  const guests = times(50, () => randomUUID());

  it("a roster of 20,000 players in a frame", () => {
    const player = {
      address: "2001:db8:aaaa:bbbb:cccc:dddd:eeee:ffff",
      uuid: randomUUID(),
      name: "x".repeat(16),
      server: serverName(0),
      firstServer: serverName(1),
    };
    const players = times(20_000, (index) => ({ ...player, connection: 1_000_000 + index }));
    expect(encodeAgentMessage({ roster: { players } }).length).toBeLessThan(MAX_FRAME_BYTES);
  });

  it("a table of 2,000 servers with 100,000 guests in a frame, for an agent of 0.2.0", () => {
    const server = { group: "skywars-teams", host: "10.100.100.100", port: 25_565, slots: 50 };
    const servers = times(2_000, (index) => ({ ...server, name: serverName(index), guests }));
    expect(encodeCoordinatorMessage({ table: { servers } }).length).toBeLessThan(MAX_FRAME_BYTES);
  });

  it("5,000 servers with 250,000 guests on the operator's link", async () => {
    const { dial, coordinator } = await serving();
    const topology = bareTopology();
    const [network] = topology.networks;
    const allocation = { name: randomUUID(), guests, labels: {}, claimedAtMs: 0, joined: true };
    const server = { ...network.servers[1], podUid: randomUUID(), allocation };
    network.servers = times(5_000, (index) => ({ ...server, name: serverName(index) }));
    (await dial("operator", "operator")).send(JSON.stringify({ type: "topology", topology }));
    await until("the topology", () => coordinator.allocations(namespace).length);
    expect(coordinator.allocations(namespace)).toHaveLength(5_000);
  });
});

it("a long roster, which waits for its turn, is read before what follows it and before the end", async () => {
  const { dial, coordinator } = await serving();
  const socket = await dial("proxy", "agent");
  const players = times(1_000, (index) => ({
    connection: index + 1,
    uuid: randomUUID(),
    name: `P${index}`,
  }));
  const left = { change: { sequence: 1, applied, left: 1 } };
  for (const message of [{ hello: {} }, { roster: { applied, players } }, left])
    socket.send(encodeAgentMessage(message));
  socket.close();
  const { roster, proxies } = coordinator.state(namespace);
  await until("the end", () => roster.playerCount > 0 && !proxies.get("edge-2").session);
  expect(roster.playerCount).toBe(999);
});

describe("a session is closed", () => {
  it("by an agent's frame that is too long", async () => {
    const socket = await (await serving()).dial("proxy", "agent");
    socket.send(Buffer.alloc(MAX_FRAME_BYTES + 1));
    const closed = await once(socket, "close");
    expect(closed.map(String)).toEqual(["1009", "a frame is longer than 4 MiB"]);
  });

  it("by an operator's frame that is too long", async () => {
    const socket = await (await serving()).dial("operator", "operator");
    socket.on("error", () => {}).send(Buffer.alloc(MAX_LINK_FRAME_BYTES + 1));
    expect((await once(socket, "close"))[0]).toBe(1009);
  });

  it("by a second session of its pod", async () => {
    const { agent } = await serving();
    expect([agent(), agent()].map(({ heard }) => heard.closed)).toEqual([
      "replaced by a newer session",
      undefined,
    ]);
  });

  it("by one connection too many, in a roster or after it", async () => {
    const { agent } = await serving();
    const login = (connection) => ({
      connection,
      address: "",
      uuid: "",
      name: "",
      firstServer: "",
      tried: [],
    });
    const roster = (count) => ({
      roster: {
        sequence: 0,
        applied,
        players: times(count, login),
        departures: [],
        endings: [],
        places: [],
      },
    });
    const crowded = "a proxy may report at most 50000 connections";
    const growing = agent();
    growing.session.receive(roster(MAX_CONNECTIONS));
    growing.session.receive({ change: { sequence: 1, applied, player: login(0) } });
    expect(growing.heard.closed).toBeUndefined();
    growing.session.receive({ change: { sequence: 2, applied, player: login(MAX_CONNECTIONS) } });
    expect(growing.heard.closed).toBe(crowded);

    const full = agent();
    full.session.receive(roster(MAX_CONNECTIONS + 1));
    expect(full.heard.closed).toBe(crowded);
  });
});

describe("a caller's requests", () => {
  /** A second then lasts until the test says. */
  beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
  afterEach(() => void vi.useRealTimers());

  it.each(Object.entries(REQUESTS))("are counted for each %s", async (asker, limit) => {
    const limiter = new Limiter(await createApp(silentLogger), asker);
    const ask = (podUid, work) => limiter.run({ caller: { podUid }, routeOptions: {} }, work);
    await Promise.all(times(limit.perSecond, () => ask("busy", () => {}).catch(() => {})));
    await expect(ask("busy", () => {})).rejects.toThrow("requests within a second");

    const answers = [];
    while (answers.length < limit.atOnce) {
      vi.advanceTimersByTime(1_000);
      times(500, () => ask("busy", () => new Promise((answer) => answers.push(answer))));
      await setImmediate();
    }
    vi.advanceTimersByTime(1_000);
    await expect(ask("busy", () => {})).rejects.toThrow("requests open already");
    expect(await ask("another", () => "done")).toBe("done");
    answers[0]();
    await setImmediate();
    expect(await ask("busy", () => "done")).toBe("done");
  });

  it("are refused over a session, which goes on", async () => {
    const socket = await (await serving()).dial("proxy", "agent");
    const replies = [];
    socket.on("message", (frame) => replies.push(decodeCoordinatorMessage(frame).reply));
    socket.send(encodeAgentMessage({ hello: {} }));
    for (let id = 0; id <= REQUESTS.proxy.atOnce; id++)
      socket.send(encodeAgentMessage({ request: { id, retire: "lobby-1" } }));
    const reason = { fallback: "this proxy has 1000 requests open already" };
    expect(await until("a reply", () => replies.find(Boolean))).toMatchObject({
      id: 1_000,
      refusal: { code: "TooManyRequests", reason },
    });
    expect(socket.readyState).toBe(WebSocket.OPEN);
  });

  it("are refused over HTTP, bad ones too, for that caller alone, until the next second", async () => {
    const { url } = await serving();
    const ask = (name) =>
      fetch(`${url}/v1/self`, { headers: { authorization: `Bearer server:${name}` } });
    const pipelined = connect(Number(new URL(url).port), "127.0.0.1").setEncoding("utf8");
    const request =
      "PUT /v1/self/door HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer server:lobby-1\r\n";
    pipelined.write(`${request}\r\n`.repeat(REQUESTS.pod.perSecond - 1));
    pipelined.write(`${request}Connection: close\r\n\r\n`);
    expect((await text(pipelined)).match(/HTTP\/1.1 400/g)).toHaveLength(REQUESTS.pod.perSecond);

    const refused = await ask("lobby-1");
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "1"]);
    expect((await refused.json()).error.message).toBe(
      "this pod has made 2000 requests within a second",
    );
    expect((await ask("arena-1")).status).toBe(200);
    vi.advanceTimersByTime(1_000);
    expect((await ask("lobby-1")).status).toBe(200);
  });
});

describe("one more is refused at once when too many wait", () => {
  const leaveWaiting = (count, ask) => times(count, () => ask().catch(() => {}));

  it("for the operator", async () => {
    const { command } = await serving();
    const retire = () => command({ verb: "retire", name: "lobby-1" });
    leaveWaiting(MAX_WAITING_COMMANDS, retire);
    await expect(retire()).rejects.toThrow("10000 changes are waiting for the operator already");
  });

  it("for a world", async () => {
    const { command, operator, asked, clock } = await serving();
    const wake = () => command({ verb: "wake", name: "survival-0" });
    leaveWaiting(MAX_WAITING_WAKES, wake);
    for (const { id } of asked.splice(0)) operator.receive({ type: "reply", id, message: "" });
    await clock.advance(0);
    await expect(wake()).rejects.toThrow("10000 wakes are waiting already");
  });

  it("for a server", async () => {
    const { command } = await serving();
    const allocate = () => command({ verb: "allocate", request: { groups: ["arena"] } });
    leaveWaiting(MAX_WAITING_ALLOCATIONS, allocate);
    await expect(allocate()).rejects.toThrow("10000 allocations are waiting already");
  });
});
