import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { decodeAgentMessage } from "../../agent-protocol/messages.ts";
import { packageFile } from "../../runtime/package.ts";
import { PracticePlayer } from "./player.ts";
import { readProxyConfig } from "./proxy-config.ts";
import { readServerConfig } from "./server-config.ts";

const host = "127.0.0.1";
const secret = { VELOCITY_FORWARDING_SECRET: "secret" };

function directoryWith(files: Record<string, string>): string {
  const directory = mkdtempSync(join(tmpdir(), "usher-practice-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  mkdirSync(join(directory, "config"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text);
  return directory;
}

function run(role: string, files: Record<string, string>, env = {}) {
  const child = spawn(process.execPath, [packageFile("bin/practice.js"), role], {
    cwd: directoryWith(files),
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exitCode = once(child, "exit").then(([code]) => code);
  const port = async () => Number(/:(\d+)$/m.exec(String(await once(child.stdout, "data")))?.[1]);
  return { child, exitCode, port };
}

test.each([
  ["SIGTERM", (child) => child.kill("SIGTERM")],
  ["the end of its stdin", (child) => child.stdin.end()],
])("on %s the server kicks everyone and exits cleanly", async (_, stop) => {
  const files = { "server.properties": "server-port=0" };
  const server = run("server", files, { USHER_SERVER_NAME: "hub-1" });
  const steve = await PracticePlayer.join({ name: "Steve", host, port: await server.port() });
  stop(server.child);
  await steve.until(() => steve.disconnect);
  expect(steve.joined).toEqual(["hub-1"]);
  expect(steve.disconnect?.key).toBe("multiplayer.disconnect.server_shutdown");
  expect(await server.exitCode).toBe(0);
});

test("a bad setting gets one line and exit code 1", async () => {
  const server = run("server", { "server.properties": "max-players=many" });
  expect((await server.child.stderr.toArray()).join("")).toBe(
    'server.properties: max-players must be a whole number, not "many"\n',
  );
  expect(await server.exitCode).toBe(1);
});

test("the proxy tells the coordinator what it runs with, and exits with its stdin", async () => {
  const coordinator = new WebSocketServer({ host, port: 0 });
  onTestFinished(() => coordinator.close());
  await once(coordinator, "listening");
  const toml = `config-version = "2.7"
    bind = "127.0.0.1:0"
    [advanced]
    login-ratelimit = 1500
    accepts-transfers = true`;
  const proxy = run(
    "proxy",
    { "velocity.toml": toml, token: "token" },
    {
      ...secret,
      USHER_COORDINATOR_URL: `http://${host}:${coordinator.address().port}`,
      USHER_TOKEN_FILE: "token",
    },
  );
  const [session] = await once(coordinator, "connection");
  const { hello } = decodeAgentMessage((await once(session, "message"))[0]);
  expect(hello).toMatchObject({
    acceptsTransfers: true,
    loginRateLimitMs: 1_500,
    onlineMode: true,
  });
  proxy.child.stdin.end();
  expect(await proxy.exitCode).toBe(0);
});

test("the server reads Paper's files", () => {
  const directory = directoryWith({
    "server.properties":
      "#max-players=1\nserver-ip=\\:\\:1\r\nmax-players = 16\nmotd=Caf\\u00e9=1\n",
    "config/paper-global.yml": "proxies:\n  velocity: { enabled: true, secret: 0123 }",
  });
  expect(readServerConfig(directory)).toEqual({
    host: "::1",
    port: 25_565,
    maxPlayers: 16,
    motd: "Café=1",
    forwardingSecret: "0123",
  });
});

test.each([
  ['config-version = "2.7"', true],
  ['config-version = "2.6"', false],
  ["", false],
])("with %j, accepting transfers is %s", (version, acceptsTransfers) => {
  const toml = `${version}\n[advanced]\naccepts-transfers = true`;
  const config = readProxyConfig(directoryWith({ "velocity.toml": toml }), secret);
  expect(config).toMatchObject({ acceptsTransfers, loginRateLimitMs: 3_000 });
});

test.each([
  ['bind = "25565"', secret, "bind must be host:port"],
  ['online-mode = "false"', secret, "online-mode must be a boolean"],
  ["", {}, "VELOCITY_FORWARDING_SECRET must be set"],
])("the proxy refuses to start with %j and %j", (toml, env, message) => {
  expect(() => readProxyConfig(directoryWith({ "velocity.toml": toml }), env)).toThrow(message);
});
