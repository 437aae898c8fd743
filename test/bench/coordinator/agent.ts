import { Sender } from "ws";
import {
  AGENT_PATH,
  AGENT_SUBPROTOCOL,
  type AgentMessage,
  decodeCoordinatorMessage,
  encodeAgentMessage,
  HEARTBEAT_MS,
  type Player,
  type Transfer,
} from "../../../agent-protocol/messages.ts";
import { AGENT_PATIENCE } from "../../../agent-protocol/reconnecting-socket.ts";
import { Line } from "./line.ts";
import type { Subject } from "./subject.ts";

const HELLO = { acceptsTransfers: true, loginRateLimitMs: 3000 };
// The first byte of a frame says which message it holds.
const TABLE_TAG = 0x0a;
const LOADS_TAG = 0x12;

/** One process stands in for every proxy, so it decodes each table once and no loads at all. */
let lastTable = { frame: Buffer.alloc(0), version: 0 };

/** Speaks the agent protocol for a list of players, and decides nothing. */
export class ScriptedAgent {
  readonly players = new Map<number, Player>();
  applied = { tableVersion: 0, leaving: false };
  line: Line | undefined;
  private lastConnection = 0;
  private sequence = 0;
  private lastRequest = 0;
  private readonly awaited = new Map<number, (transfer?: Transfer) => void>();
  private held: Buffer[] | undefined;
  private heartbeat: NodeJS.Timeout | undefined;

  constructor(
    readonly name: string,
    private readonly transferred: (from: ScriptedAgent, order: Transfer) => void,
  ) {}

  connect(subject: Subject): void {
    this.line = new Line(subject, {
      path: AGENT_PATH,
      subprotocol: AGENT_SUBPROTOCOL,
      token: this.name,
      reconnect: AGENT_PATIENCE.reconnect,
      opened: () => this.open(),
      received: (frame) => this.receive(frame),
    });
    this.heartbeat = setInterval(() => this.change({}), HEARTBEAT_MS);
  }

  stop(): void {
    clearInterval(this.heartbeat);
    this.line?.stop();
  }

  /** Four changes, as a real login is. */
  join({ address, uuid, name }: Partial<Player>, server: string): Player {
    const player = { connection: ++this.lastConnection, address } as Player;
    this.players.set(player.connection, player);
    this.change({ player });
    this.change({ player: Object.assign(player, { uuid, name }) });
    this.move(player, server);
    return player;
  }

  /** Two changes. */
  move(player: Player, server: string): void {
    this.change({ player: Object.assign(player, { connectingTo: server }) });
    player.firstServer ??= server;
    this.change({ player: Object.assign(player, { server, connectingTo: "" }) });
  }

  quit({ connection }: Player): void {
    this.players.delete(connection);
    this.change({ left: connection });
  }

  askToSwitch(connection: number, server: string): Promise<Transfer | undefined> {
    const request = ++this.lastRequest;
    this.send({ switchRequest: { connection, request, server } });
    return new Promise((resolve) => this.awaited.set(request, resolve));
  }

  /** Resolves once the server has read all that was sent before. */
  async flush(): Promise<void> {
    await this.askToSwitch(0, "");
  }

  /** Keeps frames back, so that making them takes nothing from the server that reads them. */
  hold(): void {
    this.held = [];
  }

  /** Returns what writes the held frames. */
  release(): () => void {
    const bytes = Buffer.concat(this.held);
    this.held = undefined;
    return () => this.line.raw.write(bytes);
  }

  private open(): void {
    if (this.awaited.size > 0) throw new Error(`${this.name} lost its session under load`);
    this.sequence = 0;
    this.applied = { tableVersion: 0, leaving: false };
    this.send({ hello: HELLO });
    this.send({ roster: { applied: this.applied, players: [...this.players.values()] } });
  }

  private receive(frame: Buffer): void {
    if (frame[0] === LOADS_TAG) return;
    if (frame[0] === TABLE_TAG) {
      if (!frame.equals(lastTable.frame))
        lastTable = { frame, version: decodeCoordinatorMessage(frame).table.version };
      return this.acknowledge({ tableVersion: lastTable.version });
    }
    const { leaving, switchReply, transfer } = decodeCoordinatorMessage(frame);
    if (leaving) this.acknowledge({ leaving: true });
    if (transfer) this.transferred(this, transfer);
    if (!switchReply) return;
    this.awaited.get(switchReply.request)(switchReply.transfer ?? undefined);
    this.awaited.delete(switchReply.request);
  }

  private acknowledge(applied: object): void {
    Object.assign(this.applied, applied);
    this.change({});
  }

  private change(body: object): void {
    if (!this.line) return;
    this.send({ change: { sequence: ++this.sequence, applied: this.applied, ...body } });
  }

  private send(message: AgentMessage): void {
    const frame = encodeAgentMessage(message);
    if (this.held) this.held.push(...Sender.frame(frame, { fin: true, opcode: 2, mask: true }));
    else this.line.send(frame);
  }
}
