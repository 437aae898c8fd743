import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { readProxyHeader } from "../../minecraft/proxy-protocol.ts";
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
