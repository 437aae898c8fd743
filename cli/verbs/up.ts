import { once } from "node:events";
import { describeIgnored } from "../../local/ignored.ts";
import { LocalNetwork } from "../../local/network.ts";
import { isOpen, storeShows } from "../../local/readiness.ts";
import { StateDir } from "../../local/state-dir.ts";
import { formatAddress } from "../../model/address.ts";
import { parseManifest } from "../../model/manifest/parse.ts";
import { withNetwork } from "../interrupt.ts";
import { readSources } from "../manifest-files.ts";
import { narrateChanges, narrateWarnings } from "../narrator.ts";
import { print } from "../output.ts";

export interface UpOptions {
  file?: string[];
  stateDir?: string;
  port?: number;
  bind: string;
  practice?: boolean;
}

export async function up({ file, port, bind, practice, ...options }: UpOptions): Promise<void> {
  const manifest = file ? parseManifest(await readSources(file)) : [];
  const stateDir = new StateDir(options.stateDir);
  const preference = practice ? "either" : "real";
  const notes: string[] = [];
  // What was found is told only once all of it was, so that a failure is the only line.
  const say = (line: string) =>
    /^(downloading|building)/.test(line) || started ? print(line, "dim") : notes.push(line);
  let started = false;
  const start = () =>
    LocalNetwork.start({
      stateDir,
      manifest,
      port,
      bind,
      say,
      programs: { proxy: preference, server: preference },
    });

  await withNetwork(start, async (network, interrupted) => {
    started = true;
    const ignored = describeIgnored(manifest.map(({ document }) => document));
    for (const note of [
      ...notes,
      ...(ignored ? [ignored] : []),
      `state and logs are in ${stateDir.path}`,
    ])
      print(note, "dim");
    warnIfOpenToAnyone(network, bind);
    narrateWarnings(network);
    await storeShows(network.store, () => isOpen(network.store), interrupted);
    print(`ready: players can join at ${describeEntrances(network)}`, "green");
    const stopNarrating = narrateChanges(network, () => new Date().toTimeString().slice(0, 8));
    if (!interrupted.aborted) await once(interrupted, "abort");
    stopNarrating();
  });
}

function describeEntrances({ store, entrances }: LocalNetwork): string {
  const groups = store.all("ProxyGroup").map(({ metadata }) => metadata.name);
  return groups
    .flatMap((group) => {
      const address = entrances.addressOf(group);
      return address ? [formatAddress(address) + (groups.length > 1 ? ` (${group})` : "")] : [];
    })
    .join(", ");
}

function warnIfOpenToAnyone({ store }: LocalNetwork, bind: string): void {
  if (/^(127\.|::1$|localhost$)/.test(bind)) return;
  for (const { metadata, spec } of store.all("ProxyGroup")) {
    if (spec.config.onlineMode) continue;
    print(
      `warning: ${metadata.name} has onlineMode off, so whoever can reach ${bind} can join under any name`,
      "yellow",
    );
  }
}
