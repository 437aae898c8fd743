import { canaryRank } from "../agent-protocol/canary.ts";
import { isDeliberate } from "../agent-protocol/deliberate.ts";
import type { Server, Trial } from "../agent-protocol/messages.ts";
import { keepNewest } from "../runtime/keep-newest.ts";
import type { Connection, HasPermission } from "./connection.ts";
import type { PlayerEvent, Turn } from "./events.ts";
import type { Reporter } from "./reporter.ts";
import type { Routes } from "./routes.ts";
import { shortened, texts } from "./texts.ts";

const REMEMBERED = 10_000;
/** After this long on a server, a kick that meets nobody else is taken for an admin's. */
const SETTLED_MS = 30_000;
const TOGETHER_MS = 2_000;

type Kicked = Extract<PlayerEvent, { type: "kicked" }>;

/** Which side of a new release each player belongs on, and whom it has dropped. */
export class Trials {
  /** By account and release: whether they have used up their one way back from a kick. */
  private readonly dropped = new Map<string, boolean>();
  private aloneFromMs = -Infinity;

  constructor(
    private readonly turn: Turn,
    private readonly reporter: Reporter,
    private readonly routes: Routes,
    private readonly hasPermission: HasPermission,
  ) {}

  isBarred(player: Connection, { isNew, group }: Server): boolean {
    const permission = isNew && this.trialOf(group)?.permission;
    return Boolean(permission && !this.hasPermission(player.id, permission));
  }

  /** Whether they should go there only if the other release has no seat. */
  isOtherSide(player: Connection, name: string): boolean {
    const server = this.routes.server(name);
    const trial = server && this.trialOf(server.group);
    if (!server || !trial) return false;
    if (this.dropped.has(keyOf(player, trial))) return server.isNew;
    if (trial.permission) return server.isNew !== this.hasPermission(player.id, trial.permission);
    if (typeof trial.percent !== "number") return false;
    return server.isNew !== canaryRank(player.uuid, trial.release) < trial.percent;
  }

  isWayBack(player: Connection, { wayBack, group }: Server): boolean {
    const trial = wayBack && this.trialOf(group);
    if (!trial) return false;
    const isAnyOpen = this.routes.serversOf(group).some(({ name }) => this.routes.isOpen(name));
    return !isAnyOpen || this.dropped.has(keyOf(player, trial));
  }

  /** Reports it. Returns whether the player is to go back to the old release. */
  onKick(player: Connection, kick: Kicked): boolean {
    const { server, cause, keptServer } = kick;
    const trial = this.trialOf(this.routes.server(server)?.group ?? "");
    if (!trial || (cause !== "other" && cause !== "lost") || this.routes.isDrainingOrGone(server))
      return false;
    const reason = shortened(kick.reason);
    const stayedMs =
      player.server === server ? Math.floor(this.turn.time.monotonicMs - player.reachedAtMs) : 0;
    const stands = isDeliberate(reason);
    if (!stands || stayedMs < SETTLED_MS) {
      const dropped = {
        connection: player.id,
        server,
        reason,
        stayedMs: Math.min(stayedMs, 2 ** 31 - 1),
      };
      this.reporter.change({ dropped });
    }
    if (stands || !this.routes.server(server)?.isNew) return false;

    const key = keyOf(player, trial);
    const hasGoneBack = this.dropped.get(key) === true;
    this.dropped.set(key, hasGoneBack || (cause === "other" && !keptServer));
    keepNewest(this.dropped, REMEMBERED);
    if (cause === "lost" || hasGoneBack) return cause === "lost";
    const { monotonicMs } = this.turn.time;
    const isAlone = stayedMs >= SETTLED_MS && monotonicMs >= this.aloneFromMs;
    this.aloneFromMs = monotonicMs + TOGETHER_MS;
    if (isAlone) player.loneKick = kick;
    return !isAlone;
  }

  explain(player: Connection, { server, cause, reason }: Kicked): void {
    player.explanation =
      cause === "lost" ? texts.lostByNew(server) : texts.droppedByNew(server, reason);
  }

  private trialOf(group: string): Trial | undefined {
    return this.routes.group(group)?.trial ?? undefined;
  }
}

function keyOf({ uuid }: Connection, { release }: Trial): string {
  return `${uuid} ${release}`;
}
