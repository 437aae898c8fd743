import { MAX_NAMED_PLAYERS, type ProxyObservation } from "../model/link/observations.ts";
import type { Moment } from "../runtime/moment.ts";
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
    const held: Staying = [];
    const queued: Staying = [];
    for (const { player } of state.roster.onProxy(proxy.name).values()) {
      if (held.length === MAX_NAMED_PLAYERS) break;
      const { name, server, uuid } = player;
      if (!uuid) continue;
      const obstacle = whyNotForced(player, state.servers.get(server), policy);
      if (obstacle && !state.ledger.isMoving(uuid)) held.push({ name, server, reason: obstacle });
      else if (queued.length < MAX_NAMED_PLAYERS) queued.push({ name, server, reason: "Queued" });
    }
    // Those who only wait their turn must not crowd out the one who will never go.
    return [...held, ...queued].slice(0, MAX_NAMED_PLAYERS);
  }
}
