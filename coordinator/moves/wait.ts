// The first part of a move to a world: waiting for that world to be up.
import type { ServerTopology } from "../../model/link/topology.ts";
import { type Phrase, phrase } from "../../model/text/phrase.ts";
import type { Moment } from "../../runtime/moment.ts";
import { staysDown } from "../routing/worlds.ts";
import type { Move, Sighting, Step } from "./move.ts";

/** A server kicks its players first, and may then save for a minute before its pod ends. */
const SHUTDOWN_MS = 90_000;
/** For a Server that is being made again, or a player who is reconnecting. */
const ABSENCE_MS = 15_000;
const PROGRESS_MS = 1_000;

/** Undefined once the player is to be moved. */
export function stepWait(move: Move, seen: Sighting, moment: Moment): Step | undefined {
  const { target: name } = move;
  const { player, target: server, isTransferring } = seen;
  if (move.suspects) {
    const isUp =
      server?.podUid === move.suspects && (server.phase === "Ready" || server.phase === "Retiring");
    if (isUp)
      return player?.server === name || moment.reached(move.sinceMs + SHUTDOWN_MS)
        ? {}
        : { next: move };
    if (staysDown(server)) return {};
  }
  const next = { ...move, suspects: undefined, missedSinceMs: undefined };
  if (!server || !player) {
    if (!player && (isTransferring || seen.isAnyProxySilent())) return { next };
    const { missedSinceMs = moment.nowMs } = move;
    if (!moment.reached(missedSinceMs + ABSENCE_MS)) return { next: { ...next, missedSinceMs } };
    return { chat: player && notComing(name) };
  }
  if (server.failure) return { chat: phrase("wake.failed", "%s failed to start.", name) };
  if (staysDown(server)) return { chat: notComing(name) };
  if (player.server === name)
    return server.phase === "Ready" && !isTransferring ? { arrivedOn: name } : { next };
  if (server.phase !== "Ready" || seen.generation !== server.generation)
    return showProgress(next, server, moment);
  if (!player.server) return { next };
  if (isInWaitingRoom(move, seen)) return undefined;
  return { chat: phrase("wake.ready", "%s is ready. Join it with /server %s.", name, name) };
}

/** Whoever has gone on to play something else is not pulled out of it. */
function isInWaitingRoom({ fromGroup }: Move, seen: Sighting): boolean {
  const { here } = seen;
  if (!here || here.group === fromGroup) return here !== undefined;
  return seen.fallbackGroups().includes(here.group) && here.door === "Open" && !here.allocation;
}

function showProgress(move: Move, server: ServerTopology, moment: Moment): Step {
  const { nowMs } = moment;
  if (!moment.reached((move.shownAtMs ?? -Infinity) + PROGRESS_MS)) return { next: move };
  moment.wakeAt(nowMs + PROGRESS_MS);
  const promise = phrase(
    "wake.wait",
    "You will be moved to %s as soon as it is ready.",
    server.name,
  );
  return {
    next: { ...move, shownAtMs: nowMs },
    chat: move.shownAtMs === undefined ? promise : undefined,
    actionBar: progressOf(server, Math.floor((nowMs - move.sinceMs) / 1000)),
  };
}

function progressOf({ name, phase, world }: ServerTopology, seconds: number): Phrase {
  if (world?.maintenance)
    return phrase("wake.progress.maintenance", "%s is under maintenance: %s s", name, seconds);
  if (phase !== "Pending" && phase !== "Starting")
    return phrase("wake.progress.waiting", "Waiting for %s: %s s", name, seconds);
  const usual = world?.startSeconds;
  return usual
    ? phrase("wake.progress.usual", "%s is starting: %s s (usually %s s)", name, seconds, usual)
    : phrase("wake.progress.starting", "%s is starting: %s s", name, seconds);
}

function notComing(name: string): Phrase {
  return phrase("wake.not-coming", "%s has stopped, so you are no longer waiting for it.", name);
}
