// Reads velocity.toml of any age, as Velocity's own migrations would leave it.
import * as toml from "smol-toml";
import * as z from "zod";
import { type Address, parseAddress } from "../../model/address.ts";
import { plainLines } from "../../model/manifest/saved-text.ts";
import { isMapping, type Mapping } from "../../model/merge.ts";
import { GAME_PORT } from "../../model/resources/pod.ts";
import { badInput, type Folder } from "./folder.ts";
import { toMiniMessage } from "./motd.ts";
import { listOf, type Notes } from "./notes.ts";
import { SECRET_NAME } from "./sorting.ts";

const MINI_MESSAGE_SINCE = 2.6;
/** The first with transfers. Velocity makes the later migrations by itself. */
const CONFIG_VERSION = 2.7;

const Names = z.union([z.array(z.string()), z.string().transform((name) => [name])], {
  error: "must be a list of server names",
});
const HostAndPort = z
  .string()
  .transform((text) => parseAddress(text.trim(), GAME_PORT))
  .refine(
    ({ host, port }) => /^[\w.%:-]+$/.test(host) && !/^[^:]*:[^:]*$/.test(host) && port <= 65_535,
    "must be a host and a port, such as 127.0.0.1:25566",
  );

/** Some forks give a server a table, or keep a switch among the servers. */
const Servers = z.preprocess(
  (servers) => {
    if (!isMapping(servers)) return servers;
    const entries = Object.entries(servers).filter(([, entry]) => typeof entry !== "boolean");
    return Object.fromEntries(
      entries.map(([name, entry]) => [name, isMapping(entry) ? entry["address"] : entry]),
    );
  },
  z.object({ try: Names.optional() }).catchall(HostAndPort),
);
const Forwarding = z
  .string()
  .toLowerCase()
  .pipe(z.enum(["none", "legacy", "bungeeguard", "modern"]));

const VelocityToml = z.looseObject({
  "config-version": z.coerce.number().catch(1),
  bind: HostAndPort.prefault(`0.0.0.0:${GAME_PORT}`),
  motd: z
    .preprocess((motd) => (Array.isArray(motd) ? motd.join("\n") : motd), z.string())
    .optional(),
  "show-max-players": z.int32().optional(),
  "online-mode": z.boolean().default(true),
  "player-info-forwarding-mode": Forwarding.optional(),
  "ip-forwarding": Forwarding.default("none"),
  "forwarding-secret": z.unknown().optional(),
  "forwarding-secret-file": z.string().default("forwarding.secret"),
  servers: Servers,
  "forced-hosts": z.record(z.string(), Names).default({}),
  advanced: z.looseObject({}).default({}),
  query: z.looseObject({}).default({}),
  metrics: z.object({ enabled: z.boolean().optional() }).default({}),
});

/** What Velocity assumes of a missing key. Leaving these out shows what the admin has changed. */
const ASSUMED: Mapping = {
  "force-key-authentication": true,
  "prevent-client-proxy-connections": false,
  "kick-existing-players": false,
  "ping-passthrough": "disabled",
  "sample-players-in-ping": false,
  "enable-player-address-logging": true,
  "advanced.compression-threshold": 256,
  "advanced.compression-level": -1,
  "advanced.login-ratelimit": 3000,
  "advanced.connection-timeout": 5000,
  "advanced.read-timeout": 30_000,
  "advanced.tcp-fast-open": false,
  "advanced.bungee-plugin-message-channel": true,
  "advanced.show-ping-requests": false,
  "advanced.failover-on-unexpected-server-disconnect": true,
  "advanced.announce-proxy-commands": true,
  "advanced.log-command-executions": false,
  "advanced.log-player-connections": true,
  "metrics.enabled": true,
};

export interface ListedServer {
  name: string;
  address: Address;
}

export interface ProxySettings {
  bind: Address;
  motd?: string;
  playerLimit?: number;
  onlineMode: boolean;
  forwarding: z.infer<typeof Forwarding>;
  secretFile: string;
  servers: ListedServer[];
  tryOrder: string[];
  forcedHosts: Record<string, string[]>;
  /** Those that no field of a ProxyGroup stands for. */
  others: Mapping;
}

