import { type Phrase, phrase } from "../../model/phrase.ts";
import type { ServerTopology } from "../../model/topology.ts";
import type { Moment } from "../../runtime/moment.ts";
import type { NetworkState } from "../state.ts";
import type { Voice } from "./voice.ts";

const REMINDER_MS = 5_000;

/** Tells the players of a world that it is about to stop, or that it is not after all. */
export class StopNotices {
  /** By server: who has been told, and how often. */
  private readonly told = new Map<string, Map<string, number>>();

  constructor(
    private readonly state: NetworkState,
    private readonly voice: Voice,
  ) {}

  run(stopping: ServerTopology[], moment: Moment): void {
    const { nowMs } = moment;
    for (const [name, players] of this.told) {
      const server = this.state.servers.get(name);
      if (server?.world?.stop) continue;
      this.told.delete(name);
      if (server?.phase !== "Ready") continue;
      for (const uuid of players.keys())
        this.voice.chat(uuid, phrase("world.stays", "%s stays up after all.", name), nowMs);
    }
    for (const { name, world } of stopping) {
      if (!world?.stop || world.stop.atMs <= nowMs) continue;
      const told = this.told.get(name) ?? new Map<string, number>();
      this.told.set(name, told);
      const round = moment.reached(world.stop.atMs - REMINDER_MS) ? 2 : 1;
      const line = noticeOf(
        name,
        world.stop.reason,
        world.ends,
        Math.ceil((world.stop.atMs - nowMs) / 1000),
      );
      for (const { player } of this.state.roster.atServer(name)) {
        if (player.server !== name || told.get(player.uuid) === round) continue;
        told.set(player.uuid, round);
        this.voice.chat(player.uuid, line, nowMs);
      }
    }
  }
}

function noticeOf(name: string, reason: string, ends: boolean, seconds: number): Phrase {
  if (reason === "Stopped" || ends)
    return phrase("world.stops", "%s stops in %s seconds.", name, seconds);
  if (reason === "Maintenance")
    return phrase(
      "world.maintenance",
      "%s stops for maintenance in %s seconds. You will be brought back.",
      name,
      seconds,
    );
  return phrase(
    "world.restarts",
    "%s restarts in %s seconds. You will be brought back.",
    name,
    seconds,
  );
}
