// `usher up` on real Velocity, with players who stay and others who keep joining.
import { readdirSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { cacheDir } from "../../local/jars/cache.ts";
import { PracticePlayer } from "../../local/practice/player.ts";
import type { Address } from "../../model/address.ts";
import { type Run, Workspace } from "../cli/workspace.ts";
import { documentsOf } from "../support/network-shape.ts";
import { LONG_PATIENCE_MS, until } from "../support/until.ts";

export const UP = "up -f network.yaml --practice --port 0";
const PLAYERS = 20;
const JOIN_EVERY_MS = 250;

export class BusyNetwork {
  readonly workspace = new Workspace();
  readonly players: PracticePlayer[] = [];
  readonly visitors: PracticePlayer[] = [];
  private address!: Address;
  private visiting: Promise<void> | undefined;
  private isOver = false;
  private revision = 0;
  /** Where each player was when the last edit was made. */
  private before: { transfers: number; server: string | undefined }[] = [];

  constructor() {
    const { USHER_VELOCITY_JAR, USHER_AGENT_JAR } = process.env;
    // The cache has Velocity's classes, which would otherwise be dumped anew for each test.
    Object.assign(this.workspace.env, {
      USHER_VELOCITY_JAR,
      USHER_AGENT_JAR,
      USHER_CACHE_DIR: cacheDir(),
    });
    this.write();
    onTestFinished(async ({ task }) => {
      this.isOver = true;
      await this.visiting;
      await Promise.all([...this.players, ...this.visitors].map((player) => player.quit()));
      if (task.result?.state === "fail")
        console.error((await this.workspace.usher("status")).stdout);
      await this.workspace.remove();
    });
  }

  async fill(up: Run): Promise<void> {
    this.address = await up.ready();
    if (!up.stdout.includes("proxies are Velocity")) throw new Error(up.stdout);
    for (let index = 0; index < PLAYERS; index++) this.players.push(this.dial(`Player${index}`));
    await Promise.all(this.players.map((player) => player.until(({ server }) => server)));
    this.visiting = this.keepVisiting();
  }

  /** Changes the manifest's file, in a way that replaces every proxy and every hub. */
  edit(): void {
    this.revision++;
    this.before = this.players.map(({ transfers, server }) => ({
      transfers: transfers.length,
      server,
    }));
    this.write();
  }

  async roll(): Promise<void> {
    this.edit();
    await this.usher("apply -f network.yaml");
  }

  /** Whether every player has been moved to a new proxy and a new hub since the last edit. */
  hasMovedAll(): boolean {
    return this.players.every(
      ({ transfers, server }, index) =>
        transfers.length > this.before[index].transfers &&
        server &&
        server !== this.before[index].server,
    );
  }

  /** Resolves once that many more visitors have been on a server. */
  async takesJoins(count = 3): Promise<void> {
    const from = this.visitors.length;
    await until("joins", () => {
      const fresh = this.visitors.slice(from).filter(({ joined }) => joined.length > 0);
      return this.isWhole() && fresh.length >= count;
    });
  }

  /** What each player or visitor read who was disconnected or refused. */
  get lost(): string[] {
    return [...this.players, ...this.visitors].flatMap(({ name, disconnect }) =>
      disconnect ? `${name}: ${disconnect.text}` : [],
    );
  }

  async rollFinishes(): Promise<void> {
    await until(
      "everyone to be moved",
      () => this.isWhole() && this.hasMovedAll(),
      LONG_PATIENCE_MS,
    );
    for (const group of ["edge", "hub"]) await this.usher(`rollout status ${group} --timeout 3m`);
    await this.takesJoins();
    await until("two proxies and a hub to be all that runs", () => this.programs() === 3);
  }

  /** Throws if not, so that no wait goes on in vain. */
  private isWhole(): true {
    if (this.lost.length > 0) throw new Error(this.lost.join("\n"));
    return true;
  }

  private async usher(line: string): Promise<void> {
    const { code, stderr } = await this.workspace.usher(line);
    if (code !== 0) throw new Error(`usher ${line}: ${stderr}`);
  }

  /** Asks the system, which also knows of a process that Usher has lost sight of. */
  private programs(): number {
    return readdirSync("/proc").filter((pid) => {
      try {
        return (
          /^\d+$/.test(pid) &&
          readlinkSync(`/proc/${pid}/cwd`).startsWith(`${this.workspace.stateDir}/`)
        );
      } catch {
        return false;
      }
    }).length;
  }

  private async keepVisiting(): Promise<void> {
    while (!this.isOver) {
      const visitor = this.dial(`Visitor${this.visitors.length}`);
      this.visitors.push(visitor);
      await visitor.until(({ server }) => server).catch(() => {});
      await sleep(JOIN_EVERY_MS);
      if (!visitor.disconnect) await visitor.quit();
    }
  }

  /** Each from an address of their own. */
  private dial(name: string): PracticePlayer {
    const count = this.players.length + this.visitors.length;
    const localAddress = `127.1.${Math.floor(count / 250)}.${(count % 250) + 1}`;
    return new PracticePlayer({ ...this.address, name, localAddress });
  }

  private write(): void {
    const { revision } = this;
    const hub = { maxPlayers: 100 + revision, update: { maxStaleSeconds: 1 } };
    const documents = documentsOf({
      proxies: 2,
      motd: `Roll ${revision}`,
      loginRateLimitMs: 3_000,
      servers: { hub },
    });
    this.workspace.write("network.yaml", documents.map((one) => stringify(one)).join("---\n"));
  }
}
