import type { Blame } from "../../model/api/disconnects.ts";
import type { Headline } from "../board.ts";
import { count, time } from "./format.ts";
import { Prose } from "./prose.tsx";

export const BLAME_TONES: Record<Blame, string> = { usher: "bad", crash: "warn", kick: "idle" };

export function Disconnects({ items, more }: Headline["latest"]) {
  if (items.length === 0) return null;
  return (
    <details class="disconnects">
      <summary>Latest disconnects</summary>
      <ol aria-label="Latest disconnects">
        {items.map((one) => (
          <Row key={`${one.uuid}/${one.proxy}/${one.at}`} {...one} />
        ))}
      </ol>
      {more > 0 && (
        <p class="quiet">
          And {count(more)} more. <code>usher get disconnects</code> lists up to 5,000.
        </p>
      )}
    </details>
  );
}

function Row({
  player,
  at,
  cause,
  blame,
  reason,
  server,
  proxy,
}: Headline["latest"]["items"][number]) {
  return (
    <li class="disconnect">
      <bdi class="player">{player}</bdi>
      <span class={`dot ${BLAME_TONES[blame]}`}>{cause}</span>
      <span class="quiet">
        <Prose
          text={`${time(Date.parse(at))} · ${server ? `on ${server} ` : ""}through ${proxy}`}
        />
      </span>
      <bdi>{reason}</bdi>
    </li>
  );
}
