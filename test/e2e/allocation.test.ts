import { expect, test } from "vitest";
import type { PracticePlayer } from "../../local/practice/player.ts";
import { expectSoon, useNetwork } from "../support/e2e.ts";
import { allLanded, ask, switchTo } from "../support/player-steps.ts";

const ARENA = { hostname: "arena.example.net" };
const routing = { allocatedOnly: true, hostnames: [ARENA.hostname] };
const network = useNetwork({ proxies: 2, servers: { hub: {}, arena: { replicas: 2, routing } } });

/** The front door deals them out in turn, one to each proxy. */
async function joinPair(first: string, second: string): Promise<PracticePlayer[]> {
  const pair = [await network.join(first), await network.join(second)];
  const [one, other] = await Promise.all(pair.map((player) => network.sees(player)));
  expect(one.proxy).not.toBe(other.proxy);
  return pair;
}

/** Resolves to their server, once they are all on it. */
async function startMatch(party: PracticePlayer[]): Promise<string> {
  const match = await network.allocate("arena", party);
  for (const player of party)
    await network.sees(await player.until(({ server }) => server === match));
  return match;
}

async function listFor(player: PracticePlayer): Promise<string> {
  const list = () => player.chat.find(({ text }) => /\bhub,/.test(text));
  player.command("/server");
  await player.until(list);
  return list()!.text;
}

test("a match is hidden from a stranger and refuses them, and a guest who quits can rejoin", async () => {
  const [guest, stranger] = await joinPair("Steve", "Alex");
  const match = await startMatch([guest]);

  expect((await ask(stranger, `/server ${match}`)).text).toBe(
    `${match} is reserved for other players.`,
  );
  expect(await listFor(stranger)).not.toContain("arena-");
  expect((await listFor(guest)).match(/arena-\w+/g)).toEqual([match]);

  await guest.quit();
  await expectSoon(() => network.players()).toHaveLength(1);
  const back = await network.join("Steve", ARENA);
  await switchTo(back, "hub");
  await network.sees(back);
  await switchTo(back, "arena");
  expect(back.joined).toEqual([match, network.serverOf("hub"), match]);

  await network.execute({ verb: "release", name: match });
});

test("a party spread over two proxies arrives together, and is not forced during a proxy roll until its round ends", async () => {
  const hub = network.serverOf("hub");
  const reds = await joinPair("Red1", "Red2");
  const blues = await joinPair("Blue1", "Blue2");
  const others = await joinPair("Steve", "Alex");
  const [redMatch, blueMatch] = [await startMatch(reds), await startMatch(blues)];

  const old = await network.roll();
  await allLanded(others);
  const staying = () =>
    old
      .flatMap((proxy) => network.proxy(proxy)?.staying ?? [])
      .map(({ name, reason }) => `${name} ${reason}`)
      .toSorted();
  await expectSoon(staying).toEqual(
    ["Blue1", "Blue2", "Red1", "Red2"].map((name) => `${name} Allocated`),
  );
  for (const player of [...reds, ...blues])
    expect(player).toMatchObject({ transfers: [], chat: [] });

  await network.execute({ verb: "release", name: redMatch });
  await allLanded(reds);
  for (const red of reds) expect(red.joined).toEqual([hub, redMatch, redMatch]);
  for (const blue of blues) expect(blue).toMatchObject({ server: blueMatch, transfers: [] });

  await network.execute({ verb: "end", name: blueMatch });
  await allLanded(blues);
  await expectSoon(() => old.filter((proxy) => network.proxy(proxy))).toEqual([]);

  for (const blue of blues) expect(blue.server).toBe(hub);
  expect([...reds, ...blues, ...others].filter(({ disconnect }) => disconnect)).toEqual([]);
  expect(network.transfersFrom(...old).map(({ outcome }) => outcome)).toEqual(
    Array(6).fill("landed"),
  );
});
