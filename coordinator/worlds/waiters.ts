import type { Player } from "../../agent-protocol/messages.ts";
import { UsherError } from "../../model/errors.ts";
import { type Phrase, phrase } from "../../model/phrase.ts";
import type { ServerTopology } from "../../model/topology.ts";
import type { Moment } from "../../runtime/moment.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import type { Sends } from "../commands/sends.ts";
import type { Presence } from "../roster/roster.ts";
import type { NetworkState } from "../state.ts";
import type { Voice } from "./voice.ts";

/** A server kicks its players first, and may then save for a minute before its pod ends. */
const SHUTDOWN_MS = 90_000;
/** For a Server that is being made again, or a player who is reconnecting. */
const ABSENCE_MS = 15_000;
const PROGRESS_MS = 1_000;
const MOVES = 3;

interface Waiter {
  uuid: string;
  server: string;
  sinceMs: number;
  /** The group that they asked from. Like a fallback, it is a place to wait. */
  from?: string;
  /** They lost this pod, and nothing shows yet that it has ended. */
  suspects?: string;
  missedSinceMs?: number;
  shownAtMs?: number;
  moves: number;
  isMoving?: boolean;
}

/** The players who wait for a world, by UUID, so that a change of proxy makes no difference. */
export class Waiters {
  private readonly byUuid = new Map<string, Waiter>();

  constructor(
    private readonly state: NetworkState,
    private readonly sends: Sends,
    private readonly voice: Voice,
    private readonly changed: () => void,
  ) {}

  add(uuid: string, server: string, nowMs: number, suspects?: string): void {
    const from = this.state.servers.get(this.state.roster.newest(uuid)?.player.server ?? "")?.group;
    this.byUuid.set(uuid, { uuid, server, sinceMs: nowMs, from, suspects, moves: 0 });
  }

  isWaiting(uuid: string, server: string): boolean {
    const waiter = this.byUuid.get(uuid);
    return waiter?.server === server && !waiter.suspects;
  }

  /** Players whom a world has to give up wait for it. */
  park(uuid: string, { name, world }: ServerTopology, nowMs: number): void {
    if (!world || world.rests || world.ends || this.isWaiting(uuid, name)) return;
    this.add(uuid, name, nowMs);
  }

  /** A crash shows in the roster before it does in the topology. */
  noteChange(before: Player | undefined, after: Player, nowMs: number): void {
    const lost = before?.server && !after.server && after.tried.includes(before.server);
    const server = lost ? this.state.servers.get(before.server) : undefined;
    if (server?.world && !this.byUuid.has(after.uuid))
      this.add(after.uuid, server.name, nowMs, server.podUid);
  }

  byServer(): MultiMap<string, string> {
    const waiting = new MultiMap<string, string>();
    for (const { uuid, server, suspects } of this.byUuid.values())
      if (!suspects) waiting.add(server, uuid);
    return waiting;
  }

  run(moment: Moment): void {
    for (const waiter of this.byUuid.values()) {
      const farewell = this.advance(waiter, moment);
      if (farewell) this.end(waiter, farewell === true ? undefined : farewell, moment.nowMs);
    }
  }

  /** True, or a last line, once the wait is over. */
  private advance(waiter: Waiter, moment: Moment): Phrase | boolean {
    const { uuid, server: name } = waiter;
    const { servers, roster, ledger, proxies } = this.state;
    const server = servers.get(name);
    const presence = roster.newest(uuid);
    if (waiter.isMoving) return false;
    if (waiter.suspects) {
      const isUp =
        server?.podUid === waiter.suspects &&
        (server.phase === "Ready" || server.phase === "Retiring");
      if (isUp)
        return presence?.player.server === name || moment.reached(waiter.sinceMs + SHUTDOWN_MS);
      if (server?.world?.rests || server?.world?.ends) return true;
      waiter.suspects = undefined;
    }
    if (!server || !presence) {
      const mayBeOnline =
        !presence &&
        (ledger.isMoving(uuid) ||
          [...proxies.values()].some((proxy) => proxy.couldRoute && !proxy.heard));
      waiter.missedSinceMs = mayBeOnline ? undefined : (waiter.missedSinceMs ?? moment.nowMs);
      if (!moment.reached((waiter.missedSinceMs ?? Infinity) + ABSENCE_MS)) return false;
      return presence ? notComing(name) : true;
    }
    waiter.missedSinceMs = undefined;
    if (server.failure) return phrase("wake.failed", "%s failed to start.", name);
    if (server.world?.rests || server.world?.ends) return notComing(name);
    if (presence.player.server === name) return server.phase === "Ready" && !ledger.isMoving(uuid);
    const isReachable = proxies.get(presence.proxy)?.topology?.generation === server.generation;
    if (server.phase === "Ready" && isReachable)
      return this.bringBack(waiter, presence, server, moment);
    this.showProgress(waiter, server, moment);
    return false;
  }

