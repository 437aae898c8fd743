// The baseline: a proxy of the network over again, but for the plugin and a fixed server.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "smol-toml";
import { Programs } from "../../../local/jars/programs.ts";
import { environmentOf } from "../../../local/runner/pod-env.ts";
import { layOutProxy } from "../../../local/runner/pod-files.ts";
import { PodProcess } from "../../../local/runner/pod-process.ts";
import { freePort } from "../../../local/runner/ports.ts";
import { type Address, formatAddress } from "../../../model/address.ts";
import { tether } from "../../support/control-plane/tether.ts";
import type { LiveNetwork } from "../../support/live-network.ts";

export interface BareVelocity {
  address: Address;
  process: PodProcess;
}

export async function startBareCopy(network: LiveNetwork, proxy: string): Promise<BareVelocity> {
  const { local, stateDir, state } = network;
  const pod = local.store.find("Pod", local.namespace, proxy)!;
  const env = await environmentOf(pod.spec.containers[0], pod, local.store);
  const settings = parse(readFileSync(join(stateDir.podsDir, proxy, "velocity.toml"), "utf8"));
  const hub = formatAddress(state.servers.get(network.serverOf("hub"))!.address!);
  const config = { "velocity.toml": stringify({ ...settings, servers: { hub, try: ["hub"] } }) };

  const directory = join(stateDir.path, `bare-${proxy}`);
  const address = { host: "127.0.0.1", port: await freePort() };
  mkdirSync(directory);
  await layOutProxy({ directory, config, env, address }, undefined, true);
  const { command } = await new Programs({ proxy: "real", server: "practice" }, {}).find(
    "proxy",
    env,
  );
  const logFile = join(stateDir.logsDir, `bare-${proxy}.log`);
  const process = tether(new PodProcess(command, directory, env, logFile));
  if (!(await process.listens(address))) throw new Error(`Velocity ended; see ${logFile}`);
  return { address, process };
}
