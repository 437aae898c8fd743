// Says what becomes of the players of pods that go.
import { parse } from "smol-toml";
import type { Delay, Fate, PlayerOutcome } from "../../model/api/preview.ts";
import type { PlayerView } from "../../model/api/views.ts";
import { MAX_NAMED_PLAYERS } from "../../model/link/observations.ts";
import { needsAddress } from "../../model/link/topology.ts";
import { isMapping, sameJson } from "../../model/merge.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { CONFIG_VOLUME } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { doorOf } from "../../model/resources/server.ts";
import { listsWorld, STOP_NOTICE_MS } from "../../model/resources/world.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import { type Member, proxiesOf, type ProxyMember, type ServerMember } from "../decide/members.ts";
import { drainDeadlineMs } from "../decide/proxies/lifecycle.ts";
import { isMended, servingHashes } from "../decide/proxies/transfers.ts";
import { phaseDeadlineMs } from "../decide/servers/phase.ts";
import type { Snapshot } from "../decide/snapshot.ts";
import { exposeOf } from "../decide/topology.ts";
import type { FallbackSeats } from "./fallback-seats.ts";
import { hashIn, versionIn } from "./snapshots.ts";

type Prospect = Pick<PlayerOutcome, "fate" | "moved" | "disconnected" | "dueBy">;
export type Fated = Prospect & { player: PlayerView };

export interface Crowd {
  players: PlayerView[];
  seats: FallbackSeats;
  /** The network without the manifest, and with it. */
  before: Snapshot;
  snapshot: Snapshot;
  nowMs: number;
}

export function fatesOn(member: Member, group: Group, crowd: Crowd): Fated[] {
  const { players, seats, nowMs } = crowd;
  if ("server" in member) {
    const prospect = onServer(member, group as ServerGroup, nowMs);
    const on = players.filter(({ server }) => server === member.name);
    if (prospect.fate === "KeepServer") return on.map((player) => ({ ...prospect, player }));
    const unseated = seats.seat(on, member, group as ServerGroup, prospect.fate === "Parked");
    const stranded = withoutFallback(prospect, member, group as ServerGroup, nowMs);
    return on.map((player) => ({ ...(unseated.has(player) ? stranded : prospect), player }));
  }
  const prospectOf = onProxy(member, group as ProxyGroup, crowd);
  return players
    .filter(({ proxy }) => proxy === member.name)
    .map((player) => ({ ...prospectOf(player), player }));
}

export function outcomesOf(fated: Fated[]): PlayerOutcome[] {
  const alike = MultiMap.of(fated, (one) => JSON.stringify({ ...one, player: undefined }));
  return [...alike.keys()]
    .map((key) => {
      const names = Array.from(alike.get(key), ({ player }) => player.name).toSorted();
      return {
        ...(JSON.parse(key) as Prospect),
        count: names.length,
        names: names.slice(0, MAX_NAMED_PLAYERS),
      };
    })
    .toSorted((a, b) => b.count - a.count || a.fate.localeCompare(b.fate));
}

/** Whether a deadline could disconnect whoever is on a pod whose players cannot be counted. */
export function mayCostUncounted(member: Member, group: Group, nowMs: number): boolean {
  return (
    !("server" in member) || onServer(member, group as ServerGroup, nowMs).fate !== "KeepServer"
  );
}

function onServer(
  { server, phase, name }: ServerMember,
  group: ServerGroup,
  nowMs: number,
): Prospect {
  const { spec } = group;
  const { maxStaleSeconds } = spec.update;
  if (listsWorld(group, name) && phase === "Ready")
    return maxStaleSeconds ? { fate: "Parked" } : { fate: "KeepServer" };
  if (phase === "Draining") return { fate: "Moved", moved: { seconds: 0, from: "now" } };
  const moved =
    phase === "Retiring"
      ? fromNow(phaseDeadlineMs(server, spec), nowMs)
      : afterLeaving(maxStaleSeconds || Infinity);
  return moved ? { fate: "Moved", moved } : { fate: "KeepServer" };
}

/** The drain looks for a seat until its own time is up, and then the server stops. */
function withoutFallback(
  { moved }: Prospect,
  { server, phase }: ServerMember,
  { spec }: ServerGroup,
  nowMs: number,
): Prospect {
  const fate = "NoFallback";
  if (phase === "Draining")
    return { fate, disconnected: fromNow(phaseDeadlineMs(server, spec), nowMs) };
  const { seconds, from }: Delay = moved ?? {
    seconds: Math.max(spec.update.maxStaleSeconds, STOP_NOTICE_MS / 1000),
    from: "leaving",
  };
  return { fate, disconnected: { seconds: seconds + spec.drain.timeoutSeconds, from } };
}

