import { timeOf } from "../model/resources/meta.ts";
import type { Cancel } from "../runtime/clock.ts";
import type { Runtime } from "../runtime/index.ts";
import { isOutdated } from "./cluster.ts";
import { Outage } from "./outage.ts";

/** A standby takes over this long after it last saw the Lease change. */
export const LEASE_SECONDS = 8;
/** A leader stops this long after it sent its last good renewal, and so before anyone takes over. */
export const RENEW_DEADLINE_MS = 7_000;
const RENEW_EVERY_MS = 1_000;
const LOOK_EVERY_MS = 400;

export interface LeaseSpec {
  /** Empty once it is released. */
  holderIdentity?: string;
  leaseDurationSeconds?: number;
  acquireTime?: string;
  renewTime?: string;
  leaseTransitions?: number;
}

export interface Lease {
  metadata: { resourceVersion: string };
  spec?: LeaseSpec;
}

export interface LeaseStore {
  read(): Promise<Lease | undefined>;
  /** Refused unless the Lease is still as it was read. */
  write(spec: LeaseSpec, before: Lease | undefined): Promise<Lease>;
}

export interface Term {
  /** Higher for each term, even when a replica follows itself. */
  epoch: number;
  /** All work must stop the moment that this resolves. */
  ended: Promise<void>;
}

/** Works for one term, and resolves once it has stopped. */
export type Lead = (term: Term) => Promise<void>;

interface Office {
  spec: LeaseSpec;
  end(): void;
  cancelDeadline?: Cancel;
}

/** One replica's part in electing a leader. It compares no clocks of different machines. */
export class Election {
  /** Whether the Lease has ever been read. */
  joined = false;
  private office: Office | undefined;
  /** The Lease as it was last seen, which outlasts its deletion, and when it last changed. */
  private seen: { lease: Lease; atMs: number } | undefined;
  /** Settles when the work of the latest term has stopped. */
  private work = Promise.resolve();
  private failure: { error: unknown } | undefined;
  private resigned = false;
  private wake: (() => void) | undefined;
  private readonly outage: Outage;

  constructor(
    private readonly store: LeaseStore,
    private readonly identity: string,
    private readonly lead: Lead,
    private readonly runtime: Runtime,
  ) {
    this.outage = new Outage(runtime.log, "use the Lease");
  }

  get isLeader(): boolean {
    return this.office !== undefined;
  }

  /** Stands by and leads in turn, until `resign` or until the work fails. Then it lets go. */
  async run(): Promise<void> {
    while (!this.resigned) {
      const renewed = await this.round().catch((error: unknown) => {
        // To lose a race for the Lease is no outage.
        if (!isOutdated(error)) this.outage.report(error);
        return false;
      });
      await this.pause(renewed ? RENEW_EVERY_MS : LOOK_EVERY_MS);
    }
    await this.work;
    await this.release().catch((error: unknown) => this.outage.report(error));
    if (this.failure) throw this.failure.error;
  }

  resign(): void {
    this.resigned = true;
    this.leaveOffice();
    this.wake?.();
  }

  /** Resolves to whether it wrote the Lease. */
  private async round(): Promise<boolean> {
    const { clock } = this.runtime;
    const lease = await this.store.read();
    this.joined = true;
    if (lease) this.see(lease);
    if (lease && this.office && !isSameTerm(lease.spec, this.office.spec))
      this.lose("another replica holds the Lease");
    const { office } = this;
    if (this.resigned || (!office && !this.isVacant())) {
      this.outage.end();
      return false;
    }
    const spec = office?.spec ?? this.nextTerm();
    const sentAtMs = clock.monotonicMs();
    this.see(await this.store.write({ ...spec, renewTime: microTime(clock.nowMs()) }, lease));
    this.outage.end();
    const leftMs = sentAtMs + RENEW_DEADLINE_MS - clock.monotonicMs();
    // A term that ran out while its renewal was on the way stays ended.
    if (this.resigned || this.office !== office || leftMs <= 0) return false;
    const held = office ?? this.takeOffice(spec);
    held.cancelDeadline?.();
    held.cancelDeadline = clock.after(leftMs, () => this.lose("the Lease was not renewed in time"));
    return true;
  }

  private see(lease: Lease): void {
    if (lease.metadata.resourceVersion !== this.seen?.lease.metadata.resourceVersion)
      this.seen = { lease, atMs: this.runtime.clock.monotonicMs() };
  }

  private isVacant(): boolean {
    if (!this.seen) return true;
    const { holderIdentity, leaseDurationSeconds = LEASE_SECONDS } = this.seen.lease.spec ?? {};
    // Under its own name it finds only a term of its own that is over, or its pod's last process.
    if (!holderIdentity || holderIdentity === this.identity) return true;
    return this.runtime.clock.monotonicMs() - this.seen.atMs >= leaseDurationSeconds * 1000;
  }

  private nextTerm(): LeaseSpec {
    return {
      holderIdentity: this.identity,
      leaseDurationSeconds: LEASE_SECONDS,
      acquireTime: microTime(this.runtime.clock.nowMs()),
      leaseTransitions: (this.seen?.lease.spec?.leaseTransitions ?? -1) + 1,
    };
  }

  private takeOffice(spec: LeaseSpec): Office {
    const epoch = spec.leaseTransitions ?? 0;
    const office: Office = { spec, end: () => {} };
    const ended = new Promise<void>((resolve) => (office.end = resolve));
    this.runtime.log.info({ epoch }, "leading");
    // The last term's work may still hold a port.
    this.work = this.work
      .then(() => (this.office === office ? this.lead({ epoch, ended }) : undefined))
      .catch((error: unknown) => {
        this.failure = { error };
        this.resign();
      });
    return (this.office = office);
  }

  private lose(reason: string): void {
    this.runtime.log.warn({ reason }, "no longer leading");
    this.leaveOffice();
  }

  private leaveOffice(): void {
    this.office?.cancelDeadline?.();
    this.office?.end();
    this.office = undefined;
  }

  private async release(): Promise<void> {
    if (!this.joined) return;
    const lease = await this.store.read();
    if (lease?.spec?.holderIdentity !== this.identity) return;
    await this.store.write({ ...lease.spec, holderIdentity: "" }, lease);
    this.runtime.log.info("released the Lease");
  }

  private async pause(delayMs: number): Promise<void> {
    if (this.resigned) return;
    await new Promise<void>((resolve) => {
      const cancel = this.runtime.clock.after(delayMs, resolve);
      this.wake = () => {
        cancel();
        resolve();
      };
    });
  }
}

function isSameTerm(a: LeaseSpec | undefined, b: LeaseSpec): boolean {
  return a?.holderIdentity === b.holderIdentity && a?.leaseTransitions === b.leaseTransitions;
}

/** The API server insists on six fractional digits. */
function microTime(ms: number): string {
  return timeOf(ms).replace("Z", "000Z");
}
