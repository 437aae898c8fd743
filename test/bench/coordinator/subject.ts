import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { get } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { issueAuthority, issueServing } from "../../../operator/tls/issue.ts";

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

  constructor(readonly kind: "coordinator" | "bare") {}

  /** Bundled as `usher` is, because a TypeScript loader would count as its memory. */
  async build(): Promise<void> {
    await build({
      entryPoints: { main: fileURLToPath(new URL(`${this.kind}-main.ts`, import.meta.url)) },
      outdir: this.folder,
      outExtension: { ".js": ".mjs" },
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      logLevel: "error",
      banner: {
        js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
      },
      plugins: [
        { name: "keep-own-urls", setup: (on) => on.onLoad({ filter: /\.ts$/ }, withOwnUrl) },
      ],
    });
  }

  async start(): Promise<void> {
    this.child = fork(join(this.folder, "main.mjs"), {
      execArgv: process.env.USHER_BENCH_NODE_FLAGS?.split(" ") ?? [],
      env: { ...process.env, NODE_OPTIONS: this.kind === "coordinator" ? nodeOptions : "" },
      stdio: ["ignore", "pipe", "inherit", "ipc"],
    });
    this.child.stdout.resume();
    this.port = await this.ask({ port: this.port, certificate });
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

  usage(): Promise<{ cpuMs: number; peakMb: number }> {
    return this.ask("usage");
  }

  async scrape(): Promise<void> {
    await this.ask("scrape");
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

function withOwnUrl({ path }) {
  const url = JSON.stringify(pathToFileURL(path).href);
  return { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", url), loader: "ts" };
}
