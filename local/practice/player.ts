import { connect, isIP, type Socket } from "node:net";
import { Connection, ReadTimeout } from "../../minecraft/connection.ts";
import { string } from "../../minecraft/fields.ts";
import { offlineUuid } from "../../minecraft/offline-uuid.ts";
import { BRAND_CHANNEL, Intent, Protocol, type Received } from "../../minecraft/packets.ts";
import { writeProxyHeader } from "../../minecraft/proxy-protocol.ts";
import { plainText, type Text } from "../../minecraft/text.ts";
import { type Message, Witness } from "./witness.ts";
import { serverOfWorld } from "./world-name.ts";

export interface Destination {
  host: string;
  port: number;
}

export interface PlayerOptions extends Destination {
  name: string;
  /** The name to ask for in the handshake. With it set, every name resolves to `host`. */
  hostname?: string;
  /** 1.21.1 unless set. 1.20.4 knows neither cookies nor transfers. */
  protocol?: Protocol;
  /** What the client calls its software. `vanilla` unless set. */
  brand?: string;
  /** The address to connect from. Linux allows any of 127.x.y.z. */
  localAddress?: string;
  /** An address to claim in a PROXY header, as a front end would. This works on any system. */
  claimAddress?: string;
  /** Cookies to start with. */
  cookies?: Iterable<[key: string, value: Buffer]>;
  /** Whether the first handshake says that it follows a transfer. */
  transferIntent?: boolean;
  ignoreTransfers?: boolean;
  ignoreCookieRequests?: boolean;
  /** Says where to go when told to transfer, or undefined to stay. Nothing is read meanwhile. */
  onTransfer?(to: Destination): Destination | undefined | Promise<Destination | undefined>;
}

/** A player who stands still says so this often. */
const STANCE_MS = 1_000;
const TIMED_OUT: Message = { key: "disconnect.timeout", args: [], text: "Timed out" };

/** A client that does what vanilla's does about logins, switches, cookies, transfers and silence. */
export class PracticePlayer extends Witness {
  readonly uuid: string;
  private socket!: Socket;
  /** Unset while the player is not connected. Only this one's packets count. */
  private connection: Connection | undefined;
  /** Those that `goDead` left open. */
  private readonly dead: Socket[] = [];

  /** Resolves once the player is on a server, and rejects if they are refused. */
  static join(options: PlayerOptions): Promise<PracticePlayer> {
    return new PracticePlayer(options).until((player) => player.joined.length > 0);
  }

  /** Starts to connect. */
  constructor(private readonly options: PlayerOptions) {
    super(options.name);
    this.uuid = offlineUuid(options.name);
    for (const [key, value] of options.cookies ?? []) this.cookies.set(key, value);
    this.dial(this.home, options.transferIntent ? Intent.transfer : Intent.login);
  }

