// Keeps asking the coordinator for the board. Each request stands alone, so there is no session to
// mend after an outage, a token is checked every time, and any proxy on the way will do.
import { useEffect, useState } from "preact/hooks";
import type { Refusal } from "../../coordinator/http/routes.ts";
import type { Board } from "../board.ts";

const LOOK_MS = 500;
const RETRY_MS = 1_000;
const TIMEOUT_MS = 5_000;

export type Question = Record<"namespace" | "find" | "open", string>;

export interface Trouble {
  /** Locked: it wants a token. Refused: it answers, but not with a board. Lost: it does not answer. */
  kind: "locked" | "refused" | "lost";
  message: string;
}

export interface Feed {
  /** The last one, which stays through an outage. */
  board?: Board;
  trouble?: Trouble;
}

let pageVersion: string | null | undefined;

export function useFeed({ namespace, find, open }: Question, token: { text: string }): Feed {
  const [feed, setFeed] = useState<Feed>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const poll = async () => {
      while (!signal.aborted) {
        const { board, trouble } = await ask({ namespace, find, open }, token.text, signal);
        if (signal.aborted) return;
        if (trouble?.kind === "locked") return setFeed({ trouble });
        setFeed((last) => ({ board: board ?? last.board, trouble }));
        await new Promise((resolve) => setTimeout(resolve, trouble ? RETRY_MS : LOOK_MS));
        // No frame comes while the tab is hidden, so a forgotten page costs nothing.
        await new Promise(requestAnimationFrame);
      }
    };
    void poll();
    return () => controller.abort();
  }, [namespace, find, open, token]);
  return feed;
}

async function ask(question: Question, token: string, signal: AbortSignal): Promise<Feed> {
  try {
    const response = await fetch(`board.json?${new URLSearchParams(question).toString()}`, {
      // The API server's proxy strips Authorization, and passes this on.
      headers: token ? { "x-usher-token": token } : {},
      redirect: "error",
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    if (response.ok) {
      const version = response.headers.get("x-usher-page");
      if ((pageVersion ??= version) !== version) location.reload();
      else return { board: (await response.json()) as Board };
    } else {
      const { error } = (await response.json()) as Partial<Refusal>;
      const isLocked = error?.code === "Unauthenticated" || error?.code === "Forbidden";
      if (error?.message)
        return { trouble: { kind: isLocked ? "locked" : "refused", message: error.message } };
    }
  } catch {
    // A browser does not say why a request failed.
  }
  return { trouble: { kind: "lost", message: "the coordinator does not answer" } };
}
