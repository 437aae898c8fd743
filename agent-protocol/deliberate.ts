import { EndCause } from "./messages.ts";

/** The words of the game, of Bukkit and of most plugins. Trials.java has the same. */
const DELIBERATE =
  /(^|[^a-z])(ban|banned)($|[^a-z])|disconnect\.(kicked|idling)|kicked (by (an )?(operator|admin)|from server)|idle for too long/;

/** Whether a kick reads as a ban, an admin's kick or the idle timeout. Any other may be a fault. */
export function isDeliberate(reason: string): boolean {
  return DELIBERATE.test(reason.toLowerCase());
}

/** Whether an ending says nothing about what other players would meet. */
export function isPersonal(cause: EndCause): boolean {
  return cause === EndCause.END_CAUSE_SECOND_LOGIN || cause === EndCause.END_CAUSE_KICKED_BY_ADMIN;
}
