// Two proxies, each of which Velocity's own rule knows nothing of. They are then lost one by one.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, test } from "vitest";
import type { PracticePlayer } from "../../../local/practice/player.ts";
import { pingServer } from "../../../minecraft/ping.ts";
import { useSharedNetwork } from "../../support/e2e.ts";
import { ask, disconnected } from "../../support/player-steps.ts";
import { PATIENCE_MS, until } from "../../support/until.ts";
import { ALONE, at, byHostname, countOf } from "./setting.ts";

export function oneSession() {
  const network = useSharedNetwork({
    proxies: 2,
    servers: { hub: {}, ...byHostname({ arena: {} }) },
  });
  const nameOf = (index: number) => network.proxies()[index].name;
  const through = (index: number) => network.addressOf(nameOf(index));
  // On another server, or the game would settle it by itself.
  const elsewhere = (index: number) => ({ ...through(index), ...at("arena") });
  const rejoined = async (player: PracticePlayer, to?: { host: string; port: number }) => {
    player.rejoin(to);
    await player.until(({ server }) => server);
  };

  test("a second login on another proxy is refused, and the first stays", async ({ expect }) => {
    const first = await network.join("Twice", through(0));
    const second = network.dial("Twice", elsewhere(1));

    expect((await disconnected(second)).text).toContain("already connected");
    expect(second.joined).toEqual([]);
    expect((await ask(first, "/whoami")).text).toContain("You are Twice");
    expect(await countOf(network, first, second)).toMatchObject([
      { cause: "SecondLogin", proxy: nameOf(1) },
    ]);
  });

  test("of two logins at the same moment, one stays", async ({ expect }) => {
    const both = [network.dial("Racer", through(0)), network.dial("Racer", elsewhere(1))];

    await until("one to be refused", () => both.some(({ disconnect }) => disconnect));
    const [winner] = both.filter(({ disconnect }) => !disconnect);
    await winner.until(({ server }) => server);

    expect((await ask(winner, "/whoami")).text).toContain("You are Racer");
    expect(await countOf(network, ...both)).toMatchObject([{ cause: "SecondLogin" }]);
  });

  test.for([
    ["the same", 0],
    ["another", 1],
  ] as const)("a dead connection locks nobody out of %s proxy", async ([, index], { expect }) => {
    const steve = await network.join(`Dead${index}`, through(0));

    steve.goDead();
    await rejoined(steve, through(index));

    expect(await countOf(network, steve)).toMatchObject([
      { cause: "SecondLogin", proxy: nameOf(0) },
    ]);
    expect(await network.sees(steve)).toMatchObject({ proxy: nameOf(index) });
  });

  describe("and then", ALONE, () => {
    test("a proxy that stands still locks nobody out, and later lets go", async ({ expect }) => {
      const [frozen, sound] = [nameOf(0), nameOf(1)];
      const steve = await network.join("Thawed", through(0));

      network.signal(frozen, "SIGSTOP");
      steve.goDead();
      await rejoined(steve, through(1)).finally(() => network.signal(frozen, "SIGCONT"));

      expect(await countOf(network, steve)).toMatchObject([
        { cause: "SecondLogin", proxy: frozen },
      ]);
      expect((await ask(steve, "/whoami")).text).toContain("You are Thawed");
      expect(await network.sees(steve)).toMatchObject({ proxy: sound });
    });

    test("logins go on without a coordinator, and the next ends a double", async ({ expect }) => {
      const first = await network.join("Double", through(0));
      const [other, proxy] = [elsewhere(1), nameOf(1)];

      await network.local.stopCoordinator();
      const second = await network.dial("Double", other).until(({ server }) => server);
      await network.local.startCoordinator();

      expect((await disconnected(second)).key).toBe("multiplayer.disconnect.duplicate_login");
      expect((await ask(first, "/whoami")).text).toContain("You are Double");
      expect(await countOf(network, first, second)).toMatchObject([
        { cause: "SecondLogin", proxy },
      ]);
    });

    test("a dead connection locks nobody out without a coordinator", async ({ expect }) => {
      const same = through(0);
      const steve = await network.join("Unheard", same);

      await network.local.stopCoordinator();
      steve.goDead();
      await rejoined(steve, same).finally(() => network.local.startCoordinator());

      await until("the operator to be heard", () => network.coordinator.hearsOperator);
      await network.sees(steve);
      expect(await countOf(network, steve)).toMatchObject([{ cause: "SecondLogin" }]);
    });

    test("a proxy that pauses just when a frozen server's time runs out loses nobody", async ({
      expect,
    }) => {
      const [proxy, arena] = [nameOf(0), network.serverOf("arena")];
      const steve = await network.join("Unlucky", elsewhere(0));
      await network.sees(steve);
      // The proxy begins to watch a server's connection at its next look.
      await sleep(2_000);

      network.signal(arena, "SIGSTOP");
      await sleep(22_000);
      network.signal(proxy, "SIGSTOP");
      await sleep(9_000);
      network.signal(proxy, "SIGCONT");
      await steve.until(({ joined, disconnect }) => joined.length > 1 || disconnect);
      await network.kill(arena);

      expect(steve).toMatchObject({ joined: [arena, network.serverOf("hub")], disconnects: [] });
      expect(await countOf(network, steve)).toEqual([]);
    });

    test("a killed proxy costs its own players only, who can come straight back", async ({
      expect,
    }) => {
      await network.quitAll();
      await network.settled();
      const [proxy, survivor] = [nameOf(0), through(1)];
      const steve = await network.join("Killed", through(0));
      const alex = await network.join("Spared", survivor);

      network.signal(proxy, "SIGKILL");
      await disconnected(steve);
      await rejoined(steve, survivor);

      expect(await countOf(network, steve, alex)).toMatchObject([
        { player: "Killed", cause: "ProxyLost", proxy, server: network.serverOf("hub") },
      ]);
    });

    test("the only proxy is replaced when it freezes, and its players are counted", async ({
      expect,
    }) => {
      await network.quitAll();
      await network.apply({ proxies: 1 });
      await network.settled();
      const proxy = nameOf(0);
      const process = network.local.runner!.processOf(proxy)!;
      const steve = await network.join("Frozen");
      // While it runs, it answers the ping by which a hang is told.
      await pingServer(through(0), PATIENCE_MS, { proxyProtocol: true });

      network.signal(proxy, "SIGSTOP");
      await until("the hang to show", () => network.proxy(proxy)?.hungSinceMs);
      expect(network.disconnects().blindSpots).toContainEqual(
        expect.objectContaining({ proxy, until: null }),
      );
      expect((await disconnected(steve)).key).toBe("disconnect.timeout");
      await until("another to take over", () => network.proxy(proxy)?.phase !== "Ready");
      await rejoined(steve);
      await until("its process to be ended", () => !process.isRunning);

      expect(await countOf(network, steve)).toMatchObject([{ cause: "ProxyLost", proxy }]);
      expect(network.proxies()).toMatchObject([{ phase: "Ready", players: 1 }]);
    });
  });
}
