// The example plugin, beside the agent on real Velocity.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cp, mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { buildAgentJar, findAgentJar } from "../../local/jars/agent-jar.ts";
import { findVelocityJar } from "../../local/jars/programs.ts";
import type { Witness } from "../../local/practice/witness.ts";
import { pingServer } from "../../minecraft/ping.ts";
import { expectSoon, IS_VELOCITY, openFrontEnd, useNetwork } from "../support/e2e.ts";
import { blockingOnNetty, RECORD_BLOCKING } from "../support/flight-recorder.ts";
import { manifestOf, PROXY_ENV } from "../support/network-shape.ts";
import { ask, landed, switchTo } from "../support/player-steps.ts";
import { permissionsPlugin, runJdk, withFiles } from "../support/test-plugins.ts";
import { PATIENCE_MS } from "../support/until.ts";

/** With javac, which takes a tenth of the time of starting Gradle. */
async function buildPlugin(sources: string, main: string): Promise<Buffer> {
  const velocityJar = findVelocityJar();
  const classPath = [velocityJar, findAgentJar() ?? (await buildAgentJar(velocityJar))];
  const scratch = await mkdtemp(join(tmpdir(), "usher-example-"));
  const [classes, jar] = [join(scratch, "classes"), join(scratch, "example.jar")];
  try {
    const source = `${sources}/java/cloud/usher/${main}.java`;
    await cp(`${sources}/resources`, classes, { recursive: true });
    runJdk("javac", "-proc:none", "-cp", classPath.join(delimiter), "-d", classes, source);
    runJdk("jar", "--create", "--file", jar, "-C", classes, ".");
    return await readFile(jar);
  } finally {
    await rm(scratch, { recursive: true });
  }
}

function heardBy({ chat }: Witness): string[] {
  return chat.filter(({ key }) => key !== "usher.transfer.warning").map(({ text }) => text);
}

describe.runIf(IS_VELOCITY)(
  "the example plugin (needs Velocity: the practice proxy loads none)",
  () => {
    const plugins: object[] = [];
    const downloads = createServer();
    beforeAll(async () => {
      const [example, farewell] = await Promise.all([
        buildPlugin("velocity-plugin/example/src/main", "example/Announcer"),
        buildPlugin("test/support/farewell-plugin", "test/Farewell"),
      ]);
      const jars: Record<string, Buffer> = { "/example.jar": example, "/farewell.jar": farewell };
      downloads.on("request", ({ url = "" }, response) => response.end(jars[url]));
      await once(downloads.listen(0, "127.0.0.1"), "listening");
      for (const [path, jar] of Object.entries(jars)) {
        const url = `http://127.0.0.1:${(downloads.address() as AddressInfo).port}${path}`;
        plugins.push({ url, sha256: createHash("sha256").update(jar).digest("hex") });
      }
    });
    afterAll(() => void downloads.close());
    const env = [...PROXY_ENV, { name: "JAVA_TOOL_OPTIONS", value: RECORD_BLOCKING }];
    const shape = withFiles(
      // This runs even where the test is skipped, and there may be no Java.
      { "plugins/permissions.jar": IS_VELOCITY ? permissionsPlugin() : "" },
      // Under Announced the agent judges each login too, so every listener is at work.
      { proxyGroup: { plugins, env }, transfer: { admission: "Announced" } },
    );
    const network = useNetwork(shape);

    test("announces a join and a quit but not a transfer, sees across proxies, and blocks no Netty thread", async () => {
      // Olga stays to watch the old proxy, and nobody is sent until Nina watches the new one.
      const olga = await network.join("Olga", { ignoreTransfers: true });
      const steve = await network.join("Steve");
      const [old] = await network.roll({
        motd: "New",
        transfer: { ...shape.transfer, forceAfterSeconds: 600 },
      });
      const nina = await network.join("Nina");
      await network.local.apply(manifestOf({ ...shape, motd: "New" }));
      await landed(steve);

      const hub = network.serverOf("hub");
      const { proxy } = await network.sees(nina);
      await expectSoon(() => network.transfersFrom(old)).toContainEqual(
        expect.objectContaining({ player: "Steve", outcome: "landed", to: proxy }),
      );
      const { id } = network.transfersFrom(old).find(({ player }) => player === "Steve")!;
      await expectSoon(() => network.logOf(old)).toContain(`Steve departs for ${hub} (${id})`);
      await expectSoon(() => network.logOf(proxy)).toContain(`Steve arrives for ${hub} (${id})`);

      const list = await openFrontEnd(() => [network.address], { proxyProtocol: true });
      await expectSoon(async () => (await pingServer(list, PATIENCE_MS)).online).toBe(3);
      expect((await ask(steve, "/where olga")).text).toBe(`Olga is on ${hub}`);
      expect((await ask(steve, "/where Olgo")).text).toContain("Olga");

      await steve.quit();
      await nina.until(({ chat }) => chat.length > 0);
      await network.execute({ verb: "alert", message: "§cThat is <b>all</b>" });
      const alert = "[Alert] That is <b>all</b>";
      await expectSoon(() => heardBy(olga)).toEqual(["Steve joined", alert]);
      await expectSoon(() => heardBy(nina)).toEqual(["Steve left", alert]);

      const admin = await network.join("Admin");
      await switchTo(admin, "arena");
      admin.command("/cloud send Nina arena");
      await nina.until(({ server }) => server === admin.server);
      for (const name of [old, proxy]) {
        const { classLoads, calls } = blockingOnNetty(network.local.runner!.processOf(name)!.pid!);
        expect(calls).toEqual([]);
        expect(classLoads.length, "the recording shows the plugin on Netty").toBeGreaterThan(0);
      }

      // A plugin can still make a call as its proxy stops.
      await olga.quit();
      await expectSoon(() => /farewell: .*/.exec(network.logOf(old))?.[0]).toBe("farewell: sent");
    });
  },
);
