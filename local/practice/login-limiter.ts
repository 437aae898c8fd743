import type { Clock } from "../../runtime/clock.ts";

/** Velocity's login rate limit: one login per address and window. A refusal extends nothing. */
export class LoginLimiter {
  /** When each address may log in again, earliest first. */
  private readonly windows = new Map<string, number>();

  constructor(
    private readonly clock: Clock,
    private readonly windowMs: number,
  ) {}

  admit(address: string): boolean {
    const nowMs = this.clock.monotonicMs();
    for (const [earlier, endMs] of this.windows) {
      if (endMs > nowMs) break;
      this.windows.delete(earlier);
    }
    if (this.windows.has(address)) return false;
    this.windows.set(address, nowMs + this.windowMs);
    return true;
  }
}
