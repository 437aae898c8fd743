import { type Change, NETWORK, type Place as Told } from "../../agent-protocol/messages.ts";
import type { QueueObservation } from "../../model/link/observations.ts";
import type { ServerTopology } from "../../model/link/topology.ts";
import { type Phrase, phrase } from "../../model/text/phrase.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { Moment } from "../../runtime/moment.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import type { PlayerMessenger } from "../moves/messenger.ts";
import type { Moves } from "../moves/moves.ts";
import type { Journal } from "../roster/journal.ts";
import type { NetworkState } from "../roster/state.ts";
import { isReachableBy, verdictOn } from "../routing/verdict.ts";
import type { AgentSession } from "../sessions/agent-session.ts";
import type { Proxy } from "../sessions/proxy.ts";
import { Board } from "./board.ts";
import { isUncounted, roomIn } from "./cap.ts";
import { isForNetwork, type Line, merged, type Place } from "./line.ts";
import { Places } from "./places.ts";
import { type WakeWorld, Wakes } from "./wakes.ts";

/** A proxy that this coordinator has never heard may have the players who are first. */
const UNHEARD_MS = 15_000;
const MOST_FAILURES = 5;

interface Parts {
  state: NetworkState;
  moves: Moves;
  messenger: PlayerMessenger;
  journal: Journal;
  clock: Clock;
  wake: WakeWorld;
  changed: () => void;
}

/** Gives out the seats of groups that have a queue, and the room under the network's cap. */
export class Queues {
  readonly places: Places;
  /** Those whose turn has come, and whose move is under way. */
  private readonly called = new Set<Place>();
  private readonly board: Board;
  private readonly wakes: Wakes;
  private readonly toldLines = new WeakMap<AgentSession, string>();
  /** By group, as of the last pass. */
  private waiting = new Map<string, QueueObservation>();

  constructor(private readonly parts: Parts) {
    const { state, clock, messenger, moves } = parts;
    this.places = new Places(state, parts.journal, clock, (place) => {
      if (this.called.delete(place)) moves.withdraw(causeOf(place), place.uuid);
    });
    this.board = new Board(this.places, messenger, clock, (place) => this.isWaiting(place));
    this.wakes = new Wakes(state, parts.wake, (place, why) => this.end(place, why), parts.changed);
  }

  onTopology(hasProxies: boolean): void {
    for (const { target, places } of Array.from(this.places.lines.values()))
      if (!this.exists(target)) for (const place of places.slice()) this.end(place, gone(target));
    if (hasProxies) this.places.reviewAll();
  }

  onRoster(proxy: Proxy, places: Told[]): void {
    this.places.onRoster(proxy, places);
  }

  onChange(proxy: Proxy, { queued, kept, unqueued }: Change): void {
    const { places, parts } = this;
    const asked = queued && places.onAsked(proxy, queued);
    if (asked && !this.exists(asked.target)) this.end(asked, gone(asked.target));
    if (kept) places.onKept(proxy, kept);
    const over = unqueued && places.find(unqueued.uuid, unqueued.target);
    if (!over) return;
    if (over.hasWaited && this.called.has(over))
      places.lines.get(over.target)?.noteSeated(parts.clock.nowMs());
    places.remove(over);
  }

  run(moment: Moment): void {
    const { places, parts } = this;
    if (!parts.state.topology || this.mayMissSomeone(moment)) return;
    places.expire(moment);
    this.waiting = new Map();
    if (places.lines.size > 0) this.serve(moment);
    places.flush((place) => this.isWaiting(place) && this.canBeCalled(place));
    this.tellLines();
  }

  observe(): QueueObservation[] {
    return [...this.waiting.values()];
  }

  stop(): void {
    this.board.stop();
  }

  private serve(moment: Moment): void {
    const { state } = this.parts;
    const called = new Set(Array.from(this.called, ({ uuid }) => uuid));
    const pass = { called, room: roomIn(state, called, moment.nowMs), nowMs: moment.nowMs };
    const byGroup = MultiMap.of(this.places.lines.values(), ({ target }) => state.groupAt(target));
    // Those in a group's queue have been through the network's already, so they come first.
    for (const group of byGroup.keys())
      if (group !== NETWORK) this.serveGroup(group, [...byGroup.get(group)], pass);
    for (const place of this.places.lines.get(NETWORK)?.places ?? []) {
      if (pass.room <= 0) break;
      if (this.called.has(place) || !this.holdsSeat(place)) continue;
      if (!called.has(place.uuid) && isUncounted(place.uuid, state)) pass.room--;
      this.call(place, NETWORK);
    }
    this.count(byGroup, pass.room, moment);
  }

  private serveGroup(
    group: string,
    lines: Line[],
    pass: { called: Set<string>; room: number; nowMs: number },
  ): void {
    const { state, moves } = this.parts;
    const seats = this.freeSeatsIn(group, pass.nowMs);
    const servable = lines.filter(({ target }) => target === group || seats.has(target));
    const order = state.serverGroup(group)?.strategy === "Fill" ? -1 : 1;
    let lacksRoom = false;
    for (const place of merged(servable)) {
      if (seats.size === 0) return;
      const { uuid, target } = place;
      if (!this.isWaiting(place) || moves.has("queue", uuid) || !this.holdsSeat(place)) continue;
      const isOutside = group !== state.topology?.access?.waitingGroup && isUncounted(uuid, state);
      const takesRoom = isOutside && !pass.called.has(uuid);
      // One who has just been let into the network does not pass those who wait for room in it.
      lacksRoom ||= takesRoom && pass.room <= 0;
      if (isOutside && lacksRoom) continue;
      const [best] = [...seats.values()]
        .filter(({ server }) => target === group || target === server.name)
        .filter(({ server }) => isReachableBy(uuid, server, state))
        .sort((a, b) => order * (b.left - a.left));
      if (!best) continue;
      if (--best.left === 0) seats.delete(best.server.name);
      if (takesRoom) pass.room--;
      pass.called.add(uuid);
      this.call(place, best.server.name);
    }
  }

