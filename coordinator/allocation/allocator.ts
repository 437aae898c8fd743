import type {
  AllocationRequest,
  AllocationView,
  AllocationOrder,
} from "../../model/api/allocation.ts";
import { UsherError } from "../../model/errors.ts";
import { MAX_WAITING_ALLOCATIONS } from "../../model/limits.ts";
import type { NetworkObservations } from "../../model/link/observations.ts";
import type { ServerTopology } from "../../model/link/topology.ts";
import { Alarm } from "../../runtime/alarm.ts";
import type { Runtime } from "../../runtime/index.ts";
import { Moment } from "../../runtime/moment.ts";
import type { Moves } from "../moves/moves.ts";
import { readingOf, routersOf } from "../routing/readings.ts";
import type { LiveTopology } from "../roster/topology.ts";
import type { NetworkState } from "../roster/state.ts";
import {
  checkComing,
  crowdedMembers,
  groupsOf,
  listedGuests,
  membersOf,
  type Party,
  partyOf,
} from "./check.ts";
import { type Job, nameOf } from "./job.ts";
import { pickWarm } from "./pick.ts";
import { allocationView } from "./view.ts";

/** For a count that is unknown, a proxy that is slow to answer, or a member that is stopping. */
const PATIENCE_MS = 15_000;
const RETRY_MS = 100;

export interface AllocatorHost {
  state: NetworkState;
  topology: Pick<LiveTopology, "reserve" | "isReserved" | "unreserve" | "noteAllocated">;
  runtime: Runtime;
  /** Resolves to the server that holds the allocation, once the operator has stored it. */
  store(order: AllocationOrder): Promise<ServerTopology>;
  bring(guests: string[], server: string, allocation: string): void;
  seats: Pick<Moves, "holdSeats" | "seatsLeft">;
  /** The overlay has changed in a way that the proxies must hear of. */
  overlaid(): void;
  /** The observations may have changed. */
  changed(): void;
  answered(job: Job, answer: AllocationView | UsherError): void;
}

/**
 * Finds servers for allocations. A warm one is closed, fenced and seen to be empty, and then the
 * operator is asked to store the allocation. With none warm, the operator is asked to start one.
 */
export class Allocator {
  private readonly jobs = new Set<Job>();
  /** Names that a job is finding a server for. A repeat waits for that job, and then finds its server. */
  private readonly serving = new Set<string>();
  /** Of Allocation resources, by UID: undefined while one is served, and then why it could not be. */
  private readonly resources = new Map<string, UsherError | undefined>();
  private readonly alarm: Alarm;

  constructor(private readonly host: AllocatorHost) {
    this.alarm = new Alarm(host.runtime.clock, () => this.run(this.jobs));
  }

  /** Resolves once the allocation is stored and its server is Ready. */
  allocate(asked: AllocationRequest, actor: string): Promise<AllocationView> {
    const { name: _name, idempotencyKey: _key, ...request } = asked;
    const name = nameOf(asked, this.host.runtime.random);
    if (this.jobs.size >= MAX_WAITING_ALLOCATIONS)
      throw new UsherError(
        "TooManyRequests",
        `${MAX_WAITING_ALLOCATIONS} allocations are waiting already`,
      );
    return new Promise((resolve, reject) =>
      this.begin({ name, actor, request }, (result) =>
        result instanceof UsherError ? reject(result) : resolve(result),
      ),
    );
  }

  /** Takes up the Allocation resources that the topology lists as having no server. */
  onTopology(): void {
    const { unserved = [] } = this.host.state.topology ?? {};
    const listed = new Set(unserved.map(({ uid }) => uid));
    for (const [uid, refusal] of this.resources)
      if (refusal && !listed.has(uid)) this.resources.delete(uid);
    for (const { name, uid, request } of unserved) {
      if (this.resources.has(uid)) continue;
      this.resources.set(uid, undefined);
      this.begin({ name, uid, actor: `Allocation ${name}`, request }, (result) => {
        // A resource outlasts an outage, and is taken up again with the next topology.
        if (result instanceof UsherError && result.code !== "OperatorAway")
          this.resources.set(uid, result);
        else this.resources.delete(uid);
        this.host.changed();
      });
    }
    this.runSoon();
  }

