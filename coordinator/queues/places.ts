import { type Place as Told, PLACE_KEPT_MS } from "../../agent-protocol/messages.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { Moment } from "../../runtime/moment.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import type { Journal } from "../roster/journal.ts";
import type { NetworkState } from "../roster/state.ts";
import type { Proxy } from "../sessions/proxy.ts";
import { Line, type Place } from "./line.ts";

/** Keeps apart the arrivals of one millisecond. */
const STAMP_STEP_MS = 0.001;

/** Who waits for what. Each place is also with an agent, and goes along when its player changes proxy. */
export class Places {
  private readonly byTarget = new Map<string, Line>();
  private readonly byUuid = new MultiMap<string, Place>();
  /** Since when their players have been gone, longest first. */
  private readonly away = new Map<Place, number>();
  private readonly unsent = new Set<Place>();
  private lastStampMs = 0;

  constructor(
    private readonly state: NetworkState,
    private readonly journal: Journal,
    private readonly clock: Clock,
    /** A turn that was given for it is void. */
    private readonly voided: (place: Place) => void,
  ) {}

  get lines(): ReadonlyMap<string, Line> {
    return this.byTarget;
  }

  find(uuid: string, target: string): Place | undefined {
    for (const place of this.byUuid.get(uuid)) if (place.target === target) return place;
    return undefined;
  }

  /** In a group's queue, those who want one server of it stand among those who want any. */
  positionOf(place: Place): number {
    const group = this.state.servers.get(place.target)?.group;
    const ahead = (target = place.target) => this.byTarget.get(target)?.aheadOf(place) ?? 0;
    return 1 + ahead() + (group ? ahead(group) : 0);
  }

  onAsked(proxy: Proxy, told: Told): Place {
    const place = this.adopt(proxy, told);
    place.onward = told.onward;
    place.askerId = this.state.roster.onProxy(proxy.name).get(told.connection)?.id;
    place.failures = 0;
    this.voided(place);
    this.unsent.add(place);
    this.onPlayer(place.uuid);
    return place;
  }

  onKept(proxy: Proxy, told: Told): void {
    const place = this.find(told.uuid, told.target);
    if (place) this.handOver(place, proxy.name);
    else proxy.heard?.send({ unqueue: told });
  }

  /** A whole roster. What its agent had and no longer lists has ended meanwhile. */
  onRoster(proxy: Proxy, listed: Told[]): void {
    const kept = new Set(listed.map((told) => this.adopt(proxy, told)));
    for (const place of this.all())
      if (place.keeper === proxy.name && !kept.has(place)) this.remove(place);
    this.reviewAll();
  }

  /** Their connections have changed. */
  onPlayer(uuid: string): void {
    for (const place of this.byUuid.get(uuid)) this.review(place);
  }

  reviewAll(): void {
    for (const place of this.all()) this.review(place);
  }

  all(): Place[] {
    return [...this.byTarget.values()].flatMap(({ places }) => places);
  }

  remove(place: Place): void {
    this.takeOut(place);
    const holder = this.state.roster.newest(place.uuid)?.proxy;
    for (const proxy of new Set([place.keeper, holder])) this.haveForgotten(place, proxy);
  }

  expire(moment: Moment): void {
    for (const [place, sinceMs] of this.away) {
      if (!moment.reached(sinceMs + PLACE_KEPT_MS)) return;
      if (!this.state.ledger.isMoving(place.uuid)) this.remove(place);
      else if (this.away.delete(place)) this.away.set(place, moment.nowMs);
    }
  }

