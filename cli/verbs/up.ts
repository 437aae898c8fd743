import { once } from "node:events";
import { describeIgnored } from "../../local/supervisor/ignored.ts";
import { LocalNetwork } from "../../local/supervisor/network.ts";
import { isOpen, storeShows } from "../../local/supervisor/readiness.ts";
import { StateDir } from "../../local/state/state-dir.ts";
import { formatAddress } from "../../model/address.ts";
import { withNetwork } from "../terminal/interrupt.ts";
import { readSources } from "../manifest/files.ts";
import { checkManifest, warnOfInertFields } from "../manifest/check.ts";
import {
  narrateChanges,
  narrateObstacles,
  narrateWarnings,
  printPageUrl,
} from "../terminal/narrator.ts";
import { print, timeOfDay, warn } from "../terminal/output.ts";

export interface UpOptions {
  file?: string[];
  stateDir?: string;
  port?: number;
  bind: string;
  practice?: boolean;
}

export async function up({ file, port, bind, practice, ...options }: UpOptions): Promise<void> {
  const manifest = file ? checkManifest(await readSources(file)) : [];
  const stateDir = new StateDir(options.stateDir);
  const preference = practice ? "either" : "real";
  const note = (line: string) => print(line, "dim");
  // Findings wait until the network has started, so that a failure to start is the only line.
  const findings: string[] = [];
  let tellFinding = (line: string): void => void findings.push(line);
  const start = () =>
    LocalNetwork.start({
      stateDir,
      manifest,
      port,
      bind,
      programs: { proxy: preference, server: preference },
      onProgress: note,
      onFinding: (line) => tellFinding(line),
    });

  await withNetwork(start, async (network, interrupted) => {
    findings.forEach(note);
    tellFinding = note;
    const ignored = describeIgnored(manifest.map(({ document }) => document));
    if (ignored) note(ignored);
    note(`state and logs are in ${stateDir.path}`);
    for (const line of network.warnings) warn(line);
    warnOfInertFields(manifest);
    warnIfOpenToAnyone(network, bind);
    narrateWarnings(network);
    narrateObstacles(network);
    await storeShows(network.store, () => isOpen(network.store), interrupted);
    print(`ready: players can join at ${describeEntrances(network)}`, "green");
    printPageUrl(network);
    const stopNarrating = narrateChanges(network, timeOfDay);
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
    warn(
      `${metadata.name} has onlineMode off, so whoever can reach ${bind} can join under any name`,
    );
  }
}
