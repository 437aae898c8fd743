// The other tests take a map, a world and a database for whole when a client sees them so. This one
// shows, with no Usher, that these parts keep all three in their folders, and that a loss is seen.
import { readFileSync, rmSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { PATIENTLY } from "../cli/workspace.ts";
import { greetingPlugin, greetingsOf } from "./harness/greeting-plugin.ts";
import { jars } from "./harness/jars.ts";
import { LobbyMap } from "./harness/lobby-map.ts";
import { ManualNetwork } from "./harness/manual-network.ts";
import { RealWorkspace } from "./harness/real-workspace.ts";

const HOUSE = { x: 3, y: 64, z: 3 };

test("run by hand, the parts keep a map, a world and a database through a restart", async () => {
  const workspace = new RealWorkspace();
  const network = await ManualNetwork.create(workspace.path, ["lobby", "survival"]);
  onTestFinished(() => network.stop().then(() => workspace.remove()));
  const map = new LobbyMap(50);
  const [first, second, lost] = map.landmarks();
  await map.write(network.pathOf("lobby/world"));
  network.write("lobby/plugins/welcome.jar", greetingPlugin("Hello"));
  network.write("proxy/plugins/ranks.jar", readFileSync(jars.ranks));

  await network.start();
  const builder = await workspace.join("Builder", network.address);
  await builder.until(() => greetingsOf(builder).includes("Hello"));
  await builder.ask("rank set Builder admin", /Builder is now admin/);
  await builder.goTo("survival");
  await builder.place(HOUSE, "gold_block");
  await network.stop();
  await expect.poll(() => builder.disconnect, PATIENTLY).toBeDefined();

  rmSync(network.pathOf("lobby/world/region/r.2.0.mca"));
  await network.start();
  const visitor = await workspace.join("Visitor", network.address);
  expect(await visitor.ask("rank get Builder", /Ranks/)).toBe("[Ranks] Builder is admin");
  expect(await visitor.lookAt(first.position)).toBe(first.block);
  expect(await visitor.lookAt(second.position)).toBe(second.block);
  expect(await visitor.lookAt(lost.position)).toBe("stone");
  await visitor.goTo("survival");
  expect(await visitor.lookAt(HOUSE)).toBe("gold_block");
});
