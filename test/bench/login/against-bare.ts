// What the plugin adds to an ordinary login, on real Velocity.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Address } from "../../../model/address.ts";
import type { LiveNetwork, ProxyKind } from "../../support/live-network.ts";
import { type Figure, median, onNetwork } from "../benchmark.ts";
import type { Session } from "./asker.ts";
import { type BareVelocity, startBareCopy } from "./bare-velocity.ts";
import type { Order, Rounds } from "./stopwatch.ts";

/** Of each kind, because no two JVMs compile alike. */
const PROXIES = 2;
/** Players who stay on each proxy meanwhile. */
const CROWDS = [50, 500];
const WARM_UP_ROUNDS = 2_000;
const BATCHES = 20;
const ROUNDS_PER_BATCH = 15;
/** Student's t for 95%, with 20 batches. */
const T_95 = 2.093;
const PAUSE_MS = 5;
/** Besides one round trip to the coordinator. */
const MOST_ADDED_MS = 1.5;

export async function login(proxy: ProxyKind): Promise<Figure[]> {
  if (proxy !== "velocity") {
    console.log("  Not run: the practice proxy says nothing about the plugin");
    return [];
  }
  const shape = { proxies: PROXIES + 1, servers: { hub: { maxPlayers: 10_000 } } };
  return onNetwork(proxy, shape, async (network) => {
    const [standby, ...names] = network.proxies().map(({ name }) => name);
    const session = {
      url: network.local.service!.url,
      token: readFileSync(join(network.stateDir.podsDir, standby, ".token"), "utf8"),
      hello: network.state.proxies.get(standby)!.heard!.hello!,
    };
    const stopwatch = fork(new URL("stopwatch.ts", import.meta.url));
    const bare: BareVelocity[] = [];
    try {
      for (const name of names) bare.push(await startBareCopy(network, name));
      // The stopwatch speaks for one more proxy, to time the coordinator's answers.
      network.signal(standby, "SIGSTOP");
      return await measure(network, stopwatch, session, [
        ...bare.map(({ address }) => address),
        ...names.map((name) => network.addressOf(name)),
      ]);
    } finally {
      stopwatch.kill();
      network.local.runner!.processOf(standby)?.signal("SIGCONT");
      await Promise.all(bare.map(({ process }) => process.stop(0)));
    }
  });
}

/** The bare proxies come first. */
async function measure(
  network: LiveNetwork,
  stopwatch: ChildProcess,
  session: Session,
  proxies: Address[],
) {
  const ended = once(stopwatch, "exit").then(() => undefined);
  const time = async (rounds: number, pauseMs: number): Promise<Rounds> => {
    stopwatch.send({ proxies, session, rounds, pauseMs } satisfies Order);
    const answer = await Promise.race([once(stopwatch, "message"), ended]);
    if (!answer) throw new Error("a login failed");
    return answer[0];
  };
  await time(WARM_UP_ROUNDS, 0);

  const figures: Figure[] = [];
  const take = async (when: string) => {
    const batches: Rounds[] = [];
    while (batches.length < BATCHES) batches.push(await time(ROUNDS_PER_BATCH, PAUSE_MS));
    for (const figure of compare(batches))
      figures.push({ ...figure, what: `${when}: ${figure.what}` });
  };
  let online = 0;
  for (const crowd of CROWDS) {
    for (; online < crowd; online++) {
      const players = proxies.map((proxy, index) => network.dial(`Idle${index}_${online}`, proxy));
      await Promise.all(players.map((player) => player.until(({ server }) => server)));
    }
    await take(`With ${crowd} online`);
  }
  // This shows the plugin's own part, apart from the reports and the work that they cause.
  await network.local.stopCoordinator();
  await take(`With ${online} online and no coordinator`);
  return figures;
}

function compare(batches: Rounds[]): Figure[] {
  const bareMs = (rounds: Rounds) => median(rounds.flatMap((round) => round.slice(0, PROXIES)));
  const pluginMs = (rounds: Rounds) => median(rounds.flatMap((round) => round.slice(PROXIES, -1)));
  const added = batches.map((rounds) => pluginMs(rounds) - bareMs(rounds));
  const mean = sum(added) / BATCHES;
  const variance = sum(added.map((ms) => (ms - mean) ** 2)) / (BATCHES - 1);
  const margin = T_95 * Math.sqrt(variance / BATCHES);

  const all = batches.flat();
  const each = all[0].map((_, index) => median(all.map((round) => round[index])));
  const roundTripMs = each.pop()!;
  const listed = each.map((ms) => ms.toFixed(2)).join(", ");
  console.log(`  Median ms through each proxy, the bare ones first: ${listed}`);
  return [
    { what: "a login without the plugin", measured: bareMs(all) * 1000, unit: "µs" },
    { what: "a login with it", measured: pluginMs(all) * 1000, unit: "µs" },
    { what: "a round trip to the coordinator", measured: roundTripMs * 1000, unit: "µs" },
    {
      what: `the plugin adds (± ${(margin * 1000).toFixed(0)} µs)`,
      measured: (pluginMs(all) - bareMs(all)) * 1000,
      bound: (MOST_ADDED_MS + roundTripMs) * 1000,
      unit: "µs",
    },
  ];
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
