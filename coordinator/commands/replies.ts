// The views, as the agent protocol carries them.
import {
  type GroupInfo,
  type Line,
  type NetworkInfo,
  type PlayerInfo,
  type TransferInfo,
  TransferKind,
} from "../../agent-protocol/messages.ts";
import type { PlayerCount } from "../../model/observations.ts";
import type { Phrase } from "../../model/phrase.ts";
import type { NetworkView, PlayerView, TransferView } from "../../model/view.ts";
import type { Wait } from "../../model/wait.ts";
import { refusalPhrase, waitPhrase } from "../../model/why.ts";

export function lineOf(text: Phrase | string): Line {
  if (typeof text === "string") return { fallback: text };
  return { key: text.key, fallback: text.fallback, args: text.args.map(lineOf) };
}

export function networkInfo(view: NetworkView): NetworkInfo {
  return {
    name: view.name,
    players: known(view.players),
    proxyGroups: view.proxyGroups.map((group) => ({
      ...groupInfo(group, group.transferWait ?? group.wait),
      members: group.proxies.map(({ name, phase, players, stale, drain }) => ({
        name,
        phase,
        stale,
        players: known(players),
        leaveReason: drain?.reason,
      })),
    })),
    serverGroups: view.serverGroups.map((group) => ({
      ...groupInfo(group, group.wait),
      hasWorlds: group.hasWorlds,
      members: group.servers.map(
        ({ name, phase, players, stale, leaveReason, slots, door, held, allocation, world }) => ({
          name,
          phase,
          stale,
          leaveReason,
          slots,
          held,
          players: known(players),
          doorClosed: door === "Closed",
          allocation: allocation?.name,
          underMaintenance: world?.maintenance,
          stopping: world?.stop !== undefined,
        }),
      ),
    })),
  };
}

export function playerInfo({ server, ...player }: PlayerView): PlayerInfo {
  return { ...player, server: server ?? "" };
}

export function transferInfo(transfer: TransferView, nowMs: number): TransferInfo {
  const { id, player, from, server, kind, sentAt } = transfer;
  return {
    id,
    player,
    from,
    server,
    to: transfer.to ?? "",
    kind: kind === "switch" ? TransferKind.TRANSFER_KIND_SWITCH : TransferKind.TRANSFER_KIND_FORCED,
    outcome: transfer.outcome ?? "",
    reason: transfer.reason ?? "",
    ageMs: Math.max(0, nowMs - Date.parse(sentAt)),
    durationMs: transfer.durationMs ?? 0,
  };
}

function groupInfo(
  { name, changeover, refusal }: { name: string; changeover?: string; refusal?: string },
  wait: Wait | undefined,
): GroupInfo {
  if (refusal) return { name, changeover, wait: lineOf(refusalPhrase(name, refusal)) };
  return { name, changeover, wait: wait && lineOf(waitPhrase(wait)) };
}

function known(count: PlayerCount): number | undefined {
  return count === "unknown" ? undefined : count;
}