function onProxy(
  proxy: ProxyMember,
  group: ProxyGroup,
  { before, snapshot, nowMs }: Crowd,
): (player: PlayerView) => Prospect {
  const { transfer, maxStaleSeconds } = group.spec.update;
  const { drain } = proxy;
  const intoDrain = (seconds: number) =>
    drain ? fromNow(drain.startedAtMs + seconds * 1000, nowMs) : afterLeaving(seconds);
  const deadlineSeconds = drain
    ? (drainDeadlineMs(proxy, group) - drain.startedAtMs) / 1000
    : maxStaleSeconds || Infinity;
  const stays = (fate: Fate): Prospect => ({ fate, disconnected: intoDrain(deadlineSeconds) });
  if (!transfer) return () => stays("TransfersOff");
  if (!acceptsTransfers(proxy, snapshot)) return () => stays("TransfersNotYetOn");
  if (needsAddress({ expose: exposeOf(group, snapshot), transfer }))
    return () => stays("NeedsAddress");

  const { forceAfterSeconds, forceGroups, lastCallSeconds } = transfer;
  const lastCall = lastCallSeconds > 0 ? Math.max(0, deadlineSeconds - lastCallSeconds) : Infinity;
  // How long a queue takes depends on who shares an address, which only the coordinator knows.
  const dueBy = intoDrain(deadlineSeconds);
  const isPaused = staysPaused(group, before, snapshot);
  const servers = new Map(snapshot.servers.map((server) => [server.metadata.name, server]));
  return ({ untransferable, server: name }) => {
    if (untransferable) return stays(untransferable);
    const server = servers.get(name ?? "");
    let obstacle: Fate | undefined;
    if (isPaused) obstacle = "TransfersPaused";
    // The door of a server that Usher does not run is unknown, which counts as closed.
    else if (name !== null && (!server || doorOf(server) === "Closed")) obstacle = "DoorClosed";
    else if (server?.spec.allocation) obstacle = "Allocated";
    else if (server && forceGroups?.includes(server.spec.groupRef.name) === false)
      obstacle = "GroupNotForced";
    if (obstacle)
      return lastCall === Infinity
        ? stays(obstacle)
        : { fate: "LastCall", moved: intoDrain(lastCall), dueBy };
    const seconds = Math.min(forceAfterSeconds, lastCall);
    return seconds < deadlineSeconds
      ? { fate: "Transferred", moved: intoDrain(seconds), dueBy }
      : stays("ForcedTooLate");
  };
}

/** Asks the operator's own rule about the group as it will be once its new proxies serve. */
function staysPaused(group: ProxyGroup, before: Snapshot, after: Snapshot): boolean {
  const { metadata, spec, status } = group;
  if (!status?.transferPause?.active) return false;
  const stored = versionIn(before, group);
  const generation = (stored?.metadata.generation ?? 1) + Number(!sameJson(spec, stored?.spec));
  const podHash = hashIn(after, group);
  const members = proxiesOf(after).filter((proxy) => proxy.group === metadata.name);
  // A paused roll replaces no proxy.
  const serving = spec.update.paused ? servingHashes(members) : [podHash ?? ""];
  const applied = { ...group, metadata: { ...metadata, generation } };
  return !isMended(status.transferPause, applied, { podHash, serving });
}

/** A proxy transfers only if it was started with transfers on, whatever its group says by now. */
function acceptsTransfers({ pod }: ProxyMember, { configMaps }: Snapshot): boolean {
  const source = pod.spec.volumes?.find(({ name }) => name === CONFIG_VOLUME)?.configMap;
  const { advanced } = parse(configMaps.get(source?.name ?? "")?.data?.["velocity.toml"] ?? "");
  return isMapping(advanced) && advanced["accepts-transfers"] === true;
}

function fromNow(timeMs: number, nowMs: number): Delay | undefined {
  if (timeMs === Infinity) return undefined;
  return { seconds: Math.max(0, Math.ceil((timeMs - nowMs) / 1000)), from: "now" };
}

function afterLeaving(seconds: number): Delay | undefined {
  return seconds === Infinity ? undefined : { seconds, from: "leaving" };
}
