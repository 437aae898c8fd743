// Plays the queue of changeovers to its end, with each roll taking as long as any other.
import type { Network } from "../../model/resources/network.ts";
import type { Wait } from "../../model/wait.ts";
import { Moment } from "../../runtime/moment.ts";
import { type Standing, takeTurns } from "../decide/changeover.ts";

export interface Place {
  /** Undefined if its turn never comes. */
  step?: number;
  /** The last thing that it waits for. */
  wait?: Wait;
}

export function orderOf(
  standings: Standing[],
  policy: Network["spec"]["update"] | undefined,
): Map<Standing, Place> {
  const groups = standings.map((first) => ({ first, standing: first, place: {} as Place }));
  for (let step = 1; step <= groups.length; step++) {
    for (const [group, { changeover, mayRoll, wait }] of takeTurns(
      groups,
      policy,
      new Moment(Infinity),
    )) {
      if (group.place.step !== undefined) continue;
      if (changeover === "Begun" || mayRoll) group.place.step = step;
      else group.place.wait = wait;
      if (changeover === "Begun")
        group.standing = { ...group.standing, progress: "Deferred", stored: "Deferred" };
    }
  }
  return new Map(groups.map(({ first, place }) => [first, place]));
}
