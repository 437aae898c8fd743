const FAILURES_TO_BRAKE = 3;

/**
 * Unseen: it is overdue, but may have landed on a proxy that is not heard.
 * Void: it says nothing about the front end, as when the client never left.
 */
export type Result = "pending" | "unseen" | "arrived" | "failed" | "void";

/** How many transfers may be in flight. It starts at one, and is earned by landings. */
export class Pace {
  width = 1;
  private way: string | undefined;
  /** In order of sending, back to the last arrival that nothing pending comes before. */
  private sent: { id: string; result: Result }[] = [];
  private sentTo = new Map<string, number>();

  /** Landings prove only the way that they took. */
  aimAt(way: string): void {
    if (way !== this.way) this.width = 1;
    this.way = way;
  }

  noteSent(id: string, server: string): void {
    this.sent.push({ id, result: "pending" });
    this.sentTo.set(server, this.countSentTo(server) + 1);
  }

  countSentTo(server: string): number {
    return this.sentTo.get(server) ?? 0;
  }

  /** Takes in how the transfers stand now. Returns whether too many in a row have failed. */
  review(resultOf: (id: string) => Result): boolean {
    let mustNarrow = false;
    for (const entry of this.sent) {
      const result = entry.result === "arrived" ? entry.result : resultOf(entry.id);
      if (result === entry.result) continue;
      entry.result = result;
      if (result === "arrived") this.width++;
      mustNarrow ||= result === "failed" || result === "unseen";
    }
    if (mustNarrow) this.width = 1;

    const counted = this.sent.filter(({ result }) => result !== "void");
    let run = 0;
    const mustBrake = counted.some(
      ({ result }) => (run = result === "failed" ? run + 1 : 0) >= FAILURES_TO_BRAKE,
    );
    const firstOpen = counted.findIndex(
      ({ result }) => result === "pending" || result === "unseen",
    );
    const settled = firstOpen < 0 ? counted : counted.slice(0, firstOpen);
    this.sent = counted.slice(settled.findLastIndex(({ result }) => result === "arrived") + 1);
    return mustBrake;
  }

  reset(): void {
    this.width = 1;
    this.sent = [];
    this.sentTo = new Map();
  }
}
