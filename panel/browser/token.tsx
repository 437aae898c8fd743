import { useState } from "preact/hooks";
import { sentence } from "./format.ts";

const KEY = "usher-token";

/** It is kept for as long as the tab. The same text given again is a new object, and so a new try. */
export function useToken(): [{ text: string }, (text: string) => void] {
  const [token, setToken] = useState(() => ({
    text: stored((storage) => storage.getItem(KEY)) ?? "",
  }));
  const keep = (text: string) => {
    stored((storage) => storage.setItem(KEY, text));
    setToken({ text });
  };
  return [token, keep];
}

/** A browser may be set to allow no storage. The token then lasts until the page is reloaded. */
function stored<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export function TokenForm(props: { refusal: string; onToken: (text: string) => void }) {
  const [text, setText] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    props.onToken(text.trim());
    setText("");
  };
  return (
    <main class="panel gate">
      <form onSubmit={submit}>
        <h2>This page needs a token</h2>
        <p class="quiet">
          <code>usher token</code> prints one that can only read. It stays in this tab.
        </p>
        <label for="token">Token</label>
        <div class="entry">
          {/* It has no name, so no submit could put it in an address. */}
          <input
            id="token"
            type="password"
            autocomplete="off"
            required
            pattern="\s*[!-~]+\s*"
            title="One word, as usher token prints it"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button class="primary">Open</button>
        </div>
        <p role="status" class="refusal bad">
          {props.refusal && sentence(props.refusal)}
        </p>
      </form>
    </main>
  );
}
