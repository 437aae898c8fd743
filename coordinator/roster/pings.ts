import type { Address } from "../../model/address.ts";
import { isRoutable } from "../../model/resources/server.ts";
import type { ServerTopology } from "../../model/topology.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import { fraction } from "../../runtime/random.ts";

export type Ping = (address: Address, timeoutMs: number) => Promise<{ online: number }>;

const TIMEOUT_MS = 3_000;
const INTERVAL_MS = 5_000;
const STARTING_INTERVAL_MS = 200;
/** One zero proves little: a server does not count a player who is still logging in. */
const ZEROS_APART_MS = 5_000;

export interface PingResult {
  /** Undefined unless the last ping was answered. */
  online?: number;
  unansweredSinceMs?: number;
  /** It has read zero at least twice, far enough apart, since its phase began. */
  staysEmpty: boolean;
}

interface Target {
  server: ServerTopology;
  result: PingResult;
  firstZeroAtMs?: number;
  cancel?: Cancel;
}

/** Pings every game server that is up, as a client's server list does. */
export class Pings {
  private targets = new Map<string, Target>();

  constructor(
    private readonly ping: Ping,
    private readonly changed: () => void,
    private readonly runtime: Runtime,
  ) {}

  of(server: string): PingResult {
    return this.targets.get(server)?.result ?? { staysEmpty: false };
  }

  track(servers: ServerTopology[]): void {
    const before = this.targets;
    this.targets = new Map();
    for (const server of servers) {
      if (!server.address || !(server.phase === "Starting" || isRoutable(server.phase))) continue;
      const known = before.get(server.name);
      if (known && known.server.podUid === server.podUid) {
        before.delete(server.name);
        this.carryOver(known, server);
      } else {
        this.start(server, server.address);
      }
    }
    for (const gone of before.values()) gone.cancel?.();
  }

  private carryOver(target: Target, server: ServerTopology): void {
    if (target.server.phaseBeganMs !== server.phaseBeganMs) {
      target.firstZeroAtMs = undefined;
      target.result = { ...target.result, staysEmpty: false };
    }
    target.server = server;
    this.targets.set(server.name, target);
  }

  private start(server: ServerTopology, address: Address): void {
    const target = { server, result: { staysEmpty: false } };
    this.targets.set(server.name, target);
    void this.poll(target, address);
  }

  private async poll(target: Target, address: Address): Promise<void> {
    const { clock, random } = this.runtime;
    const online = await this.ping(address, TIMEOUT_MS).then(
      (reply) => reply.online,
      () => undefined,
    );
    if (this.targets.get(target.server.name) !== target) return;
    this.record(target, online, clock.nowMs());
    const eager = online === undefined && target.server.phase === "Starting";
    const delayMs = eager ? STARTING_INTERVAL_MS : INTERVAL_MS * (1 + fraction(random) / 10);
    target.cancel = clock.after(delayMs, () => void this.poll(target, address));
  }

  private record(target: Target, online: number | undefined, nowMs: number): void {
    const before = target.result;
    target.firstZeroAtMs = online === 0 ? (target.firstZeroAtMs ?? nowMs) : undefined;
    target.result = {
      online,
      unansweredSinceMs: online === undefined ? (before.unansweredSinceMs ?? nowMs) : undefined,
      staysEmpty: nowMs - (target.firstZeroAtMs ?? Infinity) >= ZEROS_APART_MS,
    };
    if (JSON.stringify(target.result) !== JSON.stringify(before)) this.changed();
  }
}
