// Tells the story of a network that this process runs.
import { createLogUpdate } from "log-update";
import type { LocalNetwork } from "../../local/supervisor/network.ts";
import { obstaclesIn } from "../../local/supervisor/readiness.ts";
import { groupsOf, type Sighting } from "../../view/outline.ts";
import type { Event } from "../../model/resources/core.ts";
import { type Cancel, every, sleep, systemClock } from "../../runtime/clock.ts";
import { printFact, printUnwrapped, screenOf, warn } from "./output.ts";
import { changesBetween } from "../status/changes.ts";
import { drawTree } from "../status/tree.ts";

const LOOK_MS = 250;
const CATCH_UP_LOOKS = 20;

export function printPageUrl({ service }: LocalNetwork): void {
  if (service) printUnwrapped(`watch it live at ${service.url}/`);
}

/** Prints each warning event. */
export function narrateWarnings({ store }: LocalNetwork, say = warn): Cancel {
  const tell = ({ type, involvedObject, message }: Event) => {
    if (type === "Warning") say(`${involvedObject.name}: ${message}`);
  };
  return store.watch("Event", undefined, {
    listed: (events) => events.forEach(tell),
    changed: tell,
    removed() {},
  });
}

/** Prints each obstacle when it arises. Without this, a network that cannot open would only wait. */
export function narrateObstacles({ store }: LocalNetwork, onObstacle: () => void): Cancel {
  let told: string[] = [];
  const look = () => {
    const obstacles = obstaclesIn(store);
    for (const obstacle of obstacles) if (!told.includes(obstacle)) warn(obstacle);
    told = obstacles;
    if (obstacles.length > 0) onObstacle();
  };
  const cancels = (["Network", "ProxyGroup", "ServerGroup"] as const).map((kind) =>
    store.watch(kind, undefined, { listed: look, changed: look, removed: look }),
  );
  return () => cancels.forEach((cancel) => cancel());
}

export function narrateChanges(network: LocalNetwork, stamp: () => string): Cancel {
  let before = sight(network);
  return keepLooking(network, (now) => {
    for (const { name, fact } of changesBetween(before, now)) printFact(stamp(), name, fact);
    before = now;
  });
}

export interface Progress {
  /** Prints something above the tree. */
  interject(tell: () => void): void;
  stop: Cancel;
}

/** Redraws the network's tree in place, and leaves the last one standing. */
export function showTree(network: LocalNetwork, interrupted: AbortSignal): Progress {
  const { stdout } = process;
  const update = createLogUpdate(stdout);
  const stop = keepLooking(network, (now) => {
    // Ctrl-C has printed below the tree, which can no longer be found to erase it.
    if (interrupted.aborted) return;
    const canvas = { ...screenOf(stdout), rows: (stdout.rows || 24) - 2, nowMs: Date.now() };
    update(drawTree(now, canvas).join("\n"));
  });
  return {
    interject(tell) {
      update.clear();
      tell();
    },
    stop() {
      stop();
      update.done();
    },
  };
}

/** The coordinator hears of a roll's end a moment after the store, and the last frame should show it. */
export async function viewCatchesUp(network: LocalNetwork): Promise<void> {
  for (let looks = 0; looks < CATCH_UP_LOOKS; looks++) {
    const now = sight(network);
    if (now && groupsOf(now.view).every(({ changeover }) => !changeover)) return;
    await sleep(systemClock, LOOK_MS);
  }
}

function sight({ service, namespace }: LocalNetwork): Sighting | undefined {
  const coordinator = service?.coordinator;
  return (
    coordinator && {
      view: coordinator.view(namespace),
      transfers: coordinator.transfers(namespace),
      disconnects: coordinator.disconnects(namespace, 0),
    }
  );
}

/** It looks once more when it is stopped, so that the end of the story is told. */
function keepLooking(network: LocalNetwork, see: (now: Sighting) => void): Cancel {
  const look = () => {
    const now = sight(network);
    if (now) see(now);
  };
  const stop = every(systemClock, LOOK_MS, look);
  return () => {
    stop();
    look();
  };
}
