import { EndCause, type LoginReply, LoginVerdict } from "../agent-protocol/messages.ts";
import type { Connection } from "./connection.ts";
import type { Turn } from "./events.ts";
import type { Reporter } from "./reporter.ts";
import type { Routes } from "./routes.ts";
import { inEnglish, type Text, texts } from "./texts.ts";
import { Timers } from "./timers.ts";

const REPLY_TIMEOUT_MS = 1_000;
const LONGEST_WAIT_MS = 5_000;
const PROBE_TIMEOUT_MS = 2_000;

/** The agent's half of one session for each account. When in doubt, it lets a login in. */
export class Accounts {
  private readonly asking = new Timers<Connection>();
  private readonly probed = new Timers<Connection>();
  /** By login: the older connection of its name, which has yet to answer or to close. */
  private readonly namesakes = new Map<Connection, Connection>();

  constructor(
    private readonly turn: Turn,
    private readonly reporter: Reporter,
    private readonly routes: Routes,
    private readonly kicksExistingPlayers: boolean,
  ) {}

  get tickAtMs(): number {
    return Math.min(this.asking.nextAtMs, this.probed.nextAtMs);
  }

  /** The proxy would refuse the login for a dead connection, and may do so before any coordinator is asked. */
  namesake(player: Connection, older: Connection | undefined): void {
    if (!older || this.kicksExistingPlayers) return this.admit(player);
    this.namesakes.set(player, older);
    this.probe(older);
  }

  authenticated(player: Connection, uuid: string, name: string): void {
    player.account = { uuid, name };
    // Where the newer login wins, the older one is ended only once the newer has been accepted.
    const mayBeRefused = this.reporter.live && this.routes.isOfThisSession;
    if (this.kicksExistingPlayers || !mayBeRefused) return this.admit(player);
    this.asking.set(player, this.turn.time.monotonicMs + REPLY_TIMEOUT_MS);
    this.reporter.send({ loginRequest: { connection: player.id, uuid, name } });
  }

  reply(player: Connection, { verdict }: LoginReply): void {
    if (!this.asking.delete(player)) return;
    if (verdict === LoginVerdict.LOGIN_VERDICT_WAIT)
      this.asking.set(player, this.turn.time.monotonicMs + LONGEST_WAIT_MS);
    else if (verdict === LoginVerdict.LOGIN_VERDICT_REFUSE)
      this.end(player, "disconnect", texts.alreadyOnline());
    else this.admit(player);
  }

  probe(player: Connection): void {
    if (this.probed.has(player)) return;
    this.probed.set(player, this.turn.time.monotonicMs + PROBE_TIMEOUT_MS);
    this.turn.emit({ type: "probe", connection: player.id });
  }

  alive(player: Connection): void {
    if (this.probed.delete(player)) this.reporter.change({ alive: player.id });
    this.admitNamesakesOf(player);
  }

  evict(player: Connection): void {
    this.end(player, "drop", texts.loggedInElsewhere());
  }

  kick(player: Connection, reason: string): void {
    const text = texts.kicked(reason);
    part(player, text, EndCause.END_CAUSE_KICKED_BY_ADMIN);
    this.turn.emit({ type: "drop", connection: player.id, text });
  }

  /** Where the newer login wins and both are on one proxy, that proxy ends the older by itself. */
  closing(player: Connection, shown: string): void {
    const text = texts.loggedInElsewhere();
    if (shown === text.key) part(player, text);
  }

  forget(player: Connection): void {
    this.asking.delete(player);
    this.probed.delete(player);
    this.namesakes.delete(player);
    this.admitNamesakesOf(player);
  }

  endSession(): void {
    for (const player of this.asking.takeDue(Infinity)) this.admit(player);
  }

  tick(): void {
    const { monotonicMs } = this.turn.time;
    for (const player of this.asking.takeDue(monotonicMs)) this.admit(player);
    for (const player of this.probed.takeDue(monotonicMs)) this.evict(player);
  }

  private admitNamesakesOf(older: Connection): void {
    for (const [player, awaited] of this.namesakes)
      if (awaited === older && this.namesakes.delete(player)) this.admit(player);
  }

  private admit(player: Connection): void {
    this.turn.emit({ type: "admit", connection: player.id });
  }

  private end(player: Connection, type: "disconnect" | "drop", text: Text): void {
    part(player, text);
    this.turn.emit({ type, connection: player.id, text });
  }
}

function part(
  player: Connection,
  text: Text,
  cause: EndCause = EndCause.END_CAUSE_SECOND_LOGIN,
): void {
  player.parting = { cause, reason: inEnglish(text), server: player.lastServer };
}
