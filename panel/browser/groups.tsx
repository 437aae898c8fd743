import type { Board, Card, Side, Tile } from "../board.ts";
import type { Question } from "./feed.ts";
import { count } from "./format.ts";
import { Prose } from "./prose.tsx";
import { Bar } from "./rolls.tsx";

const TONES: Record<Tile["phase"], string> = {
  Pending: "busy",
  Starting: "busy",
  Ready: "good",
  Retiring: "warn",
  Draining: "warn",
  Terminating: "idle",
  Failed: "bad",
  Sleeping: "idle",
};

interface Focusing {
  focus: Question;
  onFocus: (change: Partial<Question>) => void;
}

export function Groups({ groups, focus, onFocus }: Pick<Board, "groups"> & Focusing) {
  return (
    <section class="groups" aria-labelledby="groups">
      <div class="heading">
        <h2 id="groups">Proxies and servers</h2>
        <input
          type="search"
          aria-label="Find a group, server, allocation or phase"
          placeholder="Find a name or phase"
          maxLength={253}
          spellcheck={false}
          value={focus.find}
          onInput={(event) => onFocus({ find: event.currentTarget.value })}
        />
      </div>
      <div class="panel">
        {groups.items.map((card) => (
          <Group key={card.key} card={card} focus={focus} onFocus={onFocus} />
        ))}
        {groups.items.length === 0 && (
          <p class="empty">{focus.find ? `Nothing matches “${focus.find}”.` : "No groups yet."}</p>
        )}
        {groups.more > 0 && <p class="empty">And {count(groups.more)} more. Find one by name.</p>}
      </div>
    </section>
  );
}

function Group({ card: { key, name, summary, sides }, focus, onFocus }: { card: Card } & Focusing) {
  const isOpen = focus.open === key;
  return (
    <article class="group" aria-label={`Group ${name}`}>
      <header>
        <h3>{name}</h3>
        <span class="quiet">{summary}</span>
        {(isOpen || sides.some(({ rest }) => rest)) && (
          <button aria-expanded={isOpen} onClick={() => onFocus({ open: isOpen ? "" : key })}>
            {isOpen ? "Show fewer" : "Show more"}
          </button>
        )}
      </header>
      <div class="sides">
        {sides.map((side) => (
          <Members key={side.age === "old" ? "old" : "current"} {...side} />
        ))}
      </div>
    </article>
  );
}

function Members({ age, tiles, rest }: Side) {
  return (
    <div class={`side ${age ?? ""}`}>
      {age && <h4>{age === "old" ? "Old" : "New"}</h4>}
      <ul class="tiles">
        {tiles.map((tile) => (
          <Member key={tile.name} {...tile} />
        ))}
      </ul>
      {age && tiles.length === 0 && <p class="rest">None yet</p>}
      {rest && <p class="rest">{rest}</p>}
    </div>
  );
}

function Member({ name, phase, players, slots, remarks }: Tile) {
  return (
    <li class={players === undefined ? "tile vacant" : "tile"}>
      <span class="name">{name}</span>
      <span class={`phase dot ${TONES[phase]}`}>{phase}</span>
      {players !== undefined && (
        <span class="seats">
          {count(players)}
          <span class="quiet">{slots ? ` / ${count(slots)}` : " online"}</span>
        </span>
      )}
      {typeof players === "number" && slots ? <Bar share={players / slots} /> : null}
      {remarks.length > 0 && (
        <span class="remarks">
          <Prose text={remarks.join(" · ")} />
        </span>
      )}
    </li>
  );
}
