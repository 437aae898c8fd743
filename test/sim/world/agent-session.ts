import {
  type AgentMessage,
  type CoordinatorMessage,
  decodeAgentMessage,
  decodeCoordinatorMessage,
  encodeAgentMessage,
  encodeCoordinatorMessage,
  STALE_MS,
} from "../../../agent-protocol/messages.ts";
import type { AgentEvent } from "../../../local/agent/events.ts";
import type { PodIdentity } from "../../../model/caller.ts";
import type { Outlet } from "../../../model/link.ts";
import { jitteredBackoffMs } from "../../../runtime/backoff.ts";
import { Wire } from "./wire.ts";
import type { World } from "./world.ts";

/** An agent's reconnecting socket. */
export class SimSession {
  wire: Wire<AgentMessage, CoordinatorMessage> | undefined;
  private outlet: Outlet<AgentMessage> | undefined;
  openedAtMs = 0;
  private reachable = true;
  private stopped = false;
  private failures = 0;

  constructor(
    private readonly world: World,
    private readonly pod: PodIdentity,
    private readonly tell: (event: AgentEvent) => void,
  ) {
    this.retry();
  }

  get isHeard() {
    return this.reachable && this.wire !== undefined;
  }

  send(message: AgentMessage) {
    this.outlet?.send(decodeAgentMessage(encodeAgentMessage(message)));
  }

  /** Cuts the agent off without a word, until it is let back. */
  isolate() {
    this.reachable = false;
    this.wire?.goSilent(STALE_MS);
  }

  rejoin() {
    this.reachable = true;
  }

  stop() {
    this.stopped = true;
    this.wire?.cut();
  }

  private retry() {
    const delayMs = jitteredBackoffMs(
      { firstMs: 100, longestMs: 5_000 },
      ++this.failures,
      this.world.dice.random,
    );
    this.world.clock.after(delayMs, () => this.dial());
  }

  private dial() {
    const { clock, dice, faults, services } = this.world;
    const { coordinator } = services;
    if (this.stopped) return;
    if (!coordinator || !this.reachable) return this.retry();
    this.failures = 0;
    this.openedAtMs = clock.nowMs();
    this.wire = new Wire(
      clock,
      () => dice.between(1, faults.messageLatencyMs),
      (outlet) => {
        this.outlet = outlet;
        return {
          receive: (sent) =>
            this.tell({
              type: "message",
              message: decodeCoordinatorMessage(encodeCoordinatorMessage(sent)),
            }),
          closed: () => {
            this.wire = this.outlet = undefined;
            this.tell({ type: "sessionClosed" });
            this.retry();
          },
        };
      },
      (outlet) => coordinator.acceptAgent(this.pod, outlet),
    );
    this.tell({ type: "sessionOpened" });
  }
}
