// Writes effects as the lines of a transcript.
import assert from "node:assert/strict";
import {
  Admission,
  type AgentMessage,
  type Applied,
  type Player,
} from "../../agent-protocol/messages.ts";
import type { Effect } from "../../local/agent/events.ts";
import { flattened, inEnglish } from "../../local/agent/texts.ts";

export class TranscriptEffects {
  private sequence = 0;

  constructor(private readonly labels: readonly string[]) {}

  describe(effect: Effect): string[] {
    if (effect.type === "send") return this.message(effect.message);
    const verb = effect.type.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    if (effect.type === "log") return [`${effect.level} ${effect.line}`];
    return [
      line(
        verb,
        "connection" in effect && this.who(effect.connection),
        "server" in effect && effect.server,
        "host" in effect && `${effect.host}:${effect.port}`,
        "cookie" in effect && effect.cookie,
        "text" in effect && `${effect.text.key}: ${inEnglish(effect.text)}`,
        effect.type === "tell" && effect.actionBar && "action-bar",
        effect.type === "tell" && inEnglish(flattened(effect.line)),
      ),
    ];
  }

  private message({ hello, roster, change, switchRequest: ask, wake }: AgentMessage): string[] {
    if (hello) {
      const { acceptsTransfers, loginRateLimitMs } = hello;
      const facts = `accepts-transfers=${acceptsTransfers} login-rate-limit=${loginRateLimitMs}`;
      return [
        line("hello", facts, hello.admission === Admission.ADMISSION_ANNOUNCED && "announced"),
      ];
    }
    if (ask) return [`ask ${this.who(ask.connection)} ${ask.request} ${ask.server}`];
    if (wake) return [`wake ${this.who(wake.connection)} ${wake.target}`];
    if (roster) {
      this.sequence = roster.sequence;
      return [
        `roster sequence=${roster.sequence} ${applied(roster.applied)}`,
        ...roster.players.map((player) => `entry ${this.player(player)}`),
        ...roster.departures.map(({ transferId, connection, kind, server, address, ageMs }) => {
          const what = `${this.who(connection)} ${["forced", "switch"][kind]} ${server}`;
          return `departure ${transferId} ${what} address=${address} age=${ageMs}`;
        }),
      ];
    }
    assert.equal(change.sequence, ++this.sequence, "a Change must carry the next number");
    if (change.player) return [`report ${this.player(change.player)}`];
    if (change.left) return [`left ${this.who(change.left)}`];
    if (change.announced) return [`announced ${change.announced}`];
    if (!change.declined) return [`ack ${applied(change.applied)}`];
    const { transferId, reason } = change.declined;
    return [`declined ${transferId} ${["outdated", "cookie-not-stored"][reason]}`];
  }

  private player(player: Player): string {
    const who = this.who(player.connection);
    assert.equal(player.name, player.uuid && who.split("#")[0]);
    return line(
      who,
      !player.uuid && `anonymous address=${player.address}`,
      field("server", player.server),
      field("connecting", player.connectingTo),
      field("tried", player.tried.join()),
      field("client", ["", "too-old", "bedrock"][player.client]),
      player.warned && "warned",
      player.attempted && "attempted",
      player.firstServer !== player.server && field("first", player.firstServer),
      field("refusal", player.cookieRefusal),
    );
  }

  private who(connection: number): string {
    return this.labels[connection - 1];
  }
}

function applied({ tableVersion, leaving }: Applied): string {
  return line(`table=${tableVersion}`, leaving && "leaving");
}

function field(name: string, value: string): string {
  return value && `${name}=${value}`;
}

function line(...words: (string | false)[]): string {
  return words.filter(Boolean).join(" ");
}
