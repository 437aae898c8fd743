import { stripVTControlCharacters } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { linkInMemory } from "../../local/supervisor/memory-link.ts";
import type { PracticePlayer } from "../../local/practice/player.ts";
import { expectSoon, IS_VELOCITY, openFrontEnd, useNetwork } from "../support/e2e.ts";
import { IndependentClient } from "../support/independent-client.ts";
import { PROXY_ENV } from "../support/network-shape.ts";
import { permissionsPlugin, withFiles } from "../support/test-plugins.ts";
import { until } from "../support/until.ts";

/** Resolves to the answer, which has this many lines. */
async function type(
  player: PracticePlayer | IndependentClient,
  line: string,
  lines = 1,
): Promise<string> {
  const before = player.chat.length;
  player.command(line);
  await player.until(({ chat }) => chat.length >= before + lines);
  return player.chat
    .slice(before)
    .map(({ text }) => text)
    .join("\n");
}

// The practice proxy has no /cloud.

describe.runIf(IS_VELOCITY)("/cloud", () => {
  const env = [...PROXY_ENV, { name: "JAVA_TOOL_OPTIONS", value: "-Dfile.encoding=UTF-8" }];
  const files = {
    // This runs even where the tests are skipped, and there may be no Java.
    "plugins/permissions.jar": IS_VELOCITY ? permissionsPlugin() : "",
    "lang/messages.properties": "usher.command.door-opened=Porte ouverte : {0}",
  };
  const network = useNetwork(withFiles(files, { proxyGroup: { env } }));
  const proxy = () => network.proxies()[0].name;
  const stored = (name: string) =>
    network.local.store.all("Server").find(({ metadata }) => metadata.name === name);
  const events = (reason: string) =>
    network.local.store
      .all("Event")
      .filter((event) => event.reason === reason)
      .map(({ message }) => message);

  function typeInConsole(line: string): void {
    network.local.runner!.processOf(proxy())!.type(line);
  }
  const consoleText = () => stripVTControlCharacters(network.logOf(proxy()));

  async function joinIndependently(name: string): Promise<IndependentClient> {
    const address = await openFrontEnd(() => [network.address], { proxyProtocol: true });
    const client = await IndependentClient.join({ name, ...address });
    onTestFinished(() => client.quit());
    await network.sees(client);
    return client;
  }

  test("list, info, status, why, find and transfers show the network", async () => {
    const admin = await joinIndependently("Admin");
    const hub = admin.server!;

    expect(await type(admin, "/cloud find admin")).toBe(`Admin is on ${hub}, through ${proxy()}.`);
    expect(await type(admin, "/cloud list", 4)).toContain("  hub: 1 Ready, 1 player");
    expect(await type(admin, `/cloud info ${hub}`)).toBe(`${hub} of hub: Ready, 1/100 players`);
    expect(await type(admin, "/cloud status", 4)).toContain("  Servers: 2 Ready");
    expect(await type(admin, "/cloud why hub")).toBe(
      "hub has nothing stale, and waits for nothing.",
    );
    expect(await type(admin, "/cloud transfers")).toBe("No transfer is on record.");
    expect(admin.chat.filter(({ key }) => !key?.startsWith("usher."))).toEqual([]);
  });

  test("rollout lists a group's releases, and says why it cannot decide on one", async () => {
    const admin = await joinIndependently("Admin");

    expect(await type(admin, "/cloud rollout history hub")).toMatch(/^1\. Good, at \S+Z by -: -$/);
    expect(await type(admin, "/cloud rollout abort hub")).toContain("release 1 of hub is through");
  });

  test("send is confirmed once the player has arrived", async () => {
    const admin = await network.join("Admin");
    const guest = await network.join("Guest");

    expect(await type(admin, "/cloud send Guest arena")).toBe("Guest is on arena.");
    await guest.until(({ server }) => server === network.serverOf("arena"));
  });

  test("a mistyped name or verb gets the nearest", async () => {
    const admin = await network.join("Admin");

    expect(await type(admin, `/cloud retire ${admin.server}x`)).toContain(
      `did you mean ${admin.server}`,
    );
    expect(await type(admin, "/cloud find Admni")).toContain("did you mean Admin?");
    expect(await type(admin, "/cloud stauts", 2)).toContain("did you mean status?");
  });

  test("a player is shown and offered only the verbs that they may use", async () => {
    const finder = await joinIndependently("Only_find");
    const guest = await network.join("Guest");

    expect(await type(guest, "/cloud")).toBe("You do not have permission to use /cloud.");
    expect(await type(finder, "/cloud")).toBe("/cloud find <player> - where a player is");
    expect(await finder.complete("/cloud ")).toEqual(["find"]);
    expect(await finder.complete("/cloud find g")).toEqual(["Guest"]);
  });

  test("while the operator is away, a command says so and changes nothing", async () => {
    const admin = await network.join("Admin");
    const { coordinator } = network.local.service!;
    coordinator["operator"]!.close("away");
    onTestFinished(() => linkInMemory(network.local["operator"]!, coordinator));
    await until("the operator to be missed", () => !coordinator["operator"]);

    expect(await type(admin, `/cloud retire ${admin.server}`)).toBe(
      "Sorry: the operator is away, so nothing was changed",
    );
    expect(stored(admin.server!)!.spec.retire).toBeFalsy();
    expect(events("Retired")).toEqual([]);
  });

  test("markup and control characters in an alert or a name do nothing", async () => {
    const admin = await network.join("Admin");
    const guest = await network.join("Guest");
    const markup = '<red>%s %1$s {0} &c {"text":"x"}';

    expect(await type(admin, "/cloud info <red>%s{0}")).toContain("is named '<red>%s{0}'");
    typeInConsole(`cloud alert §k${markup}\u0007!`);
    await guest.until(({ chat }) => chat.length > 0);
    expect(guest.chat).toMatchObject([{ key: "usher.alert", args: [`${markup}!`] }]);
    typeInConsole("cloud find §4Eve\u001B[2J");
    await expectSoon(consoleText).toContain("no online player is named 'Eve[2J'");
  });

  test("the console has every verb and reads English, or what Velocity's lang folder says", async () => {
    const admin = await network.join("Admin");
    const arena = network.serverOf("arena");

    typeInConsole(`cloud door ${arena} closed`);
    await expectSoon(consoleText).toContain(`The door of ${arena} is closed.`);
    await expectSoon(() => events("DoorClosed")).toEqual([
      `the console (on ${proxy()}) closed the door`,
    ]);
    typeInConsole("cloud list arena");
    await expectSoon(consoleText).toContain(`  ${arena}: Ready, 0/100 players, door closed`);
    typeInConsole(`cloud door ${arena} open`);
    await expectSoon(consoleText).toContain(`Porte ouverte : ${arena}`);
    expect(await type(admin, `/cloud door ${arena} open`)).toBe(`Porte ouverte : ${arena}`);
  });

  test("unretire holds a server for a player with the permission, and for no other", async () => {
    const admin = await joinIndependently("Admin");
    const guest = await network.join("Guest");
    const hub = admin.server!;
    expect(await type(admin, `/cloud retire ${hub}`)).toBe(`${hub} is retiring.`);
    await until("it to retire", () => network.state.servers.get(hub)?.phase === "Retiring");

    expect(await type(guest, `/cloud unretire ${hub}`)).toBe(
      "You need the permission usher.command.unretire for that.",
    );
    expect(await admin.complete("/cloud unretire ")).toEqual([hub]);
    expect(stored(hub)).toMatchObject({ spec: { retire: true }, status: { phase: "Retiring" } });

    expect(await type(admin, `/cloud unretire ${hub}`)).toContain(`${hub} is back, and held`);
    expect(stored(hub)!.spec).toMatchObject({ retire: false, hold: true });
    await expectSoon(() => stored(hub)!.status!.phase).toBe("Ready");
    await expectSoon(() => events("Unretired")).toEqual([`Admin (on ${proxy()}) unretired it`]);
    // The backend answers any command that reaches it.
    expect(guest.chat).toHaveLength(1);
  });
});
