import { EndCause, type Ending, type Player, type Setback } from "../../agent-protocol/messages.ts";
import type { History } from "../../history/history.ts";
import type { PlayerRow } from "../../history/rows.ts";
import type { Disconnect } from "../../model/api/disconnects.ts";
import type { PlayerEventType } from "../../model/api/history.ts";
import { inEnglish, type Phrase } from "../../model/text/phrase.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { Transfer, TransferEnd } from "./ledger.ts";
import type { NetworkState } from "./state.ts";

type Who = Pick<Player, "uuid" | "name">;
type Facts = Partial<Pick<PlayerRow, "server" | "proxy" | "cause" | "reason" | "atMs">>;

/** Tells the history what becomes of each player of one network. Nothing decides from it. */
export class Journal {
  /** By UUID: what has asked for the move that is under way. */
  private readonly orders = new Map<string, string>();

  constructor(
    private readonly state: NetworkState,
    private readonly history: History | undefined,
    private readonly clock: Clock,
  ) {}

  get isKept(): boolean {
    return this.history !== undefined;
  }

  /** Call it before the roster has the change. */
  onPlayer(proxy: string, before: Player | undefined, player: Player): void {
    if (!this.history || !player.uuid) return;
    const { uuid, server, transferName } = player;
    const isTransferred = transferName !== "" && this.state.ledger.isMoving(uuid);
    if (!before?.uuid && !isTransferred) this.note("Joined", player, { proxy });
    if (!server || server === before?.server || isTransferred) return;
    this.note("Moved", player, { proxy, server, cause: this.orders.get(uuid) });
  }

  /** A whole roster, which may hold what happened while its agent was not heard. */
  onRoster(proxy: string, players: Player[]): void {
    const { history } = this;
    if (!history) return;
    const known = this.state.roster.onProxy(proxy);
    const listed = new Set(players.map(({ connection }) => connection));
    // As early as it can have been, so that it comes before a login elsewhere.
    const atMs = (this.state.proxies.get(proxy)?.lastHeardAtMs ?? this.clock.nowMs()) + 1;
    for (const { player } of known.values())
      if (!listed.has(player.connection) && !this.wasTransferred(proxy, player))
        this.note("Quit", player, { proxy, server: player.server, cause: "unheard", atMs });
    for (const player of players) {
      const { uuid, server, loginAtMs } = player;
      const before = known.get(player.connection)?.player;
      if (before) this.onPlayer(proxy, before, player);
      else if (uuid && history.isUnrecorded(loginAtMs) && !this.state.ledger.isMoving(uuid))
        this.note("Joined", player, {
          proxy,
          server,
          atMs: Math.min(loginAtMs, this.clock.nowMs()),
        });
    }
  }

  /** Call it before the roster has the change. Any other ending comes as a disconnect. */
  onLeft(proxy: string, player: Player, ending: Ending | null | undefined): void {
    if (ending && ending.cause !== EndCause.END_CAUSE_LEFT) return;
    // A transfer's new login can arrive before its old connection is reported closed.
    if (this.state.ledger.isMoving(player.uuid) || this.state.roster.isDoubled(player.uuid)) return;
    this.note("Quit", player, { proxy, server: player.server });
  }

  onSetback(proxy: string, { connection, server, reason }: Setback): void {
    const player = this.state.roster.onProxy(proxy).get(connection)?.player;
    const wasThere = server !== "" && server === player?.server;
    // A server puts out the old connection of a player who has come back by a transfer.
    if (!player?.uuid || (wasThere && this.state.ledger.leaving({ proxy, player }))) return;
    this.note(wasThere ? "PutOut" : "Refused", player, { proxy, server, reason });
  }

  onTransferEnded(transfer: Transfer, { outcome, to, reason }: TransferEnd): void {
    const { uuid, from, sentAtMs } = transfer;
    const arrived = outcome === "rerouted" ? this.state.roster.newest(uuid) : undefined;
    const server = arrived?.player.server || transfer.server;
    const proxy = to ? `${from} → ${to}` : from;
    this.note("Transferred", transfer, { proxy, server, cause: outcome, reason, atMs: sentAtMs });
  }

  onDisconnect({ player: name, uuid, at, cause, reason, server, proxy }: Disconnect): void {
    const facts = { proxy, server: server ?? "", cause, reason, atMs: Date.parse(at) };
    this.note("Disconnected", { uuid, name }, facts);
  }

  /** With no cause, the move is over. */
  onOrder(uuid: string, cause: string | undefined): void {
    if (this.history && cause) this.orders.set(uuid, cause);
    else this.orders.delete(uuid);
  }

  /** For what the coordinator itself keeps a player from. */
  onRefused(uuid: string, server: string, text: Phrase | string): void {
    const player = this.history && this.state.roster.newest(uuid)?.player;
    if (player) this.note("Refused", player, { server, reason: inEnglish(text) });
  }

  note(type: PlayerEventType, { uuid, name }: Who, facts: Facts): void {
    if (!this.history || !uuid) return;
    const { server = "", proxy = "", cause = "", reason = "", atMs = this.clock.nowMs() } = facts;
    const { namespace } = this.state;
    this.history.record({
      table: "events",
      namespace,
      atMs,
      uuid,
      name,
      type,
      server,
      proxy,
      cause,
      reason,
    });
  }

  private wasTransferred(proxy: string, player: Player): boolean {
    const newest = this.state.roster.newest(player.uuid);
    const hasLanded = newest?.proxy !== proxy && Boolean(newest?.player.transferName);
    return hasLanded || this.state.ledger.leaving({ proxy, player }) !== undefined;
  }
}
