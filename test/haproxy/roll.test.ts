// Runs the config that docs/front-ends.md gives, with only its addresses changed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../../local/runner/ports.ts";
import { type Address, formatAddress } from "../../model/address.ts";
import { openFrontEnd, useNetwork } from "../support/e2e.ts";
import { ensureHaproxy } from "../support/haproxy-program.ts";
import { allLanded, ask } from "../support/player-steps.ts";
import { until } from "../support/until.ts";

const MANUAL = readFileSync(new URL("../../docs/front-ends.md", import.meta.url), "utf8");
const [, RECIPE] = /```haproxy\n(.+?)```/s.exec(MANUAL)!;
const PLAYERS = 20;

const network = useNetwork({ proxies: 2, servers: { hub: {} } });

async function startHaproxy(recipe: string, service: Address): Promise<Address> {
  const address = { host: "127.0.0.1", port: await freePort() };
  const file = join(network.stateDir.path, "haproxy.cfg");
  const config = recipe
    .replace(/(?<=bind )\S+/, formatAddress(address))
    .replace(/(?<=server edge )\S+/, formatAddress(service));
  writeFileSync(file, config);

  const { path, env } = await ensureHaproxy();
  const haproxy = spawn(path, ["-db", "-f", file], { env, stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(haproxy, "exit");
  onTestFinished(async () => {
    haproxy.kill();
    await exited;
  });
  await until("HAProxy to listen", () => {
    if (haproxy.exitCode !== null) throw new Error("HAProxy did not start");
    const probe = connect(address);
    return once(probe, "connect").then(
      () => probe.destroy(),
      () => false,
    );
  });
  return address;
}

test("with the PROXY protocol, a roll behind HAProxy loses nobody and keeps their addresses", async () => {
  const haproxy = await startHaproxy(RECIPE, network.address);
  // Only Linux has more than one loopback address to call from.
  const localAddress = process.platform === "linux" ? "127.0.0.2" : "127.0.0.1";
  const players = await network.joinCrowd(PLAYERS, {
    ...haproxy,
    localAddress,
    claimAddress: undefined,
  });

  const old = await network.roll();
  await allLanded(players);
  await network.settled();

  for (const player of players) {
    expect(player).toMatchObject({ transfers: [haproxy], disconnect: undefined });
    expect((await ask(player, "/whoami")).text).toContain(`at ${localAddress}`);
  }
  expect(network.transfersFrom(...old)).toMatchObject(players.map(() => ({ outcome: "landed" })));
});

test("without it, everyone has HAProxy's address, and an announced roll loses nobody", async () => {
  // Proxies on one machine always expect a header. This one names HAProxy, as a bare socket would.
  const service = await openFrontEnd(() => [network.address], { proxyProtocol: true });
  const haproxy = await startHaproxy(RECIPE.replace(" send-proxy-v2", ""), service);
  const players = await network.joinCrowd(PLAYERS, { ...haproxy, claimAddress: undefined });

  const old = await network.roll({ loginRateLimitMs: 3_000, transfer: { admission: "Announced" } });
  await allLanded(players);
  await network.settled();

  expect(network.hellos()).toMatchObject([
    { loginRateLimitMs: 3_000 },
    { loginRateLimitMs: 3_000 },
  ]);
  for (const player of players) {
    expect(player).toMatchObject({ transfers: [haproxy], disconnect: undefined });
    expect((await ask(player, "/whoami")).text).toContain("at 127.0.0.1");
  }
  expect(network.transfersFrom(...old)).toMatchObject(players.map(() => ({ outcome: "landed" })));
});
