// Why a player was not moved, for the reasons that more than one kind of send can meet.
import { UsherError } from "../../model/errors.ts";
import { type Phrase, phrase } from "../../model/phrase.ts";

export function playerQuit(player: string): Phrase {
  return phrase("refused.quit", "%s has quit", player);
}

export function targetClosed(target: string): Phrase {
  return phrase("refused.closed", "%s is not taking players", target);
}

export function targetFull(target: string): Phrase {
  return phrase("refused.full", "%s has no free seat", target);
}

export function cutShort(player: string): UsherError {
  const reason = "the coordinator is stopping, so %s may not have moved";
  return new UsherError("NotRunning", phrase("refused.stopping", reason, player));
}
