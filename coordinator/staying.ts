import {
  MAX_NAMED_PLAYERS,
  type ProxyObservation,
  type StayReason,
} from "../model/link/observations.ts";
import type { Moment } from "../runtime/moment.ts";
import type { Standing } from "./roster/connections.ts";
import type { Proxy } from "./sessions/proxy.ts";
import type { NetworkState } from "./roster/state.ts";
import { whyNotForced } from "./transfers/eligibility.ts";

type Staying = ProxyObservation["staying"];

/** How many players one observation looks through again. */
const PLAYERS_PER_LOOK = 300;
const NEXT_LOOK_MS = 100;

/**
 * Names who keeps each leaving proxy alive. A list that names everyone is always current. Of a
 * fuller proxy it is only a sample, and in a large network such proxies take turns.
 */
export class StayingLists {
  /** The stalest comes first. */
  private readonly samples = new Map<Proxy, Staying>();

  constructor(private readonly state: NetworkState) {}

  /** Begins an observation. */
  refresh(moment: Moment): void {
    let players = 0;
    for (const proxy of this.samples.keys()) {
      if (players < PLAYERS_PER_LOOK) this.samples.delete(proxy);
      else return moment.wakeAt(moment.nowMs + NEXT_LOOK_MS);
      players += this.state.roster.countOn(proxy.name);
    }
  }

  of(proxy: Proxy): Staying {
    if (!proxy.isLeaving) return [];
    if (this.state.roster.countOn(proxy.name) <= MAX_NAMED_PLAYERS) return this.list(proxy);
    const sample = this.samples.get(proxy) ?? this.list(proxy);
    this.samples.set(proxy, sample);
    return sample;
  }

  private list(proxy: Proxy): Staying {
    const { state } = this;
    const policy = state.transferPolicyOf(proxy);
    const moving = state.movingOn(proxy.name);
    const held: [Standing, StayReason][] = [];
    const queued: [Standing, StayReason][] = [];
    for (const player of state.roster.standingsOn(proxy.name)) {
      if (held.length === MAX_NAMED_PLAYERS) break;
      const obstacle = whyNotForced(player, state.servers.get(player.server), policy);
      if (obstacle && !moving.has(player.connection)) held.push([player, obstacle]);
      else if (queued.length < MAX_NAMED_PLAYERS) queued.push([player, "Queued"]);
    }
    const listed = state.roster.onProxy(proxy.name);
    // Those who only wait their turn must not crowd out the one who will never go.
    return [...held, ...queued]
      .slice(0, MAX_NAMED_PLAYERS)
      .map(([{ connection, server }, reason]) => ({
        name: listed.get(connection)?.player.name ?? "",
        server,
        reason,
      }));
  }
}