export function readVelocityToml(folder: Folder, notes: Notes): ProxySettings {
  if (!folder.has("velocity.toml")) {
    const hint = folder.has("config.yml")
      ? "; a BungeeCord or Waterfall proxy cannot be imported"
      : "";
    throw badInput(
      `${folder.given} holds no velocity.toml, and the proxy's folder comes first${hint}`,
    );
  }
  const {
    "config-version": version,
    bind,
    motd,
    "show-max-players": playerLimit,
    "online-mode": onlineMode,
    "ip-forwarding": olderForwarding,
    "player-info-forwarding-mode": forwarding = olderForwarding,
    "forwarding-secret": _secret,
    "forwarding-secret-file": secretFile,
    servers: { try: tryOrder, ...servers },
    "forced-hosts": forcedHosts,
    advanced: {
      "proxy-protocol": olderProxyProtocol,
      "haproxy-protocol": proxyProtocol = olderProxyProtocol,
      "accepts-transfers": _acceptsTransfers,
      ...advanced
    },
    query,
    ...rest
  } = folder.parse("velocity.toml", parseSettings);
  if (version < CONFIG_VERSION)
    notes.changed(
      `velocity.toml had config-version ${version.toFixed(1)}, and is brought up to date`,
    );
  if (query["enabled"] === true)
    notes.left("[query], because an old and a new proxy cannot share its port");
  if (proxyProtocol === true)
    notes.left("haproxy-protocol, which usher up does not take; turn it off in your load balancer");
  const unknown: string[] = [];
  const others = changed({ ...rest, advanced }, "", unknown);
  if (unknown.length > 0)
    notes.left(`${listOf(unknown)} in velocity.toml, which today's Velocity does not read`);
  // Velocity would migrate a newer file a second time, and so reset what that migration added.
  if (version > CONFIG_VERSION) others["config-version"] = version.toFixed(1);
  return {
    bind,
    motd: motd && version < MINI_MESSAGE_SINCE ? migrateMotd(motd, notes) : motd,
    playerLimit: playerLimit && Math.max(playerLimit, 0),
    onlineMode,
    forwarding,
    secretFile,
    servers: Object.entries(servers).map(([name, address]) => ({ name, address })),
    tryOrder: tryOrder ?? ("lobby" in servers ? ["lobby"] : []),
    forcedHosts,
    others,
  };
}

function parseSettings(text: string): z.infer<typeof VelocityToml> {
  let value: unknown;
  try {
    value = toml.parse(plainLines(text));
  } catch (error) {
    throw error instanceof toml.TomlError
      ? new Error(`line ${error.line}: ${error.message}`)
      : error;
  }
  const { data, error } = VelocityToml.safeParse(value, {
    error: ({ input }) => (input === undefined ? "is missing" : undefined),
  });
  if (data) return data;
  throw new Error(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`)[0]);
}

function migrateMotd(motd: string, notes: Notes): string | undefined {
  try {
    return toMiniMessage(motd);
  } catch {
    notes.left("the MOTD, which is not valid JSON; set config.motd");
    return undefined;
  }
}

/** A text that is not Velocity's own belongs to a fork, and may be a password. */
function changed(settings: Mapping, prefix: string, unknown: string[]): Mapping {
  const kept = Object.entries(settings).flatMap(([key, value]): [string, unknown][] => {
    const path = prefix + key;
    if (isMapping(value)) {
      const inner = changed(value, `${path}.`, unknown);
      return Object.keys(inner).length > 0 ? [[key, inner]] : [];
    }
    const plain = typeof value === "string" ? value.toLowerCase() : value;
    if (plain === ASSUMED[path]) return [];
    const isNumber = typeof value === "number" && !SECRET_NAME.test(key);
    if (typeof plain === typeof ASSUMED[path] || typeof value === "boolean" || isNumber)
      return [[key, value]];
    unknown.push(path);
    return [];
  });
  return Object.fromEntries(kept);
}
