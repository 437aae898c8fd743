// Gives each proxy ports of its own, and keeps one that does not use them from replacing one that does.
import type { Cluster } from "../../cluster/cluster.ts";
import { EventRecorder } from "../../cluster/events.ts";
import type { Pod } from "../../model/resources/core.ts";
import { Label, roleOf } from "../../model/resources/pod.ts";
import type { ExtraPort, ProxyGroup } from "../../model/resources/proxy-group.ts";
import { sleep } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import { describePort } from "../door/listeners.ts";
import { cureFor, type PidOf, ProxyPorts, runningProxies } from "../door/proxy-ports.ts";
import { freePort, OWN_PORTS, ownPortsOf } from "./ports.ts";

const PROBE_MS = 200;
/** Geyser opens its port only once Velocity has, and after loading its mappings. */
const BIND_MS = 60_000;
const REMARK_MS = 15_000;

export class ExtraPorts {
  private readonly events: EventRecorder;

  constructor(
    private readonly cluster: Cluster,
    private readonly runtime: Runtime,
    private readonly pidOf: PidOf,
  ) {
    this.events = new EventRecorder(cluster, runtime);
  }

  /** Returns the pod's annotations for them. */
  async assign(pod: Pod): Promise<Record<string, string>> {
    const ports: [string, number][] = [];
    for (const { name } of (await this.groupOf(pod))?.spec.expose.extraPorts ?? [])
      ports.push([name, await freePort()]);
    return ports.length > 0 ? { [OWN_PORTS]: JSON.stringify(Object.fromEntries(ports)) } : {};
  }

  /**
   * Resolves once the pod listens on each extra port that another proxy of its group serves, or has
   * ended, and rejects if it never does. A port that none serves must not keep Java players out.
   */
  async awaitListening(pod: Pod, exited: Promise<unknown>): Promise<void> {
    if (roleOf(pod) !== "proxy") return;
    const { clock } = this.runtime;
    const deadlineMs = clock.monotonicMs() + BIND_MS;
    let isRunning = true;
    void exited.then(() => (isRunning = false));
    for (let missing = await this.missingIn(pod); missing; missing = await this.missingIn(pod)) {
      if (!isRunning) return;
      if (clock.monotonicMs() >= deadlineMs) {
        throw new Error(
          `it does not listen behind ${describePort(missing)} (${missing.name}), as the running proxies do; ` +
            `${cureFor(missing)}, or remove the port from expose.extraPorts`,
        );
      }
      await sleep(clock, PROBE_MS);
    }
    void exited.then(clock.after(REMARK_MS, () => void this.remarkOn(pod)));
  }

  private async missingIn(pod: Pod): Promise<ExtraPort | undefined> {
    const own = ownPortsOf(pod);
    const group = own.size > 0 ? await this.groupOf(pod) : undefined;
    const ports = group && (await ProxyPorts.read(this.pidOf));
    if (!group || !ports) return undefined;
    const others = (await this.proxiesOf(group)).filter(
      ({ metadata }) => metadata.uid !== pod.metadata.uid,
    );
    for (const extra of group.spec.expose.extraPorts ?? []) {
      if (!own.has(extra.name) || ports.answers(pod, extra)) continue;
      if (others.some((other) => ports.answers(other, extra))) return extra;
      if (await ports.holderOf(extra, others)) return extra;
    }
    return undefined;
  }

  private async remarkOn(pod: Pod): Promise<void> {
    const group = await this.groupOf(pod);
    const ports = await ProxyPorts.read(this.pidOf);
    if (!group || !ports) return;
    for (const message of await ports.describe(group, await this.proxiesOf(group)))
      this.events.record({ about: group, type: "Warning", reason: "PortNotRelayed", message });
  }

  private async proxiesOf({ metadata }: ProxyGroup): Promise<Pod[]> {
    return runningProxies(await this.cluster.list("Pod", metadata.namespace), metadata.name);
  }

  private async groupOf(pod: Pod): Promise<ProxyGroup | undefined> {
    const { namespace, labels = {} } = pod.metadata;
    if (roleOf(pod) !== "proxy") return undefined;
    return this.cluster.get("ProxyGroup", namespace, labels[Label.group] ?? "");
  }
}
