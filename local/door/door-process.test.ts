// The door as a real process, in front of stand-ins for proxies.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readProxyHeader } from "../../minecraft/proxy-protocol.ts";
import { tcpClient, udpClient } from "../../test/support/port-clients.ts";
import { scratchFolder } from "../../test/support/scratch.ts";
import { until } from "../../test/support/until.ts";
import { LOOPBACK as host } from "../runner/ports.ts";
import { identify, isAlive } from "../runner/process-identity.ts";
import { DoorProcess } from "./door-process.ts";

async function tcpEcho() {
  const server = createServer((socket) => {
    readProxyHeader(socket.on("error", () => {})).then(
      () => socket.pipe(socket),
      () => {},
    );
  });
  await once(server.listen(0, host), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** It tells each caller where they seem to call from. */
async function udpMirror() {
  const socket = createSocket("udp4");
  socket.on("message", (_, { address, port }) => socket.send(`${address}:${port}`, port, address));
  await once(socket.bind(0, host), "listening");
  onTestFinished(() => void socket.close());
  return socket.address().port;
}

async function open(protocol: string, backendPort: number) {
  const folder = scratchFolder();
  const place = { noteFile: join(folder, "door.json"), logFile: join(folder, "door.log") };
  const door = new DoorProcess(place);
  onTestFinished(() => new DoorProcess(place).stop());
  const backends = [{ host, port: backendPort }];
  const leadsTo = { group: "edge", name: "minecraft", protocol, port: 0 };
  const route = {
    protocol,
    port: 0,
    leadsTo,
    backends,
    running: backends,
    isExtra: false,
    hasFrontEnd: false,
  };
  return { door, place, port: await door.listen(host, route) };
}

test("a new door takes the port while joins go on, and the old one ends with its last player", async () => {
  const { door, place, port } = await open("TCP", await tcpEcho());
  const [old, steve] = [identify(door.pid), await tcpClient(port)];
  await steve.ask("before");

  let isReplaced = false;
  const replacing = new DoorProcess(place).replace().then(() => (isReplaced = true));
  for (let more = 3; more > 0; more -= Number(isReplaced)) {
    const joiner = await tcpClient(port);
    expect(await joiner.ask("join")).toBe("join");
    await joiner.close();
  }
  await replacing;

  const next = new DoorProcess(place);
  expect([next.pid === old.pid, await steve.ask("after")]).toEqual([false, "after"]);
  // Steve's transfer would come back to this port, so it is not idle.
  expect(await next.ports()).toMatchObject([{ port, idleMs: 0 }]);
  await steve.close();
  await until("the old door to end", () => !isAlive(old));
  expect(await (await tcpClient(port)).ask("later")).toBe("later");
});

test("a door that has handed over gets no new port, though its heir has died", async () => {
  const { door, place, port } = await open("TCP", await tcpEcho());
  const [[route], old] = [await door.ports(), door["doors"][0]];
  await (await tcpClient(port)).ask("staying");
  await door.replace();
  const heir = identify(door.pid);
  process.kill(heir.pid, "SIGKILL");
  await until("the heir to end", () => !isAlive(heir));
  // As when the supervisor is killed before it has noted the end of the hand-over.
  writeFileSync(place.noteFile, JSON.stringify([old]));

  const next = new DoorProcess(place);
  expect([await next.listen(host, route), next.pid === old.pid]).toEqual([port, false]);
});

test("a Bedrock player's proxy sees the same caller after a new door has taken over", async () => {
  const { door, port } = await open("UDP", await udpMirror());
  const steve = udpClient(port);
  const before = await steve.ask("1");
  await door.replace();
  await until("an answer", () => (steve.send("2"), steve.heard.length > 1));
  expect(steve.heard.at(-1)).toBe(before);
});

test("only who knows the secret can steer it", async () => {
  const { door, port } = await open("TCP", await tcpEcho());
  const { controlPort } = door["doors"][0];
  await expect(
    fetch(`http://${host}:${controlPort}/route`, { method: "POST", body: "[]" }),
  ).rejects.toThrow("fetch failed");
  expect(await door.ports()).toMatchObject([{ port }]);
});
