import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Cost, disconnectedOf } from "./cost.tsx";
import { useFeed } from "./feed.ts";
import { Groups } from "./groups.tsx";
import { Header, Notice } from "./header.tsx";
import { Rolls } from "./rolls.tsx";
import { TokenForm, useToken } from "./token.tsx";
import { Transfers } from "./transfers.tsx";

function Page() {
  const [token, setToken] = useToken();
  const [question, setQuestion] = useState({
    namespace: new URLSearchParams(location.search).get("namespace") ?? "",
    find: "",
    open: "",
  });
  const feed = useFeed(question, token);
  const { board, trouble } = feed;

  const title =
    board &&
    `${trouble ? "Out of date" : `${disconnectedOf(board.headline)} disconnected`} · ${board.name} · `;
  useEffect(() => void (document.title = `${title ?? ""}Usher`), [title]);

  const choose = (namespace: string) => {
    history.replaceState(null, "", `?${new URLSearchParams({ namespace }).toString()}`);
    setQuestion({ namespace, find: "", open: "" });
  };

  return (
    <>
      <Header {...feed} onChoose={choose} />
      <Notice {...feed} />
      {trouble?.kind === "locked" && (
        <TokenForm refusal={token.text && trouble.message} onToken={setToken} />
      )}
      {board && (
        <main class={trouble ? "board outdated" : "board"}>
          <Cost board={board} />
          <Rolls rolls={board.rolls} />
          <Groups
            groups={board.groups}
            focus={question}
            onFocus={(change) => setQuestion({ ...question, ...change })}
          />
          <Transfers transfers={board.transfers} />
        </main>
      )}
    </>
  );
}

render(<Page />, document.body.appendChild(document.createElement("div")));