  unavailable(): NetworkObservations["unavailable"] {
    return [...this.resources].flatMap(([uid, refusal]) =>
      refusal ? [{ uid, reason: refusal.code, message: refusal.message }] : [],
    );
  }

  runSoon(): void {
    if (this.jobs.size > 0) this.alarm.set();
  }

  stop(): void {
    this.alarm.stop();
    const stopping =
      "the coordinator is stopping; repeat the request with the same name or idempotency key";
    for (const job of this.jobs) job.settle(new UsherError("NotRunning", stopping));
  }

  private begin(
    asked: Pick<Job, "name" | "uid" | "actor" | "request">,
    settled: Job["settle"],
  ): void {
    // The job's own time starts again if its server is stopped before it serves.
    const askedAtMs = this.host.runtime.clock.nowMs();
    const job: Job = {
      ...asked,
      askedAtMs,
      step: { is: "looking" },
      settle: (result) => {
        if (job.step.is === "fencing") this.giveBack(job, job.step.server);
        job.giveBackSeats?.();
        if (!this.jobs.delete(job)) return;
        this.host.answered({ ...job, askedAtMs }, result);
        settled(result);
      },
    };
    this.jobs.add(job);
    this.run([job]);
  }

  private run(jobs: Iterable<Job>): void {
    const moment = new Moment(this.host.runtime.clock.nowMs());
    for (const job of jobs) {
      try {
        if (job.step.is === "looking") this.look(job, job.step, moment);
        if (job.step.is === "fencing") this.fence(job, job.step, moment);
        if (job.step.is === "starting") this.awaitStart(job, job.step);
      } catch (error) {
        if (!(error instanceof UsherError)) throw error;
        job.settle(error);
      }
    }
    this.alarm.set(moment.wakeAtMs - moment.nowMs);
  }

  private look(
    job: Job,
    { notBeforeMs = 0, obstacle }: Extract<Job["step"], { is: "looking" }>,
    moment: Moment,
  ): void {
    const { state } = this.host;
    if (this.serving.has(job.name)) return;
    const isOverdue = moment.reached(job.askedAtMs + PATIENCE_MS);
    if (obstacle && isOverdue) throw new UsherError("Unavailable", obstacle.text);
    if (!moment.reached(notBeforeMs)) return;
    const servers = [...state.servers.values()];
    // The players of a repeat need not be online any more.
    if (servers.some((server) => server.allocation?.name === job.name && allocationView(server)))
      return this.order(job, { guests: [], generation: undefined });

    const groups = groupsOf(job.request, state);
    const routers = routersOf(state);
    const party = this.partyOnceKnown(
      () => partyOf(job.request, groups, state),
      routers.silent.length > 0 && !isOverdue,
    );
    if (!party) return;
    const picked = pickWarm(
      {
        groups,
        selector: job.request.selector,
        generation: party.generation,
        seats: party.guests.length,
        leader: party.guests[0] ?? job.name,
      },
      {
        servers,
        isReserved: ({ name }) => this.host.topology.isReserved(name),
        playersOn: (server) => readingOf(state, server, routers, moment.nowMs).players,
      },
    );
    if (picked === "unsure" && !isOverdue) return;
    if (typeof picked === "string") return this.order(job, party);
    this.serving.add(job.name);
    this.host.topology.reserve(picked.name);
    if (!picked.guestsOnly) this.host.overlaid();
    job.step = {
      is: "fencing",
      server: picked.name,
      sinceMs: picked.guestsOnly ? picked.phaseBeganMs : moment.nowMs,
      party,
    };
  }

  /** A player who is not found may be on a proxy that is not heard just now. */
  private partyOnceKnown(find: () => Party, mayWait: boolean): Party | undefined {
    try {
      return find();
    } catch (error) {
      if (mayWait && error instanceof UsherError && error.code === "NotFound") return undefined;
      throw error;
    }
  }

