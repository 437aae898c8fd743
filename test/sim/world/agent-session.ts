import {
  type AgentMessage,
  type CoordinatorMessage,
  decodeAgentMessage,
  decodeCoordinatorMessage,
  encodeAgentMessage,
  encodeCoordinatorMessage,
  STALE_MS,
} from "../../../agent-protocol/messages.ts";
import type { AgentEvent } from "../../../agent/events.ts";
import type { PodIdentity } from "../../../model/api/caller.ts";
import type { Outlet } from "../../../model/link/messages.ts";
import { jitteredBackoffMs } from "../../../runtime/backoff.ts";
import { Wire } from "./wire.ts";
import type { World } from "./world.ts";

const LONGEST_LATENCY_MS = 500;

/** An agent's reconnecting socket. */
export class SimSession {
  wire: Wire<AgentMessage, CoordinatorMessage> | undefined;
  private outlet: Outlet<AgentMessage> | undefined;
  openedAtMs = 0;
  /** When this session brought its first table. */
  private routedAtMs = Infinity;
  private lost: { atMs: number; coordinator?: object } = { atMs: 0 };
  private reachable = true;
  private stopped = false;
  private failures = 0;

  constructor(
    private readonly world: World,
    private readonly pod: PodIdentity,
    private readonly handle: (event: AgentEvent) => void,
  ) {
    this.retry();
  }

  get isHeard() {
    return this.reachable && this.wire !== undefined;
  }

  /** For how long it has had a coordinator that knows the network. */
  get steadyForMs() {
    return this.isHeard ? this.world.clock.nowMs() - this.routedAtMs : -Infinity;
  }

  /** Until when the running coordinator has had all that this agent said. */
  get deliveredUntilMs() {
    const { clock, services } = this.world;
    if (this.steadyForMs >= 0) return clock.nowMs() - LONGEST_LATENCY_MS;
    const isRemembered = services.coordinator && this.lost.coordinator === services.coordinator;
    return isRemembered ? this.lost.atMs - LONGEST_LATENCY_MS : -Infinity;
  }

  send(message: AgentMessage) {
    this.outlet?.send(decodeAgentMessage(encodeAgentMessage(message)));
  }

  stall(forMs: number) {
    this.wire?.stall(forMs);
  }

  /** Cuts the agent off without a word, until it is let back. */
  isolate() {
    this.noteLoss();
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

  private noteLoss() {
    const { clock, services } = this.world;
    if (this.steadyForMs >= 0)
      this.lost = { atMs: clock.nowMs(), coordinator: services.coordinator };
    this.routedAtMs = Infinity;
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
          receive: (sent) => {
            if (sent.table) this.routedAtMs = Math.min(this.routedAtMs, clock.nowMs());
            this.handle({
              type: "message",
              message: decodeCoordinatorMessage(encodeCoordinatorMessage(sent)),
            });
          },
          closed: () => {
            this.noteLoss();
            this.wire = this.outlet = undefined;
            this.handle({ type: "sessionClosed" });
            this.retry();
          },
        };
      },
      (outlet) => coordinator.acceptAgent(this.pod, outlet),
    );
    this.handle({ type: "sessionOpened" });
  }
}
