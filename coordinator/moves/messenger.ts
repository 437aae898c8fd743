import type { Phrase } from "../../model/text/phrase.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { Moment } from "../../runtime/moment.ts";
import type { NetworkState } from "../roster/state.ts";
import { lineOf } from "../sessions/agent-session.ts";

const KEPT_MS = 30_000;

/** Speaks to players, whichever proxy they are on. */
export class PlayerMessenger {
  /** A client that is between servers would drop a line. */
  private readonly unsaid = new Set<{ uuid: string; line: Phrase; atMs: number }>();

  constructor(
    private readonly state: NetworkState,
    private readonly clock: Clock,
  ) {}

  chat(uuid: string, line: Phrase): void {
    if (!this.say(uuid, line, false)) this.unsaid.add({ uuid, line, atMs: this.clock.nowMs() });
  }

  /** The next one replaces it, so one that cannot be shown now is dropped. */
  actionBar(uuid: string, line: Phrase): void {
    this.say(uuid, line, true);
  }

  run(moment: Moment): void {
    for (const entry of this.unsaid) {
      if (this.say(entry.uuid, entry.line, false) || moment.reached(entry.atMs + KEPT_MS))
        this.unsaid.delete(entry);
    }
  }

  private say(uuid: string, line: Phrase, actionBar: boolean): boolean {
    const presence = this.state.roster.newest(uuid);
    const session = presence && this.state.proxies.get(presence.proxy)?.heard;
    if (!session || !presence.player.server || presence.player.connectingTo) return false;
    session.send({
      tell: { connection: presence.player.connection, line: lineOf(line), actionBar },
    });
    return true;
  }
}
