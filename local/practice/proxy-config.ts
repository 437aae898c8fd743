import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { DEFAULT_READ_TIMEOUT_MS } from "../../minecraft/timeouts.ts";
import { property } from "../../minecraft/fields.ts";
import { readAgentLimitMs } from "../../agent/gate.ts";

export interface ProxyConfig {
  host: string;
  port: number;
  onlineMode: boolean;
  motd: string;
  showMaxPlayers: number;
  compressionThreshold: number;
  /** 0 when logins are not limited. */
  loginRateLimitMs: number;
  /** Set when the agent is to limit them. */
  agentLimitMs?: number | undefined;
  /** For clients and servers alike. */
  readTimeoutMs: number;
  /** A second login of an account ends the first, instead of being refused. */
  kicksExistingPlayers: boolean;
  proxyProtocol: boolean;
  acceptsTransfers: boolean;
  forwardingSecret: string;
}

/** Reads what Velocity would, with its defaults, but binds loopback unless the file says more. */
export function readProxyConfig(directory: string, env = process.env): ProxyConfig {
  const toml = parse(readFileSync(join(directory, "velocity.toml"), "utf8"));
  function setting<T>(path: string, fallback: T): T {
    const value = path.split(".").reduce<unknown>(property, toml) ?? fallback;
    if (typeof value === typeof fallback) return value as T;
    throw new Error(`velocity.toml: ${path} must be a ${typeof fallback}`);
  }

  const [, host, port] = /^\[?(.+?)\]?:(\d+)$/.exec(setting("bind", "127.0.0.1:25565")) ?? [];
  if (!host) throw new Error("velocity.toml: bind must be host:port");
  const forwardingSecret = env["VELOCITY_FORWARDING_SECRET"];
  if (!forwardingSecret) throw new Error("VELOCITY_FORWARDING_SECRET must be set");
  // Velocity migrates an older file, and that turns transfers off whatever it said.
  const migrated = Number(setting("config-version", "1.0")) < 2.7;
  const onlineMode = setting("online-mode", true);

  return {
    host,
    port: Number(port),
    onlineMode,
    motd: setting("motd", "A Velocity Server"),
    showMaxPlayers: setting("show-max-players", 500),
    compressionThreshold: setting("advanced.compression-threshold", 256),
    loginRateLimitMs: Math.max(0, setting("advanced.login-ratelimit", 3_000)),
    agentLimitMs: readAgentLimitMs(env),
    readTimeoutMs: setting("advanced.read-timeout", DEFAULT_READ_TIMEOUT_MS),
    // Offline, anyone could put a player out by giving their name.
    kicksExistingPlayers: setting("kick-existing-players", false) && onlineMode,
    proxyProtocol: setting("advanced.haproxy-protocol", false),
    acceptsTransfers: !migrated && setting("advanced.accepts-transfers", false),
    forwardingSecret,
  };
}