  /** Sends a command, with or without its slash. */
  command(line: string): void {
    if (this.server === undefined) throw new Error(`${this.name} is not on a server`);
    this.connection?.send({ type: "command", line: line.replace(/^\//, "") });
  }

  /** With `reset`, as the system does for a game that was ended with packets unread. */
  async quit({ reset = false } = {}): Promise<void> {
    const { connection } = this;
    this.connection = undefined;
    if (connection && reset) this.socket.resetAndDestroy();
    connection?.close();
    for (const socket of this.dead.splice(0)) socket.destroy();
    this.sawLeave();
    await connection?.closed;
  }

  /** The line goes dead. The player is disconnected, and the other side is told nothing. */
  goDead(): void {
    this.connection = undefined;
    this.dead.push(this.socket.unref());
    this.sawDisconnect(TIMED_OUT);
  }

  /** Presses Join again, after a disconnect or a quit. */
  rejoin(at = this.home): void {
    if (this.connection) throw new Error(`${this.name} is still connected`);
    this.startOver();
    this.dial(at, Intent.login);
  }

  private get home(): Destination {
    const { hostname, host, port } = this.options;
    return { host: hostname ?? host, port };
  }

  private dial({ host, port }: Destination, intent: number): void {
    const { hostname, localAddress, claimAddress, protocol = Protocol.v1_21_1 } = this.options;
    this.socket = connect({
      host: hostname !== undefined && isIP(host) === 0 ? this.options.host : host,
      port,
      localAddress,
      family: isIP(localAddress ?? ""),
    });
    if (claimAddress) {
      const source = { address: claimAddress, port: 49_152 };
      this.socket.write(writeProxyHeader(source, { address: "127.0.0.1", port }));
    }
    const connection = new Connection(this.socket, "client");
    connection.send({ type: "handshake", protocol, host, port, intent });
    connection.send({ type: "loginStart", name: this.name, uuid: this.uuid });
    this.connection = connection;
    void this.run(connection);
  }

  private async run(connection: Connection): Promise<void> {
    const isCurrent = () => connection === this.connection;
    const standing = setInterval(() => {
      if (isCurrent() && this.server) connection.send({ type: "stance", onGround: true });
    }, STANCE_MS);
    try {
      while (isCurrent()) {
        const packet = await connection.receive();
        if (isCurrent()) await this.handle(connection, packet);
      }
    } catch (error) {
      const text = `Connection lost: ${(error as Error).message}`;
      const lost = { key: "disconnect.lost", args: [], text };
      if (isCurrent()) this.lose(error instanceof ReadTimeout ? TIMED_OUT : lost);
    }
    clearInterval(standing);
  }

  private lose(reason: Message): void {
    this.connection?.close();
    this.connection = undefined;
    this.sawDisconnect(reason);
  }

  private handle(connection: Connection, packet: Received): void | Promise<void> {
    switch (packet.type) {
      case "keepAlive":
      case "ping":
      case "knownPacks":
      case "finishConfiguration":
        return connection.send(packet);
      case "encryptionRequest":
        throw new Error("the server is in online mode, and a practice player has no account");
      case "loginQuery":
        return connection.send({ type: "loginAnswer", id: packet.id, data: undefined });
      case "loginSuccess":
        connection.send({ type: "loginAcknowledged" });
        return this.sendBrand(connection);
      case "startConfiguration":
        connection.send({ type: "configurationAcknowledged" });
        return this.sawLeave();
      case "joinGame":
        return this.sawJoin(serverOfWorld(packet.world));
      case "systemChat":
        if (packet.actionBar) return this.sawActionBar(toMessage(packet.text));
        return this.sawChat(toMessage(packet.text));
      case "actionBar":
        return this.sawActionBar(toMessage(packet.text));
      case "storeCookie":
        return this.sawCookie(packet.key, packet.value);
      case "cookieRequest":
        return this.answerCookieRequest(connection, packet.key);
      case "transfer":
        return this.onTransfer(connection, { host: packet.host, port: packet.port });
      case "disconnect":
        return this.lose(toMessage(packet.reason));
      default:
        return;
    }
  }

  private sendBrand(connection: Connection): void {
    const data = string().write(this.options.brand ?? "vanilla");
    connection.send({ type: "pluginMessage", channel: BRAND_CHANNEL, data });
  }

  private answerCookieRequest(connection: Connection, key: string): void {
    if (this.options.ignoreCookieRequests) return;
    connection.send({ type: "cookieResponse", key, value: this.cookies.get(key) });
  }

  private async onTransfer(connection: Connection, told: Destination): Promise<void> {
    const seen = { ...told, atMs: Date.now() };
    const to = this.options.onTransfer ? await this.options.onTransfer(told) : told;
    if (!to || this.options.ignoreTransfers || connection !== this.connection) {
      return this.sawTransfer(seen, "ignored");
    }
    connection.close();
    this.sawTransfer(seen, "followed");
    // Whoever heard of it may have made the player quit.
    if (connection === this.connection) this.dial(to, Intent.transfer);
  }
}

function toMessage(text: Text): Message {
  return { key: text.translate, args: (text.with ?? []).map(plainText), text: plainText(text) };
}
