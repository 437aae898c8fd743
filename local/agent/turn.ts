import type { Effect, Time } from "./events.ts";

/** The event in hand: its time, and the effects that the parts of the agent have added so far. */
export class Turn {
  time: Time = { nowMs: 0, monotonicMs: 0 };
  private effects: Effect[] = [];

  emit(effect: Effect): void {
    this.effects.push(effect);
  }

  finish(): Effect[] {
    const { effects } = this;
    this.effects = [];
    return effects;
  }
}
