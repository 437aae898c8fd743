import { UsherError } from "../../model/errors.ts";
import { inEnglish, phrase } from "../../model/text/phrase.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import type { Moment } from "../../runtime/moment.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import type { Journal } from "../roster/journal.ts";
import type { Whereabouts } from "../roster/lookup.ts";
import type { Presence } from "../roster/roster.ts";
import type { NetworkState } from "../roster/state.ts";
import { verdictFor } from "../routing/verdict.ts";
import { whyNotStarting } from "../routing/worlds.ts";
import type { PlayerMessenger } from "./messenger.ts";
import { isTurn, type Move, type Sighting, type Step, type Wish } from "./move.ts";
import { playerQuit } from "./refusals.ts";
import { stepMove } from "./step.ts";

/** The last step, or why there was none. */
type OnEnd = (ending: Step | UsherError) => void;

const SAME = ["target", "host", "allocation", "suspects"] as const;

interface WishOptions {
  presence?: Presence;
  renews?: boolean;
  onEnd?: (last: Step) => void;
}

interface Entry {
  move: Move;
  /** Unset: the player's newest connection, so that a change of proxy makes no difference. */
  presence: Presence | undefined;
  listeners: OnEnd[];
}

/** Holds every wish to move a player, and acts on the first of each player's that is due. */
export class Moves {
  /** In order of priority. */
  private readonly byCause: Record<Wish["cause"], Map<number | string, Entry>> = {
    send: new Map(),
    party: new Map(),
    wake: new Map(),
    queue: new Map(),
    entry: new Map(),
    probation: new Map(),
    drain: new Map(),
  };
  /** By server: the players of each request that is still making them its guests. */
  private readonly held = new MultiMap<string, Set<string>>();

  constructor(
    private readonly state: NetworkState,
    private readonly messenger: PlayerMessenger,
    private readonly journal: Journal,
    private readonly runtime: Runtime,
    private readonly changed: () => void,
  ) {}

  /**
   * Wishing twice moves the player once. A new party or wake takes the place of the last, and
   * `renews` begins the same one again from where the player is now.
   */
  wish(wish: Wish, { presence, renews, onEnd }: WishOptions = {}): void {
    const entries = this.byCause[wish.cause];
    const key = presence?.id ?? keyOf(wish);
    const old = entries.get(key);
    const isSame = old && SAME.every((field) => old.move[field] === wish[field]);
    if (isSame && !renews) return;
    const listeners = isSame ? old.listeners : [];
    if (onEnd) listeners.push((ending) => ending instanceof UsherError || onEnd(ending));
    const move = this.moveOf(wish);
    entries.set(key, { move, presence, listeners });
    if (wish.cause === "wake" && !wish.suspects && !isSame)
      this.journal.note("Waiting", move, { server: wish.target, cause: "wake" });
    if (!isSame) for (const listener of old?.listeners ?? []) listener({});
    this.changed();
  }

  /** Nobody hears of its end. */
  withdraw(cause: Wish["cause"], uuid: string): void {
    if (this.byCause[cause].delete(uuid)) this.journal.onOrder(uuid, undefined);
  }

  /** Passes on a player's own wish, which their proxy treats as it does /server. */
  ask({ proxy, player: { connection } }: Presence, target: string): void {
    const move = { connection, target, isTurn: false, isAsked: true };
    this.state.proxies.get(proxy)?.heard?.send({ move });
  }

  /** By UUID, or by the id of the Presence that it was wished for. */
  has(cause: Wish["cause"], who: number | string): boolean {
    return this.byCause[cause].has(who);
  }

  /** Resolves to the server that the player has reached. */
  async send(uuid: string, target: string, host?: string): Promise<string> {
    const wish = { cause: "send", uuid, target, host } as const;
    this.wish(wish);
    const { arrivedOn, refusal } = await ended(this.byCause.send.get(keyOf(wish)));
    if (arrivedOn) return arrivedOn;
    throw new UsherError("NotMoved", refusal ?? "");
  }

  /** Moves nobody: their wait does that, and spares a player who has gone on to something else. */
  async awaitArrival({ player: { uuid, name } }: Whereabouts, world: string): Promise<void> {
    const entry = this.byCause.wake.get(uuid);
    if (entry?.move.target === world && !entry.move.suspects) await ended(entry);
    const presence = this.state.roster.newest(uuid);
    if (presence?.player.server === world) return;
    const reason = presence
      ? phrase("refused.not-waiting", "%s is no longer waiting for %s", name, world)
      : playerQuit(name);
    throw (
      whyNotStarting(world, this.state.servers.get(world)) ?? new UsherError("NotMoved", reason)
    );
  }

  /** Keeps a seat for each UUID that the set has or gets, until that is cancelled. */
  holdSeats(server: string, uuids: Set<string>): Cancel {
    this.held.add(server, uuids);
    return () => this.held.delete(server, uuids);
  }

