import * as properties from "dot-properties";
import * as toml from "smol-toml";
import { describe, expect, it } from "vitest";
import * as yaml from "yaml";
import { configMap, contextOf, proxyGroup, serverGroup } from "../../test/support/stored.ts";
import { overlayWarnings } from "./overlay-warnings.ts";
import { proxyTemplate, serverTemplate } from "./template.ts";

const configOverlay = { name: "overlay" };
const contextWith = (data) => contextOf(configMap("overlay", data));

const SAVED = {
  "velocity.toml": `
config-version = "2.7"
bind = "0.0.0.0:25577"
online-mode = false
player-info-forwarding-mode = "legacy"
forwarding-secret-file = "forwarding.secret"
ping-passthrough = "ALL"
[packet-limiter]
packets-per-second = 300
[servers]
Hub = "127.0.0.1:30066"
Old_Town = "localhost:30067"
partner = "203.0.113.9:25565"
try = ["Hub"]
[forced-hosts]
"hub.example.net" = ["Hub"]
[advanced]
haproxy-protocol = true
accepts-transfers = true
`,
  "server.properties":
    "server-ip=127.0.0.1\nserver-port=30066\nmax-players=20\nonline-mode=true\n" +
    "enforce-secure-profile=true\nenable-status=false\npvp=false\n",
  "paper-global.yml":
    "proxies:\n  proxy-protocol: true\n  velocity: { enabled: false, online-mode: false, secret: hunter2 }\n",
};

function warningsOf(data, { proxy = {}, server = {}, machine = false } = {}) {
  const { configMaps, installation } = contextWith(data);
  return overlayWarnings({
    proxyGroups: [proxyGroup({ configOverlay, ...proxy })],
    serverGroups: [serverGroup({ configOverlay, ...server })],
    configMaps,
    installation: machine ? undefined : installation,
  });
}

function velocityOf(text: string): string {
  const context = contextWith({ "velocity.toml": text });
  return proxyTemplate(proxyGroup({ configOverlay }), context).files["velocity.toml"];
}

describe("the warnings about an overlay", () => {
  it("name each setting that does nothing, with what replaces it, and quote no secret", () => {
    const expected = [
      /^edge: velocity.toml: bind .* expose.port/,
      /online-mode .* config.onlineMode/,
      /player-info-forwarding-mode .* always modern/,
      /forwarding-secret-file .* forwardingSecretRef/,
      /advanced.haproxy-protocol .* expose.proxyProtocol/,
      /advanced.accepts-transfers .* update.transfer/,
      /\[servers\] has no effect for Hub; a group's name leads to the group/,
      /\[servers\] for Old_Town; .* routing.aliases/,
      /try .* routing.fallbackGroups/,
      /\[forced-hosts\] .* routing.hostnames/,
      /ping-passthrough .* config.motd/,
      /^hub: server.properties: server-port .* expose.port/,
      /server-ip has no effect/,
      /max-players .* maxPlayers/,
      /online-mode .* config.onlineMode/,
      /enforce-secure-profile .* force-key-authentication/,
      /enable-status has no effect/,
      /^hub: paper-global.yml: proxies.proxy-protocol .* expose.proxyProtocol/,
      /proxies.velocity.enabled has no effect/,
      /proxies.velocity.online-mode .* config.onlineMode/,
      /^(?!.*hunter2).*proxies.velocity.secret .* forwardingSecretRef/,
    ];
    expect(warningsOf(SAVED)).toEqual(expected.map((line) => expect.stringMatching(line)));
  });

  it("say nothing of settings that agree with the manifest, or of a file that is refused", () => {
    const agreeing = {
      "velocity.toml": `bind = "0.0.0.0:25565"\nonline-mode = true\nmotd = "Mine"
        player-info-forwarding-mode = "MODERN"\nping-passthrough = { players = false }
        servers = { try = [] }\nforced-hosts = {}\nquery = { enabled = false }`,
      "server.properties": "server-ip=\nmax-players=50 \nonline-mode=false\nenable-rcon=true",
      "paper-global.yml": "proxies: { velocity: { enabled: true, secret: '' } }",
    };
    expect(warningsOf(agreeing)).toEqual([]);
    expect(warningsOf({ "velocity.toml": "bind = oops" })).toEqual([]);
  });

  it("count an alias as its group's name", () => {
    const [line] = warningsOf(
      { "velocity.toml": 'servers.Old_Town = "localhost:30067"' },
      { server: { routing: { aliases: ["old_town"] } } },
    );
    expect(line).toContain("has no effect for Old_Town");
  });

  it("name a field that the overlay hides", () => {
    const proxy = { config: { motd: "New", playerLimit: 80 } };
    expect(
      warningsOf({ "velocity.toml": 'motd = "Old"\nshow-max-players = 500' }, { proxy }),
    ).toEqual([
      expect.stringContaining("motd hides config.motd"),
      expect.stringContaining("show-max-players hides config.playerLimit"),
    ]);
  });

  it("name the ports that two pods on one machine would fight for", () => {
    const proxy = { expose: { extraPorts: [{ name: "query", port: 25577, protocol: "UDP" }] } };
    const data = (port) => ({
      "velocity.toml": `query = { enabled = true, port = ${port} }`,
      "server.properties": "enable-rcon=true\nrcon.password=mine",
    });
    expect(warningsOf(data(25577), { proxy })).toEqual([]);
    expect(warningsOf(data(25577), { proxy, machine: true })).toEqual([
      expect.stringContaining('write port = "${CFG_PORT_QUERY}"'),
      expect.stringContaining("enable-rcon opens one port"),
    ]);
    const server = { type: "Persistent", replicas: 1, storage: { size: "1Gi" } };
    expect(warningsOf(data('"${CFG_PORT_QUERY}"'), { proxy, server, machine: true })).toEqual([]);
  });
});

describe("a pod's config, from saved files", () => {
  it("keeps the hashes that version 0.2.0 gave it", () => {
    const context = contextWith(SAVED);
    expect([
      proxyTemplate(proxyGroup({ configOverlay }), context).hash,
      serverTemplate(serverGroup({ configOverlay }), context).hash,
    ]).toEqual(["b1a71b2ce2", "ab591dd7db"]);
  });

  it.each(['ping-passthrough = "ALL"', "[ping-passthrough]\nplayers = true"])(
    "leaves out %j, which some Velocity cannot read",
    (text) => expect(velocityOf(text)).not.toContain("ping-passthrough"),
  );

  it.each([
    ["packet-limiter.interval = 3", "2.8"],
    ['config-version = "2.9"\npacket-limiter.interval = 3', "2.9"],
    ['config-version = "2.5"\npacket-limiter.interval = 3', "2.5"],
    ["config-version = 2.7", "2.7"],
  ])("gives %j the config-version %j", (text, version) => {
    expect(toml.parse(velocityOf(text))["config-version"]).toBe(version);
  });

  it("has the query's port as a number once the placeholder is replaced", () => {
    const text = velocityOf('query.port = "${CFG_PORT_QUERY}"');
    expect(toml.parse(text.replace("${CFG_PORT_QUERY}", "20001")).query).toEqual({ port: 20001 });
  });

  it("lets a proxy reach the server", () => {
    const { files } = serverTemplate(serverGroup({ configOverlay }), contextWith(SAVED));
    expect(properties.parse(files["server.properties"])).toMatchObject({
      "server-ip": "",
      pvp: "false",
    });
    expect(yaml.parse(files["paper-global.yml"]).proxies).toEqual({
      "proxy-protocol": false,
      velocity: { enabled: true, "online-mode": true, secret: "${CFG_FORWARDING_SECRET}" },
    });
  });
});
