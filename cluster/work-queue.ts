import { Alarm } from "../runtime/alarm.ts";
import { backoffMs } from "../runtime/backoff.ts";
import type { Runtime } from "../runtime/index.ts";

export const RETRY = { firstMs: 5, longestMs: 30_000 };

interface Item {
  alarm: Alarm;
  running: boolean;
  runAgain: boolean;
  failures: number;
}

/**
 * Runs work by key: never twice at once for one key, once more if the key was added meanwhile, and
 * at the earliest time that anyone asked for. Work that throws is tried again with back-off.
 */
export class WorkQueue {
  private readonly items = new Map<string, Item>();
  private stopped = false;

  constructor(
    private readonly work: (key: string) => Promise<void>,
    private readonly runtime: Runtime,
    /** The least time between two starts for one key, so that a burst is handled as one. */
    private readonly spacingMs = 0,
  ) {}

  add(key: string, delayMs = 0): void {
    if (this.stopped) return;
    const item: Item = this.items.get(key) ?? {
      alarm: new Alarm(this.runtime.clock, () => void this.run(key, item), this.spacingMs),
      running: false,
      runAgain: false,
      failures: 0,
    };
    this.items.set(key, item);
    item.alarm.set(delayMs);
  }

  forget(key: string): void {
    const item = this.items.get(key);
    if (!item || item.running) return;
    item.alarm.stop();
    this.items.delete(key);
  }

  stop(): void {
    this.stopped = true;
    for (const { alarm } of this.items.values()) alarm.stop();
  }

  private async run(key: string, item: Item): Promise<void> {
    item.runAgain = item.running;
    if (item.running) return;
    item.running = true;
    try {
      await this.work(key);
      item.failures = 0;
    } catch (error) {
      this.runtime.log.error({ key, err: error }, "work failed");
      item.alarm.set(backoffMs(RETRY, ++item.failures));
    }
    item.running = false;
    if (item.runAgain) item.alarm.set();
  }
}
