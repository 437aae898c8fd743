import type { Connection } from "../../minecraft/connection.ts";
import {
  type ForwardedPlayer,
  FORWARDING_CHANNEL,
  FORWARDING_VERSION,
  verifyForwarding,
} from "../../minecraft/forwarding.ts";
import { offlineUuid } from "../../minecraft/offline-uuid.ts";
import { Intent, isSpoken, SPOKEN_VERSIONS } from "../../minecraft/packets.ts";
import { answerStatus } from "../../minecraft/status.ts";
import { type Clock, every } from "../../runtime/clock.ts";
import { listen, type Listener } from "./listener.ts";
import { answerCommand, echoCookie } from "./server-commands.ts";
import type { ServerConfig } from "./server-config.ts";
import { worldOfServer } from "./world-name.ts";

export const KEEP_ALIVE_MS = 10_000;

export interface ServerOptions extends ServerConfig {
  name: string;
  clock: Clock;
  print(line: string): void;
}

/** A game server with no game: it lets players in, counts them and keeps them company. */
export function startPracticeServer(options: ServerOptions): Promise<Listener> {
  const server = new PracticeServer(options);
  return listen({
    host: options.host,
    port: options.port,
    proxyProtocol: false,
    farewell: { translate: "multiplayer.disconnect.server_shutdown" },
    serve: (client, address) => server.serve(client, address),
  });
}

class PracticeServer {
  /** By UUID, from login on. */
  private readonly seats = new Map<string, Connection>();
  private lastEntityId = 0;

  constructor(private readonly options: ServerOptions) {}

  async serve(client: Connection, address: string): Promise<void> {
    const { intent, protocol } = await client.expect("handshake");
    const { motd, maxPlayers } = this.options;
    if (intent === Intent.status) {
      return answerStatus(client, { motd, online: this.online(), max: maxPlayers });
    }
    if (intent !== Intent.login) {
      return client.kick({ translate: "multiplayer.disconnect.transfers_disabled" });
    }
    if (!isSpoken(protocol)) {
      const versions = [{ text: SPOKEN_VERSIONS }];
      return client.kick({ translate: "multiplayer.disconnect.incompatible", with: versions });
    }
    const player = await this.identify(client, address);
    if (!player || !this.takeSeat(client, player.uuid)) return;
    try {
      await this.configure(client, player);
      await this.play(client, player);
    } finally {
      if (this.seats.get(player.uuid) === client) this.seats.delete(player.uuid);
    }
  }

  // Like Paper, this leaves out whoever is still being configured.
  private online(): number {
    return [...this.seats.values()].filter((client) => client.sendingState === "play").length;
  }

  private async identify(client: Connection, address: string) {
    const { name } = await client.expect("loginStart");
    const secret = this.options.forwardingSecret;
    if (secret === undefined) return { name, address, uuid: offlineUuid(name) };

    const data = Buffer.of(FORWARDING_VERSION);
    client.send({ type: "loginQuery", id: 1, channel: FORWARDING_CHANNEL, data });
    const answer = await client.expect("loginAnswer");
    if (!answer.data) {
      return client.kick({ text: "This server requires you to connect with Velocity." });
    }
    const player = verifyForwarding(answer.data, secret);
    return player ?? client.kick({ text: "Unable to verify player details" });
  }

  private takeSeat(client: Connection, uuid: string): boolean {
    const older = this.seats.get(uuid);
    older?.kick({ translate: "multiplayer.disconnect.duplicate_login" });
    if (!older && this.seats.size >= this.options.maxPlayers) {
      client.kick({ translate: "multiplayer.disconnect.server_full" });
      return false;
    }
    this.seats.set(uuid, client);
    return true;
  }

  private async configure(client: Connection, { uuid, name }: ForwardedPlayer): Promise<void> {
    client.send({ type: "loginSuccess", uuid, name });
    await client.expect("loginAcknowledged");
    client.send({ type: "finishConfiguration" });
    // The client's settings and brand come first.
    while ((await client.receive()).type !== "finishConfiguration");
  }

  private async play(client: Connection, player: ForwardedPlayer): Promise<void> {
    const { clock, name } = this.options;
    client.send({ type: "joinGame", entityId: ++this.lastEntityId, world: worldOfServer(name) });
    this.options.print(`${player.name} joined the game`);
    const stopKeepAlives = every(clock, KEEP_ALIVE_MS, () =>
      client.send({ type: "keepAlive", id: BigInt(clock.nowMs()) }),
    );
    try {
      for (;;) {
        const packet = await client.receive();
        if (packet.type === "command") answerCommand(client, player, packet.line);
        if (packet.type === "cookieResponse") echoCookie(client, packet);
      }
    } finally {
      stopKeepAlives();
      this.options.print(`${player.name} left the game`);
    }
  }
}
