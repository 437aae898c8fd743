import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseProperties } from "dot-properties";
import { parse } from "yaml";
import { property } from "../../minecraft/fields.ts";
import { RCON_PORT } from "../../model/resources/rcon.ts";

export interface ServerConfig {
  host: string;
  port: number;
  maxPlayers: number;
  motd: string;
  /** Unset: forwarding is off, and anyone may join under any name. */
  forwardingSecret?: string;
  rcon?: { port: number; password: string };
}

/** Reads the files that Paper would. Unlike Paper, it binds loopback unless they say otherwise. */
export function readServerConfig(directory: string): ServerConfig {
  const properties = parseProperties(readFileSync(join(directory, "server.properties"), "utf8"));
  const setting = (key: string) => {
    const value = properties[key];
    return typeof value === "string" ? value : undefined;
  };
  const whole = (key: string, fallback: number) => {
    const value = setting(key) || String(fallback);
    if (/^\d+$/.test(value)) return Number(value);
    throw new Error(`server.properties: ${key} must be a whole number, not "${value}"`);
  };
  const password = setting("enable-rcon") === "true" && setting("rcon.password");
  return {
    rcon: password ? { port: whole("rcon.port", RCON_PORT), password } : undefined,
    host: setting("server-ip") || "127.0.0.1",
    port: whole("server-port", 25_565),
    maxPlayers: whole("max-players", 20),
    motd: setting("motd") ?? "A Minecraft Server",
    forwardingSecret: readForwardingSecret(join(directory, "config", "paper-global.yml")),
  };
}

function readForwardingSecret(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  // The failsafe schema keeps every value as written, so a secret of digits is not a number.
  const config: unknown = parse(readFileSync(path, "utf8"), { schema: "failsafe" });
  const velocity = property(property(config, "proxies"), "velocity");
  if (property(velocity, "enabled") !== "true") return undefined;
  const secret = property(velocity, "secret");
  if (typeof secret === "string" && secret !== "") return secret;
  throw new Error("paper-global.yml: proxies.velocity is enabled but has no secret");
}