  /** How many seats stay free once these players, and all who are being sent there, have arrived. */
  seatsLeft(server: string, uuids: string[]): number {
    const { roster, ledger } = this.state;
    const coming = new Set(uuids);
    for (const held of this.held.get(server)) for (const uuid of held) coming.add(uuid);
    for (const cause of ["send", "party", "wake", "queue", "probation"] as const)
      for (const { move } of this.byCause[cause].values())
        if (move.target === server) coming.add(move.uuid);
    for (const { player } of roster.atServer(server)) coming.delete(player.uuid);
    for (const { uuid } of ledger.headingTo(server)) coming.delete(uuid);
    return this.state.freeSeats(server, this.runtime.clock.nowMs()) - coming.size;
  }

  /** The UUIDs of those who wait for each world. */
  waitingByWorld(): MultiMap<string, string> {
    const waiting = new MultiMap<string, string>();
    for (const { move } of this.byCause.wake.values())
      if (!move.suspects) waiting.add(move.target, move.uuid);
    return waiting;
  }

  run(moment: Moment): void {
    const { roster, proxies } = this.state;
    const busy = new Set<number | undefined>();
    for (const entries of Object.values(this.byCause)) {
      for (const [key, entry] of entries) {
        if (!moment.reached(entry.move.notBeforeMs)) continue;
        const { uuid, target, allocation } = entry.move;
        const presence = entry.presence ? roster.again(entry.presence) : roster.newest(uuid);
        const seen = this.sight(entry.move, presence, !busy.has(presence?.id), moment.nowMs);
        const step = stepMove(entry.move, seen, moment);
        if (step.orders && presence) {
          const { connection } = presence.player;
          const move = { connection, target, isTurn: isTurn(entry.move), isAsked: false };
          proxies.get(presence.proxy)?.heard?.send({ move });
          this.journal.onOrder(uuid, entry.move.cause);
        } else if (entry.move.attempt && !step.next?.attempt) {
          this.journal.onOrder(uuid, undefined);
        }
        if (step.refusal) this.journal.onRefused(uuid, target, step.refusal);
        if (step.chat) this.messenger.chat(uuid, step.chat);
        if (step.actionBar) this.messenger.actionBar(uuid, step.actionBar);
        if (step.refusal && allocation) {
          const fields = { allocation, server: target, uuid, cause: inEnglish(step.refusal) };
          this.runtime.log.warn(fields, "a player did not reach their match");
        }
        if (step.next?.attempt) busy.add(presence?.id);
        if (step.next) entry.move = step.next;
        else if (entries.delete(key)) for (const listener of entry.listeners) listener(step);
      }
    }
  }

  stop(): void {
    const reason = "the coordinator is stopping, so %s may not have moved";
    for (const entries of Object.values(this.byCause))
      for (const { move, listeners } of entries.values())
        for (const listener of listeners)
          listener(new UsherError("NotRunning", phrase("refused.stopping", reason, move.name)));
  }

  private moveOf(wish: Wish): Move {
    const { roster, ledger, servers } = this.state;
    const [transfer] = ledger.ofPlayer(wish.uuid);
    const player = roster.newest(wish.uuid)?.player;
    return {
      ...wish,
      name: (player ?? transfer)?.name ?? wish.uuid,
      sinceMs: this.runtime.clock.nowMs(),
      fromGroup: servers.get(player?.server ?? "")?.group,
      failures: 0,
      notBeforeMs: 0,
    };
  }

  private sight(
    move: Move,
    presence: Presence | undefined,
    hasTurn: boolean,
    nowMs: number,
  ): Sighting {
    const { state } = this;
    const proxy = presence && state.proxies.get(presence.proxy);
    const target = state.servers.get(move.target);
    return {
      player: presence?.player,
      isTransferring: state.ledger.isMoving(move.uuid),
      hasTurn,
      appliedTable: proxy?.heard?.applied.tableVersion,
      latestTable: state.tables.version,
      generation: proxy?.topology?.generation,
      here: state.servers.get(presence?.player.server ?? ""),
      target,
      verdict() {
        const others = state.serversAt(move.target).filter(({ name }) => name !== move.host);
        return verdictFor(move.uuid, others, state, nowMs);
      },
      fallbackGroups: () =>
        [state.groupOf(proxy), state.serverGroup(target?.group)].flatMap(
          (group) => group?.fallbackGroups ?? [],
        ),
      isAnyProxySilent: () =>
        [...state.proxies.values()].some((one) => one.couldRoute && !one.heard),
    };
  }
}

function keyOf({ cause, uuid, target, host }: Wish): string {
  return cause === "send" ? `${uuid} ${target} ${host}` : uuid;
}

function ended(entry: Entry | undefined): Promise<Step> {
  return new Promise((resolve, reject) => {
    entry?.listeners.push((ending) =>
      ending instanceof UsherError ? reject(ending) : resolve(ending),
    );
  });
}