  private freeSeatsIn(group: string, nowMs: number) {
    const { state, moves } = this.parts;
    const { release } = state.serverGroup(group) ?? {};
    const seats = new Map<string, { server: ServerTopology; left: number }>();
    for (const server of state.serversIn(group)) {
      const { name, podHash } = server;
      if (verdictOn(server, { freeSeats: state.freeSeats(name, nowMs) }) !== "open") continue;
      // Only a proxy knows who is staff.
      const isForStaff = release?.canary?.permission && release.podHash === podHash;
      if (isForStaff || state.pings.of(name).unansweredSinceMs !== undefined) continue;
      const left = moves.seatsLeft(name, []);
      if (left > 0) seats.set(name, { server, left });
    }
    return seats;
  }

  /** For one who cannot be called just now, the seat stays empty. */
  private call(place: Place, target: string): void {
    if (!this.canBeCalled(place)) return;
    this.called.add(place);
    this.parts.moves.wish(
      { cause: causeOf(place), uuid: place.uuid, target },
      { onEnd: ({ refusal }) => this.onTurnOver(place, refusal) },
    );
  }

  /** Only its agent ends a place that has led somewhere. */
  private onTurnOver(place: Place, refusal: Phrase | undefined): void {
    if (!this.called.delete(place)) return;
    this.parts.changed();
    const hasServer = this.parts.state.roster.newest(place.uuid)?.player.server;
    // One who is let into the network waits on, if no lobby has a seat.
    const wanted = place.target || place.onward;
    if (refusal?.key !== "usher.refused.stayed" || !hasServer || !wanted) return;
    const unusable = "Your turn for %s has passed, since you could not be moved there.";
    if (++place.failures >= MOST_FAILURES)
      this.end(place, phrase("queue.passed", unusable, wanted));
  }

  private count(byGroup: MultiMap<string, Line>, room: number, moment: Moment): void {
    const { state } = this.parts;
    const called = MultiMap.of(this.called, ({ target }) => target);
    const waitingIn = ({ target, places }: Line) => places.length - called.get(target).size;
    for (const group of byGroup.keys()) {
      const lines = [...byGroup.get(group)];
      const players = lines.reduce((sum, line) => sum + waitingIn(line), 0);
      if (players === 0) continue;
      const own = lines.find(({ target }) => target === group);
      // With the network full, only those who are inside it could take a seat.
      const seatable = room > 0 ? Infinity : (state.topology?.access?.maxPlayers ?? Infinity);
      const demand = own && group !== NETWORK ? Math.min(waitingIn(own), seatable) : 0;
      this.waiting.set(group, { group, players, demand });
      for (const line of lines) this.wakes.meet(line, waitingIn(line), moment);
    }
    if (this.waiting.size > 0) this.board.show();
  }

  private tellLines(): void {
    const groups = [...this.waiting.keys()].sort();
    const key = JSON.stringify(groups);
    const { topology, proxies } = this.parts.state;
    const hasQueues = topology?.access ?? topology?.serverGroups.some(({ hasQueue }) => hasQueue);
    for (const { heard } of hasQueues ? proxies.values() : []) {
      if (!heard || this.toldLines.get(heard) === key) continue;
      this.toldLines.set(heard, key);
      heard.send({ lines: { groups } });
    }
  }

  /** Whoever still has to be let into the network does not stand in a group's line yet. */
  private isWaiting(place: Place): boolean {
    if (this.called.has(place)) return false;
    const entry = this.places.find(place.uuid, NETWORK);
    return !entry || entry === place || this.called.has(entry);
  }

  /** Those who have quit keep their place, but no seat waits for them. */
  private holdsSeat({ uuid, wasTurnedAway }: Place): boolean {
    const { roster, ledger } = this.parts.state;
    return wasTurnedAway || roster.newest(uuid) !== undefined || ledger.isMoving(uuid);
  }

  /** A login can take a turn only while it is held for that place. */
  private canBeCalled({ uuid, askerId }: Place): boolean {
    const presence = this.parts.state.roster.newest(uuid);
    return presence !== undefined && (presence.player.server !== "" || presence.id === askerId);
  }

  private mayMissSomeone(moment: Moment): boolean {
    return [...this.parts.state.proxies.values()].some(
      ({ topology, heard, lastHeardAtMs, silentSinceMs = 0 }) =>
        topology?.hasServed &&
        topology.phase !== "Terminating" &&
        !heard &&
        lastHeardAtMs === undefined &&
        !moment.reached(silentSinceMs + UNHEARD_MS),
    );
  }

  private exists(target: string): boolean {
    const { state } = this.parts;
    if (!state.topology || target === NETWORK || state.serverGroup(target)) return true;
    const server = state.servers.get(target);
    return server !== undefined && (server.world ? !server.world.ends : server.phase === "Ready");
  }

  private end(place: Place, why: Phrase): void {
    if (this.places.find(place.uuid, place.target) !== place) return;
    this.places.remove(place);
    this.parts.messenger.chat(place.uuid, why);
    this.parts.journal.onRefused(place.uuid, place.target, why);
    this.parts.changed();
  }
}

function causeOf(place: Place): "entry" | "queue" {
  return isForNetwork(place) ? "entry" : "queue";
}

function gone(target: string): Phrase {
  return phrase(
    "queue.gone",
    "%s is not taking players, so you are no longer in its queue.",
    target,
  );
}
