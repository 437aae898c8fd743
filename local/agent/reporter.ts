import {
  type AgentMessage,
  type Applied,
  type Change,
  type Departure,
  HEARTBEAT_MS,
  type Hello,
  type Player,
} from "../../agent-protocol/messages.ts";
import type { Turn } from "./turn.ts";

/** Numbers what the agent tells the coordinator. With no session it says nothing. */
export class Reporter {
  live = false;
  private sequence = 0;
  private applied: Applied = { tableVersion: 0, leaving: false };
  heartbeatAtMs = Infinity;

  constructor(private readonly turn: Turn) {}

  open(hello: Hello): void {
    this.live = true;
    this.sequence = 0;
    this.applied = { tableVersion: 0, leaving: false };
    this.heartbeatAtMs = this.turn.time.monotonicMs + HEARTBEAT_MS;
    this.send({ hello });
  }

  close(): void {
    this.live = false;
    this.heartbeatAtMs = Infinity;
  }

  roster(players: Player[], departures: Departure[]): void {
    this.send({ roster: { sequence: this.sequence, applied: this.applied, players, departures } });
  }

  change(body: Pick<Change, "player" | "left" | "declined" | "announced">): void {
    this.send({ change: { sequence: ++this.sequence, applied: this.applied, ...body } });
  }

  acknowledge({
    tableVersion = this.applied.tableVersion,
    leaving = this.applied.leaving,
  }: Partial<Applied>): void {
    this.applied = { tableVersion, leaving };
    this.change({});
  }

  send(message: AgentMessage): void {
    if (this.live) this.turn.emit({ type: "send", message });
  }

  wake(): void {
    if (this.turn.time.monotonicMs < this.heartbeatAtMs) return;
    this.heartbeatAtMs = this.turn.time.monotonicMs + HEARTBEAT_MS;
    this.change({});
  }
}
