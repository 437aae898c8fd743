// Rolls every group again and again under a crowd, while each service suffers one fault after another.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../model/errors.ts";
import { Annotation, Label } from "../../model/resources/pod.ts";
import { duration } from "../../model/words.ts";
import { Dice } from "../sim/world/dice.ts";
import { ClusterNetwork } from "../support/control-plane/cluster-network.ts";
import {
  type Installation,
  type ServiceName,
  SERVICES,
} from "../support/control-plane/installation.ts";
import { PROXY_GROUP } from "../support/network-shape.ts";
import { until } from "../support/until.ts";
import { Crowd } from "./crowd.ts";
import { FAULTS } from "./faults.ts";
import { GROUPS } from "./shape.ts";
import type { Wiring } from "./wiring.ts";

const STUCK_AFTER_MS = 240_000;
const RESPITE_MS = [0, 10_000] as const;
/** Two leaders renew a Lease each every second, so this many take fifteen seconds. */
const QUIET_RENEWALS = 30;

export class Soak {
  readonly network: ClusterNetwork;
  readonly crowd: Crowd;
  /** How long each finished roll took, by group. */
  readonly rollsMs = new Map(GROUPS.map((group) => [group, [] as number[]]));
  /** How often each fault took effect, by its service and its name. */
  readonly faults = new Map(
    SERVICES.flatMap((service) =>
      Object.keys(FAULTS[service]).map((name) => [`${service}: ${name}`, 0]),
    ),
  );
  readonly ending = { converged: false, quiet: false };
  /** What went wrong apart from the players, who keep their own record. */
  readonly problems: string[] = [];

  constructor(
    private readonly usher: Installation,
    private readonly wiring: Wiring,
    private readonly say: (line: string) => void,
  ) {
    this.network = new ClusterNetwork(usher);
    this.crowd = new Crowd(this.network, say);
  }

  /** The seed decides the order of each service's faults. Real time decides what they meet. */
  async run(lengthMs: number, seed: number): Promise<void> {
    const endsAtMs = performance.now() + lengthMs;
    const goesOn = () => performance.now() < endsAtMs && this.problems.length === 0;
    const seeds = new Dice(seed);
    const newDice = () => new Dice(seeds.between(0, 2 ** 32 - 1));
    const rolled = new AbortController();
    const wandering = this.crowd.wander(newDice(), rolled.signal);
    const strands = [
      ...SERVICES.map((service) => this.afflict(service, newDice(), goesOn)),
      ...GROUPS.map((group) => this.keepRolling(group, goesOn)),
    ];
    await Promise.all(strands.map((strand) => strand.catch((error) => this.note(error))));
    rolled.abort();
    await wandering;
    await this.comeToRest().catch((error) => this.note(error));
  }

  note(error: unknown): void {
    this.problems.push(messageOf(error));
    this.say(`PROBLEM: ${messageOf(error)}`);
  }

  /** Faults are dealt like cards, so that each has its turn before any has a second. */
  private async afflict(service: ServiceName, dice: Dice, goesOn: () => boolean): Promise<void> {
    const { usher, wiring } = this;
    const deck: string[] = [];
    for (;;) {
      await sleep(dice.between(...RESPITE_MS));
      const replicas = await this.recovered(service);
      if (!goesOn()) return;
      if (deck.length === 0) deck.push(...Object.keys(FAULTS[service]));
      const [name] = deck.splice(dice.between(0, deck.length - 1), 1);
      const kind = `${service}: ${name}`;
      this.say(`${kind}; the leader is ${replicas.leader}`);
      if (await FAULTS[service][name]({ usher, wiring, dice, service, ...replicas }))
        this.faults.set(kind, this.faults.get(kind)! + 1);
      else deck.push(name);
    }
  }

  private recovered(service: ServiceName) {
    return until(`a leader and a standby of the ${service}`, async () => {
      const replicas = await this.usher.replicasOf(service);
      const leader = await this.usher.leaderOf(service);
      const standby = replicas.find((pod) => pod !== leader);
      return replicas.includes(leader) && standby ? { leader, standby } : undefined;
    });
  }

  /** A roll is finished when the last pod from before it is gone. */
  private async keepRolling(name: string, goesOn: () => boolean): Promise<void> {
    const { network } = this;
    const rollsMs = this.rollsMs.get(name)!;
    const pods = () =>
      network
        .all("Pod")
        .filter(({ metadata }) => metadata.labels?.[Label.group] === name)
        .map(({ metadata }) => metadata.name);
    while (goesOn()) {
      const old = pods();
      const left = () => pods().filter((pod) => old.includes(pod));
      const beganMs = performance.now();
      const annotations = { [Annotation.restarts]: String(rollsMs.length + 1) };
      await this.usher.cluster.patch(network.group(name), { metadata: { annotations } });
      while (left().length > 0) {
        if (performance.now() - beganMs > STUCK_AFTER_MS) throw this.stuck(name, left());
        await sleep(250);
      }
      rollsMs.push(performance.now() - beganMs);
      this.say(`${name}: roll ${rollsMs.length} took ${duration(rollsMs.at(-1)!)}`);
    }
  }

  private stuck(group: string, pods: string[]): Error {
    const conditions = (this.network.group(group).status?.conditions ?? [])
      .filter(({ message }) => message)
      .map(({ reason, message }) => `${reason}: ${message}`);
    const what = `a roll of ${group} still has ${pods.join(", ")} after ${duration(STUCK_AFTER_MS)}`;
    return new Error([what, ...conditions].join("; "));
  }

  private async comeToRest(): Promise<void> {
    const { usher, network, crowd } = this;
    this.say("the faults and the rolls are over");
    await usher.ready();
    await network.settled();
    await until("every player to be on a server, and counted once", () => {
      const online = crowd.players.filter(({ disconnect }) => !disconnect);
      const counted = network.group(PROXY_GROUP).status?.players;
      return online.every(({ server }) => server) && counted === online.length;
    });
    this.ending.converged = true;

    const { audit } = usher.plane;
    audit.forget();
    await until("nothing but Leases to be written", () => {
      const latest = audit.writes().slice(-QUIET_RENEWALS);
      return latest.filter((resource) => resource === "leases").length === QUIET_RENEWALS;
    });
    this.ending.quiet = true;
  }
}
