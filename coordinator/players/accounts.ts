import { type LoginRequest, LoginVerdict, type Player } from "../../agent-protocol/messages.ts";
import { Moment } from "../../runtime/moment.ts";
import { withFields } from "../../runtime/with-fields.ts";
import { HEAD_START_MS } from "../roster/ledger.ts";
import type { Presence } from "../roster/roster.ts";
import type { NetworkState } from "../roster/state.ts";
import type { AgentSession } from "../sessions/agent-session.ts";

/** An agent takes 2 s to find a connection dead. One that has said nothing by now may be dead itself. */
const PROBE_MS = 3_500;
/** From a verdict until the roster shows the login, unless a plugin holds it. */
const ADMISSION_MS = 2_000;

interface Login {
  proxy: string;
  session: AgentSession;
  request: LoginRequest;
  sinceMs: number;
}

/** One session for each account, by the rule that Velocity applies within one proxy. */
export class Accounts {
  private waiting: Login[] = [];
  /** By name in lower case, oldest first: logins that the roster may not show yet. */
  private readonly admitted = new Map<string, Login>();
  private readonly probes: Map<number, { sentAtMs: number; aliveAtMs: number }>;
  /** By the newer connection. */
  private readonly doubledSinceMs: Map<number, number>;
  /** Until the roster shows the account. */
  private readonly asked: Map<number, LoginRequest>;
  private readonly evicted: Map<number, true>;

  constructor(private readonly state: NetworkState) {
    this.probes = state.roster.notebook();
    this.doubledSinceMs = state.roster.notebook();
    this.asked = state.roster.notebook();
    this.evicted = state.roster.notebook();
  }

  /** Answers at once, unless that takes a look at another connection. Returns whether it has. */
  request(proxy: string, request: LoginRequest, nowMs: number): boolean {
    const session = this.state.proxies.get(proxy)?.heard;
    if (!session) return true;
    const presence = this.state.roster.onProxy(proxy).get(request.connection);
    if (presence?.player.uuid === "") this.asked.set(presence.id, request);
    const login = { proxy, session, request, sinceMs: nowMs };
    if (this.decide(login, new Moment(nowMs))) return true;
    this.waiting.push(login);
    reply(login, LoginVerdict.LOGIN_VERDICT_WAIT);
    return false;
  }

  /** With their account, which the roster shows only once a login has been accepted. */
  playerOf(presence: Presence): Player {
    const { uuid, name } = presence.player.uuid
      ? presence.player
      : (this.asked.get(presence.id) ?? presence.player);
    return withFields(presence.player, { uuid, name });
  }

  onAccepted({ id }: Presence): void {
    this.asked.delete(id);
  }

  onAlive(proxy: string, connection: number, nowMs: number): void {
    const presence = this.state.roster.onProxy(proxy).get(connection);
    const probe = presence && this.probes.get(presence.id);
    if (probe) probe.aliveAtMs = nowMs;
  }

  run(moment: Moment): void {
    this.waiting = this.waiting.filter((login) => !this.decide(login, moment));
    for (const double of this.state.roster.doubles()) this.endDouble(double, moment);
  }

  /** Returns whether the login has had its verdict. */
  private decide(login: Login, moment: Moment): boolean {
    const { roster, ledger } = this.state;
    const { uuid, name, connection } = login.request;
    const own = roster.onProxy(login.proxy).get(connection);
    if (!own) return true;
    const isTransfer = own.player.transferName !== "";
    const holders = [...roster.ofPlayer(uuid), ...roster.named(name.toLowerCase())].filter(
      (other) =>
        other.id !== own.id && this.isHeard(other) && !(isTransfer && ledger.leaving(other)),
    );
    if (holders.filter((holder) => this.isAlive(holder, login.sinceMs, moment)).length > 0) {
      reply(login, LoginVerdict.LOGIN_VERDICT_REFUSE);
      return true;
    }
    const isInDoubt = holders.length > 0 || this.isOvertaking(login, isTransfer, moment);
    if (isInDoubt && !moment.reached(login.sinceMs + PROBE_MS)) return false;
    this.admit(login, moment.nowMs);
    return true;
  }

  /** Whether another login of the account is about to show in the roster. */
  private isOvertaking({ request }: Login, isTransfer: boolean, moment: Moment): boolean {
    const { roster, ledger } = this.state;
    const ahead = this.admitted.get(request.name.toLowerCase());
    const entry = ahead && roster.onProxy(ahead.proxy).get(ahead.request.connection);
    if (ahead && entry?.player.uuid === "" && !moment.reached(ahead.sinceMs + ADMISSION_MS))
      return true;
    return (
      !isTransfer &&
      [...ledger.ofPlayer(request.uuid)].some(
        ({ id, sentAtMs }) => ledger.arrivalOf(id) || !moment.reached(sentAtMs + HEAD_START_MS),
      )
    );
  }

  private admit(login: Login, nowMs: number): void {
    for (const [name, { sinceMs }] of this.admitted) {
      if (nowMs - sinceMs < ADMISSION_MS) break;
      this.admitted.delete(name);
    }
    const name = login.request.name.toLowerCase();
    this.admitted.delete(name);
    this.admitted.set(name, { ...login, sinceMs: nowMs });
    reply(login, LoginVerdict.LOGIN_VERDICT_ADMIT);
  }

  /** Both got in: one while a proxy was not heard, or the newer where it is meant to win. */
  private endDouble(double: Presence[], moment: Moment): void {
    const { ledger, proxies } = this.state;
    const [newer, older] = double
      .filter((each) => this.isHeard(each) && !ledger.leaving(each) && !this.evicted.has(each.id))
      .sort((a, b) => a.player.loginAtMs - b.player.loginAtMs)
      .reverse();
    if (!newer || !older) return;
    const sinceMs = this.doubledSinceMs.get(newer.id) ?? moment.nowMs;
    this.doubledSinceMs.set(newer.id, sinceMs);
    if (older.player.attempted && newer.player.transferName) {
      // A transfer's old connection nearly always closes by itself.
      if (moment.reached(sinceMs + HEAD_START_MS)) this.evict(older);
    } else if (proxies.get(newer.proxy)?.heard?.hello?.kicksExistingPlayers) {
      this.evict(older);
    } else if (this.isAlive(older, sinceMs, moment)) {
      this.evict(newer);
    }
  }

  /** Whether it has answered since then. If not it is asked, and its agent ends it if it is dead. */
  private isAlive(presence: Presence, sinceMs: number, moment: Moment): boolean {
    const { sentAtMs = -Infinity, aliveAtMs = -Infinity } = this.probes.get(presence.id) ?? {};
    if (aliveAtMs >= sinceMs) return true;
    if (aliveAtMs < sentAtMs && !moment.reached(sentAtMs + PROBE_MS)) return false;
    this.probes.set(presence.id, { sentAtMs: moment.nowMs, aliveAtMs: -Infinity });
    moment.wakeAt(moment.nowMs + PROBE_MS);
    this.state.proxies.get(presence.proxy)?.heard?.send({ probe: presence.player.connection });
    return false;
  }

  private evict(presence: Presence): void {
    this.evicted.set(presence.id, true);
    this.state.proxies.get(presence.proxy)?.heard?.send({ evict: presence.player.connection });
  }

  private isHeard({ proxy }: Presence): boolean {
    return this.state.proxies.get(proxy)?.heard !== undefined;
  }
}

function reply({ session, request: { connection } }: Login, verdict: LoginVerdict): void {
  session.send({ loginReply: { connection, verdict } });
}
