import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { property } from "../../minecraft/fields.ts";

export interface ServerConfig {
  host: string;
  port: number;
  maxPlayers: number;
  motd: string;
  /** Unset: forwarding is off, and anyone may join under any name. */
  forwardingSecret?: string;
}

/** Reads the files that Paper would. Unlike Paper, it binds loopback unless they say otherwise. */
export function readServerConfig(directory: string): ServerConfig {
  const properties = parseProperties(readFileSync(join(directory, "server.properties"), "utf8"));
  const whole = (key: string, fallback: number) => {
    const value = properties.get(key) || String(fallback);
    if (/^\d+$/.test(value)) return Number(value);
    throw new Error(`server.properties: ${key} must be a whole number, not "${value}"`);
  };
  return {
    host: properties.get("server-ip") || "127.0.0.1",
    port: whole("server-port", 25_565),
    maxPlayers: whole("max-players", 20),
    motd: properties.get("motd") ?? "A Minecraft Server",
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

function parseProperties(text: string): Map<string, string> {
  const entries = text.matchAll(/^[ \t]*([^#!\s=:]+)[ \t]*[=:][ \t]*(.*)$/gm);
  return new Map(Array.from(entries, ([, key = "", value = ""]) => [key, unescaped(value)]));
}

function unescaped(value: string): string {
  return value.replace(/\\(u[\da-fA-F]{4}|.)/g, (_, escape: string) => {
    if (escape.length > 1) return String.fromCharCode(parseInt(escape.slice(1), 16));
    return { n: "\n", r: "\r", t: "\t" }[escape] ?? escape;
  });
}
