// Everyone joins one proxy, which then leaves. Those with a resource pack are forced first, then
// some change server, and then the rest are forced.
import { beforeAll, describe, test } from "vitest";
import type { Destination, PlayerOptions, PracticePlayer } from "../../../local/practice/player.ts";
import { IS_VELOCITY, useSharedNetwork } from "../../support/e2e.ts";
import { allLanded, ask, disconnected, landed, warningsOf } from "../../support/player-steps.ts";
import { until } from "../../support/until.ts";
import {
  ALONE,
  at,
  AUTH,
  byHostname,
  countOf,
  joinAll,
  transfersOf,
  withNoFallback,
  withPlugins,
} from "./setting.ts";

const PACK_SECONDS = 12;
/** Longer than a transfer has to arrive in. */
const HELD_SECONDS = 12;
const HOUSE_OF = { Crossed: "203.0.113.1", Followed: "203.0.113.2" };

export function oneRoll() {
  const network = useSharedNetwork(
    withPlugins(["Gate", "Hold"], {
      loginRateLimitMs: 3_000,
      servers: {
        hub: {},
        ...byHostname({ packed: {}, survival: {}, build: {} }),
        ...withNoFallback({ vault: {} }),
        ...(IS_VELOCITY && { auth: AUTH }),
      },
    }),
  );
  const cast: Record<string, PracticePlayer> = {};
  let loaders: PracticePlayer[];
  let old: string;

  /** The client takes its time, and its housemate logs in meanwhile. */
  async function afterAHousemate(to: Destination) {
    cast.Crosser = await network.join("Crosser", { claimAddress: HOUSE_OF.Crossed });
    return to;
  }

  beforeAll(async () => {
    const parts: Record<string, Partial<PlayerOptions>> = {
      Switcher: at("survival"),
      Saved: at("survival"),
      Unlisted: at("build"),
      Unwanted: at("vault"),
      Quitter: {},
      Crossed: { claimAddress: HOUSE_OF.Crossed, onTransfer: afterAHousemate },
      Followed: { claimAddress: HOUSE_OF.Followed },
      Bedrock: { brand: "Geyser" },
      ...(IS_VELOCITY && {
        Guest: {},
        Held: {
          ...at("survival"),
          onTransfer: ({ port }) => ({ host: `login.${HELD_SECONDS}.held.test`, port }),
        },
      }),
    };
    for (const [name, options] of Object.entries(parts))
      cast[name] = await network.join(name, options);
    loaders = await joinAll(network, "Loader", 8, at("packed"));
    await ask(loaders[0], `/pack ${PACK_SECONDS}`);
    await ask(cast.Unlisted, "/whitelist Builder");
    await ask(cast.Unwanted, "/whitelist Banker");
    await ask(cast.Saved, "/saving 1.5");

    [old] = await network.roll({ motd: "New", transfer: { forceGroups: ["packed"] } });
  });

  test("a slow resource pack does not hold back the next transfer", ALONE, async ({ expect }) => {
    await Promise.all(loaders.map((player) => player.until(({ transfers }) => transfers.length)));

    expect(loaders.filter(({ server }) => server)).toEqual([]);
  });

  describe("a player who changes server", ALONE, () => {
    test("and meets a whitelist after the transfer goes back", async ({ expect }) => {
      const { Switcher: steve } = cast;
      const [survival] = steve.joined;

      // A proxy that gets no answer in 250 ms makes the switch itself, and is refused in chat.
      while (steve.transfers.length === 0) {
        const lines = steve.chat.length;
        steve.command("/server build");
        await steve.until(({ chat, transfers }) => chat.length > lines || transfers.length > 0);
      }
      await landed(steve);

      expect(steve.joined).toEqual([survival, survival]);
      expect(await transfersOf(network, steve)).toMatchObject([
        { kind: "switch", outcome: "rerouted" },
      ]);
      expect(await countOf(network, steve)).toEqual([]);
    });

    test.runIf(IS_VELOCITY)(
      "by logging in is not asked for the password again",
      async ({ expect }) => {
        const { Guest: steve } = cast;

        steve.command("/login sesame");
        await steve.until(({ joined }) => joined.length === 2);

        expect(steve).toMatchObject({ joined: ["auth-0", network.serverOf("hub")], transfers: [] });
      },
    );
  });

  describe.concurrent("a player who is forced", () => {
    beforeAll(async () => {
      // The cookie comes just before the transfer.
      const stop = cast.Quitter.onChange(() => {
        if (cast.Quitter.cookies.size === 0) return;
        stop();
        void cast.Quitter.quit();
      });
      await network.apply({ motd: "New" });
    });

    test("lands, however long the resource pack takes", async ({ expect }) => {
      await allLanded(loaders);

      for (const player of loaders)
        expect(await transfersOf(network, player)).toMatchObject([{ outcome: "landed" }]);
      expect(await countOf(network, ...loaders)).toEqual([]);
    });

    test("gets their own seat once the server has saved them", async ({ expect }) => {
      const steve = await landed(cast.Saved);

      expect(steve.joined).toEqual([network.serverOf("survival"), network.serverOf("survival")]);
      expect(await transfersOf(network, steve)).toMatchObject([{ outcome: "landed" }]);
      expect(await countOf(network, steve)).toEqual([]);
    });

    test("goes to the fallback when their own server will not have them", async ({ expect }) => {
      const steve = await landed(cast.Unlisted);

      expect(steve.joined).toEqual([network.serverOf("build"), network.serverOf("hub")]);
      expect(await transfersOf(network, steve)).toMatchObject([{ outcome: "rerouted" }]);
      expect(await countOf(network, steve)).toEqual([]);
    });

    test("is counted as a failed transfer when no server will", async ({ expect }) => {
      const { Unwanted: steve } = cast;

      expect((await disconnected(steve)).text).toContain("whitelist");
      expect(await transfersOf(network, steve)).toMatchObject([{ outcome: "refused" }]);
      expect(await countOf(network, steve)).toMatchObject([
        { cause: "FailedTransfer", server: network.serverOf("vault") },
      ]);
    });

    test("and quits just then is not lost", async ({ expect }) => {
      const steve = await cast.Quitter.until(({ server }) => !server);

      expect(await countOf(network, steve)).toEqual([]);
      const open = () =>
        network
          .transfers()
          .filter(({ player, outcome }) => player === steve.name && outcome !== "quit");
      await until("the transfer to be called off", () => open().length === 0);
    });

    test("lands although a housemate logs in on the way", async ({ expect }) => {
      const steve = await landed(cast.Crossed);

      expect(cast.Crosser.server).toBe(network.serverOf("hub"));
      expect(await countOf(network, steve, cast.Crosser)).toEqual([]);
    });

    test("keeps no housemate out just afterwards", async ({ expect }) => {
      const steve = await landed(cast.Followed);
      const alex = await network.join("Follower", { claimAddress: HOUSE_OF.Followed });

      expect(await countOf(network, steve, alex)).toEqual([]);
    });

    test("stays if their client is Geyser, whatever their UUID", async ({ expect }) => {
      const { Bedrock: steve } = cast;

      await until("the proxy to wait for nobody else", () => network.proxy(old)?.players === 1);

      expect(network.proxy(old)?.staying).toMatchObject([{ name: "Bedrock", reason: "Bedrock" }]);
      expect(steve).toMatchObject({ server: network.serverOf("hub"), transfers: [] });
      expect(warningsOf(steve)).toEqual([]);
    });

    test.runIf(IS_VELOCITY)("does not skip the new proxy's login gate", async ({ expect }) => {
      const steve = await landed(cast.Guest);

      expect(steve.server).toBe("auth-0");
      expect(await countOf(network, steve)).toEqual([]);
    });

    test.runIf(IS_VELOCITY)("lands after a plugin has held their login", async ({ expect }) => {
      const steve = await landed(cast.Held);

      expect(steve.server).toBe(network.serverOf("survival"));
      expect(await transfersOf(network, steve)).toMatchObject([{ outcome: "landed" }]);
      expect(await countOf(network, steve)).toEqual([]);
    });
  });
}
