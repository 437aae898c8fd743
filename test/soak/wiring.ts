// Leads every connection of the two services and of the agents through a relay.
import { readFileSync, writeFileSync } from "node:fs";
import { type Address, formatAddress, parseAddress } from "../../model/address.ts";
import type { Pod } from "../../model/resources/core.ts";
import { roleOf } from "../../model/resources/pod.ts";
import { nextAddress } from "../support/control-plane/addresses.ts";
import type { ContainerOptions } from "../support/control-plane/container.ts";
import { Relay } from "./relay.ts";

export class Wiring {
  /** From each replica of a service to the API server, by the pod's name. */
  readonly toApiServer = new Map<string, Relay>();
  /** From the coordinator's Service to each replica behind it. */
  readonly intoCoordinator = new Map<string, Relay>();
  /** From each proxy to the coordinator's Service. */
  readonly fromAgent = new Map<string, Relay>();
  /** From the operator to that Service. Its replicas share one, since the URL goes into every pod. */
  fromOperator!: Promise<Relay>;
  private service!: Address;

  readonly rewire = async (pod: Pod, options: ContainerOptions): Promise<ContainerOptions> => {
    const { name } = pod.metadata;
    const { command, env } = options;
    if (roleOf(pod)) {
      const way = roleOf(pod) === "proxy" ? await this.wireAgent(name) : this.service;
      return { ...options, env: { ...env, USHER_COORDINATOR_URL: urlOf(way) } };
    }
    await this.wireKubeconfig(name, env["KUBECONFIG"]);
    const rewired = command.includes("--listen")
      ? await replaceFlag(command, "--listen", (at) => this.wireCoordinator(name, at))
      : await replaceFlag(command, "--coordinator-url", (url) => this.wireOperator(url));
    return { ...options, command: rewired };
  };

  private async wireAgent(pod: string): Promise<Address> {
    const relay = await relayTo(this.service);
    this.fromAgent.set(pod, relay);
    return relay.address;
  }

  private async wireKubeconfig(pod: string, file: string): Promise<void> {
    const config = JSON.parse(readFileSync(file, "utf8"));
    const [{ cluster }] = config.clusters;
    const relay = await relayTo(addressIn(cluster.server));
    this.toApiServer.set(pod, relay);
    cluster.server = urlOf(relay.address);
    writeFileSync(file, JSON.stringify(config));
  }

  /** The relay takes the pod's own address, where the Service looks for it. */
  private async wireCoordinator(pod: string, listen: string): Promise<string> {
    const own = parseAddress(listen, 0);
    const behind = { ...own, host: nextAddress() };
    this.intoCoordinator.set(pod, await Relay.open(own, behind));
    return formatAddress(behind);
  }

  private async wireOperator(url: string): Promise<string> {
    this.service = addressIn(url);
    this.fromOperator ??= relayTo(this.service);
    return urlOf((await this.fromOperator).address);
  }
}

/** On the target's own host, which is the one that its certificate names. */
function relayTo(target: Address): Promise<Relay> {
  return Relay.open({ host: target.host, port: 0 }, target);
}

/** The last mention of a flag is the one that counts. */
async function replaceFlag(
  command: string[],
  flag: string,
  replace: (value: string) => Promise<string>,
): Promise<string[]> {
  const index = command.lastIndexOf(flag) + 1;
  return command.with(index, await replace(command[index]));
}

const addressIn = (url: string) => parseAddress(new URL(url).host, 443);
const urlOf = (address: Address) => `https://${formatAddress(address)}`;
