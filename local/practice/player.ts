import { connect, isIP } from "node:net";
import { Connection } from "../../minecraft/connection.ts";
import { offlineUuid } from "../../minecraft/offline-uuid.ts";
import { Intent, Protocol, type Received } from "../../minecraft/packets.ts";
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

/** A client that does what vanilla's does about logins, switches, cookies and transfers. */
export class PracticePlayer extends Witness {
  readonly uuid: string;
  private connection: Connection;
  private quitting = false;

  /** Resolves once the player is on a server, and rejects if they are refused. */
  static join(options: PlayerOptions): Promise<PracticePlayer> {
    return new PracticePlayer(options).until((player) => player.joined.length > 0);
  }

  /** Starts to connect. */
  constructor(private readonly options: PlayerOptions) {
    super(options.name);
    this.uuid = offlineUuid(options.name);
    for (const [key, value] of options.cookies ?? []) this.cookies.set(key, value);
    this.connection = this.dial(
      { host: options.hostname ?? options.host, port: options.port },
      options.transferIntent ? Intent.transfer : Intent.login,
    );
    void this.run();
  }

  /** Sends a command, with or without its slash. */
  command(line: string): void {
    if (this.server === undefined) throw new Error(`${this.name} is not on a server`);
    this.connection.send({ type: "command", line: line.replace(/^\//, "") });
  }

  async quit(): Promise<void> {
    this.quitting = true;
    this.connection.close();
    this.sawLeave();
    await this.connection.closed;
  }

  private dial({ host, port }: Destination, intent: number): Connection {
    const { hostname, localAddress, claimAddress, protocol = Protocol.v1_21_1 } = this.options;
    const socket = connect({
      host: hostname !== undefined && isIP(host) === 0 ? this.options.host : host,
      port,
      localAddress,
      family: isIP(localAddress ?? ""),
    });
    if (claimAddress) {
      const source = { address: claimAddress, port: 49_152 };
      socket.write(writeProxyHeader(source, { address: "127.0.0.1", port }));
    }
    const connection = new Connection(socket, "client");
    connection.send({ type: "handshake", protocol, host, port, intent });
    connection.send({ type: "loginStart", name: this.name, uuid: this.uuid });
    return connection;
  }

  private async run(): Promise<void> {
    try {
      while (!this.disconnect) await this.handle(await this.connection.receive());
    } catch (error) {
      const text = `Connection lost: ${(error as Error).message}`;
      if (!this.quitting) this.sawDisconnect({ key: "disconnect.lost", args: [], text });
    }
    this.connection.close();
  }

  private handle(packet: Received): void | Promise<void> {
    const { connection } = this;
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
        return connection.send({ type: "loginAcknowledged" });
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
        return this.answerCookieRequest(packet.key);
      case "transfer":
        return this.follow({ host: packet.host, port: packet.port });
      case "disconnect":
        return this.sawDisconnect(toMessage(packet.reason));
      default:
        return;
    }
  }

  private answerCookieRequest(key: string): void {
    if (this.options.ignoreCookieRequests) return;
    this.connection.send({ type: "cookieResponse", key, value: this.cookies.get(key) });
  }

  private async follow(told: Destination): Promise<void> {
    const seen = { ...told, atMs: Date.now() };
    const to = this.options.onTransfer ? await this.options.onTransfer(told) : told;
    if (!to || this.options.ignoreTransfers || this.quitting) {
      return this.sawTransfer(seen, "ignored");
    }
    this.connection.close();
    this.sawTransfer(seen, "followed");
    if (!this.quitting) this.connection = this.dial(to, Intent.transfer);
  }
}

function toMessage(text: Text): Message {
  return { key: text.translate, args: (text.with ?? []).map(plainText), text: plainText(text) };
}
