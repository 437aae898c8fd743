import * as properties from "dot-properties";
import * as toml from "smol-toml";
import { describe, expect, it } from "vitest";
import { configMap, contextOf, proxyGroup, serverGroup } from "../../test/support/stored.ts";
import { renderServerConfig, renderVelocityConfig } from "./config.ts";
import { proxyTemplate, serverTemplate } from "./template.ts";
import * as yaml from "yaml";

const configOverlay = { name: "overlay" };
const overlayOf = (data) => contextOf(configMap("overlay", data)).configMaps;

function velocity(overlay: string, spec = {}) {
  const { files } = renderVelocityConfig(
    proxyGroup({ configOverlay, ...spec }),
    overlayOf({ "velocity.toml": overlay }),
  );
  return toml.parse(files["velocity.toml"]);
}

function paper(data: object, onlineMode = true) {
  const files = renderServerConfig(serverGroup({ configOverlay }), overlayOf(data), onlineMode);
  return {
    settings: properties.parse(files["server.properties"]),
    global: yaml.parse(files["paper-global.yml"]),
  };
}

function templatesOf(content: object) {
  const context = contextOf({ ...configMap("overlay", {}), ...content });
  return [
    proxyTemplate(proxyGroup({ configOverlay }), context),
    serverTemplate(serverGroup({ configOverlay }), context),
  ];
}

describe("velocity.toml", () => {
  it("lays the overlay over the defaults", () => {
    expect(velocity('motd = "Mine"\n[advanced]\nread-timeout = 9000')).toMatchObject({
      motd: "Mine",
      "show-max-players": 500,
      advanced: { "read-timeout": 9000, "login-ratelimit": 3000 },
    });
  });

  it("keeps the keys that Usher must own", () => {
    const config = velocity(`
      bind = "0.0.0.0:1"
      online-mode = false
      player-info-forwarding-mode = "none"
      servers = { try = ["lobby"] }
      forced-hosts = { "play.example.net" = ["lobby"] }
      advanced = { haproxy-protocol = true }`);
    expect(config).toMatchObject({
      bind: "0.0.0.0:25565",
      "online-mode": true,
      "player-info-forwarding-mode": "modern",
      servers: { try: [] },
      advanced: { "haproxy-protocol": false },
    });
    expect(config["forced-hosts"]).toEqual({});
  });

  it("accepts transfers only where update.transfer is set, whatever the overlay says", () => {
    const accepts = (value: boolean, spec = {}) =>
      velocity(`advanced.accepts-transfers = ${value}`, spec).advanced["accepts-transfers"];
    expect(accepts(true)).toBe(false);
    expect(accepts(false, { update: { transfer: {} } })).toBe(true);
  });

  it("refuses a config-version that turns transfers off, but only while they are on", () => {
    const old = 'config-version = "2.6"';
    expect(() => velocity(old, { update: { transfer: {} } })).toThrow(
      "config-version 2.6, which turns transfers off",
    );
    expect(velocity(old)["config-version"]).toBe("2.6");
  });

  it("expects the PROXY protocol when the front end sends it", () => {
    expect(velocity("", { expose: { proxyProtocol: true } }).advanced["haproxy-protocol"]).toBe(
      true,
    );
  });
});

describe("a server's config", () => {
  it("takes the overlay, and then the keys that Usher must own", () => {
    const { settings, global } = paper({
      "server.properties":
        "pvp=false\nonline-mode=true\nmax-players=1\nserver-port=1\nenable-status=false",
      "paper-global.yml":
        "spark: { enabled: false }\nproxies: { velocity: { enabled: false, secret: mine } }",
    });
    expect(settings).toMatchObject({
      pvp: "false",
      "online-mode": "false",
      "max-players": "50",
      "server-port": "25565",
      "enable-status": "true",
    });
    expect(global).toEqual({
      spark: { enabled: false },
      proxies: {
        velocity: { enabled: true, "online-mode": true, secret: "${CFG_FORWARDING_SECRET}" },
      },
    });
  });

  it("says when the proxies do not authenticate", () => {
    expect(paper({}, false).global.proxies.velocity["online-mode"]).toBe(false);
  });
});

describe("an overlay", () => {
  it("is refused when it is missing, has a stray key, or is no mapping", () => {
    expect(() => renderVelocityConfig(proxyGroup({ configOverlay }), new Map())).toThrow(
      "no ConfigMap has that name",
    );
    expect(() => paper({ "spigot.yml": "" })).toThrow("the key spigot.yml is not one of");
    expect(() => paper({ "paper-global.yml": "- a" })).toThrow("must be a mapping of settings");
  });

  it("is told the nearest name of a file", () => {
    expect(() => paper({ "paper-global.yaml": "" })).toThrow("did you mean paper-global.yml?");
  });

  it.each([
    ["paper-global.yml", "[".repeat(100_000), "line 1: is nested more than 100 levels deep"],
    ["paper-global.yml", "&all { a: *all }", "line 1: not valid YAML: the alias *all is inside"],
    ["paper-global.yml", "a: 1\n---\nb: 2", "holds more than one document"],
    ["velocity.toml", `${"a.".repeat(20_000)}a = 1`, "is nested more than 100 levels deep"],
    ["server.properties", "#".repeat(256 * 1024 + 1), "is longer than 256 KiB"],
  ])("of %s is refused past a limit (%#)", (file, text, problem) => {
    expect(() => templatesOf({ data: { [file]: text } })).toThrow(
      `${file} cannot be read: ${problem}`,
    );
  });

  it("is refused, and not misread, in an encoding that cannot be told", () => {
    const latin1 = Buffer.from("pvp=false\nmotd=Caf\u00E9\n", "latin1").toString("base64");
    expect(() => templatesOf({ binaryData: { "server.properties": latin1 } })).toThrow(
      "server.properties cannot be read: is not UTF-8 or UTF-16 text, at line 2",
    );
  });

  const clean = {
    "velocity.toml": '# Ours\nmotd = """\nCaf\u00E9\nOpen"""\n',
    "server.properties": "motd=Caf\u00E9 \\\n  open\npvp=false\n",
    "paper-global.yml": "messages:\n  no-permission: |\n    Not\n    here\n",
  };
  const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

  it.each([
    ["a byte order mark and CRLF", "data", windows],
    ["carriage returns alone", "data", (text) => text.replaceAll("\n", "\r")],
    ["UTF-16", "binaryData", (text) => Buffer.from(windows(text), "utf16le").toString("base64")],
  ])("gives the same config and hash when it is saved with %s", (_, field, save) => {
    const saved = Object.entries(clean).map(([file, text]) => [file, save(text)]);
    expect(templatesOf({ [field]: Object.fromEntries(saved) })).toEqual(
      templatesOf({ data: clean }),
    );
  });

  it("is not quoted when it cannot be read", () => {
    expect(() => velocity('password = "hunter2" oops')).toThrow(
      /^(?!.*hunter2).*velocity.toml cannot be read/s,
    );
  });
});
