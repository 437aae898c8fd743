import { Access, type Server, Strategy } from "../../agent-protocol/messages.ts";
import type { Connection } from "./connection.ts";
import type { Roster } from "./roster.ts";
import type { Routes } from "./routes.ts";
import { type Text, texts } from "./texts.ts";

export type HasPermission = (connection: number, permission: string) => boolean;

/** Who may sit where. It changes nothing. */
export class Seating {
  constructor(
    private readonly routes: Routes,
    private readonly roster: Roster,
    private readonly hasPermission: HasPermission,
  ) {}

  /** Why the player may not connect there, if there is a reason. */
  refusal(player: Connection, name: string): Text | undefined {
    if (this.routes.isDrainingOrGone(name)) return texts.closed(name);
    const server = this.routes.server(name);
    // Another plugin registered it.
    if (!server) return undefined;
    if (player.ticket?.server === name && player.ticket.forced) return undefined;
    if (!server.guests.includes(player.uuid)) {
      if (!this.mayJoin(player, server.group)) return texts.forbidden(name);
      if (server.access !== Access.ACCESS_OPEN) return texts.closed(name);
    }
    return this.hasSeat(player, server) ? undefined : texts.full(name);
  }

  mayJoin(player: Connection, group: string): boolean {
    const permission = this.routes.group(group)?.permission;
    return !permission || this.hasPermission(player.id, permission);
  }

  /** The best server of the first group that has a seat, other than the player's own. */
  pick(player: Connection, groups: readonly string[], skip: readonly string[]): string | undefined {
    for (const group of groups) {
      const order = this.routes.group(group)?.strategy === Strategy.STRATEGY_FILL ? -1 : 1;
      const [best] = this.routes
        .serversOf(group)
        .map(({ name }) => name)
        .filter((name) => name !== player.server && !skip.includes(name))
        .filter((name) => !this.refusal(player, name))
        .sort((a, b) => order * (this.load(a) - this.load(b)));
      if (best) return best;
    }
    return undefined;
  }

  /** Whether a server of the player's search would take them if it had a seat. */
  lacksOnlyASeat(player: Connection): boolean {
    const { ruledOut } = player;
    return player.searchGroups
      .filter((group) => this.mayJoin(player, group))
      .flatMap((group) => this.routes.serversOf(group))
      .some(({ name }) => this.routes.isOpen(name) && !ruledOut.includes(name));
  }

  /** The groups that the player has the permission for, and then their servers. */
  destinations(player: Connection): string[] {
    const { groups = [], servers = [] } = this.routes.table ?? {};
    return [
      ...groups.filter(({ name }) => this.mayJoin(player, name)),
      ...servers.filter(({ group }) => this.mayJoin(player, group)),
    ].map(({ name }) => name);
  }

  private hasSeat(player: Connection, { name, slots }: Server): boolean {
    if (player.connectingTo === name) return true;
    // The coordinator counts a seat for a transfer under way, and that one is the player's own.
    const held = player.ticket?.server === name && this.routes.elsewhere(name) > 0 ? 1 : 0;
    return this.load(name) - held < slots;
  }

  private load(server: string): number {
    return this.routes.elsewhere(server) + this.roster.seatsOn(server);
  }
}
