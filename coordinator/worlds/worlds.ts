import type { WakeRequest } from "../../agent-protocol/messages.ts";
import type { OperatorVerb, PlayerVerb } from "../../model/command.ts";
import { UsherError } from "../../model/errors.ts";
import { MAX_WAITING_WAKES } from "../../model/limits.ts";
import { type Phrase, phrase } from "../../model/phrase.ts";
import type { ServerTopology } from "../../model/topology.ts";
import { notFound } from "../../model/words.ts";
import type { Runtime } from "../../runtime/index.ts";
import type { Moment } from "../../runtime/moment.ts";
import { findPlayer, type Whereabouts } from "../commands/lookup.ts";
import type { Sends } from "../commands/sends.ts";
import type { NetworkState } from "../state.ts";
import { Followers } from "./followers.ts";
import { whyNotStarting } from "./not-starting.ts";
import { StopNotices } from "./notices.ts";
import { Voice } from "./voice.ts";
import { Waiters } from "./waiters.ts";

export interface WorldsHost {
  state: NetworkState;
  sends: Sends;
  runtime: Runtime;
  /** Resolves once the topology holds the change. */
  store(actor: string, action: OperatorVerb): Promise<string>;
  changed(): void;
}

/** Wakes worlds, and looks after the players who wait for one or are about to lose one. */
export class Worlds {
  readonly waiters: Waiters;
  readonly followers: Followers;
  private readonly voice: Voice;
  private readonly notices: StopNotices;
  /** Callers who wait for a world to be Ready. */
  private readonly watchers = new Set<{ name: string; settle(error?: UsherError): void }>();
  /** Those that are giving notice, or giving up their players. */
  private stopping: ServerTopology[] = [];
  private hasAdopted = false;

  constructor(private readonly host: WorldsHost) {
    this.voice = new Voice(host.state);
    this.notices = new StopNotices(host.state, this.voice);
    this.waiters = new Waiters(host.state, host.sends, this.voice, () => host.changed());
    this.followers = new Followers(host.state, this.waiters, () => host.changed());
  }

  /** The topology has changed. */
  follow(): void {
    const worlds = [...this.host.state.servers.values()].filter(({ world }) => world);
    this.stopping = worlds.filter(({ phase, world }) => phase === "Draining" || world?.stop);
    if (this.hasAdopted) return;
    this.hasAdopted = true;
    for (const { name, world } of worlds)
      for (const uuid of world?.waiting ?? []) this.waiters.add(uuid, name, this.nowMs);
  }

  async obey(
    { name: target, player, wait }: Extract<PlayerVerb, { verb: "wake" }>,
    actor: string,
  ): Promise<{ name: string; confirmation: string }> {
    const presence = player === undefined ? undefined : findPlayer(player, this.host.state);
    if (wait !== false && this.watchers.size >= MAX_WAITING_WAKES)
      throw new UsherError("TooManyRequests", `${MAX_WAITING_WAKES} wakes are waiting already`);
    const woken = await this.wake(target, actor, presence);
    if (wait === false) return woken;
    await this.untilReady(woken.name);
    return { name: woken.name, confirmation: `${woken.name} is Ready` };
  }

  /** The world that has to come up before the player can be sent to this server or group. */
  toWaitFor(target: string, { player }: Whereabouts): string | undefined {
    const named = [...this.host.state.servers.values()].filter(
      ({ name, group, world }) => world && (name === target || group === target),
    );
    const isOfUse = (server: ServerTopology) =>
      server.name === player.server ||
      (server.phase === "Ready" && !this.obstacle(server, target, player.uuid));
    if (named.length === 0 || named.some(isOfUse)) return undefined;
    const world = this.find(target, player.uuid);
    return world.phase === "Ready" || this.obstacle(world, target, player.uuid)
      ? undefined
      : world.name;
  }

  /** For an admin who sends a player, so the policy has no say. */
  async wakeFor(uuid: string, name: string, actor: string): Promise<void> {
    await this.wake(name, actor);
    this.waiters.add(uuid, name, this.nowMs);
    this.host.changed();
  }

  /** Resolves to the world's name once the wake is stored. A player who asks then waits for it. */
  async wake(
    target: string,
    actor: string,
    presence?: Whereabouts,
  ): Promise<{ name: string; confirmation: string }> {
    const uuid = presence?.player.uuid;
    const { name, allocation } = this.find(target, uuid);
    if (uuid && allocation && !allocation.guests.includes(uuid))
      throw new UsherError(
        "WakeNotAllowed",
        phrase("wake.not-a-guest", "%s takes only its guests", name),
      );
    const confirmation = await this.rouse(name, actor, presence);
    if (uuid && !this.waiters.isWaiting(uuid, name)) this.waiters.add(uuid, name, this.nowMs);
    this.host.changed();
    return { name, confirmation };
  }

