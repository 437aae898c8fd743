import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LocalNetwork } from "../../local/supervisor/network.ts";
import { PracticePlayer } from "../../local/practice/player.ts";
import { isOpen, isUpToDate, storeShows } from "../../local/supervisor/readiness.ts";
import { StateDir } from "../../local/state/state-dir.ts";
import type { Address } from "../../model/address.ts";
import { UsherError } from "../../model/errors.ts";
import { type Entry, parseManifest } from "../../model/manifest/parse.ts";
import { merge } from "../../model/merge.ts";
import { plural } from "../../model/text/words.ts";
import { packageFile } from "../../runtime/package.ts";
import { onInterrupt } from "../terminal/interrupt.ts";
import {
  narrateChanges,
  narrateWarnings,
  printPageUrl,
  type Progress,
  showTree,
  viewCatchesUp,
} from "../terminal/narrator.ts";
import { canRedraw, print, warn } from "../terminal/output.ts";

const EXAMPLE = packageFile("deploy/examples/practice.yaml");
const STEP_TIMEOUT_MS = 120_000;

export async function demo({ players: count }: { players: number }): Promise<void> {
  const manifest = parseManifest([
    { file: "practice.yaml", text: await readFile(EXAMPLE, "utf8") },
  ]).map(withShortProbation);
  const stateDir = new StateDir(await mkdtemp(join(tmpdir(), "usher-demo-")));
  const start = () =>
    LocalNetwork.start({
      stateDir,
      manifest,
      bind: "127.0.0.1",
      port: 0,
      passThrough: true,
      isTemporary: true,
      // Only the practice server tells a player which server they are on.
      programs: { proxy: "either", server: "practice" },
      onProgress: (line) => print(line, "dim"),
      onFinding: (line) => print(line, "dim"),
    });

  print("Starting a network: two proxies, two hubs and an arena", "bold");
  try {
    const network = await start();
    const interrupted = onInterrupt(() => network);
    await perform(network, manifest, count, interrupted)
      .catch((error: unknown) => {
        if (!interrupted.aborted) throw error;
        process.exitCode = 1;
      })
      .finally(() => network.stop());
  } catch (error) {
    print(`the logs are in ${stateDir.logsDir}`, "dim");
    throw error;
  }
  await rm(stateDir.path, { recursive: true });
}

async function perform(
  network: LocalNetwork,
  manifest: Entry[],
  count: number,
  interrupted: AbortSignal,
): Promise<void> {
  const { store } = network;
  const until = (what: string, check: () => boolean) =>
    storeShows(
      store,
      check,
      AbortSignal.any([interrupted, AbortSignal.timeout(STEP_TIMEOUT_MS)]),
    ).catch((error: unknown) => {
      throw error instanceof UsherError
        ? error
        : new UsherError("Internal", `${what} did not finish in time`);
    });
  let tree: Progress | undefined;
  const roll = async (changed: Entry[], isOver = () => true) => {
    tree = canRedraw() ? showTree(network, interrupted) : undefined;
    const stop = tree?.stop ?? narrateChanges(network, stopwatch());
    try {
      await network.apply(changed);
      await until("the roll", () => isUpToDate(store) && isOver());
      await viewCatchesUp(network);
    } finally {
      stop();
      tree = undefined;
    }
  };
  let tell = warn;
  narrateWarnings(network, (line) => (tree ? tree.interject(() => tell(line)) : tell(line)));
  await until("the start", () => isOpen(store));
  printPageUrl(network);

  const address = network.entrances.addressOf("edge");
  if (!address) throw new UsherError("Internal", "the example has no proxy group named edge");
  print(`\nJoining ${plural(count, "player")} over the Minecraft protocol`, "bold");
  const players = await joinPlayers(count, address);
  const homes = players.map(({ server }) => server);
  print(tally(homes));

  print("\nChanging the proxy group's message of the day, which replaces both proxies", "bold");
  await roll(manifest.map(withNewMotd));
  const back = players.filter(
    ({ transfers, server }, index) => transfers.length > 0 && server === homes[index],
  );

  print("\nGiving the hubs more seats, which replaces both hubs", "bold");
  await roll(manifest.map(withNewMotd).map(withLargerHubs));
  const moved = players.map(({ server }) => server);

  print("\nShipping a bad release of the hubs, which kicks everyone 2 s after they join", "bold");
  // Its rejection is what is to be shown.
  tell = (line) => print(line, "yellow");
  const hub = () => store.find("ServerGroup", network.namespace, "hub")?.status?.releases?.[0];
  // One player alone cannot tell a bad release from a ban.
  if (moved.filter((server) => server?.startsWith("hub")).length > 2)
    await roll(
      manifest.map(withNewMotd).map(withLargerHubs).map(withFault),
      () => hub()?.stage === "Rejected",
    );
  else print("skipped, since it takes a few players in the hubs", "dim");
  report(players, homes, back);
  await Promise.all(players.map((player) => player.quit()));
}

