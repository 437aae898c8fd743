import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { get } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { build } from "../../../bin/build.js";
import type { Location } from "../../../history/database.ts";
import type { HistoryStatus } from "../../../model/api/history.ts";
import { issueAuthority, issueServing } from "../../../operator/tls/issue.ts";
import { packageFile } from "../../../runtime/package.ts";

const authority = await issueAuthority(Date.now());
const certificate = await issueServing(authority, "127.0.0.1", Date.now());
const [, nodeOptions] = /"nodeOptions" "(.*)"/.exec(
  readFileSync(
    new URL("../../../deploy/chart/templates/coordinator.yaml", import.meta.url),
    "utf8",
  ),
)!;

/** The server that is measured, in a process of its own. It logs to a pipe, as in a container. */
export class Subject {
  readonly ca = authority.cert;
  port = 0;
  private readonly folder = mkdtempSync(join(tmpdir(), "usher-bench-"));
  private child: ChildProcess;

  constructor(
    readonly kind: "coordinator" | "bare",
    readonly history: Location = { storage: "file", path: join(this.folder, "history.db") },
  ) {}

  /** Bundled as `usher` is, because a TypeScript loader would count as its memory. */
  async build(): Promise<void> {
    const main = fileURLToPath(new URL(`${this.kind}-main.ts`, import.meta.url));
    const programs = { main, "usher-history": "history/main.ts" };
    await build(join(this.folder, "built"), { programs });
    copyFileSync(packageFile("package.json"), join(this.folder, "package.json"));
  }

  async start(): Promise<void> {
    this.child = fork(join(this.folder, "built", "main.mjs"), {
      execArgv: process.env.USHER_BENCH_NODE_FLAGS?.split(" ") ?? [],
      env: { ...process.env, NODE_OPTIONS: this.kind === "coordinator" ? nodeOptions : "" },
      stdio: ["ignore", "pipe", "inherit", "ipc"],
    });
    this.child.stdout.resume();
    this.port = await this.ask({ port: this.port, certificate, history: this.history });
  }

  async kill(): Promise<void> {
    if (!this.child?.connected) return;
    this.child.kill("SIGKILL");
    await once(this.child, "exit");
  }

  async stop(): Promise<void> {
    if (this.child?.connected) {
      this.child.disconnect();
      await once(this.child, "exit");
    }
    rmSync(this.folder, { recursive: true });
  }

  /** The longest hold of its thread is since the last call. */
  usage(): Promise<{
    cpuMs: number;
    peakMb: number;
    longestHoldMs: number;
    history?: HistoryStatus;
  }> {
    return this.ask("usage");
  }

  /** Scrapes its metrics, or has it record or discard the history's rows from now on. */
  order(what: "scrape" | "record" | "discard"): void {
    this.child.send(what);
  }

  async fetch(path: string): Promise<void> {
    const options = { ca: this.ca, headers: { authorization: "Bearer viewer" } };
    const [response] = await once(
      get(`https://127.0.0.1:${this.port}${path}`, options),
      "response",
    );
    const body = await text(response);
    if (response.statusCode !== 200) throw new Error(`${path} was answered with ${body}`);
  }

  private ask(question) {
    return new Promise((resolve, reject) => {
      const exited = () => reject(new Error(`the ${this.kind} server has exited`));
      this.child.once("exit", exited).once("message", (answer) => {
        this.child.off("exit", exited);
        resolve(answer);
      });
      this.child.send(question);
    });
  }
}
