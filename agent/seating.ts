import { Access, type Server, Strategy } from "../agent-protocol/messages.ts";
import type { Connection, HasPermission } from "./connection.ts";
import type { Roster } from "./roster.ts";
import type { Routes } from "./routes.ts";
import type { Silences } from "./silences.ts";
import { type Text, texts } from "./texts.ts";
import type { Trials } from "./trials.ts";

/** Who may sit where. It changes nothing. */
export class Seating {
  constructor(
    private readonly routes: Routes,
    private readonly roster: Roster,
    private readonly silences: Silences,
    private readonly trials: Trials,
    private readonly hasPermission: HasPermission,
  ) {}

  /** Why the player may not connect there, if there is a reason. */
  refusal(player: Connection, name: string): Text | undefined {
    if (this.routes.isDrainingOrGone(name)) return texts.closed(name);
    const server = this.routes.server(name);
    // Another plugin registered it.
    if (!server) return undefined;
    if (player.ticket?.server === name && player.ticket.forced) return undefined;
    if (this.isOpenTo(player, server)) {
      return this.hasSeat(player, server) ? undefined : texts.full(name);
    }
    if (!this.mayJoin(player, server.group)) return texts.forbidden(name);
    return server.guests.length > 0 ? texts.reserved(name) : texts.closed(name);
  }

  /** Why no server of the group takes the player. */
  groupRefusal(player: Connection, group: string): Text {
    const isOpen = this.routes.serversOf(group).some((server) => this.isOpenTo(player, server));
    if (isOpen) return texts.full(group);
    return this.mayJoin(player, group) ? texts.closed(group) : texts.forbidden(group);
  }

  isGuest(player: Connection, server: string): boolean {
    return this.routes.server(server)?.guests.includes(player.uuid) ?? false;
  }

  /**
   * Whether a target that has no seat for the player could be asleep or restarting. The table shows
   * a world that is about to stop just as it does a closed door, so the coordinator has to say.
   */
  mayWake(player: Connection, target: string): boolean {
    const group = this.routes.worldsOf(target)?.name;
    if (!group || !this.mayJoin(player, group)) return false;
    if (this.routes.isAt(player.server, target)) return false;
    return !this.routes.isOpen(target) && !this.routes.server(target)?.guests.length;
  }

  mayJoin(player: Connection, group: string): boolean {
    const permission = this.routes.group(group)?.permission;
    return !permission || this.hasPermission(player.id, permission);
  }

  /**
   * The best server of the first group that has a seat, other than the one that the player is on.
   * One that has them as a guest comes before any other of its group, and a silent one comes last.
   */
  pick(player: Connection, groups: readonly string[], skip: readonly string[]): string | undefined {
    let lastResort: string | undefined;
    const side = (name: string) => Number(this.trials.isOtherSide(player, name));
    for (const group of groups) {
      const order = this.routes.group(group)?.strategy === Strategy.STRATEGY_FILL ? -1 : 1;
      const free = this.routes
        .serversOf(group)
        .map(({ name }) => name)
        .filter((name) => name !== player.server && !skip.includes(name))
        .filter((name) => !this.refusal(player, name))
        .sort((a, b) => side(a) - side(b) || order * (this.load(a) - this.load(b)));
      const best =
        free.find((name) => this.isGuest(player, name)) ??
        free.find((name) => !this.silences.isSilent(name));
      if (best) return best;
      // A quiet server may only be one that has little to say, and keeps its group's turn.
      const quiet = free.find((name) => !this.silences.isHung(name));
      if (quiet) return quiet;
      lastResort ??= free[0];
    }
    return lastResort;
  }

  /** Where a player goes whom a new release has dropped: to the old one, or else to a fallback. */
  pickOld(player: Connection, dropper: string): string | undefined {
    const own = this.routes.server(dropper)?.group ?? "";
    const skip = this.routes.serversOf(own).flatMap(({ name, isNew }) => (isNew ? name : []));
    return this.pick(player, [own, ...player.searchGroups], [...player.tried, ...skip]);
  }

  /** Whether a server of the player's search would take them if it had a seat. */
  lacksOnlyASeat(player: Connection): boolean {
    const { ruledOut } = player;
    return player.searchGroups
      .flatMap((group) => this.routes.serversOf(group))
      .some((server) => this.isOpenTo(player, server) && !ruledOut.includes(server.name));
  }

  /** The groups that the player has the permission or a match in, then the servers open to them. */
  destinations(player: Connection): string[] {
    const { groups = [], servers = [] } = this.routes.table ?? {};
    const open = servers.filter((server) => this.isOpenTo(player, server));
    const ofOpen = new Set(open.map(({ group }) => group));
    return [
      ...groups.filter(({ name }) => ofOpen.has(name) || this.mayJoin(player, name)),
      ...open,
    ].map(({ name }) => name);
  }

  /** Whether it would take the player if it had a seat. */
  private isOpenTo(player: Connection, server: Server): boolean {
    if (server.guests.includes(player.uuid)) return true;
    const isOpen = server.access === Access.ACCESS_OPEN || this.trials.isWayBack(player, server);
    return isOpen && this.mayJoin(player, server.group) && !this.trials.isBarred(player, server);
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
