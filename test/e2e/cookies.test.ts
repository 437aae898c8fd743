// Each cookie leads to the arena, and a player who has no good one joins the hub.
import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { COOKIE_NAME, type CookieClaims } from "../../agent-protocol/cookie.ts";
import { offlineUuid } from "../../minecraft/offline-uuid.ts";
import { expectSoon, useNetwork } from "../support/e2e.ts";
import { ask } from "../support/player-steps.ts";

const network = useNetwork();

/** Signed with the coordinator's own key. */
function cookieFor(name: string, claims: Partial<CookieClaims> = {}): Promise<string> {
  const topology = network.state.topology!;
  return network.signer.sign({
    jti: randomUUID(),
    sub: offlineUuid(name),
    srv: network.serverOf("arena"),
    knd: "forced",
    net: network.state.tables.networkId,
    gen: String(topology.proxies[0].generation),
    exp: secondsFromNow(60),
    ...claims,
  });
}

function secondsFromNow(seconds: number): number {
  return Math.floor(Date.now() / 1000) + seconds;
}

function arrive(name: string, cookie: string, options = {}) {
  const cookies = new Map([[COOKIE_NAME, Buffer.from(cookie)]]);
  return network.join(name, { transferIntent: true, cookies, ...options });
}

async function expectRefused(player: { name: string; joined: string[] }, reason: string) {
  expect(player.joined).toEqual([network.serverOf("hub")]);
  await expectSoon(() => network.logOf(network.proxies()[0].name)).toContain(
    `usher: transfer cookie from '${player.name}' refused: ${reason}`,
  );
}

test("a good cookie leads to its server, even through a closed door", async () => {
  const arena = network.serverOf("arena");
  await network.door(arena, "Closed");

  const steve = await arrive("Steve", await cookieFor("Steve"));

  expect(steve.joined).toEqual([arena]);
});

test("a forged cookie is refused", async () => {
  const toHub = await cookieFor("Steve", { srv: network.serverOf("hub") });
  const [header, , signature] = toHub.split(".");
  const [, claims] = (await cookieFor("Steve")).split(".");

  await expectRefused(await arrive("Steve", `${header}.${claims}.${signature}`), "forged");
});

test("an expired cookie is refused", async () => {
  const cookie = await cookieFor("Steve", { exp: secondsFromNow(-1) });

  await expectRefused(await arrive("Steve", cookie), "expired");
});

test("a borrowed cookie is refused, and still works for its owner", async () => {
  const cookie = await cookieFor("Steve");

  await expectRefused(await arrive("Alex", cookie), "another player's");
  expect((await arrive("Steve", cookie)).joined).toEqual([network.serverOf("arena")]);
});

test("a cookie works only once", async () => {
  const cookie = await cookieFor("Steve");
  const steve = await arrive("Steve", cookie);
  expect(steve.joined).toEqual([network.serverOf("arena")]);
  await steve.quit();
  await expectSoon(() => network.players()).toEqual([]);

  await expectRefused(await arrive("Steve", cookie), "already used");
});

test("something that is no cookie at all is refused", async () => {
  await expectRefused(await arrive("Steve", "chocolate chip"), "malformed");
});

test("a client that does not answer for its cookie joins like anyone else", async () => {
  const steve = await arrive("Steve", await cookieFor("Steve"), { ignoreCookieRequests: true });

  await expectRefused(steve, "no answer");
});

test("a game server gets its own cookie back", async () => {
  const steve = await network.join("Steve");

  steve.command("/cookie shop:basket apples");
  await steve.until(({ cookies }) => cookies.has("shop:basket"));

  expect((await ask(steve, "/cookie shop:basket")).text).toBe("Cookie shop:basket is 'apples'");
});
