import { expect, test } from "vitest";
import { expectSoon, IS_VELOCITY, useNetwork } from "../support/e2e.ts";
import { pluginJar, withFiles } from "../support/test-plugins.ts";

const shape = { servers: { hub: {}, arena: { routing: { aliases: ["Arena_PvP"] } } } };
const network = useNetwork(
  IS_VELOCITY ? withFiles({ "plugins/menu.jar": pluginJar("menu", "Menu.java") }, shape) : shape,
);

test("/server and send take an alias in any letter case", async () => {
  const [steve, alex] = [await network.join("Steve"), await network.join("Alex")];
  steve.command("server ARENA_pvp");
  await network.execute({ verb: "send", player: "Alex", target: "arena_pvp" });
  const arena = network.serverOf("arena");
  await expectSoon(() => [steve.server, alex.server]).toEqual([arena, arena]);
});

test.runIf(IS_VELOCITY)(
  "a plugin finds an alias at its start, and keeps it while the servers are replaced (needs Velocity)",
  async () => {
    const first = network.serverOf("arena");
    await network.kill(first);
    await expectSoon(() => network.serverOf("arena")).not.toBe(first);
    await network.settled();
    const steve = await network.join("Steve");
    steve.command("menu");
    await expectSoon(() => steve.server).toBe(network.serverOf("arena"));
    expect(steve.joined).toHaveLength(2);
  },
);
