import type { Board } from "../board.ts";
import { count, time } from "./format.ts";

/** The missing count already: they are off the network, whatever the ledger says later. */
export function disconnectedOf({ counts, missing }: Board["cost"]): number {
  return counts.lost + counts.atDeadline + missing;
}

export function Cost({ board: { cost, players, underWay } }: { board: Board }) {
  const { counts, missing, since } = cost;
  const total = disconnectedOf(cost);
  const causes = listed([
    [missing, "not back yet"],
    [counts.lost, "lost in a transfer"],
    [counts.atDeadline, "at a deadline"],
  ]);
  const detours = listed([
    [counts.rerouted, "rerouted"],
    [counts.bounced, "bounced"],
    [counts.ignored, "ignored"],
  ]);
  const began = since.event === "roll" ? "the latest roll began" : "this coordinator started";
  return (
    <section class="panel cost" aria-label="What the roll has cost">
      <div class="headline" role="status">
        <strong class={total > 0 ? "bad" : "good"}>{count(total)}</strong>{" "}
        <div>
          <p class="what">{total === 1 ? "player" : "players"} disconnected</p>
          {causes && <p class="causes bad">{causes}</p>}
          <p class="quiet">
            since {began} at {time(since.atMs)}
          </p>
        </div>
      </div>
      <dl class="figures">
        <div>
          <dt>Online</dt>
          <dd>{count(players === "unknown" ? players : Math.max(0, players - missing))}</dd>
        </div>
        <div>
          <dt>Under way</dt>
          <dd>{count(Math.max(0, underWay - missing))}</dd>
        </div>
        <div>
          <dt>Landed</dt>
          <dd>{count(counts.landed)}</dd>
          {detours && <dd class="detours warn">{detours}</dd>}
        </div>
      </dl>
    </section>
  );
}

function listed(parts: [number, string][]): string {
  return parts.flatMap(([many, what]) => (many > 0 ? `${count(many)} ${what}` : [])).join(", ");
}
