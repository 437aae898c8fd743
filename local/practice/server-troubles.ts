import type { Text } from "../../minecraft/text.ts";
import { type Clock, sleep } from "../../runtime/clock.ts";

/** The ways in which a real game server says no, or takes its time. */
export class Troubles {
  /** Empty while anyone may join. */
  whitelist: string[] = [];
  /** How long the configuration phase of each join lasts. */
  resourcePackMs = 0;
  /** By name: how long the next save takes, and until when the last one lasts. */
  private readonly savesMs = new Map<string, number>();
  private readonly savingUntilMs = new Map<string, number>();
  private hungUntilMs = -Infinity;

  constructor(private readonly clock: Clock) {}

  /** The main thread lets players in and talks to them. Pings are answered without it. */
  get isHung(): boolean {
    return this.clock.monotonicMs() < this.hungUntilMs;
  }

  hang(forMs: number): void {
    this.hungUntilMs = this.clock.monotonicMs() + forMs;
  }

  /** Resolves once the main thread runs. */
  async mainThread(): Promise<void> {
    while (this.isHung) await sleep(this.clock, this.hungUntilMs - this.clock.monotonicMs());
  }

  saveSlowly(name: string, forMs: number): void {
    this.savesMs.set(name, forMs);
  }

  noteLeft(name: string): void {
    const saveMs = this.savesMs.get(name);
    this.savesMs.delete(name);
    if (saveMs) this.savingUntilMs.set(name, this.clock.monotonicMs() + saveMs);
  }

  refusalOf(name: string): Text | undefined {
    if (this.whitelist.length > 0 && !this.whitelist.includes(name))
      return { translate: "multiplayer.disconnect.not_whitelisted" };
    if (this.clock.monotonicMs() < (this.savingUntilMs.get(name) ?? -Infinity))
      return { text: "Your data is still being saved." };
    return undefined;
  }
}
