// A connection that stays in the roster after it has ended would hold its proxy's drain for ever.
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { Connection } from "../../minecraft/connection.ts";
import { offlineUuid } from "../../minecraft/offline-uuid.ts";
import { Intent, Protocol } from "../../minecraft/packets.ts";
import { writeProxyHeader } from "../../minecraft/proxy-protocol.ts";
import { expectSoon, useNetwork } from "../support/e2e.ts";
import { ask, disconnected, landed } from "../support/player-steps.ts";

const network = useNetwork({ servers: { hub: {} } });

/** A login that goes no further than its handshake. */
function shakeHands(intent: number = Intent.login): Connection {
  const { host, port } = network.address;
  const socket = connect(port, host);
  socket.write(writeProxyHeader({ address: "203.0.113.1", port: 49_152 }, { address: host, port }));
  const connection = new Connection(socket, "client");
  onTestFinished(() => connection.destroy());
  connection.send({ type: "handshake", protocol: Protocol.v1_21_1, host, port, intent });
  return connection;
}

/** A login that the proxy has accepted, and that the client goes no further with. */
async function logIn(name: string, intent?: number): Promise<Connection> {
  const connection = shakeHands(intent);
  connection.send({ type: "loginStart", name, uuid: offlineUuid(name) });
  while ((await connection.receive()).type !== "loginSuccess");
  return connection;
}

test("a duplicate login is refused, and neither ends the first nor outlives it", async () => {
  const steve = await network.join("Steve");

  expect((await disconnected(network.dial("Steve"))).text).toContain("already connected");
  expect((await ask(steve, "/whoami")).text).toContain("You are Steve");

  const [old] = await network.roll();
  await landed(steve);
  await network.settled();

  expect(network.proxy(old)).toBeUndefined();
  expect(network.players()).toMatchObject([{ name: "Steve", server: network.serverOf("hub") }]);
});

test("half-finished logins hold a drain while they last, and no longer", async () => {
  const afterHandshake = shakeHands();
  const beforeAcknowledging = await logIn("Player1");
  const beforeItsCookie = await logIn("Player2", Intent.transfer);
  const beforeItsWorld = await logIn("Player3");
  const logins = [afterHandshake, beforeAcknowledging, beforeItsCookie, beforeItsWorld];

  const [old] = await network.roll();
  beforeItsCookie.send({ type: "loginAcknowledged" });
  beforeItsWorld.send({ type: "loginAcknowledged" });
  await Promise.all([beforeItsCookie.receive(), beforeItsWorld.receive()]);
  await expectSoon(() => network.state.roster.onProxy(old).size).toBe(logins.length);
  expect(network.proxy(old)).toMatchObject({ phase: "Draining" });

  for (const login of logins) login.destroy();
  await network.settled();

  expect(network.proxy(old)).toBeUndefined();
  expect(network.players()).toEqual([]);
});
