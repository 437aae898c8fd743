import type { TransferOutcome } from "../../model/api/views.ts";
import type { Board, Trip } from "../board.ts";
import { time } from "./format.ts";

const TONES: Record<TransferOutcome, string> = {
  landed: "good",
  rerouted: "warn",
  ignored: "warn",
  bounced: "bad",
  quit: "idle",
  refused: "bad",
  rejoined: "bad",
  lost: "bad",
};

export function Transfers({ transfers }: Pick<Board, "transfers">) {
  return (
    <section class="transfers" aria-labelledby="transfers">
      <div class="heading">
        <h2 id="transfers">Latest transfers</h2>
      </div>
      <div class="panel">
        <ol>
          {transfers.map((transfer) => (
            <Transfer key={transfer.id} {...transfer} />
          ))}
        </ol>
        {transfers.length === 0 && <p class="empty">None yet.</p>}
      </div>
    </section>
  );
}

function Transfer(transfer: Trip) {
  const { id, player, from, to, server, outcome, reason, sentAt, durationMs } = transfer;
  const [tone, word] = transfer.overdue ? ["bad", "overdue"] : ["busy", "under way"];
  return (
    <li class="transfer" title={`Transfer ${id}, sent at ${time(Date.parse(sentAt))}`}>
      <span class="player">
        <bdi>{player}</bdi> <span class="quiet">on {server}</span>
      </span>
      <span class={`outcome dot ${outcome ? TONES[outcome] : tone}`}>{outcome ?? word}</span>
      <span class="way">{to ? `${from} → ${to}` : `from ${from}`}</span>
      <span class="took">{durationMs !== null && lengthOf(durationMs)}</span>
      {reason && <span class="reason">{reason}</span>}
    </li>
  );
}

function lengthOf(durationMs: number): string {
  return durationMs < 1000 ? `${Math.round(durationMs)} ms` : `${(durationMs / 1000).toFixed(1)} s`;
}
