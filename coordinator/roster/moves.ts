import type { Moment } from "../../runtime/moment.ts";
import type { NetworkState } from "../state.ts";
import type { Presence } from "./roster.ts";

/** A move fails when every fallback is full or down, and one of them may have room by then. */
const RETRY_MS = 2_000;

/** Sends the players of draining servers to a fallback. */
export class Moves {
  private readonly orderedAtMs = new WeakMap<Presence, number>();

  constructor(private readonly state: NetworkState) {}

  run(moment: Moment): void {
    const { servers, roster, ledger, proxies } = this.state;
    for (const { name, phase } of servers.values()) {
      if (phase !== "Draining") continue;
      for (const presence of roster.atServer(name)) {
        const { connection, connectingTo, uuid } = presence.player;
        const session = proxies.get(presence.proxy)?.heard;
        if (!session || connectingTo || ledger.isMoving(uuid)) continue;
        if (!moment.reached((this.orderedAtMs.get(presence) ?? -Infinity) + RETRY_MS)) continue;
        session.send({ move: { connection, target: "" } });
        this.orderedAtMs.set(presence, moment.nowMs);
        moment.wakeAt(moment.nowMs + RETRY_MS);
      }
    }
  }
}
