// The baseline: a proxy of the network over again, but for the plugin and a fixed server.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "smol-toml";
import { Programs } from "../../../local/jars/programs.ts";
import { environmentOf } from "../../../local/runner/pod-env.ts";
import { ChildProgram } from "../../support/child-program.ts";
import { freePort } from "../../../local/runner/ports.ts";
import { type Address, formatAddress } from "../../../model/address.ts";
import { tether } from "../../support/control-plane/tether.ts";
import type { LiveNetwork } from "../../support/live-network.ts";

export interface BareVelocity {
  address: Address;
  process: ChildProgram;
}

export async function startBareCopy(network: LiveNetwork, proxy: string): Promise<BareVelocity> {
  const { local, stateDir, state } = network;
  const pod = local.store.find("Pod", local.namespace, proxy)!;
  const env = await environmentOf(pod.spec.containers[0], pod, local.store);
  const settings = parse(readFileSync(join(stateDir.podsDir, proxy, "velocity.toml"), "utf8"));
  const hub = formatAddress(state.servers.get(network.serverOf("hub"))!.address!);

  const directory = join(stateDir.path, `bare-${proxy}`);
  const address = { host: "127.0.0.1", port: await freePort() };
  const own = { bind: formatAddress(address), servers: { hub, try: ["hub"] } };
  mkdirSync(join(directory, "plugins/bStats"), { recursive: true });
  writeFileSync(join(directory, "velocity.toml"), stringify({ ...settings, ...own }));
  const bStats = "plugins/bStats/config.txt";
  copyFileSync(join(stateDir.podsDir, proxy, bStats), join(directory, bStats));
  const { command } = await new Programs({ proxy: "real", server: "practice" }, {}).find(
    "proxy",
    env,
  );
  const logFile = join(stateDir.logsDir, `bare-${proxy}.log`);
  const process = tether(new ChildProgram(command, directory, env, logFile));
  if (!(await process.listens(address))) throw new Error(`Velocity ended; see ${logFile}`);
  return { address, process };
}
