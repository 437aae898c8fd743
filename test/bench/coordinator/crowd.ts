import type { Player, Transfer } from "../../../agent-protocol/messages.ts";
import { Dice } from "../../sim/world/dice.ts";
import { ScriptedAgent } from "./agent.ts";
import { isLeaving, PROBE_SERVER, proxyName, serverName, type Size, uuidOf } from "./cast.ts";

interface Seat {
  agent: ScriptedAgent;
  player: Player;
}

/** The players, spread over every proxy and server. Each subject meets the same seeded crowd. */
export class Crowd {
  readonly agents: ScriptedAgent[];
  /** How many have joined the probe server. */
  probes = 0;
  private readonly staying: ScriptedAgent[];
  private readonly onLeaving: Seat[] = [];
  private readonly onStaying: Seat[] = [];
  private readonly servers: string[];
  private readonly dice = new Dice(1);
  private accounts = 0;

  constructor(size: Size) {
    this.servers = Array.from({ length: size.servers }, (_, index) => serverName(index));
    this.agents = Array.from(
      { length: size.agents },
      (_, index) => new ScriptedAgent(proxyName(index), (from, order) => this.land(from, order)),
    );
    this.staying = this.agents.filter((_, index) => !isLeaving(index));
    for (let index = 0; index < size.players; index++) {
      const seat = this.join(this.agents[index % size.agents], this.dice.pick(this.servers));
      (isLeaving(index) ? this.onLeaving : this.onStaying).push(seat);
    }
  }

  /** A player changes server or, one time in four, gives way to a new one. Returns the changes. */
  stir(): number {
    const server = this.dice.pick(this.servers);
    if (this.dice.chance(0.75)) {
      const { agent, player } = this.dice.pick(this.dice.pick([this.onLeaving, this.onStaying]));
      if (!agent.players.has(player.connection)) return 0;
      agent.move(player, server);
      return 2;
    }
    const seat = this.dice.pick(this.onStaying);
    seat.agent.quit(seat.player);
    Object.assign(seat, this.join(seat.agent, server));
    return 5;
  }

  /** A player on a leaving proxy changes server. Resolves once the proxy has its answer. */
  async switchOnce(): Promise<{ isGranted: boolean; tookMs: number }> {
    const { agent, player } = this.dice.pick(this.onLeaving);
    if (!agent.players.has(player.connection)) return this.switchOnce();
    const beganMs = performance.now();
    const order = await agent.askToSwitch(player.connection, this.dice.pick(this.servers));
    const tookMs = performance.now() - beganMs;
    if (order) this.land(agent, order);
    return { isGranted: order !== undefined, tookMs };
  }

  probe(): void {
    this.probes++;
    this.join(this.staying[0], PROBE_SERVER);
  }

  /** By the name of each proxy and server. */
  counts(): Map<string, number> {
    const counts = new Map([...this.servers, PROBE_SERVER].map((name) => [name, 0]));
    for (const { name, players } of this.agents) {
      counts.set(name, players.size);
      for (const { server } of players.values()) counts.set(server, counts.get(server) + 1);
    }
    return counts;
  }

  private land(from: ScriptedAgent, { connection, server }: Transfer): void {
    const player = from.players.get(connection);
    if (!player) return;
    from.quit(player);
    this.dice.pick(this.staying).join(player, server);
  }

  private join(agent: ScriptedAgent, server: string): Seat {
    const id = ++this.accounts;
    const address = `10.${id >> 16}.${(id >> 8) & 255}.${id & 255}`;
    return {
      agent,
      player: agent.join({ address, uuid: uuidOf(id), name: `Player_${id}` }, server),
    };
  }
}
