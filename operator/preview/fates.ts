// Says what becomes of the players of pods that go.
import { parse } from "smol-toml";
import { isMapping } from "../../model/merge.ts";
import { MAX_NAMED_PLAYERS } from "../../model/observations.ts";
import type { Delay, Fate, PlayerOutcome } from "../../model/preview.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { CONFIG_VOLUME } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { doorOf } from "../../model/resources/server.ts";
import type { PlayerView } from "../../model/view.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import type { ProxyMember, ServerMember } from "../decide/members.ts";
import { drainDeadlineMs } from "../decide/proxy-lifecycle.ts";
import { phaseDeadlineMs } from "../decide/server-phase.ts";
import type { Snapshot } from "../decide/snapshot.ts";
import type { Member } from "./rehearsal.ts";

type Prospect = Pick<PlayerOutcome, "fate" | "moved" | "disconnected">;
export type Fated = Prospect & { player: PlayerView };

export interface Crowd {
  players: PlayerView[];
  snapshot: Snapshot;
  nowMs: number;
}

export function fatesOn(
  member: Member,
  group: Group,
  { players, snapshot, nowMs }: Crowd,
): Fated[] {
  if ("server" in member) {
    const prospect = onServer(member, group as ServerGroup, nowMs);
    return players
      .filter(({ server }) => server === member.name)
      .map((player) => ({ ...prospect, player }));
  }
  const prospectOf = onProxy(member, group as ProxyGroup, snapshot, nowMs);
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

function onServer(member: ServerMember, { spec }: ServerGroup, nowMs: number): Prospect {
  const { server, phase, name, group } = member;
  const { maxStaleSeconds } = spec.update;
  const restarts =
    spec.type === "Persistent" && Number(name.slice(group.length + 1)) < (spec.replicas ?? 0);
  if (restarts && phase === "Ready")
    return maxStaleSeconds ? { fate: "Parked" } : { fate: "KeepServer" };
  if (phase === "Draining") return { fate: "Moved", moved: { seconds: 0, from: "now" } };
  const moved =
    phase === "Retiring"
      ? fromNow(phaseDeadlineMs(server, spec), nowMs)
      : afterLeaving(maxStaleSeconds || Infinity);
  return moved ? { fate: "Moved", moved } : { fate: "KeepServer" };
}

function onProxy(
  proxy: ProxyMember,
  group: ProxyGroup,
  snapshot: Snapshot,
  nowMs: number,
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

  const { forceAfterSeconds, forceGroups, lastCallSeconds } = transfer;
  const lastCall = lastCallSeconds > 0 ? Math.max(0, deadlineSeconds - lastCallSeconds) : Infinity;
  const servers = new Map(snapshot.servers.map((server) => [server.metadata.name, server]));
  return ({ untransferable, server: name }) => {
    if (untransferable) return stays(untransferable);
    const server = servers.get(name ?? "");
    let obstacle: Fate | undefined;
    // The door of a server that Usher does not run is unknown, which counts as closed.
    if (name !== null && (!server || doorOf(server) === "Closed")) obstacle = "DoorClosed";
    else if (server?.spec.allocation) obstacle = "Allocated";
    else if (server && forceGroups?.includes(server.spec.groupRef.name) === false)
      obstacle = "GroupNotForced";
    if (obstacle)
      return lastCall === Infinity
        ? stays(obstacle)
        : { fate: "LastCall", moved: intoDrain(lastCall) };
    const seconds = Math.min(forceAfterSeconds, lastCall);
    return seconds < deadlineSeconds
      ? { fate: "Transferred", moved: intoDrain(seconds) }
      : stays("ForcedTooLate");
  };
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
