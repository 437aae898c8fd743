import { expect } from "vitest";
import { expectOnline, test } from "../support/control-plane/fixtures.ts";
import { expectSoon } from "../support/e2e.ts";

test("a busy server whose pod is deleted moves its players before it stops", async ({
  network,
}) => {
  // It is the only server, so it must outlast the start of its replacement.
  await network.start();
  const [player] = await network.joinPlayers(1);
  const first = player.server;

  await network.kubectl(`delete pod/${first} --timeout=60s`);

  await network.settled();
  await expectOnline([player]);
  expect(player.joined).toEqual([first, expect.not.stringContaining(first!)]);
});

test("deleting a whole manifest leaves no pod waiting out its grace period", async ({
  network,
}) => {
  await network.start();

  await network.kubectl("delete -f - --timeout=60s", network.manifest);

  await expectSoon(() => network.all("Pod")).toEqual([]);
});

test("deleting a namespace leaves no pod waiting out its grace period", async ({ network }) => {
  await network.start();

  await network.kubectl(`delete namespace/${network.namespace} --wait=false`);

  await expectSoon(() => [
    ...network.all("Pod"),
    ...network.all("Server"),
    ...network.all("ProxyGroup"),
    ...network.all("ServerGroup"),
  ]).toEqual([]);
});