  /** Passes the gates and stores the wake, with nobody waiting. The policy is a player's to pass. */
  rouse(name: string, actor: string, presence?: Whereabouts): Promise<string> {
    const uuid = presence?.player.uuid;
    const verified =
      this.host.state.proxies.get(presence?.proxy ?? "")?.session?.hello?.onlineMode === true;
    const player = uuid ? { uuid, verified } : undefined;
    return this.host.store(actor, { verb: "rouse", name, player });
  }

  private untilReady(name: string): Promise<void> {
    return new Promise((resolve, reject) => {
      this.watchers.add({ name, settle: (error) => (error ? reject(error) : resolve()) });
      this.host.changed();
    });
  }

  /** A player has tried to join. Never rejects: they are told what comes of it. */
  async knock(proxy: string, { connection, target }: WakeRequest): Promise<void> {
    const presence = this.host.state.roster.onProxy(proxy).get(connection);
    const { uuid, name: player } = presence?.player ?? {};
    if (!uuid) return;
    try {
      const server = this.find(target, uuid);
      const { name, phase, world, leaveReason } = server;
      const obstacle = this.obstacle(server, target, uuid);
      // Many joins make one wake, and only a wake that is asked for by name calls a stop off.
      const isOnItsWay =
        !world?.rests &&
        !world?.maintenance &&
        phase !== "Failed" &&
        (phase !== "Retiring" || leaveReason === "Roll");
      if (obstacle) this.voice.chat(uuid, obstacle, this.nowMs);
      else if (!isOnItsWay) await this.wake(name, `${player} (on ${proxy})`, presence);
      else if (!this.waiters.isWaiting(uuid, name)) this.waiters.add(uuid, name, this.nowMs);
    } catch (error) {
      if (!(error instanceof UsherError)) throw error;
      this.voice.chat(uuid, forPlayers(error, target), this.nowMs);
    }
    this.host.changed();
  }

  run(moment: Moment): void {
    const { roster, servers } = this.host.state;
    for (const server of this.stopping) {
      if (server.phase !== "Draining") continue;
      for (const { player } of roster.atServer(server.name))
        if (player.server === server.name) this.waiters.park(player.uuid, server, moment.nowMs);
    }
    this.notices.run(this.stopping, moment);
    this.waiters.run(moment);
    this.followers.run();
    this.voice.run(moment);
    for (const watcher of this.watchers) {
      const server = servers.get(watcher.name);
      const error = whyNotStarting(watcher.name, server);
      if (!error && !(server?.phase === "Ready" && server.registered)) continue;
      this.watchers.delete(watcher);
      watcher.settle(error);
    }
  }

  stop(): void {
    this.followers.stop();
    for (const watcher of this.watchers)
      watcher.settle(
        new UsherError(
          "NotRunning",
          `the coordinator is stopping; ${watcher.name} goes on starting`,
        ),
      );
  }

  private get nowMs(): number {
    return this.host.runtime.clock.nowMs();
  }

  /** What no wait would mend, in the words that an agent has for any other server. */
  private obstacle(server: ServerTopology, target: string, uuid: string): Phrase | undefined {
    const { name, phase, door, guestsOnly, allocation } = server;
    const isUp = phase === "Ready";
    const isShut = allocation ? isUp : guestsOnly || (isUp && door === "Closed");
    if (isShut && !allocation?.guests.includes(uuid))
      return phrase("connect.closed", "%s is not taking players right now.", target);
    if (isUp && this.host.state.freeSeats(name, this.nowMs) <= 0)
      return phrase("connect.full", "%s has no free seat right now.", target);
    return undefined;
  }

  /** Of a group: a world that is on its way up, else one that rests, else any. */
  private find(target: string, uuid: string | undefined): ServerTopology {
    const { servers, topology } = this.host.state;
    const named = servers.get(target);
    if (named) return named;
    const groups = (topology?.serverGroups ?? [])
      .filter(({ hasWorlds }) => hasWorlds)
      .map(({ name }) => name);
    const worlds = [...servers.values()].filter(({ world }) => world && !world.ends);
    if (!groups.includes(target))
      throw notFound("world", target, [...groups, ...worlds.map(({ name }) => name)]);
    const rank = ({ phase, world }: ServerTopology) =>
      phase === "Ready" ? 3 : world?.maintenance || phase === "Failed" ? 2 : Number(world?.rests);
    const [best] = worlds
      .filter(
        ({ group, allocation }) =>
          group === target && (!allocation || allocation.guests.includes(uuid ?? "")),
      )
      .toSorted(
        (a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, "en", { numeric: true }),
      );
    if (best) return best;
    throw new UsherError("NotFound", phrase("wake.none", "%s has no world for you", target));
  }
}

/** Why a start failed, or which part of Usher is away, is for admins. */
function forPlayers({ code, text }: UsherError, target: string): Phrase {
  if (code === "StartFailed") return phrase("wake.failed", "%s failed to start.", target);
  if (code !== "OperatorAway") return phrase("wake.refused", "%s.", text);
  const away = "%s is not running, and cannot be woken right now. Try again shortly.";
  return phrase("wake.unreachable", away, target);
}
