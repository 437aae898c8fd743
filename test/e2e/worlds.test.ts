import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { expectSoon, IS_VELOCITY, useNetwork } from "../support/e2e.ts";
import { ask, landed } from "../support/player-steps.ts";
import { until } from "../support/until.ts";

const WORLD = "survival-0";
const SURVIVAL = { hostname: "survival.example.net" };
const survival = {
  type: "Persistent",
  storage: { size: "1Gi" },
  routing: { hostnames: [SURVIVAL.hostname] },
  wake: { cooldownSeconds: 0 },
};
const network = useNetwork({ servers: { hub: {}, survival } });

test("a restart of a world brings its players back by themselves", async () => {
  const player = await network.join("Notch", SURVIVAL);

  network.signal(WORLD, "SIGTERM");

  await player.until(({ joined }) => joined.length === 3);
  expect(player.joined).toEqual([WORLD, network.serverOf("hub"), WORLD]);
});

test("a world behind a closed door refuses as any server does, and /server wakes one that sleeps", async () => {
  const player = await network.join("Alex");
  await network.door(WORLD, "Closed");
  for (const target of ["survival", WORLD]) {
    const answer = await ask(player, `/server ${target}`);
    expect(answer.text).toBe(`${target} is not taking players right now.`);
  }

  await network.putToSleep(WORLD);
  player.command(`/server ${WORLD}`);
  await player.until(({ server }) => server === WORLD);
});

// The practice proxy has no /cloud.
test.runIf(IS_VELOCITY)(
  "/cloud stops, shows and wakes a world, and sends a player to one that sleeps",
  async () => {
    const proxy = network.proxies()[0].name;
    async function typeInConsole(line: string, answer: string): Promise<void> {
      const before = network.logOf(proxy).length;
      network.local.runner!.processOf(proxy)!.type(`cloud ${line}`);
      await expectSoon(() =>
        stripVTControlCharacters(network.logOf(proxy).slice(before)),
      ).toContain(answer);
    }
    const phase = () => network.state.servers.get(WORLD)?.phase;

    await typeInConsole(`stop ${WORLD}`, `${WORLD} goes to sleep.`);
    await expectSoon(phase).toBe("Sleeping");
    await typeInConsole(`info ${WORLD}`, `${WORLD} of survival: Sleeping`);
    const player = await network.join("Sam");
    await typeInConsole(
      "send Sam survival",
      `Sam will be moved to ${WORLD} as soon as it is ready.`,
    );
    await player.until(({ server }) => server === WORLD);
    await typeInConsole("wake survival", `${WORLD} is awake.`);
  },
);

test("a player who joins survival.example.net while it sleeps waits in the hub, sees progress and arrives by themselves, even if their proxy is rolled while they wait", async () => {
  const hub = network.serverOf("hub");
  await network.putToSleep(WORLD);

  const player = network.dial("Steve", SURVIVAL);
  // A practice server starts sooner than a proxy rolls, so it is held still for that long.
  await until("the world's process", () => network.local.runner!.processOf(WORLD));
  network.signal(WORLD, "SIGSTOP");
  try {
    await player.until(({ actionBar, chat }) => actionBar.length > 0 && chat.length > 0);
    expect(player.server).toBe(hub);
    expect(player.chat[0].text).toBe(`You will be moved to ${WORLD} as soon as it is ready.`);

    const [old] = await network.roll();
    await landed(player);
    await expectSoon(() => network.proxy(old)).toBeUndefined();
    const shownBefore = player.actionBar.length;
    await player.until(({ actionBar }) => actionBar.length > shownBefore);
    expect(player.actionBar.at(-1)!.text).toMatch(/^survival-0 is starting: \d+ s/);
  } finally {
    network.signal(WORLD, "SIGCONT");
  }

  await player.until(({ server }) => server === WORLD);
  expect(player.joined).toEqual([hub, hub, WORLD]);
});
