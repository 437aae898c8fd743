// Why a player was not moved.
import type { ServerTopology } from "../../model/link/topology.ts";
import { type Phrase, phrase } from "../../model/text/phrase.ts";
import { notReady } from "../../model/text/words.ts";
import { mayJoin, type Verdict } from "../routing/verdict.ts";

export function playerQuit(player: string): Phrase {
  return phrase("refused.quit", "%s has quit", player);
}

/** `server` is the target, unless that is a group. */
export function refusalOf(
  verdict: Verdict,
  target: string,
  server?: ServerTopology,
): Phrase | undefined {
  if (mayJoin(verdict)) return undefined;
  if (verdict === "full") return phrase("refused.full", "%s has no free seat", target);
  return server && server.phase !== "Ready"
    ? notReady(target, server.phase)
    : phrase("refused.closed", "%s is not taking players", target);
}
