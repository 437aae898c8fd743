import { messageOf } from "../model/errors.ts";
import type { Logger } from "../runtime/logger.ts";
import { ClusterError } from "./cluster.ts";

/** Logs the failures of something that is retried without end: each cause once, and the recovery. */
export class Outage {
  private cause: string | undefined;

  constructor(
    private readonly log: Logger,
    /** Finishes the sentence "cannot …". */
    private readonly task: string,
  ) {}

  report(error: unknown): void {
    const passesByItself = error instanceof ClusterError && error.reason !== "Refused";
    // An API server that restarts fails in many words, and they are all one cause.
    const cause = passesByItself ? error.reason : messageOf(error);
    if (cause === this.cause) return;
    this.cause = cause;
    this.log[passesByItself ? "warn" : "error"](`cannot ${this.task}: ${messageOf(error)}`);
  }

  end(): void {
    if (this.cause !== undefined) this.log.info(`can ${this.task} again`);
    this.cause = undefined;
  }
}
