import { expect, test } from "vitest";
import { Admission } from "../../agent-protocol/messages.ts";
import { pingServer } from "../../minecraft/ping.ts";
import { expectSoon, openFrontEnd, useNetwork } from "../support/e2e.ts";
import { allLanded } from "../support/player-steps.ts";
import { PATIENCE_MS } from "../support/until.ts";

/** No window ends during a test, however slow the machine. */
const LONG_LIMIT_MS = 600_000;
const SHARED = { claimAddress: "127.0.0.1" };
const TOO_FAST = "You are logging in too fast, try again later.";

const network = useNetwork({
  loginRateLimitMs: LONG_LIMIT_MS,
  transfer: { admission: "Windows" },
  servers: { hub: {} },
});

/** Five logins at once from one address. Those who get in quit again. */
async function burst(claimAddress: string, transferIntent: boolean) {
  const guests = [1, 2, 3, 4, 5].map((n) =>
    network.dial(`Guest${n}`, { claimAddress, transferIntent }),
  );
  await Promise.all(
    guests.map((guest) => guest.until(({ server, disconnect }) => server ?? disconnect)),
  );
  const outcomes = guests.map(({ disconnect }) => disconnect?.text ?? "let in");
  await Promise.all(guests.map((guest) => guest.quit()));
  await expectSoon(() => network.players().filter(({ name }) => name.startsWith("Guest"))).toEqual(
    [],
  );
  return outcomes.toSorted();
}

/** What the group's one proxy does about logins that nobody announced. */
async function probeLimit() {
  const plain = await openFrontEnd(() => [network.address], { proxyProtocol: true });
  await pingServer(plain, PATIENCE_MS);
  return {
    transfersAfterAPing: await burst(SHARED.claimAddress, true),
    joinsAfterThose: await burst(SHARED.claimAddress, false),
    joinsFromNextDoor: await burst("127.0.0.2", false),
    transfersAfterThose: await burst("127.0.0.2", true),
    logged: network.logOf(network.proxies()[0].name).includes("too fast"),
  };
}

test("thirty announced players on one address all land, and other logins are limited as before", async () => {
  const byTheProxy = await probeLimit();
  await network.roll({ loginRateLimitMs: 0 });
  await network.settled();
  const players = await network.joinCrowd(30, SHARED);

  const old = await network.roll({ transfer: { admission: "Announced" } });
  await allLanded(players);
  await network.settled();
  const byTheAgent = await probeLimit();

  expect(network.hellos()).toMatchObject([
    { admission: Admission.ADMISSION_ANNOUNCED, loginRateLimitMs: LONG_LIMIT_MS },
  ]);
  expect(network.transfersFrom(...old)).toMatchObject(players.map(() => ({ outcome: "landed" })));
  expect(byTheAgent).toEqual(byTheProxy);
  const oneIn = [TOO_FAST, TOO_FAST, TOO_FAST, TOO_FAST, "let in"];
  const noneIn = oneIn.map(() => TOO_FAST);
  expect(byTheAgent).toEqual({
    transfersAfterAPing: oneIn,
    joinsAfterThose: noneIn,
    joinsFromNextDoor: oneIn,
    transfersAfterThose: noneIn,
    logged: false,
  });
  // The roster counts logins in progress too, so a refused one that stayed would show here.
  await expectSoon(() => network.state.roster.onProxy(network.proxies()[0].name).size).toBe(30);
});

test("changing the mode of a live group, either way, loses nobody", async () => {
  await network.roll({ loginRateLimitMs: 0, transfer: { admission: "Announced" } });
  await network.settled();
  const players = await network.joinCrowd(3, SHARED);
  const loginRateLimitMs = 500;

  await network.roll({ loginRateLimitMs, transfer: { admission: "Windows" } });
  await allLanded(players);
  await network.settled();
  expect(network.hellos()).toMatchObject([
    { admission: Admission.ADMISSION_WINDOWS, loginRateLimitMs },
  ]);

  await network.roll({ loginRateLimitMs, transfer: { admission: "Announced" } });
  await allLanded(players, 2);
  await network.settled();
  expect(network.hellos()).toMatchObject([
    { admission: Admission.ADMISSION_ANNOUNCED, loginRateLimitMs },
  ]);
  expect(players.filter(({ disconnect }) => disconnect)).toEqual([]);
});
