import { ProtocolError } from "../../minecraft/fields.ts";
import { PingUnanswered } from "../../minecraft/ping.ts";
import type { Address } from "../../model/address.ts";
import type { ProxyObservation } from "../../model/link/observations.ts";
import { sameJson } from "../../model/merge.ts";
import type { Cancel, Clock } from "../../runtime/clock.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { Ping } from "./pings.ts";

const TIMEOUT_MS = 3_000;
const INTERVAL_MS = 1_000;
/** Most agents are back within this, as after a change of coordinator. */
const FIRST_MS = 1_000;

type Finding = Pick<ProxyObservation, "hungSinceMs" | "pingedPlayers">;

interface Target {
  finding: Finding;
  cancel?: Cancel;
}

/** Pings each proxy whose agent is silent, to tell one that hangs from one that is only cut off. */
export class ProxyPings {
  private readonly targets = new Map<Proxy, Target>();

  constructor(
    private readonly ping: Ping,
    private readonly clock: Clock,
    private readonly changed: () => void,
  ) {}

  of(proxy: Proxy): Finding | undefined {
    return proxy.heard ? undefined : this.targets.get(proxy)?.finding;
  }

  track(proxies: Iterable<Proxy>): void {
    const silent = new Set<Proxy>();
    for (const proxy of proxies) {
      const { address, hasServed, hungSinceMs } = proxy.topology ?? {};
      if (proxy.heard || !hasServed || !address) continue;
      silent.add(proxy);
      if (this.targets.has(proxy)) continue;
      const target: Target = { finding: {} };
      this.targets.set(proxy, target);
      // An earlier coordinator's finding counts once a ping of this one has failed too.
      const before = proxy.lastHeardAtMs === undefined ? { hungSinceMs } : {};
      target.cancel = this.clock.after(
        FIRST_MS,
        () => void this.poll(proxy, target, address, before),
      );
    }
    for (const [proxy, { cancel }] of this.targets) {
      if (silent.has(proxy)) continue;
      cancel?.();
      this.targets.delete(proxy);
    }
  }

  private async poll(
    proxy: Proxy,
    target: Target,
    address: Address,
    before = target.finding,
  ): Promise<void> {
    // A pod of an earlier spec may or may not expect the PROXY protocol, so it is asked both ways.
    const replies = await Promise.allSettled(
      [false, true].map((proxyProtocol) => this.ping(address, TIMEOUT_MS, { proxyProtocol })),
    );
    if (this.targets.get(proxy) !== target) return;
    const finding = this.judge(replies, before);
    if (!sameJson(finding, target.finding)) this.changed();
    target.finding = finding;
    target.cancel = this.clock.after(INTERVAL_MS, () => void this.poll(proxy, target, address));
  }

  /** The kernel takes a connection for a frozen process. One that cannot be made proves nothing. */
  private judge(replies: PromiseSettledResult<{ online: number }>[], before: Finding): Finding {
    const answer = replies.find((reply) => reply.status === "fulfilled");
    if (answer) return { pingedPlayers: answer.value.online };
    const failures = replies.map((reply): unknown => reply.status === "rejected" && reply.reason);
    // Joins soon fill a frozen proxy's backlog, so only a word from it ends a hang.
    if (before.hungSinceMs !== undefined)
      return failures.some((failure) => failure instanceof ProtocolError) ? {} : before;
    // Counted from now and not from the ping, in case it was this process that stood still.
    const hangs = failures.every((failure) => failure instanceof PingUnanswered);
    return hangs ? { hungSinceMs: this.clock.nowMs() } : {};
  }
}
