import { EndCause, type Ending, type Player } from "../agent-protocol/messages.ts";
import { CLIENT_TIMEOUT_MS } from "../minecraft/timeouts.ts";
import { withFields } from "../runtime/with-fields.ts";
import type { Connection, Parting } from "./connection.ts";
import type { ClosedBy, Turn } from "./events.ts";
import { shortened } from "./texts.ts";

const KEPT = 1_000;
/** Less than a client waits, since its last packet may have gone out some time before. */
const STANDSTILL_MS = 20_000;
/** How long after a standstill the closes that it caused may still be turning up. */
const AFTERMATH_MS = 3_000;
const LEFT = { cause: EndCause.END_CAUSE_LEFT, reason: "" };

type Verdict = Omit<Parting, "server"> & { server?: string | undefined };

/** Gives each closed connection its cause, and keeps that until a coordinator has counted it. */
export class Endings {
  private uncounted: { ending: Omit<Ending, "ageMs">; atMs: number }[] = [];
  private lastNumber = 0;
  private standstill = { beganAtMs: -Infinity, endedAtMs: -Infinity };

  constructor(private readonly turn: Turn) {}

  /** A timer that fires this late shows that the whole proxy stood still. */
  noteLateness(lateMs: number): void {
    const { monotonicMs } = this.turn.time;
    if (lateMs >= STANDSTILL_MS)
      this.standstill = { beganAtMs: monotonicMs - lateMs, endedAtMs: monotonicMs };
  }

  /** Its clients may be long gone, and playing elsewhere. */
  get followsStandstill(): boolean {
    return this.turn.time.monotonicMs < this.standstill.endedAtMs + AFTERMATH_MS;
  }

  /** Undefined if the coordinator has no use for it. The entry is the one that it was last told. */
  close(player: Connection, entry: Player, by: ClosedBy, shown: string): Ending | undefined {
    const { cause, reason, server = player.lastServer } = this.partingOf(player, by, shown);
    const isDisconnect = player.account.uuid !== "" && cause !== EndCause.END_CAUSE_LEFT;
    if (!isDisconnect && !player.transferName) return undefined;
    const ending = {
      number: ++this.lastNumber,
      player: withFields(entry, player.account),
      cause,
      reason: shortened(reason),
      server,
      transferId: player.ticket?.transferId ?? "",
    };
    const { monotonicMs } = this.turn.time;
    const gaveUpAtMs = this.followsStandstill
      ? this.standstill.beganAtMs + CLIENT_TIMEOUT_MS
      : Infinity;
    const atMs = Math.min(monotonicMs, gaveUpAtMs);
    this.uncounted.push({ ending, atMs });
    if (this.uncounted.length > KEPT) this.uncounted.shift();
    return { ...ending, ageMs: Math.floor(monotonicMs - atMs) };
  }

  list(): Ending[] {
    const { monotonicMs } = this.turn.time;
    return this.uncounted.map(({ ending, atMs }) => ({
      ...ending,
      ageMs: Math.floor(monotonicMs - atMs),
    }));
  }

  counted(upTo: number): void {
    this.uncounted = this.uncounted.filter(({ ending }) => ending.number > upTo);
  }

  private partingOf(player: Connection, by: ClosedBy, shown: string): Verdict {
    if (by === "transfer") return LEFT;
    if (this.followsStandstill)
      return { cause: EndCause.END_CAUSE_PROXY_LOST, reason: "the proxy stood still" };
    if (by === "shutdown") return { cause: EndCause.END_CAUSE_PROXY_LOST, reason: shown };
    // A client that has a server is kept from timing out, so its close is a quit.
    const mayBeTimeout = by === "proxy" || !player.server;
    if (mayBeTimeout && this.turn.time.monotonicMs < player.stalledUntilMs)
      return { cause: EndCause.END_CAUSE_SERVER_LOST, reason: "the server stopped responding" };
    if (by === "client") return LEFT;
    const cause = player.parting?.cause ?? EndCause.END_CAUSE_KICKED_BY_PROXY;
    return { cause, reason: player.parting?.reason || shown, server: player.parting?.server };
  }
}
