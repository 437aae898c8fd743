import { COOKIE_NAME } from "../../agent-protocol/cookie.ts";
import type { Line } from "../../agent-protocol/messages.ts";
import type { Connection } from "../../minecraft/connection.ts";
import type { Received } from "../../minecraft/packets.ts";
import type { Text } from "../../minecraft/text.ts";
import type { PlayerEffect, PlayerEvent } from "../agent/events.ts";
import type { Text as AgentText } from "../agent/texts.ts";
import { Backend, type Credentials, type ServerAddress } from "./backend.ts";

export interface ProxyContext {
  servers: ReadonlyMap<string, ServerAddress>;
  destinations(connection: number): string[];
  tell(event: PlayerEvent): void;
}

/** A player who has logged in to the practice proxy, and the servers that they are passed to. */
export class ProxiedPlayer {
  /** The server whose packets are passed on. */
  private current: Backend | undefined;
  /** A server that has yet to accept the login. Until it does, the player keeps the current one. */
  private next: Backend | undefined;
  /** Chat that waits for the client to be in a world. Unset while it is. */
  private heldChat: Text[] | undefined = [];
  private lastKick: Text = { text: "" };
  /** A server's own words, to show in chat if the player goes on to another. */
  private unsaidReason: Text | undefined;
  private onAcknowledged: (() => void) | undefined;

  constructor(
    private readonly id: number,
    private readonly client: Connection,
    private readonly credentials: Credentials,
    private readonly proxy: ProxyContext,
  ) {}

  /** Rejects when the client's connection ends. */
  async run(): Promise<never> {
    try {
      this.proxy.tell({ type: "join", connection: this.id });
      for (;;) this.fromClient(await this.client.receive());
    } finally {
      this.letGoOfServers();
      this.onAcknowledged?.();
    }
  }

  perform(effect: PlayerEffect): void {
    const { client } = this;
    const key = COOKIE_NAME;
    switch (effect.type) {
      case "route":
      case "move":
        return this.proxy.tell({ type: "connect", connection: this.id, server: effect.server });
      case "allow":
        return this.connectTo(effect.server);
      case "deny":
        return;
      case "passKick":
        this.unsaidReason = undefined;
        return this.current ? this.say(this.lastKick) : client.kick(this.lastKick);
      case "storeCookie":
        return client.send({ type: "storeCookie", key, value: Buffer.from(effect.cookie) });
      case "requestCookie":
        return client.send({ type: "cookieRequest", key });
      case "transfer":
        return client.send({ type: "transfer", host: effect.host, port: effect.port });
      case "chat":
        return this.say(translatable(effect.text));
      case "tell":
        if (effect.actionBar) return this.showAboveHotbar(componentOf(effect.line));
        return this.say(componentOf(effect.line));
      case "disconnect":
        return client.kick(translatable(effect.text));
    }
  }

  private fromClient(packet: Received): void {
    const backend = this.current?.connection;
    if (packet.type === "finishConfiguration" || packet.type === "configurationAcknowledged") {
      this.onAcknowledged?.();
    } else if (packet.type === "cookieResponse" && packet.key === COOKIE_NAME) {
      this.proxy.tell({ type: "cookie", connection: this.id, cookie: packet.value?.toString() });
    } else if (packet.type === "command" && /^server( |$)/i.test(packet.line)) {
      this.serverCommand(packet.line.slice("server".length).trim());
    } else if (backend?.sendingState === this.client.receivingState) {
      // In any other state, the packet was meant for the server before.
      backend.relay(packet);
    }
  }

  private serverCommand(target: string): void {
    if (target) return this.proxy.tell({ type: "serverCommand", connection: this.id, target });
    if (this.current) this.say({ text: `You are currently connected to ${this.current.server}.` });
    this.say({ text: `Available servers: ${this.proxy.destinations(this.id).join(", ")}` });
  }

  private connectTo(server: string): void {
    const address = this.proxy.servers.get(server);
    if (!address) return this.reportKick({ server, kickCause: "lost", kickReason: undefined });
    const backend = new Backend(server, address);
    this.next = backend;
    this.visit(backend).catch(() => this.lose(backend));
  }

  /** Rejects when the server's connection ends. */
  private async visit(backend: Backend): Promise<never> {
    await backend.logIn(this.credentials);
    this.current?.connection.close();
    this.current = backend;
    this.next = undefined;
    await this.reconfigureClient();
    for (;;) {
      const packet = await backend.receive();
      if (packet.type === "startConfiguration") {
        await this.reconfigureClient();
        backend.connection.send({ type: "configurationAcknowledged" });
        continue;
      }
      this.client.relay(packet);
      if (packet.type === "joinGame") this.arrive(backend.server);
      if (packet.type === "finishConfiguration") {
        await this.acknowledged();
        backend.connection.send({ type: "finishConfiguration" });
      }
    }
  }

  private async reconfigureClient(): Promise<void> {
    if (this.client.sendingState !== "play") return;
    this.heldChat ??= [];
    this.client.send({ type: "startConfiguration" });
    await this.acknowledged();
  }

  private acknowledged(): Promise<void> {
    return new Promise((resolve) => (this.onAcknowledged = resolve));
  }

  private arrive(server: string): void {
    const held = this.heldChat ?? [];
    this.heldChat = undefined;
    for (const text of held) this.say(text);
    if (this.unsaidReason) this.say(this.unsaidReason);
    this.unsaidReason = undefined;
    this.proxy.tell({ type: "connected", connection: this.id, server });
  }

  private lose(backend: Backend): void {
    backend.connection.close();
    if (backend === this.current) this.letGoOfServers();
    else if (backend === this.next) this.next = undefined;
    else return;
    this.reportKick(backend);
  }

  private reportKick(kick: Pick<Backend, "server" | "kickCause" | "kickReason">): void {
    const { server, kickCause: cause } = kick;
    this.lastKick = kick.kickReason ?? { text: `The connection to ${server} failed.` };
    if (cause === "other") this.unsaidReason = kick.kickReason;
    const keptServer = this.current !== undefined;
    this.proxy.tell({ type: "kicked", connection: this.id, server, cause, keptServer });
  }

  private letGoOfServers(): void {
    this.current?.connection.close();
    this.next?.connection.close();
    this.current = this.next = undefined;
  }

  private say(text: Text): void {
    if (this.heldChat) this.heldChat.push(text);
    else this.client.send({ type: "systemChat", text, actionBar: false });
  }

  private showAboveHotbar(text: Text): void {
    if (!this.heldChat) this.client.send({ type: "systemChat", text, actionBar: true });
  }
}

function componentOf({ key, fallback, args }: Line): Text {
  if (!key) return { text: fallback ?? "" };
  return { translate: key, fallback: fallback ?? "", with: (args ?? []).map(componentOf) };
}

function translatable({ key, fallback, args }: AgentText): Text {
  return { translate: key, fallback, with: args.map((text) => ({ text })) };
}
