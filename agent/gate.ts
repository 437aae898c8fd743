import { Admission, type Announce, type Hello } from "../agent-protocol/messages.ts";
import { withFields } from "../runtime/with-fields.ts";
import { Connection } from "./connection.ts";
import { Deadlines } from "./deadlines.ts";
import type { Handshake, Turn } from "./events.ts";
import type { Roster } from "./roster.ts";

const ANNOUNCED_MS = 10_000;
const ANNOUNCEMENTS_KEPT = 10_000;
const WINDOWS_KEPT = 100_000;

/** The limit that the operator asks the agent to enforce, if it does. Throws if it is no number. */
export function readAgentLimitMs(env: Record<string, string | undefined>): number | undefined {
  const text = env["USHER_LOGIN_RATE_LIMIT_MS"];
  if (!text) return undefined;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new Error(`USHER_LOGIN_RATE_LIMIT_MS must be a number of milliseconds, not '${text}'`);
}

/**
 * Velocity's login rate limit, with a way past it for a transfer that was announced. Only a login
 * that it lets in enters the roster, so the coordinator never hears of one that it refuses.
 */
export class Gate {
  private readonly windows = new Deadlines(WINDOWS_KEPT);
  private readonly announcedAddresses = new Deadlines(ANNOUNCEMENTS_KEPT);
  private readonly announcedLogins = new Deadlines(ANNOUNCEMENTS_KEPT);
  /** Handshakes that could be announced ones. Only the name, which comes next, can tell. */
  private readonly unnamed = new Map<number, { handshake: Handshake; atMs: number }>();

  constructor(
    private readonly turn: Turn,
    private readonly roster: Roster,
    private readonly limitMs: number | undefined,
  ) {}

  /** Adds this limit to the proxy's own, which no announcement can pass. */
  describe(proxy: Hello): Hello {
    if (this.limitMs === undefined) return proxy;
    const isOnlyLimit = proxy.loginRateLimitMs === 0;
    return withFields(proxy, {
      loginRateLimitMs: Math.max(proxy.loginRateLimitMs, this.limitMs),
      admission: isOnlyLimit ? Admission.ADMISSION_ANNOUNCED : Admission.ADMISSION_WINDOWS,
    });
  }

  announce({ name, address }: Announce): void {
    const endMs = this.turn.time.monotonicMs + ANNOUNCED_MS;
    this.announcedAddresses.set(address, endMs);
    this.announcedLogins.set(loginOf(name, address), endMs);
  }

  handshake(handshake: Handshake): void {
    const atMs = this.turn.time.monotonicMs;
    if (handshake.transferIntent && this.announcedAddresses.holds(handshake.address, atMs)) {
      this.unnamed.set(handshake.connection, { handshake, atMs });
    } else {
      this.limit(handshake, atMs);
    }
  }

  loginStart(connection: number, name: string): void {
    const waiting = this.unnamed.get(connection);
    if (!waiting) return;
    this.unnamed.delete(connection);
    const { handshake, atMs } = waiting;
    const login = loginOf(name, handshake.address);
    if (this.turn.time.monotonicMs >= atMs + ANNOUNCED_MS) {
      // The windows of that time are forgotten, so a client could otherwise save up handshakes.
      this.refuse(handshake);
    } else if (this.announcedLogins.holds(login, atMs)) {
      this.announcedLogins.delete(login);
      this.admit(handshake);
    } else {
      this.limit(handshake, atMs);
    }
  }

  forget(connection: number): void {
    this.unnamed.delete(connection);
  }

  /** Keeps what a handshake that still waits for its name will be judged by. */
  tick(): void {
    const atMs = this.turn.time.monotonicMs - ANNOUNCED_MS;
    this.windows.forgetEndedBy(atMs);
    this.announcedAddresses.forgetEndedBy(atMs);
    this.announcedLogins.forgetEndedBy(atMs);
  }

  private limit(handshake: Handshake, atMs: number): void {
    if (this.windows.holds(handshake.address, atMs)) return this.refuse(handshake);
    if (this.limitMs) this.windows.set(handshake.address, atMs + this.limitMs);
    this.admit(handshake);
  }

  private admit(handshake: Handshake): void {
    this.roster.add(new Connection(handshake));
  }

  private refuse({ connection }: Handshake): void {
    this.turn.emit({ type: "refuse", connection });
  }
}

// The roster has a name as the account spells it, and a client may spell it otherwise.
function loginOf(name: string, address: string): string {
  return `${address} ${name.toLowerCase()}`;
}