  private fence(
    job: Job,
    { server: name, sinceMs, party }: Extract<Job["step"], { is: "fencing" }>,
    moment: Moment,
  ): void {
    const { state } = this.host;
    const server = state.servers.get(name);
    const reading =
      server?.claimable && readingOf(state, server, routersOf(state), moment.nowMs, sinceMs);
    if (server && reading?.empty)
      return this.order(job, party, { server: name, phaseBeganMs: server.phaseBeganMs });
    const mayYetBeEmpty = reading?.players === 0 || reading?.players === "unknown";
    if (mayYetBeEmpty && !moment.reached(job.askedAtMs + PATIENCE_MS)) return;
    if (mayYetBeEmpty)
      throw new UsherError(
        "Unavailable",
        `${name} cannot be confirmed empty, because a proxy does not answer`,
      );
    this.giveBack(job, name);
    job.step = { is: "looking" };
  }

  private order(job: Job, party: Party, warm?: AllocationOrder["warm"]): void {
    const { state, topology, runtime } = this.host;
    const { name, uid, actor, request } = job;
    job.step = { is: "storing" };
    this.serving.add(name);
    const crowded = this.holdSeats(job, party);
    const { namespace } = state;
    this.host.store({ namespace, name, uid, actor, request, ...party, warm, crowded }).then(
      (server) => {
        topology.noteAllocated(server);
        this.giveBack(job, warm?.server);
        if (server.allocation?.guests.length) this.host.overlaid();
        job.step = { is: "starting", server: server.name, guests: party.guests };
        this.run([job]);
      },
      (error: unknown) => {
        // With no reply, the allocation may be stored. The next topology tells.
        if (warm) topology.noteAllocated({ name: warm.server });
        this.giveBack(job, warm?.server);
        if (!(error instanceof UsherError)) throw error;
        if (error.code !== "WrongPhase") return job.settle(error);
        job.step = {
          is: "looking",
          notBeforeMs: runtime.clock.nowMs() + (warm ? 0 : RETRY_MS),
          obstacle: error,
        };
      },
    );
  }

  /** Keeps the party's seats on the members that its key names. Returns those that lack them. */
  private holdSeats(job: Job, party: Party): string[] | undefined {
    const { state, seats } = this.host;
    job.giveBackSeats?.();
    const seatsLeft = (server: string) => seats.seatsLeft(server, party.guests);
    const crowded = crowdedMembers(job.request, party, state, seatsLeft);
    const holds = membersOf(job.request)
      .filter((member) => !crowded?.includes(member))
      .map((member) => seats.holdSeats(member, new Set(party.guests)));
    job.giveBackSeats = () => holds.forEach((cancel) => cancel());
    return crowded;
  }

  private awaitStart(job: Job, step: Extract<Job["step"], { is: "starting" }>): void {
    const { state } = this.host;
    const name = step.server;
    const server = state.servers.get(name);
    if (server?.failure)
      throw new UsherError("Unavailable", `${name} failed to start: ${server.failure}`);
    const view = server && allocationView(server);
    if (server?.allocation?.name === job.name) job.uid ??= server.allocation.uid;
    // Only a key leads to a server that another allocation holds.
    if (view && (view.name === job.name || job.request.key !== undefined)) {
      if (server.world && (view.state !== "Allocated" || server.leaveReason === "Idle")) {
        step.isWaking ||= server.world.startSeconds !== undefined;
        return checkComing(server);
      }
      if (view.state !== "Allocated" || !server.registered) return;
      // They may have been this member's guests before, and a guest is sent only once unasked.
      if (view.name !== job.name) this.host.bring(step.guests, name, view.name);
      else if (step.isWaking)
        this.host.bring(listedGuests(job.request, view, state), name, view.name);
      return job.settle(view);
    }
    // It was stopped before it served, as by a new spec or a departing node.
    job.askedAtMs = this.host.runtime.clock.nowMs();
    job.step = { is: "looking", notBeforeMs: job.askedAtMs + RETRY_MS };
    this.alarm.set(RETRY_MS);
  }

  private giveBack({ name }: Job, server: string | undefined): void {
    this.serving.delete(name);
    if (server && this.host.topology.unreserve(server)) this.host.overlaid();
    this.runSoon();
  }
}
