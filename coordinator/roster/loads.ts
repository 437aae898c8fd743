import type { Load } from "../../agent-protocol/messages.ts";
import { Alarm } from "../../runtime/alarm.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { AgentSession } from "../sessions/agent-session.ts";
import type { NetworkState } from "../state.ts";
import type { Occupancy } from "./seats.ts";

/** The least time between two of an agent's turns. */
const SPACING_MS = 100;
// Every change is news to every agent. A few are told at a time, so that nothing waits behind it.
const AGENTS_PER_TURN = 10;
const TURN_SPACING_MS = 10;
const LAST_SEATS = 5;

type Count = Pick<Occupancy, "taken" | "room"> & { server: string };

interface Listener {
  readonly proxy: string;
  readonly session: AgentSession;
  /** It knows the seats as they were in this revision, or later. */
  revision: number;
  networkPlayers: number;
  toldAtMs: number;
}

/** Tells each agent how many seats are taken through the others. */
export class Loads {
  /** Whoever was told longest ago comes first. */
  private listeners: Listener[] = [];
  private revision = 0;
  /** The revision in which each server last changed, until every agent knows. */
  private readonly news = new Map<string, number>();
  private readonly alarm: Alarm;
  private isAwake = false;

  constructor(
    private readonly state: NetworkState,
    private readonly clock: Clock,
  ) {
    this.alarm = new Alarm(clock, () => this.takeTurn(), TURN_SPACING_MS);
  }

  /** A session has been sent its first table, which makes its agent forget all loads. */
  begin(proxy: string, session: AgentSession): void {
    const { revision, state } = this;
    const listener = { proxy, session, revision, networkPlayers: 0, toldAtMs: -Infinity };
    this.listeners.unshift(listener);
    const counts = this.count(state.servers.keys()).filter(({ taken }) => taken > 0);
    this.tell(listener, counts, state.playerCount());
  }

  /** Seats or the number of players may have changed. */
  wake(): void {
    if (!this.isAwake) this.alarm.set();
    this.isAwake = true;
  }

  /**
   * A transfer holds a seat there, which a switch that stays on its proxy must not take. A large
   * network is told out of turn only when that could leave the transfer without one.
   */
  hurry(server: string): void {
    const { servers, seats } = this.state;
    const free = (servers.get(server)?.slots ?? 0) - seats.of(server, this.clock.nowMs()).taken;
    if (this.listeners.length > AGENTS_PER_TURN && free > LAST_SEATS) return;
    const counts = this.count([server]);
    const networkPlayers = this.state.playerCount();
    for (const listener of this.listeners) this.tell(listener, counts, networkPlayers);
  }

  stop(): void {
    this.alarm.stop();
  }

  private takeTurn(): void {
    this.isAwake = false;
    this.gatherNews();
    const nowMs = this.clock.monotonicMs();
    const networkPlayers = this.state.playerCount();
    const behind = this.listeners.filter(
      (listener) => listener.revision < this.revision || listener.networkPlayers !== networkPlayers,
    );
    const due = behind
      .slice(0, AGENTS_PER_TURN)
      .filter(({ toldAtMs }) => toldAtMs + SPACING_MS <= nowMs);

    const counts = this.count(this.changedSince(oldestOf(due)));
    for (const listener of due) {
      this.tell(listener, counts, networkPlayers);
      listener.revision = this.revision;
      listener.toldAtMs = nowMs;
    }
    this.listeners = [...this.listeners.filter((listener) => !due.includes(listener)), ...due];

    const next = behind[due.length];
    if (!next) return;
    this.isAwake = true;
    this.alarm.set(next.toldAtMs + SPACING_MS - nowMs);
  }

  private gatherNews(): void {
    const { proxies, seats } = this.state;
    this.listeners = this.listeners.filter(
      ({ proxy, session }) => proxies.get(proxy)?.session === session,
    );
    const known = oldestOf(this.listeners);
    this.news.forEach((revision, server) => revision <= known && this.news.delete(server));
    const changed = seats.takeChanged();
    if (changed.size > 0) this.revision++;
    for (const server of changed) this.news.set(server, this.revision);
  }

  private changedSince(known: number): string[] {
    const servers: string[] = [];
    this.news.forEach((revision, server) => revision > known && servers.push(server));
    return servers;
  }

  /** A server that has left the table counts as empty, so that agents forget it. */
  private count(names: Iterable<string>): Count[] {
    const { servers, seats } = this.state;
    const nowMs = this.clock.nowMs();
    return Array.from(names, (server) => {
      const { taken, room } = seats.of(server, nowMs);
      return { server, room, taken: servers.has(server) ? taken : 0 };
    });
  }

  private tell(listener: Listener, counts: Count[], networkPlayers: number): void {
    const loads = counts.map(({ server, taken, room }): Load => ({
      server,
      elsewhere: Math.max(0, taken - room.through(listener.proxy)),
    }));
    listener.networkPlayers = networkPlayers;
    listener.session.send({ loads: { loads, networkPlayers } });
  }
}

function oldestOf(listeners: Listener[]): number {
  return Math.min(...listeners.map(({ revision }) => revision));
}
