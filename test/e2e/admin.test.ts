// An admin's daily tools, across two proxies.
import { expect, test } from "vitest";
import { expectSoon, IS_VELOCITY, useNetwork } from "../support/e2e.ts";
import { PROXY_GROUP } from "../support/network-shape.ts";
import { permissionsPlugin, withFiles } from "../support/test-plugins.ts";

const files = IS_VELOCITY ? { "plugins/permissions.jar": permissionsPlugin() } : {};
const network = useNetwork(withFiles(files, { proxyGroup: { replicas: 2 } }));
const lastLineOf = ({ chat }) => chat.at(-1)?.text;

test("kick puts a player off whichever proxy has them, and is counted once", async () => {
  const [alex, steve, zuri] = await network.joinCrowd(3);
  await network.execute({ verb: "kick", player: alex.name.toUpperCase(), reason: "<red>%s §kno" });
  await network.execute({ verb: "kick", player: steve.name });

  await expectSoon(() => [alex, steve, zuri].map(({ disconnect }) => disconnect?.text)).toEqual([
    "You were kicked: <red>%s no",
    "You were kicked by an operator.",
    undefined,
  ]);
  expect(network.disconnects().disconnects).toMatchObject([
    { player: alex.name, cause: "KickedByProxy" },
    { player: steve.name, cause: "KickedByProxy" },
  ]);
});

test("send takes everyone on a group or a server, and /hub brings one back", async () => {
  const players = await network.joinCrowd(4);
  const [hub, arena] = ["hub", "arena"].map((group) => network.serverOf(group));
  const places = () => players.map(({ server }) => server);

  await network.execute({ verb: "send", player: "hub", target: "arena", orEveryone: true });
  await expectSoon(places).toEqual([arena, arena, arena, arena]);
  players[0].command("/hub");
  await expectSoon(places).toEqual([hub, arena, arena, arena]);
  await expect(network.execute({ verb: "send", player: arena, target: "hub" })).rejects.toThrow(
    "no online player",
  );
  await network.execute({ verb: "send", player: arena, target: "hub", orEveryone: true });
  await expectSoon(places).toEqual([hub, hub, hub, hub]);
});

test.runIf(IS_VELOCITY)("exec runs a command on each proxy's console", async () => {
  await network.joinCrowd(2);
  const repliesTo = async (command: string) =>
    (await network.execute({ verb: "exec", target: PROXY_GROUP, command })).results.map(
      ({ reply, error }) => reply ?? error,
    );

  expect(await repliesTo("glist")).toEqual(Array(2).fill(expect.stringMatching(/^1 player is/)));
  // It answers from another thread, after the command has returned.
  expect(await repliesTo("cloud status")).toEqual(
    Array(2).fill(expect.stringContaining("2 Ready")),
  );
  expect(await repliesTo("nonsense")).toEqual(Array(2).fill(expect.stringContaining("not exist")));
});

test.runIf(IS_VELOCITY)(
  "/cloud kicks, and reaches a console once the Network says so",
  async () => {
    const admin = await network.join("Admin");
    const guest = await network.join("Guest");
    admin.command("/cloud exec hub say  hello");
    await expectSoon(() => lastLineOf(admin)).toContain("set console.fromProxies");
    expect(guest.chat).toEqual([]);

    await network.apply({ network: { console: { fromProxies: true } } });
    await expectSoon(() => network.state.topology?.proxiesMayExec).toBe(true);
    admin.command("/cloud exec hub say hello  there");
    await expectSoon(() => lastLineOf(guest)).toBe("[Rcon] hello  there");
    admin.command("/cloud kick guest See you");
    await expectSoon(() => guest.disconnect?.text).toBe("You were kicked: See you");
  },
);
