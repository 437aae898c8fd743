// Another plugin says no to what Usher proposes.
import { describe, expect, test } from "vitest";
import { expectSoon, IS_VELOCITY, useNetwork } from "../support/e2e.ts";
import { landed, switchTo } from "../support/player-steps.ts";
import { pluginJar, withFiles } from "../support/test-plugins.ts";

const ARENA = { hostname: "arena.example.net" };

describe.runIf(IS_VELOCITY)("with a plugin that vetoes", () => {
  const network = useNetwork(
    withFiles(IS_VELOCITY ? { "plugins/veto.jar": pluginJar("veto", "Veto.java") } : {}, {
      proxyGroup: { routing: { fallbackGroups: ["hub", "spare"] } },
      servers: { hub: {}, spare: {}, arena: { routing: { hostnames: [ARENA.hostname] } } },
    }),
  );
  const proxyLog = () => network.logOf(network.proxies()[0].name);

  test("its listeners, which may block, run on neither a Netty thread nor the agent's", async () => {
    await network.join("Steve");

    await expectSoon(() => proxyLog().match(/heard \w+ on .*/g)).toHaveLength(4);
    expect(proxyLog()).not.toMatch(/heard \w+ on (Netty|usher-agent)/);
  });

  test("a server that closes while it thinks leads to a new connect, which it sees", async () => {
    const [hub, spare] = [network.serverOf("hub"), network.serverOf("spare")];
    const steve = await network.join("Steve");
    const held = network.dial("Held");
    await expectSoon(proxyLog).toContain(`asked about Held to ${hub}`);

    await network.door(hub, "Closed");
    steve.command("/release");
    await held.until(({ server }) => server);

    expect(held.joined).toEqual([spare]);
    expect(proxyLog()).toContain(`asked about Held to ${spare}`);
  });

  test("a drain moves a player to the fallback that it allows", async () => {
    const arena = network.serverOf("arena");
    const picky = await network.join("Picky", ARENA);

    await network.execute({ verb: "end", name: arena });
    await picky.until(({ joined }) => joined.length === 2);

    expect(picky.joined).toEqual([arena, network.serverOf("spare")]);
    await expectSoon(() => network.state.servers.has(arena)).toBe(false);
  });

  test("so does a crash, and its own redirect stands although it listens first", async () => {
    const arena = network.serverOf("arena");
    const players = [await network.join("Picky", ARENA), await network.join("Early", ARENA)];

    await network.kill(arena);

    for (const player of players) {
      await player.until(({ joined }) => joined.length === 2);
      expect(player.joined).toEqual([arena, network.serverOf("spare")]);
    }
  });

  test("its silent connect to a frozen server is given up, and the player is told", async () => {
    const arena = network.serverOf("arena");
    const steve = await network.join("Steve");

    network.signal(arena, "SIGSTOP");
    steve.command(`/quietly ${arena}`);
    await steve.until(({ chat }) => chat.some(({ text }) => text.includes(arena)));
    await network.kill(arena);

    await switchTo(steve, "spare");
    expect(steve.disconnects).toEqual([]);
  });

  test("its connect still lands, once, when the old server dies meanwhile", async () => {
    const [arena, spare] = [network.serverOf("arena"), network.serverOf("spare")];
    const steve = await network.join("Mover", ARENA);

    network.signal(spare, "SIGSTOP");
    steve.command(`/quietly ${spare}`);
    await expectSoon(() => network.state.roster.named("mover")[0].player.connectingTo).toBe(spare);
    await network.kill(arena);
    network.signal(spare, "SIGCONT");
    await steve.until(({ server }) => server === spare);
    await network.sees(steve);
    await switchTo(steve, "hub");

    expect(steve.joined).toEqual([arena, spare, network.serverOf("hub")]);
    expect(proxyLog().split(`asked about Mover to ${spare}`)).toHaveLength(2);
  });

  test("a switch that it still holds when the old server dies gives way to the fallback", async () => {
    const [arena, hub] = [network.serverOf("arena"), network.serverOf("hub")];
    const steve = await network.join("Crossed", ARENA);

    steve.command(`/server ${hub}`);
    await expectSoon(proxyLog).toContain(`asked about Crossed to ${hub}`);
    await network.kill(arena);
    await steve.until(
      ({ chat, disconnect }) => disconnect ?? chat.some(({ text }) => text.includes(arena)),
    );

    expect(steve).toMatchObject({ joined: [arena, hub], disconnects: [] });
  });

  test("a player whom it keeps from a transfer stays, and holds up nobody else", async () => {
    const [rooted, steve] = [await network.join("Rooted"), await network.join("Steve")];

    const [old] = await network.roll();
    await landed(steve);
    await expectSoon(() => network.logOf(old)).toContain("a plugin keeps 'Rooted' here");
    await switchTo(rooted, "spare");

    expect(rooted).toMatchObject({ transfers: [], disconnects: [] });
    expect(network.disconnects().disconnects).toEqual([]);
  });
});
