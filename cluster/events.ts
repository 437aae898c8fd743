import { messageOf } from "../model/errors.ts";
import type { Event } from "../model/resources/core.ts";
import { typeMeta } from "../model/resources/kinds.ts";
import { type Stored, timeOf } from "../model/resources/meta.ts";
import { backoffMs } from "../runtime/backoff.ts";
import { sleep } from "../runtime/clock.ts";
import type { Runtime } from "../runtime/index.ts";
import { keepNewest } from "../runtime/keep-newest.ts";
import { type Cluster, ClusterError } from "./cluster.ts";

const TRIES = 8;
const RETRY = { firstMs: 200, longestMs: 10_000 };
const REMEMBERED = 1_000;
const MAX_UNSENT = 1_000;
const MAX_MESSAGE_LENGTH = 1_024;

export interface Notice {
  about: Stored;
  type: Event["type"];
  reason: string;
  message: string;
}

/** Records events one at a time, and never makes its caller wait. A repeat raises a count. */
export class EventRecorder {
  private readonly recent = new Map<string, Event>();
  private sending = Promise.resolve();
  private unsent = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly runtime: Runtime,
  ) {}

  record(notice: Notice): void {
    const { about, type, reason, message } = notice;
    const { log, clock } = this.runtime;
    const { namespace, name } = about.metadata;
    log[type === "Warning" ? "warn" : "info"](
      { namespace, kind: about.kind, name, reason },
      message,
    );
    if (this.unsent === MAX_UNSENT) return;
    this.unsent++;
    const time = timeOf(clock.nowMs());
    this.sending = this.sending
      .then(() => this.sendPatiently(notice, time))
      .catch((error: unknown) => log.warn({ cause: messageOf(error) }, "an event was not stored"))
      .finally(() => this.unsent--);
  }

  /** An event may be the only record of a player who was lost. */
  private async sendPatiently(notice: Notice, time: string): Promise<void> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.send(notice, time);
      } catch (error) {
        const isFinal = error instanceof ClusterError && error.reason === "Refused";
        if (isFinal || tries === TRIES) throw error;
        await sleep(this.runtime.clock, backoffMs(RETRY, tries));
      }
    }
  }

  private async send({ about, type, reason, message }: Notice, time: string): Promise<void> {
    const { namespace, name, uid } = about.metadata;
    const key = `${uid} ${reason} ${message}`;
    const before = this.recent.get(key);
    this.recent.delete(key);
    // The earlier event may have expired.
    const repeated =
      before &&
      (await this.cluster
        .patch(before, { count: before.count + 1, lastTimestamp: time })
        .catch(() => undefined));
    const event =
      repeated ??
      (await this.cluster.create<Event>({
        ...typeMeta("Event"),
        metadata: { namespace, generateName: `${name}-` },
        involvedObject: { apiVersion: about.apiVersion, kind: about.kind, namespace, name, uid },
        type,
        reason,
        message: message.slice(0, MAX_MESSAGE_LENGTH),
        count: 1,
        firstTimestamp: time,
        lastTimestamp: time,
        source: { component: "usher" },
      }));
    this.recent.set(key, event);
    keepNewest(this.recent, REMEMBERED);
  }
}
