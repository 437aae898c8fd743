import { holds } from "../../model/api/caller.ts";
import { isOfGroups, nodeOf, permissionFor, RIGHTS } from "../../model/api/rights.ts";
import { MAX_GROUPS_CHECKED } from "../../model/limits.ts";
import { sameJson } from "../../model/merge.ts";
import { Alarm } from "../../runtime/alarm.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { Presence } from "../roster/roster.ts";
import type { NetworkState } from "../roster/state.ts";
import type { Holder, Session, Sessions } from "./sessions.ts";

const CHECK_EVERY_MS = 10_000;
const LAPSE_MS = 15 * 60_000;
/** After a failover, the rights of a player who has left lapse up to this much early. */
const STORED_EVERY_MS = 60_000;

/** A player's rights in the panel are their permissions in the game, as their proxy last told them. */
export class GameRights {
  private readonly alarm: Alarm;
  private storedAtMs = 0;

  constructor(
    private readonly sessions: Sessions,
    private readonly stateOf: (namespace: string) => NetworkState | undefined,
    private readonly clock: Clock,
  ) {
    this.alarm = new Alarm(clock, () => void this.checkAll().catch(() => this.watch()));
  }

  /** Keeps asking, for as long as any player has a session. */
  watch(): void {
    this.alarm.set(CHECK_EVERY_MS);
  }

  /** Undefined unless Mojang has vouched for this connection, and its proxy answers. */
  async ask(presence: Presence, state: NetworkState): Promise<Holder["game"]> {
    const session = state.proxies.get(presence.proxy)?.heard;
    if (!session?.hello?.onlineMode) return undefined;
    const { proxyGroups = [], serverGroups = [] } = state.topology ?? {};
    const all = [...proxyGroups, ...serverGroups].map(({ name }) => name);
    const suffixes = (all.length > MAX_GROUPS_CHECKED ? [] : all).map((name) => `.${name}`);
    const candidates = RIGHTS.flatMap((right) =>
      ["", ...(isOfGroups(right) ? suffixes : [])].map((suffix) => ({ right, suffix })),
    );
    const nodes = new Set(candidates.map(({ right, suffix }) => nodeOf(right) + suffix));
    const answer = await session.check(presence.player.connection, [...nodes]);
    if (!answer?.isVerified) return undefined;
    const held = new Set(answer.nodes);
    const grants = candidates
      .filter(({ right, suffix }) => held.has(nodeOf(right) + suffix))
      .filter(({ right, suffix }) => !suffix || !held.has(nodeOf(right)))
      .map(({ right, suffix }) => right + suffix);
    return { grants: grants.includes("view") ? grants : [], checkedAtMs: this.clock.nowMs() };
  }

  /** Asks again if they are online. */
  async check(session: Session): Promise<void> {
    const { game: before, namespace, subject } = session;
    const state = before && this.stateOf(namespace);
    const presence = state?.roster.newest(subject);
    const game = state && presence && (await this.ask(presence, state));
    if (!game) return;
    session.game = game;
    if (!sameJson(game.grants, before?.grants)) void this.sessions.save();
  }

  /** Any plugin could claim to speak for a player, so nobody gets more than a proxy may do itself. */
  grantsOf({ game, namespace }: Holder): string[] {
    if (!game || this.clock.nowMs() >= game.checkedAtMs + LAPSE_MS) return [];
    const mayExec = this.stateOf(namespace)?.topology?.proxiesMayExec;
    const proxy = { kind: "proxy", namespace, name: "", podUid: "", mayExec } as const;
    const allowed: string[] = RIGHTS.filter((right) => holds(proxy, permissionFor(right)));
    return game.grants.filter((grant) => allowed.includes(grant.replace(/\..*/, "")));
  }

  stop(): void {
    this.alarm.stop();
  }

  private async checkAll(): Promise<void> {
    const players = (await this.sessions.all()).filter(({ game }) => game);
    if (players.length === 0) return;
    this.watch();
    await Promise.all(players.map((session) => this.check(session)));
    const isDue = ({ game }: Session) =>
      (game?.checkedAtMs ?? 0) >= this.storedAtMs + STORED_EVERY_MS;
    if (!players.some(isDue)) return;
    this.storedAtMs = this.clock.nowMs();
    await this.sessions.save();
  }
}
