// A network as an admin keeps it without Usher: a folder for each program, with its jar inside.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify as toToml } from "smol-toml";
import { stringify as toYaml } from "yaml";
import { freePort } from "../../../local/runner/ports.ts";
import type { Address } from "../../../model/address.ts";
import { until } from "../../support/until.ts";
import { JAVA_OPTIONS, jars } from "./jars.ts";

const HOST = "127.0.0.1";
const PROXY = "proxy";

interface Running {
  child: ChildProcess;
  ended: Promise<unknown>;
}

export class ManualNetwork {
  private readonly running: Running[] = [];

  private constructor(
    private readonly root: string,
    private readonly servers: string[],
    /** Where players join. */
    readonly address: Address,
  ) {}

  /** Writes `proxy` and a folder for each server into `root`. Players join the first server. */
  static async create(root: string, servers: string[]): Promise<ManualNetwork> {
    const network = new ManualNetwork(root, servers, { host: HOST, port: await freePort() });
    const secret = randomUUID();
    const addresses: Record<string, string> = {};
    for (const name of servers) {
      const port = await freePort();
      addresses[name] = `${HOST}:${port}`;
      network.writeServer(name, port, secret);
    }
    network.writeProxy(addresses, secret);
    return network;
  }

  /** Such as `pathOf("lobby/world")`. */
  pathOf(path: string): string {
    return join(this.root, path);
  }

  write(path: string, content: string | Buffer): void {
    mkdirSync(dirname(this.pathOf(path)), { recursive: true });
    writeFileSync(this.pathOf(path), content);
  }

  /** Resolves once players can join. Call `stop` even if it rejects. */
  async start(): Promise<void> {
    await Promise.all([
      this.run(PROXY, ["velocity.jar"]),
      ...this.servers.map((name) => this.run(name, ["paper.jar", "--nogui"])),
    ]);
  }

  /** Resolves once every program has saved and ended. */
  async stop(): Promise<void> {
    const running = this.running.splice(0);
    for (const { child } of running) child.kill("SIGTERM");
    await Promise.all(running.map(({ ended }) => ended));
  }

  private async run(folder: string, args: string[]): Promise<void> {
    const child = spawn(join(jars.javaHome, "bin", "java"), ["-Xmx512m", "-jar", ...args], {
      cwd: this.pathOf(folder),
      env: { ...process.env, JDK_JAVA_OPTIONS: JAVA_OPTIONS },
    });
    this.running.push({ child, ended: once(child, "close") });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => (output += text));
    }
    await until(`${folder} to listen`, () => {
      if ((child.exitCode ?? child.signalCode) !== null) {
        throw new Error(`${folder} ended:\n${output}`);
      }
      return output.includes("Listening on");
    });
  }

  private writeServer(name: string, port: number, secret: string): void {
    const properties = {
      "server-ip": HOST,
      "server-port": port,
      "online-mode": false,
      "max-players": 20,
      "level-name": "world",
      motd: `The ${name} server`,
    };
    const lines = Object.entries(properties).map(([key, value]) => `${key}=${value}\n`);
    const velocity = { enabled: true, "online-mode": false, secret };
    this.write(`${name}/paper.jar`, readFileSync(jars.server));
    this.write(`${name}/eula.txt`, "eula=true\n");
    this.write(`${name}/server.properties`, lines.join(""));
    this.write(`${name}/config/paper-global.yml`, toYaml({ proxies: { velocity } }));
  }

  private writeProxy(addresses: Record<string, string>, secret: string): void {
    const config = {
      "config-version": "2.7",
      bind: `${HOST}:${this.address.port}`,
      motd: "A network run by hand",
      "online-mode": false,
      "player-info-forwarding-mode": "modern",
      "forwarding-secret-file": "forwarding.secret",
      servers: { ...addresses, try: this.servers.slice(0, 1) },
      "forced-hosts": {},
      // Every player of a test comes from the same address, and types faster than a person.
      advanced: { "login-ratelimit": 0, "command-rate-limit": 0 },
    };
    this.write(`${PROXY}/velocity.jar`, readFileSync(jars.velocity));
    this.write(`${PROXY}/velocity.toml`, toToml(config));
    this.write(`${PROXY}/forwarding.secret`, secret);
    this.write(`${PROXY}/plugins/bStats/config.txt`, "enabled=false\n");
  }
}
