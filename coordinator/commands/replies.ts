// The views, as the agent protocol carries them.
import {
  type GroupInfo,
  type NetworkInfo,
  type PlayerInfo,
  type Reply,
  type ReleaseInfo,
  type TransferInfo,
  TransferKind,
} from "../../agent-protocol/messages.ts";
import type { ExecResult } from "../../model/api/console.ts";
import { UsherError } from "../../model/errors.ts";
import { MAX_FRAME_BYTES } from "../../model/limits.ts";
import { NO_EVIDENCE, type Release } from "../../model/resources/release.ts";
import type { Logger } from "../../runtime/logger.ts";
import type { PlayerCount } from "../../model/link/observations.ts";
import type { NetworkView, PlayerView, TransferView } from "../../model/api/views.ts";
import type { Wait } from "../../model/api/wait.ts";
import { refusalPhrase, waitPhrase } from "../../view/why.ts";
import { lineOf } from "../sessions/agent-session.ts";

export function refusalReply(error: unknown, log: Logger, proxy: string): Reply {
  if (error instanceof UsherError)
    return { refusal: { code: error.code, reason: lineOf(error.text) } };
  log.error({ err: error, proxy }, "request failed");
  const reason = lineOf("the request failed; the coordinator's log has the cause");
  return { refusal: { code: "Internal", reason } };
}

/** The replies share one frame, and an outsize one would cost the proxy its session. */
export function execResults(results: ExecResult[]): Reply["results"] {
  const longest = Math.floor(MAX_FRAME_BYTES / 8 / results.length);
  return results.map(({ name, reply = "", error }) => ({
    name,
    reply: reply.slice(0, longest),
    refusal: error && { code: error.code, reason: lineOf(error.message) },
  }));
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

export function releaseInfo(release: Release): ReleaseInfo {
  const { number, stage, at, by, changes, evidence = NO_EVIDENCE, rejection } = release;
  const { reached, dropped, disconnected } = evidence;
  const cost = { reached, dropped, disconnected };
  return {
    number,
    stage,
    atMs: Date.parse(at),
    by,
    changes,
    ...cost,
    rejection: rejection?.reason,
  };
}