  private bringBack(
    waiter: Waiter,
    presence: Presence,
    server: ServerTopology,
    { nowMs }: Moment,
  ): Phrase | boolean {
    if (!presence.player.server) return false;
    if (!this.isInWaitingRoom(waiter, presence, server))
      return phrase(
        "wake.ready",
        "%s is ready. Join it with /server %s.",
        server.name,
        server.name,
      );
    waiter.isMoving = true;
    this.sends.send(waiter.uuid, server.name).then(
      () => this.end(waiter, undefined, nowMs),
      (error: unknown) => {
        waiter.isMoving = false;
        if (++waiter.moves >= MOVES && error instanceof UsherError)
          this.end(waiter, error.text, nowMs);
        this.changed();
      },
    );
    return false;
  }

  /** Whoever has gone on to play something else is not pulled out of it. */
  private isInWaitingRoom(
    { from }: Waiter,
    { proxy, player }: Presence,
    { group }: ServerTopology,
  ): boolean {
    const { servers, proxies, topology } = this.state;
    const here = servers.get(player.server);
    const onProxy = proxies.get(proxy);
    const rooms = [
      from,
      ...((onProxy && this.state.groupOf(onProxy)?.fallbackGroups) ?? []),
      ...(topology?.serverGroups.find(({ name }) => name === group)?.fallbackGroups ?? []),
    ];
    return (
      here !== undefined &&
      rooms.includes(here.group) &&
      (here.group === from || (here.door === "Open" && !here.allocation))
    );
  }

  private showProgress(
    waiter: Waiter,
    { name, phase, world }: ServerTopology,
    moment: Moment,
  ): void {
    if (!moment.reached((waiter.shownAtMs ?? -Infinity) + PROGRESS_MS)) return;
    if (waiter.shownAtMs === undefined)
      this.voice.chat(
        waiter.uuid,
        phrase("wake.wait", "You will be moved to %s as soon as it is ready.", name),
        moment.nowMs,
      );
    waiter.shownAtMs = moment.nowMs;
    moment.wakeAt(moment.nowMs + PROGRESS_MS);
    const seconds = Math.floor((moment.nowMs - waiter.sinceMs) / 1000);
    const isStarting = phase === "Pending" || phase === "Starting";
    let line = phrase("wake.progress.waiting", "Waiting for %s: %s s", name, seconds);
    if (world?.maintenance)
      line = phrase("wake.progress.maintenance", "%s is under maintenance: %s s", name, seconds);
    else if (isStarting && world?.startSeconds)
      line = phrase(
        "wake.progress.usual",
        "%s is starting: %s s (usually %s s)",
        name,
        seconds,
        world.startSeconds,
      );
    else if (isStarting)
      line = phrase("wake.progress.starting", "%s is starting: %s s", name, seconds);
    this.voice.actionBar(waiter.uuid, line);
  }

  private end(waiter: Waiter, farewell: Phrase | string | undefined, nowMs: number): void {
    if (this.byUuid.get(waiter.uuid) !== waiter) return;
    this.byUuid.delete(waiter.uuid);
    if (farewell) this.voice.chat(waiter.uuid, farewell, nowMs);
    this.changed();
  }
}

function notComing(name: string): Phrase {
  return phrase("wake.not-coming", "%s has stopped, so you are no longer waiting for it.", name);
}
