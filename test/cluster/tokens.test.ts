import { request } from "node:https";
import { expect } from "vitest";
import { AGENT_PATH, AGENT_SUBPROTOCOL } from "../../agent-protocol/messages.ts";
import { OPERATOR_PATH, OPERATOR_SUBPROTOCOL } from "../../agent-protocol/operator-link.ts";
import { secretValue } from "../../model/resources/core.ts";
import { expectOnline, test } from "../support/control-plane/fixtures.ts";
import { type Installation, SYSTEM_NAMESPACE } from "../support/control-plane/installation.ts";
import { ask } from "../support/player-steps.ts";

const [ACCEPTED, UNKNOWN, FORBIDDEN] = [101, 401, 403];

const session = (path: string, subprotocol: string) => ({
  path,
  headers: {
    connection: "upgrade",
    upgrade: "websocket",
    "sec-websocket-version": "13",
    "sec-websocket-key": Buffer.alloc(16).toString("base64"),
    "sec-websocket-protocol": subprotocol,
  },
});
const AS_PROXY = session(AGENT_PATH, AGENT_SUBPROTOCOL);
const AS_OPERATOR = session(OPERATOR_PATH, OPERATOR_SUBPROTOCOL);
const closeDoor = (namespace: string, name: string) => ({
  method: "POST",
  path: `/v1/networks/${namespace}/commands`,
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ verb: "door", name, door: "Closed" }),
});

/** Resolves to the status with which the coordinator's Service answers. */
async function statusFor(
  { cluster, coordinator }: Installation,
  token: string,
  call,
): Promise<number> {
  const ca = secretValue(await cluster.get("Secret", SYSTEM_NAMESPACE, "usher-tls"), "ca.crt");
  const headers = { ...call.headers, authorization: `Bearer ${token.trim()}` };
  return new Promise((resolve, reject) => {
    const answered = (response) => {
      resolve(response.statusCode);
      response.socket.destroy();
    };
    request({ ...coordinator.address, ...call, headers, ca, agent: false })
      .on("response", answered)
      .on("upgrade", answered)
      .on("error", reject)
      .end(call.body);
  });
}

test("a server's token acts for no proxy, no operator and no other server", async ({
  usher,
  network,
}) => {
  await network.start({ servers: { hub: {}, arena: {} } });
  const [hub, arena] = ["hub", "arena"].map((group) => network.servers(group)[0].metadata.name);
  const token = usher.images.tokenOf(arena);

  expect(await statusFor(usher, token, AS_PROXY)).toBe(FORBIDDEN);
  expect(await statusFor(usher, token, AS_OPERATOR)).toBe(FORBIDDEN);
  expect(await statusFor(usher, token, closeDoor(network.namespace, hub))).toBe(FORBIDDEN);
  expect(await network.join("Steve")).toMatchObject({ server: hub });
  await expect(usher.plane.kubectl(["get", "--raw", "/api", "--token", token])).rejects.toThrow(
    /logged in/,
  );
});

test("a proxy's token is refused as soon as its pod is gone", async ({ usher, network }) => {
  await network.start();
  const [{ metadata }] = network.proxies();
  const token = usher.images.tokenOf(metadata.name);
  expect(await statusFor(usher, token, AS_PROXY)).toBe(ACCEPTED);

  await network.kubectl(`delete pod/${metadata.name} --timeout=60s`);

  expect(await statusFor(usher, token, AS_PROXY)).toBe(UNKNOWN);
});

test("another namespace's tokens lead nowhere but to its own network", async ({
  usher,
  network,
  otherNetwork,
}) => {
  await Promise.all([network.start(), otherNetwork.start()]);
  const [steve, alex] = [await network.join("Steve"), await otherNetwork.join("Alex")];

  // Its proxy is told of none of this network's servers, though the groups have the same names.
  expect(alex.server).toBe(otherNetwork.servers("hub")[0].metadata.name);
  expect(await ask(alex, `/server ${steve.server}`)).toMatchObject({
    // The random name of its own hub may be near enough to be suggested.
    key: expect.stringMatching(/^usher\.connect\.unknown(-near)?$/),
  });
  const proxyToken = usher.images.tokenOf(otherNetwork.proxies()[0].metadata.name);
  expect(await statusFor(usher, proxyToken, closeDoor(network.namespace, steve.server!))).toBe(
    FORBIDDEN,
  );

  await otherNetwork.kubectl("create serviceaccount usher-operator");
  const namesake = await otherNetwork.kubectl("create token usher-operator --audience usher.cloud");
  expect(await statusFor(usher, namesake, AS_OPERATOR)).toBe(UNKNOWN);
  expect(await statusFor(usher, namesake, AS_PROXY)).toBe(UNKNOWN);
  await expectOnline([steve, alex]);
});
