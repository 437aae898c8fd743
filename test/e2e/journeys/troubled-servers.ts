// One proxy, and a group for each thing that can go wrong with a server.
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, test } from "vitest";
import { startPracticeServer } from "../../../local/practice/server.ts";
import { freePort } from "../../../local/runner/ports.ts";
import { systemClock } from "../../../runtime/clock.ts";
import { IS_VELOCITY, useSharedNetwork } from "../../support/e2e.ts";
import { PROXY_ENV } from "../../support/network-shape.ts";
import { ask, disconnected, switchTo } from "../../support/player-steps.ts";
import { until } from "../../support/until.ts";
import { at, AUTH, byHostname, countOf, joinAll, withNoFallback, withPlugins } from "./setting.ts";

const FORWARDING_SECRET = "shared with the limbo";
/** An agent takes 3 s to call a server silent, and looks once a second. */
const A_FEW_SECONDS_MS = 6_000;
const PAUSE_SECONDS = 10;
const HELD_SECONDS = 60;

export async function troubledServers() {
  const limboPort = await freePort();
  const network = useSharedNetwork(
    withPlugins(["Gate", "Hold", "LibreLogin", "Limbo"], {
      network: { forwardingSecretRef: { name: "forwarding" } },
      documents: [
        {
          apiVersion: "v1",
          kind: "Secret",
          metadata: { name: "forwarding" },
          stringData: { secret: FORWARDING_SECRET },
        },
      ],
      proxyGroup: { env: [...PROXY_ENV, { name: "LIMBO_PORT", value: String(limboPort) }] },
      servers: {
        hub: {},
        ...byHostname({ frozen: { replicas: 2 }, hung: { replicas: 2 }, paused: {}, restarts: {} }),
        ...withNoFallback({ crashes: {}, stuck: {} }),
        ...(IS_VELOCITY && {
          auth: { ...AUTH, maxPlayers: 1 },
          login: {},
          ...withNoFallback({ tiny: { maxPlayers: 1 } }),
        }),
      },
    }),
  );

  /** Resolves to every server that the proxy tried for a newcomer, in order. */
  async function triedFor(name: string, group: string): Promise<string[]> {
    const player = network.dial(name, at(group));
    const tried = new Set<string>();
    await until(`${name} to join`, () => {
      for (const { player: entry } of network.state.roster.named(name.toLowerCase()))
        if (entry.connectingTo) tried.add(entry.connectingTo);
      return player.server ?? player.disconnect;
    });
    return [...tried.add(player.server ?? "none")];
  }

  test("a server's kick is counted with its reason", async ({ expect }) => {
    const steve = await network.join("Kicked");
    const { proxy } = await network.sees(steve);

    steve.command("/kick Banned for griefing");

    expect((await disconnected(steve)).text).toContain("Banned for griefing");
    expect(await countOf(network, steve)).toEqual([
      {
        player: "Kicked",
        uuid: steve.uuid,
        at: expect.any(String),
        cause: "KickedByServer",
        reason: "Banned for griefing",
        server: network.serverOf("hub"),
        proxy,
      },
    ]);
  });

  test.for([
    ["closes", false],
    ["resets", true],
  ] as const)("a client that %s its connection has quit", async ([name, reset], { expect }) => {
    // The front door would turn a reset into a close.
    const steve = await network.join(name, network.addressOf(network.proxies()[0].name));

    await steve.quit({ reset });

    expect(await countOf(network, steve)).toEqual([]);
  });

  test("a client that falls silent is put out by the proxy", async ({ expect }) => {
    const steve = await network.join("Silent");

    steve.goDead();

    expect(await countOf(network, steve)).toMatchObject([{ cause: "KickedByProxy" }]);
  });

  test("a crash with no fallback is counted as a lost server", async ({ expect }) => {
    const steve = await network.join("Crashed", at("crashes"));
    const server = steve.server!;

    await network.kill(server);

    expect((await disconnected(steve)).key).toBe("usher.kick.no-fallback");
    expect(await countOf(network, steve)).toMatchObject([{ cause: "ServerLost", server }]);
  });

  test("a player who types while their kick is held still reads its reason", async ({ expect }) => {
    const steve = await network.join("Typing");

    steve.command("/kick Banned for spam");
    await until(
      "the kick to be held",
      () => !network.state.roster.newest(steve.uuid)?.player.server,
    );
    if (steve.server) steve.command("/help");

    expect((await disconnected(steve)).text).toContain("Banned for spam");
  });

  test("a restart in the server's own words leads to the fallback", async ({ expect }) => {
    const steve = await network.join("Restarted", at("restarts"));

    steve.command("/restart Back after the update");
    await steve.until(({ joined }) => joined.length === 2);

    expect(steve.server).toBe(network.serverOf("hub"));
    expect(await countOf(network, steve)).toEqual([]);
  });

  test.for(["frozen", "hung"])(
    "a %s server gets no more joins, and its players are moved before the timeout",
    async (group, { expect }) => {
      const players = await joinAll(network, group, 4, at(group));
      const silent = players[0].server!;
      const stuck = players.filter(({ server }) => server === silent);
      const others = players.filter(({ server }) => server !== silent);
      const sound = others[0].server!;
      // With one left on the other, the silent server is the emptier.
      await stuck.pop()!.quit();
      await until("the quit to be known", () => network.state.roster.onServer(silent).length === 1);

      if (group === "frozen") network.signal(silent, "SIGSTOP");
      else await ask(stuck[0], "/hang 120");
      const early = triedFor(`${group}Early`, group);
      await sleep(A_FEW_SECONDS_MS);
      expect(await triedFor(`${group}Late`, group)).toEqual([sound]);
      expect(await early).toEqual([silent, sound]);

      await stuck[0].until(({ joined }) => joined.length === 2);
      await network.kill(silent);

      expect(stuck[0].joined).toEqual([silent, network.serverOf("hub")]);
      expect(others.map(({ joined }) => joined)).toEqual([[sound], [sound]]);
      expect(await countOf(network, ...players)).toEqual([]);
    },
  );

  test("a server that hangs with no fallback is counted as lost", async ({ expect }) => {
    const steve = await network.join("Stuck", at("stuck"));
    const server = steve.server!;

    await ask(steve, "/hang 120");
    await disconnected(steve);

    expect(await countOf(network, steve)).toMatchObject([{ cause: "ServerLost", server }]);
  });

  test("a pause of ten seconds moves nobody", async ({ expect }) => {
    const steve = await network.join("Paused", at("paused"));
    const server = steve.server!;

    network.signal(server, "SIGSTOP");
    await sleep(PAUSE_SECONDS * 1_000);
    network.signal(server, "SIGCONT");
    await ask(steve, `/hang ${PAUSE_SECONDS}`);

    expect((await ask(steve, "/whoami")).text).toContain("You are Paused");
    expect(steve.joined).toEqual([server]);
    expect(await countOf(network, steve)).toEqual([]);
  });

  describe.runIf(IS_VELOCITY)("and other plugins (needs Velocity)", () => {
    beforeAll(async () => {
      const limbo = await startPracticeServer({
        name: "limbo",
        host: "127.0.0.1",
        port: limboPort,
        motd: "",
        maxPlayers: 10,
        forwardingSecret: FORWARDING_SECRET,
        clock: systemClock,
        print() {},
      });
      return () => limbo.close();
    });

    test("a login gate lets nobody past, even when its server is full", async ({ expect }) => {
      const first = await network.join("Guest1");
      expect((await ask(first, "/server hub")).text).toBe("Log in first");

      const second = network.dial("Guest2");
      await disconnected(second);
      expect(second.joined).toEqual([]);

      first.command("/login sesame");
      await first.until(({ joined }) => joined.length === 2);
      await network.sees(first);
      second.rejoin();
      await second.until(({ server }) => server);
      second.command("/login guess");

      expect((await disconnected(second)).text).toBe("Wrong password");
      expect(first.joined).toEqual(["auth-0", network.serverOf("hub")]);
      expect(second.joined).toEqual(["auth-0"]);
      expect(await countOf(network, first, second)).toMatchObject([
        { player: "Guest2", cause: "KickedByProxy" },
        { player: "Guest2", cause: "KickedByProxy", server: "auth-0" },
      ]);
    });

    test("a send takes nobody past a login plugin that denies no connect", async ({ expect }) => {
      const steve = await network.join("Libre");
      await network.sees(steve);
      const send = () => network.execute({ verb: "send", player: "Libre", target: "hub" });

      await expect(send()).rejects.toThrow("a plugin");
      expect(steve.joined).toEqual([network.serverOf("login")]);

      await ask(steve, "/password");
      await send();
      await steve.until(({ server }) => server === network.serverOf("hub"));
      expect(await countOf(network, steve)).toEqual([]);
    });

    test("a login that a plugin denies is counted", async ({ expect }) => {
      const steve = network.dial("Banned");

      expect((await disconnected(steve)).text).toBe("You are banned");
      expect(await countOf(network, steve)).toMatchObject([
        { cause: "KickedByProxy", reason: "You are banned", server: null },
      ]);
    });

    test("a limbo takes those whom Usher would turn away", async ({ expect }) => {
      const seated = await network.join("LimboSeated", at("tiny"));
      const late = await network.join("LimboLate", at("tiny"));
      expect(late.joined).toEqual(["limbo"]);

      seated.command("/kick Idle");
      await seated.until(({ server }) => server === "limbo");
      await network.sees(seated);
      await switchTo(late, "tiny");

      expect(late.server).toBe(seated.joined[0]);
      expect(await countOf(network, seated, late)).toEqual([]);
    });

    test("a limbo's own check for a duplicate finds no dead connection", async ({ expect }) => {
      const steve = await network.join("LimboTwice");
      const double = network.dial("LimboTwice");
      expect((await disconnected(double)).text).toBe("Here already");

      steve.goDead();
      steve.rejoin();
      await steve.until(({ server, disconnect }) => server ?? disconnect);

      expect(steve.disconnect).toBeUndefined();
      expect(await countOf(network, steve, double)).toMatchObject([
        { reason: "Here already" },
        { cause: "SecondLogin" },
      ]);
    });

    test.for(["login", "post-login", "first-server"])(
      "a login that is held for a minute at %s then goes on",
      async (stage, { expect }) => {
        const hostname = `${stage}.${HELD_SECONDS}.held.test`;
        const steve = network.dial(stage.replace("-", "_"), { hostname });

        await steve.until(({ server }) => server, 2 * HELD_SECONDS * 1_000);
        await network.sees(steve);

        expect(steve.joined).toEqual([network.serverOf("hub")]);
        expect(await countOf(network, steve)).toEqual([]);
      },
    );
  });
}