  /** Sends the agents what they lack. `mustWait` says who is to hear their number. */
  flush(mustWait: (place: Place) => boolean): void {
    const { roster, proxies } = this.state;
    for (const place of this.unsent) {
      const presence = roster.newest(place.uuid);
      const proxy = proxies.get(presence?.proxy ?? place.keeper) ?? this.anyStayingProxy();
      const position = mustWait(place) ? this.positionOf(place) : 0;
      if (position > 0 && !place.hasWaited) {
        const reason = `number ${position}`;
        this.journal.note("Waiting", place, { server: place.target, cause: "queue", reason });
      }
      place.hasWaited ||= position > 0;
      place.toldToId = presence?.id;
      const connection = presence?.player.connection ?? 0;
      proxy?.heard?.send({ place: this.describe(place, connection, position) });
    }
    this.unsent.clear();
  }

  private adopt({ name: proxy }: Proxy, told: Told): Place {
    const known = this.find(told.uuid, told.target);
    const sinceMs = Math.min(known?.sinceMs ?? Infinity, told.sinceMs || this.stamp(told.ageMs));
    this.lastStampMs = Math.max(this.lastStampMs, sinceMs);
    const place =
      known?.sinceMs === sinceMs && known.priority === told.priority
        ? known
        : this.put(known, told, sinceMs);
    if (!told.sinceMs) this.unsent.add(place);
    if (!told.connection && !known) this.away.set(place, this.clock.nowMs() - told.awayMs);
    // An agent whose player has moved on must not take the place back.
    const holder = this.state.roster.newest(place.uuid)?.proxy;
    if (place.keeper && place.keeper === holder && holder !== proxy)
      this.haveForgotten(place, proxy);
    else this.handOver(place, proxy);
    return place;
  }

  private put(old: Place | undefined, told: Told, sinceMs: number): Place {
    const { uuid, name, target, onward, priority, wasTurnedAway } = told;
    const fresh = { onward, wasTurnedAway, keeper: "", hasWaited: false, failures: 0 };
    const place = { ...(old ?? fresh), uuid, name, target, priority, sinceMs };
    if (old) this.takeOut(old);
    const line = this.byTarget.get(target) ?? new Line(target, this.clock.nowMs());
    this.byTarget.set(target, line);
    line.add(place);
    this.byUuid.add(uuid, place);
    return place;
  }

  private takeOut(place: Place): void {
    const line = this.byTarget.get(place.target);
    line?.delete(place);
    if (line?.places.length === 0) this.byTarget.delete(place.target);
    this.byUuid.delete(place.uuid, place);
    this.away.delete(place);
    this.unsent.delete(place);
    this.voided(place);
  }

  private stamp(ageMs: number): number {
    const nowMs = this.clock.nowMs();
    return ageMs > 0 ? nowMs - ageMs : Math.max(nowMs, this.lastStampMs + STAMP_STEP_MS);
  }

  private handOver(place: Place, proxy: string): void {
    if (place.keeper !== proxy) this.haveForgotten(place, place.keeper);
    place.keeper = proxy;
  }

  private haveForgotten(place: Place, proxy = ""): void {
    this.state.proxies.get(proxy)?.heard?.send({ unqueue: this.describe(place) });
  }

  private review(place: Place): void {
    const presence = this.state.roster.newest(place.uuid);
    if (presence) {
      this.away.delete(place);
      place.wasTurnedAway = presence.player.firstServer === "";
      if (place.toldToId !== presence.id) this.unsent.add(place);
    } else {
      if (!this.away.has(place)) this.away.set(place, this.clock.nowMs());
      if (!this.state.proxies.has(place.keeper)) this.unsent.add(place);
    }
  }

  private anyStayingProxy(): Proxy | undefined {
    return [...this.state.proxies.values()].find(({ heard, isLeaving }) => heard && !isLeaving);
  }

  private describe(place: Place, connection = 0, position = 0): Told {
    const { uuid, name, target, onward, priority, sinceMs, wasTurnedAway } = place;
    const awayMs = Math.floor(this.clock.nowMs() - (this.away.get(place) ?? Infinity));
    const present = { ageMs: 0, connection, position, awayMs: Math.max(0, awayMs) };
    return { uuid, name, target, onward, priority, sinceMs, wasTurnedAway, ...present };
  }
}
