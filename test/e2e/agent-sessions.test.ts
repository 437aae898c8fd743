import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { AGENT_PATH, AGENT_SUBPROTOCOL } from "../../agent-protocol/messages.ts";
import { useNetwork } from "../support/e2e.ts";
import { ask } from "../support/player-steps.ts";

const network = useNetwork({ proxies: 2, servers: { hub: {} } });

function tokenOf(pod: string): string {
  return readFileSync(join(network.stateDir.podsDir, pod, ".token"), "utf8");
}

async function openSession(token: string): Promise<WebSocket> {
  const url = network.local.service!.url.replace(/^http/, "ws") + AGENT_PATH;
  const headers = { authorization: `Bearer ${token}` };
  const socket = new WebSocket(url, AGENT_SUBPROTOCOL, { headers });
  await once(socket, "open");
  return socket;
}

/** A new object each time that the proxy's agent connects. */
function sessionOf(proxy: string) {
  return network.state.proxies.get(proxy)!.heard;
}

test("a token that is not a proxy's opens no session, and disturbs none", async () => {
  const sessions = network.proxies().map(({ name }) => ({ name, session: sessionOf(name) }));

  await expect(openSession("not-a-token")).rejects.toThrow("401");
  await expect(openSession(tokenOf(network.serverOf("hub")))).rejects.toThrow("403");

  await network.join("Steve");
  await network.join("Alex");
  for (const { name, session } of sessions) expect(sessionOf(name)).toBe(session);
});

test.each([
  ["bytes that are not protobuf", Buffer.from([0x0a, 0xff, 0xff, 0xff])],
  ["text", "hello"],
])("a frame of %s closes its own session and no other", async (_what, frame) => {
  const players = [await network.join("Steve"), await network.join("Alex")];
  const [faulty, bystander] = network.proxies().map(({ name }) => name);
  const undisturbed = sessionOf(bystander);

  // The test speaks for one proxy, which is frozen so that it cannot take its session back.
  network.signal(faulty, "SIGSTOP");
  try {
    const socket = await openSession(tokenOf(faulty));
    socket.send(frame);
    const [code, reason] = await once(socket, "close");
    expect([code, String(reason)]).toEqual([1008, "bad frame"]);
  } finally {
    network.signal(faulty, "SIGCONT");
  }
  await network.settled();

  expect(sessionOf(bystander)).toBe(undisturbed);
  expect(network.proxies().map(({ players: count }) => count)).toEqual([1, 1]);
  for (const player of players) {
    expect((await ask(player, "/whoami")).text).toContain(`You are ${player.name}`);
  }
});
