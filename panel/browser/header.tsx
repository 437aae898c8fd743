import type { Feed } from "./feed.ts";
import { sentence, time } from "./format.ts";

export function Header({ board, trouble, onChoose }: Feed & { onChoose: (name: string) => void }) {
  return (
    <header class="top">
      <img src="icon.svg" alt="" width={24} height={24} />
      <h1>{board?.name ?? "Usher"}</h1>
      {board?.namespaces.length === 1 && <span class="quiet">in {board.namespace}</span>}
      {board && board.namespaces.length > 1 && (
        <select
          aria-label="Namespace"
          value={board.namespace}
          onChange={(event) => onChoose(event.currentTarget.value)}
        >
          {board.namespaces.map((namespace) => (
            <option key={namespace} value={namespace}>
              {namespace}
            </option>
          ))}
        </select>
      )}
      {trouble?.kind !== "locked" && (
        <span class={`link dot ${trouble ? "bad" : board ? "good" : "idle"}`}>
          {trouble ? "Reconnecting" : board ? "Live" : "Connecting"}
        </span>
      )}
    </header>
  );
}

/** The region is always there, because a screen reader announces only a change to one. */
export function Notice({ board, trouble }: Feed) {
  return (
    <div role="alert">
      {trouble && trouble.kind !== "locked" && (
        <p class="notice bad">
          <strong>{sentence(trouble.message)}</strong>{" "}
          {board && `This is the network as it was at ${time(board.nowMs)}. `}
          The page keeps trying.
        </p>
      )}
      {!trouble && board?.hearsOperator === false && (
        <p class="notice warn">
          <strong>The operator is away.</strong> Players are counted, but no pod is started or
          stopped until it is back.
        </p>
      )}
    </div>
  );
}
