import { createSocket } from "node:dgram";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { silentLogger } from "../../runtime/logger.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { udpClient } from "../../test/support/port-clients.ts";
import { until } from "../../test/support/until.ts";
import { freePort, LOOPBACK as host } from "../runner/ports.ts";
import { UDP_LIMITS, UdpRelay } from "./udp-relay.ts";

async function backend(name: string) {
  const socket = createSocket("udp4");
  socket.on("message", (words, from) =>
    socket.send(`${name} ${String(words)}`, from.port, from.address),
  );
  await once(socket.bind(0, host), "listening");
  onTestFinished(() => void socket.close());
  return { host, port: socket.address().port };
}

async function open(backends, limits = {}) {
  const clock = new VirtualClock();
  const relay = await UdpRelay.open({
    host,
    port: 0,
    backends: () => backends,
    running: () => backends,
    limits: { ...UDP_LIMITS, ...limits },
    clock,
    log: silentLogger,
  });
  onTestFinished(() => relay.close());
  return { relay, clock, client: () => udpClient(relay.port) };
}

test("each client keeps the proxy that it was dealt", async () => {
  const { client } = await open([await backend("a"), await backend("b")]);
  const [first, second] = [client(), client()];
  for (const words of ["1", "2", "3"])
    expect([await first.ask(words), await second.ask(words)]).toEqual([`a ${words}`, `b ${words}`]);
});

test("a client that begins with a burst loses none of it", async () => {
  const steve = (await open([await backend("a")])).client();
  for (const words of ["1", "2", "3", "4"]) steve.send(words);
  await until("the first answer", () => steve.heard.at(0));
  steve.send("end");
  await until("the last answer", () => steve.heard.includes("a end"));
  expect(steve.heard).toEqual(["a 1", "a 2", "a 3", "a 4", "a end"]);
});

test("a client whose proxy does not listen is dealt the next", async () => {
  const steve = (await open([{ host, port: await freePort() }, await backend("b")])).client();
  expect(await until("an answer", () => (steve.send("hello"), steve.heard[0]))).toBe("b hello");
});

test("a flow ends only when it has gone quiet", async () => {
  const { relay, clock, client } = await open([await backend("a")]);
  const steve = client();
  for (const words of ["1", "2"]) {
    await steve.ask(words);
    await clock.advance(UDP_LIMITS.idleMs - 1_000);
    expect(relay.idleMs()).toBe(0);
  }
  await clock.advance(1_000);
  expect(relay.idleMs()).toBe(Infinity);
});

test.each(["flows", "flowsPerAddress"])(
  "at the limit of %s, pings make room for each other, and a player keeps their proxy",
  async (limit) => {
    const backends = [await backend("a")];
    const { client } = await open(backends, { [limit]: 2 });
    const steve = client();
    await steve.ask("1");
    await steve.ask("2");
    backends[0] = await backend("b");
    for (const words of ["1", "2", "3"]) expect(await client().ask(words)).toBe(`b ${words}`);
    expect(await steve.ask("3")).toBe("a 3");
  },
);
