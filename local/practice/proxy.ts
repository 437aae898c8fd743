import type { AgentClient, SessionEvents } from "../../agent-protocol/client.ts";
import { Admission, type CoordinatorMessage, type Hello } from "../../agent-protocol/messages.ts";
import type { Connection } from "../../minecraft/connection.ts";
import { signForwarding } from "../../minecraft/forwarding.ts";
import { offlineUuid } from "../../minecraft/offline-uuid.ts";
import { Intent, isSpoken, type Packet, SPOKEN_VERSIONS } from "../../minecraft/packets.ts";
import { answerStatus } from "../../minecraft/status.ts";
import type { Text } from "../../minecraft/text.ts";
import type { Clock } from "../../runtime/clock.ts";
import { Agent } from "../agent/agent.ts";
import { AgentDriver } from "../agent/driver.ts";
import type { AgentEvent, Effect } from "../agent/events.ts";
import { texts } from "../agent/texts.ts";
import type { ServerAddress } from "./backend.ts";
import { listen, type Listener } from "./listener.ts";
import { LoginLimiter } from "./login-limiter.ts";
import { ProxiedPlayer } from "./proxied-player.ts";
import type { ProxyConfig } from "./proxy-config.ts";

const refusals = {
  transfers: { translate: "multiplayer.disconnect.transfers_disabled" },
  version: {
    translate: "multiplayer.disconnect.incompatible",
    with: [{ text: SPOKEN_VERSIONS }],
  },
  tooFast: { text: "You are logging in too fast, try again later." },
  duplicate: { text: "You are already connected to this proxy!" },
  onlineMode: {
    text: "The practice proxy cannot check Minecraft accounts. Turn online mode off, or run Velocity.",
  },
} satisfies Record<string, Text>;

export interface ProxyOptions extends ProxyConfig {
  clock: Clock;
  print(line: string): void;
  openSession(events: SessionEvents): AgentClient;
}

/** Stands in for Velocity. It does the sockets, and its agent decides where anyone goes. */
export async function startPracticeProxy(options: ProxyOptions): Promise<Listener> {
  const proxy = new PracticeProxy(options);
  const listener = await listen({
    host: options.host,
    port: options.port,
    proxyProtocol: options.proxyProtocol,
    farewell: { text: "Proxy shutting down." },
    serve: (client, address) => proxy.serve(client, address),
  });
  // Only now, since a proxy is sent players as soon as its agent has applied a table.
  proxy.openSession();
  return {
    port: listener.port,
    async close() {
      await listener.close();
      await proxy.stop();
    },
  };
}

class PracticeProxy {
  readonly servers = new Map<string, ServerAddress>();
  private readonly clients = new Map<number, Connection>();
  private readonly players = new Map<number, ProxiedPlayer>();
  /** In lower case, from the moment that a login is accepted. */
  private readonly names = new Set<string>();
  private readonly limiter: LoginLimiter;
  private readonly agent: AgentDriver;
  private session: AgentClient | undefined;
  /** Unset while there is no coordinator to say. */
  private networkPlayers: number | undefined;
  private lastConnection = 0;

  constructor(private readonly options: ProxyOptions) {
    this.limiter = new LoginLimiter(options.clock, options.loginRateLimitMs);
    const agent = new Agent({ hello: helloOf(options), agentLimitMs: options.agentLimitMs });
    this.agent = new AgentDriver(agent, options.clock, (effect) => this.perform(effect));
  }

  openSession(): void {
    this.session = this.options.openSession({
      onOpen: () => this.tell({ type: "sessionOpened" }),
      onMessage: (message) => this.hear(message),
      onClose: () => {
        this.networkPlayers = undefined;
        this.tell({ type: "sessionClosed" });
      },
    });
  }

  async stop(): Promise<void> {
    this.agent.stop();
    await this.session?.stop();
  }

  destinations(connection: number): string[] {
    return this.agent.destinations(connection);
  }

  tell(event: AgentEvent): void {
    this.agent.tell(event);
  }

  async serve(client: Connection, address: string): Promise<void> {
    const handshake = await client.expect("handshake");
    const { host, port, intent } = handshake;
    const { motd, showMaxPlayers } = this.options;
    if (intent === Intent.status) {
      const online = this.networkPlayers ?? this.names.size;
      return answerStatus(client, { motd, online, max: showMaxPlayers });
    }
    if (intent !== Intent.login && intent !== Intent.transfer) return;
    const refusal = this.refusalOf(handshake, address);
    if (refusal) return client.kick(refusal);

    const connection = ++this.lastConnection;
    const transferIntent = intent === Intent.transfer;
    this.clients.set(connection, client);
    this.tell({ type: "handshake", connection, address, host, port, transferIntent });
    try {
      await this.logIn(connection, client, address);
    } finally {
      this.clients.delete(connection);
      this.players.delete(connection);
      this.tell({ type: "closed", connection });
    }
  }

  private hear(message: CoordinatorMessage): void {
    if (message.loads) this.networkPlayers = message.loads.networkPlayers;
    if (message.alert) {
      const text = texts.alert(message.alert.message);
      for (const [connection, player] of this.players)
        player.perform({ type: "chat", connection, text });
    }
    this.tell({ type: "message", message });
  }

  // In Velocity's order, which decides whether a refused login uses up its address's window.
  private refusalOf({ intent, protocol }: Packet<"handshake">, address: string): Text | undefined {
    if (intent === Intent.transfer && !this.options.acceptsTransfers) return refusals.transfers;
    if (!isSpoken(protocol)) return refusals.version;
    return this.limiter.admit(address) ? undefined : refusals.tooFast;
  }

  private async logIn(connection: number, client: Connection, address: string): Promise<void> {
    const { onlineMode, compressionThreshold: threshold, forwardingSecret } = this.options;
    const { name } = await client.expect("loginStart");
    this.tell({ type: "loginStart", connection, name });
    if (name === "" || !this.clients.has(connection)) return;
    if (onlineMode) return client.kick(refusals.onlineMode);
    if (this.names.has(name.toLowerCase())) return client.kick(refusals.duplicate);

    const { protocol } = client;
    const uuid = offlineUuid(name);
    this.names.add(name.toLowerCase());
    try {
      this.tell({ type: "login", connection, uuid, name, protocolVersion: protocol });
      if (threshold >= 0) client.send({ type: "setCompression", threshold });
      client.send({ type: "loginSuccess", uuid, name });
      await client.expect("loginAcknowledged");
      const forwarding = signForwarding({ address, uuid, name }, forwardingSecret);
      const credentials = { protocol, name, uuid, forwarding };
      const player = new ProxiedPlayer(connection, client, credentials, this);
      this.players.set(connection, player);
      await player.run();
    } finally {
      this.names.delete(name.toLowerCase());
    }
  }

  private perform(effect: Effect): void {
    switch (effect.type) {
      case "send":
        return this.session?.send(effect.message);
      case "register":
        return void this.servers.set(effect.server, { host: effect.host, port: effect.port });
      case "unregister":
        return void this.servers.delete(effect.server);
      case "log":
        return this.options.print(effect.line);
      case "refuse":
        this.clients.get(effect.connection)?.kick(refusals.tooFast);
        return void this.clients.delete(effect.connection);
      default:
        return this.players.get(effect.connection)?.perform(effect);
    }
  }
}

function helloOf({ acceptsTransfers, loginRateLimitMs, onlineMode }: ProxyConfig): Hello {
  return {
    agentVersion: "practice",
    proxyVersion: "practice",
    acceptsTransfers,
    loginRateLimitMs,
    admission: Admission.ADMISSION_WINDOWS,
    onlineMode,
  };
}
