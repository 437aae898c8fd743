import type { WantedPause } from "../../model/link/observations.ts";

type Stored = WantedPause | undefined;

/** Whether a group's transfers are paused: as stored, but for a change that is not stored yet. */
export class Brake {
  /** What the operator is asked to store. */
  wanted: Stored;

  isOn(stored: Stored): boolean {
    // Once the operator has the pause, it alone may end it. Ending it is never undone.
    if (
      this.wanted?.id === stored?.id &&
      (this.wanted?.active === true || stored?.active === false)
    ) {
      this.wanted = undefined;
    }
    return (this.wanted ?? stored)?.active === true;
  }

  apply(pause: Omit<WantedPause, "active">): void {
    this.wanted = { ...pause, active: true };
  }

  release(stored: Stored): void {
    const pause = this.isOn(stored) ? (this.wanted ?? stored) : undefined;
    if (pause) this.wanted = { id: pause.id, active: false };
  }
}
