import type { Inlet, Outlet } from "../../../model/link/messages.ts";
import type { Clock } from "../../../runtime/clock.ts";

/** Delivers calls late but in order, as one direction of a TCP connection does. */
export class Lane {
  private lastAtMs = 0;

  constructor(
    private readonly clock: Clock,
    private readonly latencyMs: () => number,
  ) {}

  stall(forMs: number) {
    this.lastAtMs = Math.max(this.lastAtMs, this.clock.nowMs() + forMs);
  }

  post(deliver: () => void) {
    this.lastAtMs = Math.max(this.lastAtMs, this.clock.nowMs() + this.latencyMs());
    this.clock.after(this.lastAtMs - this.clock.nowMs(), deliver);
  }
}

/** A connection between two ends, which can be cut or can silently stop delivering. */
export class Wire<Up, Down> {
  private state: "open" | "silent" | "cut" = "open";
  private readonly up: Lane;
  private readonly down: Lane;
  private readonly client: Inlet<Down>;
  private readonly server: Inlet<Up>;

  constructor(
    private readonly clock: Clock,
    latencyMs: () => number,
    dial: (outlet: Outlet<Up>) => Inlet<Down>,
    accept: (outlet: Outlet<Down>) => Inlet<Up>,
  ) {
    this.down = new Lane(clock, latencyMs);
    this.up = new Lane(clock, latencyMs);
    this.server = accept(this.outlet(this.down, () => this.client));
    this.client = dial(this.outlet(this.up, () => this.server));
  }

  /** Holds everything back, and then delivers it, the client's half first. */
  stall(forMs: number) {
    this.up.stall(forMs);
    this.down.stall(forMs + 500);
  }

  /** Drops whatever is on its way, and tells both ends. */
  cut() {
    if (this.state === "cut") return;
    this.state = "cut";
    this.client.closed();
    this.server.closed();
  }

  /** Drops everything and tells nobody, until an end gives up. */
  goSilent(noticedAfterMs: number) {
    if (this.state !== "open") return;
    this.state = "silent";
    this.clock.after(noticedAfterMs, () => this.cut());
  }

  private outlet<Message>(lane: Lane, peer: () => Inlet<Message>): Outlet<Message> {
    return {
      send: (message) => lane.post(() => this.state === "open" && peer().receive(message)),
      close: () => lane.post(() => this.state === "open" && this.cut()),
    };
  }
}
