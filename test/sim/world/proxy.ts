import { parse } from "smol-toml";
import { Admission } from "../../../agent-protocol/messages.ts";
import { Agent } from "../../../local/agent/agent.ts";
import { AgentDriver } from "../../../local/agent/driver.ts";
import type { Effect, KickCause, PlayerEffect } from "../../../local/agent/events.ts";
import { readAgentLimitMs } from "../../../local/agent/gate.ts";
import { flattened } from "../../../local/agent/texts.ts";
import type { Pod } from "../../../model/resources/core.ts";
import { SimSession } from "./agent-session.ts";
import type { SimServer } from "./game-server.ts";
import type { SimPlayer } from "./player.ts";
import { verifyCookie } from "./services.ts";
import type { World } from "./world.ts";

export interface Connection {
  id: number;
  proxy: SimProxy;
  player: SimPlayer;
  loggedIn: boolean;
  server?: SimServer;
  /** The server that a connect under way leads to. */
  connectingTo?: string;
}

/** A running proxy with the shipped agent in it. It refuses what Velocity refuses. */
export class SimProxy {
  readonly name: string;
  readonly podUid: string;
  readonly connections = new Map<number, Connection>();
  readonly session: SimSession;
  readonly log: string[] = [];
  /** Velocity's own. */
  readonly loginRateLimitMs: number;
  /** Set with Announced admission. */
  readonly agentLimitMs: number | undefined;
  private readonly acceptsTransfers: boolean;
  private readonly driver: AgentDriver;
  private readonly hosts = new Map<string, string>();
  private readonly lastLogins = new Map<string, { atMs: number; byTransfer: boolean }>();
  private lastId = 0;

  constructor(
    private readonly world: World,
    { metadata: { name, namespace, uid }, spec }: Pod,
    velocityToml: string,
  ) {
    const config = parse(velocityToml);
    const advanced = config["advanced"] as Record<string, number | boolean>;
    this.name = name;
    this.podUid = uid;
    this.loginRateLimitMs = Number(advanced["login-ratelimit"]);
    this.acceptsTransfers = advanced["accepts-transfers"] === true;
    const env = spec.containers[0].env ?? [];
    this.agentLimitMs = readAgentLimitMs(
      Object.fromEntries(env.map((each) => [each.name, each.value])),
    );
    const hello = {
      agentVersion: "sim",
      proxyVersion: "sim",
      acceptsTransfers: this.acceptsTransfers,
      loginRateLimitMs: this.loginRateLimitMs,
      admission: Admission.ADMISSION_WINDOWS,
      onlineMode: config["online-mode"] === true,
    };
    const agent = new Agent({ hello, agentLimitMs: this.agentLimitMs, verifyCookie });
    this.driver = new AgentDriver(agent, world.clock, (effect) => this.perform(effect));
    this.session = new SimSession(world, { namespace, name, podUid: uid }, (event) =>
      this.driver.tell(event),
    );
  }

  accept(player: SimPlayer, transferIntent: boolean) {
    const { address } = player;
    const nowMs = this.world.clock.nowMs();
    if (transferIntent && !this.acceptsTransfers) return player.refused("transfers are disabled");
    const last = this.lastLogins.get(address);
    if (last && nowMs - last.atMs < this.loginRateLimitMs) {
      return player.refused(
        last.byTransfer ? "too soon after a transfer" : "too soon after a join",
      );
    }
    this.lastLogins.set(address, { atMs: nowMs, byTransfer: transferIntent });

    const connection: Connection = { id: ++this.lastId, proxy: this, player, loggedIn: false };
    this.connections.set(connection.id, connection);
    player.connection = connection;
    this.driver.tell({
      type: "handshake",
      connection: connection.id,
      address,
      host: player.hostname,
      port: 25565,
      transferIntent,
    });
    this.driver.tell({ type: "loginStart", connection: connection.id, name: player.name });
    this.soon(connection, () => this.logIn(connection));
  }

  command(connection: Connection, target: string) {
    this.driver.tell({ type: "serverCommand", connection: connection.id, target });
  }

  kicked(connection: Connection, server: string, cause: KickCause) {
    if (connection.server?.name === server) connection.server = undefined;
    connection.connectingTo = undefined;
    const keptServer = connection.server !== undefined;
    this.driver.tell({ type: "kicked", connection: connection.id, server, cause, keptServer });
  }

  close(connection: Connection, reason?: string) {
    if (!this.connections.delete(connection.id)) return;
    connection.server?.players.delete(connection);
    this.driver.tell({ type: "closed", connection: connection.id });
    if (reason && connection.player.connection === connection) connection.player.refused(reason);
  }

  stop(reason: string) {
    this.session.stop();
    for (const connection of this.connections.values()) this.close(connection, reason);
    this.driver.stop();
  }

  private logIn(connection: Connection) {
    const { player, id } = connection;
    if ([...this.connections.values()].some((other) => other.loggedIn && other.player === player)) {
      return this.close(connection, "already connected");
    }
    if (this.world.faults.authenticationRefuses) return this.close(connection, "not authenticated");
    connection.loggedIn = true;
    const { uuid, name, protocolVersion } = player;
    this.driver.tell({ type: "login", connection: id, uuid, name, protocolVersion });
    this.driver.tell({ type: "join", connection: id });
  }

  private perform(effect: Effect) {
    if (effect.type === "send") this.session.send(effect.message);
    else if (effect.type === "register") this.hosts.set(effect.server, effect.host);
    else if (effect.type === "unregister") this.hosts.delete(effect.server);
    else if (effect.type === "log") this.log.push(effect.line);
    else {
      const connection = this.connections.get(effect.connection);
      if (!connection) return;
      if (effect.type === "refuse") this.close(connection, "refused by the agent's rate limit");
      else this.performFor(connection, effect);
    }
  }

  private performFor(connection: Connection, effect: PlayerEffect) {
    const { player, id } = connection;
    switch (effect.type) {
      case "route":
      case "move":
        return this.driver.tell({ type: "connect", connection: id, server: effect.server });
      case "allow":
        return this.connect(connection, effect.server);
      case "passKick":
        return connection.server ? undefined : this.close(connection, "kicked");
      case "storeCookie":
        return player.store(effect.cookie);
      case "requestCookie":
        return this.soon(connection, () =>
          this.driver.tell({ type: "cookie", connection: id, cookie: player.cookie }),
        );
      case "transfer":
        this.world.invariants.transferSent(this, player);
        return player.transfer(connection, effect);
      case "chat":
        return void player.chat.push({ ...effect.text, atMs: this.world.clock.nowMs() });
      case "tell": {
        const lines = effect.actionBar ? player.actionBar : player.chat;
        return void lines.push({ ...flattened(effect.line), atMs: this.world.clock.nowMs() });
      }
      case "disconnect":
        return this.close(connection, effect.text.key);
      case "deny":
        return undefined;
    }
  }

  private connect(connection: Connection, name: string) {
    const host = this.hosts.get(name);
    connection.connectingTo = name;
    this.soon(connection, () => {
      if (connection.connectingTo !== name) return;
      const server = host === undefined ? undefined : this.world.serverAt(host);
      const refusal = server ? server.admit(connection) : "lost";
      if (refusal) return this.kicked(connection, name, refusal);
      connection.server?.players.delete(connection);
      connection.server = server;
      connection.connectingTo = undefined;
      connection.player.arrived(name);
      this.driver.tell({ type: "connected", connection: connection.id, server: name });
    });
  }

  private soon(connection: Connection, run: () => void) {
    this.world.clock.after(
      this.world.dice.between(2, 20),
      () => this.connections.has(connection.id) && run(),
    );
  }
}
