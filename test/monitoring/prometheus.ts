import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { ChildProgram } from "../support/child-program.ts";
import { freePort } from "../../local/runner/ports.ts";
import { tether } from "../support/control-plane/tether.ts";
import { ensurePrometheus } from "../support/prometheus-programs.ts";
import { until } from "../support/until.ts";

export const SCRAPE_SECONDS = 1;

/** A real Prometheus with Usher's rules, for the length of one test. */
export class Prometheus {
  private constructor(private readonly url: string) {}

  static async start(target: string): Promise<Prometheus> {
    const directory = mkdtempSync(join(tmpdir(), "usher-prometheus-"));
    const config = {
      global: { scrape_interval: `${SCRAPE_SECONDS}s`, evaluation_interval: "1s" },
      rule_files: [resolve("deploy/alerts/rules.yaml")],
      scrape_configs: [{ job_name: "usher", static_configs: [{ targets: [target] }] }],
    };
    writeFileSync(join(directory, "config.yaml"), stringify(config));
    const address = { host: "127.0.0.1", port: await freePort() };
    const listen = `${address.host}:${address.port}`;
    const { path, env } = (await ensurePrometheus()).prometheus;
    const flags = ["--config.file=config.yaml", "--storage.tsdb.path=data"];
    const log = join(directory, "log");
    const server = tether(
      new ChildProgram([path, ...flags, `--web.listen-address=${listen}`], directory, env, log),
    );
    onTestFinished(async () => {
      await server.stop(0);
      rmSync(directory, { recursive: true });
    });
    if (!(await server.listens(address))) throw new Error(readFileSync(log, "utf8"));
    await until("Prometheus to be ready", async () => (await fetch(`http://${listen}/-/ready`)).ok);
    return new Prometheus(`http://${listen}`);
  }

  async ask(path: string, parameters: Record<string, string | number> = {}) {
    const search = new URLSearchParams(parameters as Record<string, string>);
    const answer = await (await fetch(`${this.url}/api/v1/${path}?${search.toString()}`)).json();
    if (answer.status !== "success") throw new Error(`${answer.error}\n${parameters["query"]}`);
    return answer.data;
  }

  /** Resolves to the time, in seconds, of a scrape that began after this call. */
  async scraped(): Promise<number> {
    const query = `timestamp(up) > ${Date.now() / 1000} and up == 1`;
    const { value } = await until(
      "a scrape",
      async () => (await this.ask("query", { query })).result[0],
    );
    return Number(value[1]);
  }
}