/** Each comes from an address of its own, but for a household of two. Ten play in the arena. */
async function joinPlayers(count: number, address: Address): Promise<PracticePlayer[]> {
  const HOUSEHOLD_LOGIN_GAP_MS = 3_300;
  return Promise.all(
    Array.from({ length: count }, async (_, index) => {
      const inHousehold = index < 2;
      if (inHousehold)
        await new Promise((resolve) => setTimeout(resolve, index * HOUSEHOLD_LOGIN_GAP_MS));
      const claimAddress = `203.0.113.${inHousehold ? 1 : index}`;
      const player = await PracticePlayer.join({
        ...address,
        name: `Player${index + 1}`,
        claimAddress,
      });
      if (index % 5 === 4 && index < 50) {
        player.command("/server arena");
        await player.until(({ server }) => server?.startsWith("arena") === true);
      }
      return player;
    }),
  );
}

function withNewMotd(entry: Entry): Entry {
  const { document } = entry;
  if (document.kind !== "ProxyGroup") return entry;
  const config = { ...document.spec.config, motd: "Shipped at peak time" };
  return { ...entry, document: { ...document, spec: { ...document.spec, config } } };
}

/** By default an old hub would wait for its players to leave, and these never do. */
function withLargerHubs(entry: Entry): Entry {
  const { document } = entry;
  if (document.kind !== "ServerGroup" || document.metadata.name !== "hub") return entry;
  const update = { ...document.spec.update, maxUnavailable: 2, maxSurge: 2, maxStaleSeconds: 2 };
  const spec = { ...document.spec, maxPlayers: 200, update };
  return { ...entry, document: { ...document, spec } };
}

function withFault(entry: Entry): Entry {
  const { document } = entry;
  if (document.kind !== "ServerGroup" || document.metadata.name !== "hub") return entry;
  const env = [...(document.spec.env ?? []), { name: "PRACTICE_FAULT", value: "kicks" }];
  return { ...entry, document: { ...document, spec: { ...document.spec, env } } };
}

/** Shorter than the default, so that three rolls fit in a minute. */
function withShortProbation(entry: Entry): Entry {
  const { document } = entry;
  if (document.kind !== "ProxyGroup" && document.kind !== "ServerGroup") return entry;
  const edit = { spec: { update: { probation: { players: 3, seconds: 4 } } } };
  return { ...entry, document: merge(document, edit) as typeof document };
}

function stopwatch(): () => string {
  const beganMs = performance.now();
  return () => `${((performance.now() - beganMs) / 1000).toFixed(1)} s`.padStart(6);
}

function tally(servers: (string | undefined)[]): string {
  const names = [...new Set(servers)].map(String).toSorted();
  return names
    .map((name) => `${servers.filter((server) => server === name).length} on ${name}`)
    .join(", ");
}

/** From the clients' own records, and not from anything that Usher believes. */
function report(
  players: PracticePlayer[],
  homes: (string | undefined)[],
  back: PracticePlayer[],
): void {
  const lost = players.filter(({ disconnect }) => disconnect);
  const hubbers = players.filter((_, index) => homes[index]?.startsWith("hub"));
  const moved = hubbers.filter(
    ({ disconnect, server }) => !disconnect && server?.startsWith("hub") && !homes.includes(server),
  );
  const warned = players.filter(({ chat }) =>
    chat.some(({ key }) => key === "usher.transfer.warning"),
  );
  const gapsMs = players.flatMap(({ transfers }) =>
    transfers.flatMap(({ atMs, landedAtMs }) => (landedAtMs ? [landedAtMs - atMs] : [])),
  );

  print("\nWhat the players saw", "bold");
  print(`${warned.length} of ${players.length} were warned in chat`);
  if (gapsMs.length > 0) print(`the longest reconnect took ${Math.round(Math.max(...gapsMs))} ms`);
  const allWell =
    back.length === players.length && moved.length === hubbers.length && lost.length === 0;
  print(
    `${back.length} of ${players.length} back on their own server, ${lost.length} disconnected`,
    allWell ? "green" : "red",
  );
  print(
    `${moved.length} of ${hubbers.length} in the hubs then moved to a new one`,
    allWell ? "green" : "red",
  );
  const sentBack = players.filter(({ chat }) =>
    chat.some(({ key }) => key === "usher.kick.new-release"),
  );
  if (sentBack.length > 0)
    print(
      `${sentBack.length} tried the bad release, and were back on a good hub when it kicked them`,
      allWell ? "green" : "red",
    );
  for (const { name, disconnect } of lost) print(`  ${name}: ${disconnect?.text}`);
  if (!allWell) throw new UsherError("Internal", "not every player came back");
}
