import type { Phrase } from "../../model/phrase.ts";
import type { Moment } from "../../runtime/moment.ts";
import { lineOf } from "../commands/replies.ts";
import type { NetworkState } from "../state.ts";

const KEPT_MS = 30_000;

/** Speaks to players, whichever proxy they are on. */
export class Voice {
  /** A client that is between servers would drop a line. */
  private readonly unsaid = new Set<{ uuid: string; line: Phrase | string; atMs: number }>();

  constructor(private readonly state: NetworkState) {}

  chat(uuid: string, line: Phrase | string, nowMs: number): void {
    if (!this.say(uuid, line, false)) this.unsaid.add({ uuid, line, atMs: nowMs });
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

  private say(uuid: string, line: Phrase | string, actionBar: boolean): boolean {
    const presence = this.state.roster.newest(uuid);
    const session = presence && this.state.proxies.get(presence.proxy)?.heard;
    if (!session || !presence.player.server || presence.player.connectingTo) return false;
    session.send({
      tell: { connection: presence.player.connection, line: lineOf(line), actionBar },
    });
    return true;
  }
}
