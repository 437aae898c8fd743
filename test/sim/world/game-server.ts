import type { KickCause } from "../../../local/agent/events.ts";
import type { Connection } from "./proxy.ts";

/** A running game server, and who is really on it. */
export class SimServer {
  readonly players = new Set<Connection>();
  answersPings = true;

  constructor(
    readonly name: string,
    readonly host: string,
    private readonly slots: number,
  ) {}

  /** Returns the cause of a refusal. */
  admit(connection: Connection): KickCause | undefined {
    for (const older of this.players)
      if (older.player === connection.player) this.kick(older, "other");
    if (this.players.size >= this.slots) return "full";
    this.players.add(connection);
    return undefined;
  }

  kick(connection: Connection, cause: KickCause) {
    this.players.delete(connection);
    connection.proxy.kicked(connection, this.name, cause);
  }

  stop(cause: "shutdown" | "lost") {
    for (const connection of this.players) this.kick(connection, cause);
  }
}
