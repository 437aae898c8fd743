// Rolls every group again and again under a crowd, while each part suffers one fault after another.
import { setTimeout as sleep } from "node:timers/promises";
import type { DisconnectsView } from "../../model/api/disconnects.ts";
import { messageOf } from "../../model/errors.ts";
import { Annotation, Label, type Role } from "../../model/resources/pod.ts";
import type { Server } from "../../model/resources/server.ts";
import { duration } from "../../model/text/words.ts";
import { Dice } from "../sim/world/dice.ts";
import { ClusterNetwork } from "../support/control-plane/cluster-network.ts";
import {
  type Installation,
  type ServiceName,
  SERVICES,
} from "../support/control-plane/installation.ts";
import { Matchmaker } from "../support/control-plane/matchmaker.ts";
import { PROXY_GROUP } from "../support/network-shape.ts";
import { until } from "../support/until.ts";
import { dueAtMs, judgeCount, type Reading, type Verdict } from "./count.ts";
import { Crowd } from "./crowd.ts";
import { FAULTS } from "./faults.ts";
import { isRunning, POD_FAULTS } from "./pod-faults.ts";
import { GROUPS } from "./shape.ts";
import type { Wiring } from "./wiring.ts";

const STUCK_AFTER_MS = 240_000;
const RESPITE_MS = [0, 10_000] as const;
const POD_RESPITE_MS = [5_000, 25_000] as const;
const READ_EVERY_MS = 250;
const READ_DEADLINE_MS = 2_000;
/** Half of its life. */
const RENEW_TOKEN_MS = 1_800_000;
/** Two leaders renew a Lease each every second, so this many take fifteen seconds. */
const QUIET_RENEWALS = 30;

export class Soak {
  readonly network: ClusterNetwork;
  readonly crowd: Crowd;
  /** How long each finished roll took, by group. */
  readonly rollsMs = new Map(GROUPS.map((group) => [group, [] as number[]]));
  /** How often each fault took effect, by the part that it struck and its name. */
  readonly faults = new Map(
    Object.entries({ ...FAULTS, ...POD_FAULTS }).flatMap(([part, faults]) =>
      Object.keys(faults).map((name) => [`${part}: ${name}`, 0]),
    ),
  );
  /** When each proxy was killed, or frozen for good. */
  readonly diedAtMs = new Map<string, number>();
  /** Those whose players the coordinator has no excuse for not counting. */
  readonly diedInPlainSight = new Set<string>();
  /** The last list of disconnects that each coordinator gave, by when it began to count. */
  readonly readings = new Map<string, Reading>();
  readonly ending = { converged: false, quiet: false };
  /** What went wrong apart from the players, who keep their own record. */
  readonly problems: string[] = [];
  /** The coordinator suffers no new fault before this. */
  private truce = Promise.resolve();
  private isCoordinatorAfflicted = false;
  private api?: { client: Matchmaker; renewAtMs: number };

  constructor(
    private readonly usher: Installation,
    private readonly wiring: Wiring,
    private readonly say: (line: string) => void,
  ) {
    this.network = new ClusterNetwork(usher);
    this.crowd = new Crowd(this.network, say);
  }

  get verdict(): Verdict {
    return judgeCount(this.crowd.exits, [...this.readings.values()], this.diedAtMs);
  }

  /** The seed decides the order of each part's faults. Real time decides what they meet. */
  async run(lengthMs: number, seed: number): Promise<void> {
    const endsAtMs = performance.now() + lengthMs;
    const goesOn = () => performance.now() < endsAtMs && this.problems.length === 0;
    const seeds = new Dice(seed);
    const newDice = () => new Dice(seeds.between(0, 2 ** 32 - 1));
    const rolled = new AbortController();
    await this.readCount();
    const reading = this.keepReading(rolled.signal);
    const wandering = this.crowd
      .wander(newDice(), rolled.signal)
      .catch((error) => this.note(error));
    const strands = [
      ...SERVICES.map((service) => this.afflictService(service, newDice(), goesOn)),
      this.afflictPods("proxy", newDice(), goesOn),
      this.afflictPods("server", newDice(), goesOn),
      ...GROUPS.map((group) => this.keepRolling(group, goesOn)),
    ];
    await Promise.all(strands.map((strand) => strand.catch((error) => this.note(error))));
    rolled.abort();
    await Promise.all([wandering, reading]);
    await this.comeToRest().catch((error) => this.note(error));
    await sleep(Math.max(0, ...this.crowd.exits.map((exit) => dueAtMs(exit) - Date.now())));
    await this.readCount().catch((error) => this.note(error));
  }

