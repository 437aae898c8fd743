import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { readProxyHeader, writeProxyHeader } from "../../minecraft/proxy-protocol.ts";
import { DOOR } from "../../model/limits.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { until } from "../../test/support/until.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { type Backend, openFrontDoor } from "./front-door.ts";

const host = "127.0.0.1";

async function backend(serve: (socket: Socket) => unknown) {
  const server = createServer((socket) => void serve(socket.on("error", () => {})));
  await once(server.listen(0, host), "listening");
  onTestFinished(() => void server.close());
  return { host, port: (server.address() as AddressInfo).port, server };
}

const saying = (word: string) => backend((socket) => socket.end(word));
const echoing = () => backend((socket) => socket.pipe(socket));

async function open(backends: () => Backend[], options = {}) {
  const defaults = { host, port: 0, proxyProtocol: false, log: silentLogger };
  const door = await openFrontDoor({ ...defaults, backends, ...options });
  onTestFinished(() => door.close());
  return door;
}

async function hear(port: number): Promise<string> {
  return (await connect(port, host).toArray()).join("");
}

async function exchange(socket: Socket, words: string): Promise<string> {
  socket.write(words);
  return String((await once(socket, "data"))[0]);
}

test("takes turns among the backends of the moment", async () => {
  let backends = [await saying("a"), await saying("b")];
  const { port } = await open(() => backends);
  expect([await hear(port), await hear(port), await hear(port)]).toEqual(["a", "b", "a"]);
  backends = [await saying("c")];
  expect(await hear(port)).toBe("c");
});

test("tries the next backend when one refuses", async () => {
  const backends = [await saying("dead"), await saying("alive")];
  const { port } = await open(() => backends);
  await once(backends[0].server.close(), "close");
  expect([await hear(port), await hear(port)]).toEqual(["alive", "alive"]);
});

test("hangs up when there is no backend", async () => {
  const { port } = await open(() => []);
  expect(await hear(port)).toBe("");
});

test("keeps a connection whose backend has left the list", async () => {
  let backends = [await echoing()];
  const { port } = await open(() => backends);
  const client = connect(port, host);
  expect(await exchange(client, "before")).toBe("before");
  backends = [];
  await hear(port);
  expect(await exchange(client, "after")).toBe("after");
});

test("tells the backend who is calling, ahead of the caller's own bytes", async () => {
  const reporting = await backend(async (socket) => {
    const { source } = await readProxyHeader(socket);
    const [words] = await once(socket, "data");
    socket.write(`${source?.address}:${source?.port} said ${words}`);
  });
  const { port } = await open(() => [reporting], { proxyProtocol: true });
  const client = connect(port, host);
  expect(await exchange(client, "hello")).toBe(`127.0.0.1:${client.localPort} said hello`);
});

test("closes the backend's side when the caller's is reset", async () => {
  const echo = await echoing();
  const { port } = await open(() => [echo]);
  const client = connect(port, host);
  const [[upstream]] = await Promise.all([once(echo.server, "connection"), exchange(client, "hi")]);
  client.resetAndDestroy();
  await expect(once(upstream, "close")).resolves.toBeDefined();
});

test("closing cuts the connections that are open", async () => {
  const echo = await echoing();
  const door = await open(() => [echo]);
  const client = connect(door.port, host);
  await exchange(client, "hello");
  await Promise.all([door.close(), once(client, "close")]);
  await expect(hear(door.port)).rejects.toMatchObject({ code: "ECONNREFUSED" });
});

test("rejects with the listen error when its port is taken", async () => {
  const { port } = await saying("mine");
  await expect(open(() => [], { port })).rejects.toMatchObject({ code: "EADDRINUSE" });
});

describe("its bounds", () => {
  const LOGIN_SUCCESS = Buffer.of(1, 2);

  /** The backend lets in whoever says so. */
  async function bounded(limits: object) {
    const clock = new VirtualClock();
    const callers: (string | undefined)[] = [];
    const proxy = await backend(async (socket) => {
      callers.push((await readProxyHeader(socket)).source?.address);
      socket.on("data", (words) => String(words) === "in" && socket.write(LOGIN_SUCCESS));
    });
    const options = { proxyProtocol: true, hasFrontEnd: true, clock };
    const door = await open(() => [proxy], { ...options, bounds: { ...DOOR, ...limits } });
    function call(address: string) {
      const client = connect(door.port, host).on("error", () => {});
      client.write(writeProxyHeader({ address, port: 1 }, { address: host, port: door.port }));
      return client.resume();
    }
    const hasHeard = (count: number) => until(`${count} callers`, () => callers.length === count);
    return { door, clock, callers, call, hasHeard };
  }

  test("an address's logins take turns, and a player who is in no longer counts", async () => {
    const { callers, call, hasHeard } = await bounded({
      loginsPerAddress: 1,
      waitingPerAddress: 1,
    });
    const first = call("203.0.113.1");
    await hasHeard(1);
    const more = [call("203.0.113.1"), call("203.0.113.1")];
    await until("one to be turned away", () => more.some(({ closed }) => closed));
    call("203.0.113.2");
    await hasHeard(2);

    await exchange(first, "in");
    await hasHeard(3);
    expect(callers).toEqual(["203.0.113.1", "203.0.113.2", "203.0.113.1"]);
    expect([first, ...more].filter(({ closed }) => closed)).toHaveLength(1);
  });

  test("the addresses of one IPv6 home count as one", async () => {
    const { callers, call, hasHeard } = await bounded({ loginsPerAddress: 1 });
    call("2001:db8::1");
    await hasHeard(1);
    call("2001:db8::2");
    call("2001:db8:0:1::1");
    await hasHeard(2);
    expect(callers).toEqual(["2001:db8::1", "2001:db8:0:1::1"]);
  });

  test("a full door drops the oldest who is not in, and never a player", async () => {
    const { call, hasHeard } = await bounded({ connections: 2 });
    const player = call("203.0.113.1");
    await exchange(player, "in");
    const idler = call("203.0.113.2");
    await hasHeard(2);
    const newcomer = call("203.0.113.3");
    await Promise.all([exchange(newcomer, "in"), once(idler, "close")]);

    const late = call("203.0.113.4");
    await until("one too many to be turned away", () => late.closed);
    expect([player.closed, newcomer.closed]).toEqual([false, false]);
  });

  test("a client that sends no header is taken by its own address", async () => {
    const { door, callers } = await bounded({});
    await exchange(connect(door.port, host), "in");
    expect(callers).toEqual([host]);
  });

  test("a client that stops reading is dropped, and a quiet one is not", async () => {
    const clock = new VirtualClock();
    const flooding = await backend((socket) =>
      socket.on("data", (words) =>
        socket.write(String(words) === "all" ? Buffer.alloc(64e6) : words),
      ),
    );
    const door = await open(() => [flooding], { clock });
    const quiet = connect(door.port, host);
    await exchange(quiet, "hello");
    const stalled = connect(door.port, host).on("error", () => {});
    await exchange(stalled, "hello");
    stalled.pause().write("all");
    await until("the drop", () => clock.advance(DOOR.stalledMs).then(() => door.connections === 1));
    expect(await exchange(quiet, "still here")).toBe("still here");
  });
});
