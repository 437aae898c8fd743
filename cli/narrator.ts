// Tells the story of a running network, a line for each thing that changes.
import type { LocalNetwork } from "../local/network.ts";
import { obstaclesIn } from "../local/obstacles.ts";
import type { Event } from "../model/resources/core.ts";
import type { NetworkView } from "../model/view.ts";
import { plural } from "../model/words.ts";
import { type Cancel, every, systemClock } from "../runtime/clock.ts";
import { print, warn } from "./output.ts";

const LOOK_MS = 250;

/** Prints each warning event. */
export function narrateWarnings({ store }: LocalNetwork): Cancel {
  const tell = ({ type, involvedObject, message }: Event) => {
    if (type === "Warning") warn(`${involvedObject.name}: ${message}`);
  };
  return store.watch("Event", undefined, {
    listed: (events) => events.forEach(tell),
    changed: tell,
    removed() {},
  });
}

/** Prints each obstacle when it arises. Without this, a network that cannot open would only wait. */
export function narrateObstacles({ store }: LocalNetwork): Cancel {
  let told: string[] = [];
  const look = () => {
    const obstacles = obstaclesIn(store);
    for (const obstacle of obstacles) if (!told.includes(obstacle)) warn(obstacle);
    told = obstacles;
  };
  const cancels = (["Network", "ProxyGroup", "ServerGroup"] as const).map((kind) =>
    store.watch(kind, undefined, { listed: look, changed: look, removed: look }),
  );
  return () => cancels.forEach((cancel) => cancel());
}

export function narrateChanges(network: LocalNetwork, stamp: () => string): Cancel {
  const read = () => {
    const view = network.service?.coordinator.view(network.namespace);
    return view ? factsOf(view) : new Map<string, string>();
  };
  let before = read();
  const look = () => {
    const now = read();
    const tell = (name: string, fact: string) => print(`${stamp()}  ${name.padEnd(12)}  ${fact}`);
    for (const [key, fact] of now) if (fact && before.get(key) !== fact) tell(nameOf(key), fact);
    for (const key of before.keys()) if (!now.has(key)) tell(nameOf(key), "gone");
    before = now;
  };
  const stop = every(systemClock, LOOK_MS, look);
  return () => {
    stop();
    look();
  };
}

function nameOf(key: string): string {
  return key.slice(key.indexOf("/") + 1);
}

function factsOf({ proxyGroups, serverGroups }: NetworkView): Map<string, string> {
  const facts = new Map<string, string>();
  const left = (players: number | "unknown") =>
    players === "unknown" ? "players unknown" : `${plural(players, "player")} left`;
  for (const { name, transferWait, wait, changeover, proxies } of proxyGroups) {
    facts.set(`proxygroup/${name}`, transferWait?.message ?? (changeover && wait?.message) ?? "");
    for (const proxy of proxies) {
      facts.set(
        `proxy/${proxy.name}`,
        proxy.phase === "Draining" ? `draining, ${left(proxy.players)}` : proxy.phase.toLowerCase(),
      );
    }
  }
  for (const { name, wait, changeover, servers } of serverGroups) {
    facts.set(`servergroup/${name}`, (changeover && wait?.message) ?? "");
    for (const { name: server, phase, players, door } of servers) {
      const detail =
        phase === "Retiring" || phase === "Draining"
          ? `, ${left(players)}`
          : door === "Closed"
            ? ", door closed"
            : "";
      facts.set(
        `server/${server}`,
        (phase === "Pending" ? "starting" : phase.toLowerCase()) + detail,
      );
    }
  }
  return facts;
}