  note(error: unknown): void {
    this.problems.push(messageOf(error));
    this.say(`PROBLEM: ${messageOf(error)}`);
  }

  private afflictService(service: ServiceName, dice: Dice, goesOn: () => boolean) {
    const { usher, wiring } = this;
    return this.deal(service, FAULTS[service], dice, goesOn, async () => {
      const isCoordinator = service === "coordinator";
      if (isCoordinator) this.isCoordinatorAfflicted = false;
      await sleep(dice.between(...RESPITE_MS));
      if (isCoordinator) {
        await this.truce;
        this.isCoordinatorAfflicted = true;
      }
      const replicas = await this.recovered(service);
      const scene = { usher, wiring, dice, service, ...replicas };
      return { scene, victim: `the leader is ${replicas.leader}` };
    });
  }

  private afflictPods(role: Role, dice: Dice, goesOn: () => boolean) {
    const { usher, network, crowd, diedAtMs } = this;
    return this.deal(role, POD_FAULTS[role], dice, goesOn, async () => {
      await sleep(dice.between(...POD_RESPITE_MS));
      const pod = await until(`a ${role} to spare`, () => dice.pick(this.spare(role)));
      const inPlainSight = (act: () => Promise<boolean>) => this.inPlainSight(pod, act, goesOn);
      return { scene: { usher, network, crowd, dice, pod, diedAtMs, inPlainSight }, victim: pod };
    });
  }

  private async inPlainSight(proxy: string, act: () => Promise<boolean>, goesOn: () => boolean) {
    const hearsAll = async () => {
      const view = await this.readCount().catch(() => undefined);
      return view?.blindSpots.every(({ until: end }) => end !== null);
    };
    let endTruce!: () => void;
    this.truce = new Promise((resolve) => (endTruce = resolve));
    try {
      await until(
        "the coordinator's fault to end",
        () => !this.isCoordinatorAfflicted || !goesOn(),
      );
      await this.recovered("coordinator");
      await until("the coordinator to hear every proxy", hearsAll);
      // A roll may have gone on meanwhile.
      if (!goesOn() || !this.spare("proxy").includes(proxy) || !(await act())) return false;
      this.diedInPlainSight.add(proxy);
      return await until(`the coordinator to give ${proxy} up`, hearsAll);
    } finally {
      endTruce();
    }
  }

  /** Faults are dealt like cards, so that each has its turn before any has a second. */
  private async deal<Scene>(
    part: string,
    faults: Record<string, (scene: Scene) => Promise<boolean>>,
    dice: Dice,
    goesOn: () => boolean,
    prepare: () => Promise<{ scene: Scene; victim: string }>,
  ): Promise<void> {
    const deck: string[] = [];
    for (;;) {
      const { scene, victim } = await prepare();
      if (!goesOn()) return;
      if (deck.length === 0) deck.push(...Object.keys(faults));
      const [name] = deck.splice(dice.between(0, deck.length - 1), 1);
      const kind = `${part}: ${name}`;
      this.say(`${kind}; ${victim}`);
      if (await faults[name](scene)) this.faults.set(kind, this.faults.get(kind)! + 1);
      else deck.push(name);
    }
  }

  /** The pods of a role that may have players, as long as two are open to those players. */
  private spare(role: Role): string[] {
    const { network, crowd } = this;
    const isOpen = ({ status }: Server) => status?.phase === "Ready" && status.registered;
    const open = role === "proxy" ? network.endpoints() : network.servers("hub").filter(isOpen);
    if (open.length < 2) return [];
    const inUse =
      role === "proxy" ? crowd.proxies : crowd.players.flatMap(({ server }) => server ?? []);
    return [...new Set(inUse)].filter((pod) => isRunning(network, pod));
  }

  private async readCount(): Promise<DisconnectsView> {
    const atMs = Date.now();
    if (!this.api || atMs > this.api.renewAtMs) {
      const client = await Matchmaker.connect(this.usher, this.network);
      this.api?.client.close();
      this.api = { client, renewAtMs: atMs + RENEW_TOKEN_MS };
    }
    const view = await this.api.client.disconnects(this.network, READ_DEADLINE_MS);
    this.readings.set(view.since, { view, atMs });
    return view;
  }

  /** A coordinator takes its count along when it dies, so it is asked often. */
  private async keepReading(ending: AbortSignal): Promise<void> {
    while (!ending.aborted) {
      // The next reading will do.
      await this.readCount().catch(() => {});
      await sleep(READ_EVERY_MS);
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
        .map(({ metadata }) => metadata.name)
        // One that has crashed is kept for a while, for its logs.
        .filter((pod) => isRunning(network, pod));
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
