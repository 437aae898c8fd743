// How long a player's timeline takes to read from ten million rows, in each database.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Location } from "../../history/database.ts";
import { History } from "../../history/history.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { NAMESPACE } from "../support/history-rows.ts";
import { Postgres } from "../support/postgres.ts";
import { type Figure, median, p99 } from "./benchmark.ts";
import { fill, PLAYERS, ROWS } from "./full-history.ts";

const SAMPLES = 200;
const BOUND_MS = 100;

export async function history(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), "usher-bench-"));
  const postgres = new Postgres();
  try {
    await postgres.install();
    return [
      ...(await measure("SQLite", { storage: "file", path: join(folder, "history.db") })),
      ...(await measure("PostgreSQL", { storage: "postgres", url: await postgres.newDatabase() })),
    ];
  } finally {
    await postgres.remove();
    rmSync(folder, { recursive: true });
  }
}

async function measure(name: string, location: Location): Promise<Figure[]> {
  await fill(location);
  const opened = History.open(location, systemRuntime(silentLogger));
  const samples: number[] = [];
  try {
    await opened.audit(NAMESPACE, { limit: 1 }, false);
    for (let index = 0; index < SAMPLES; index++) {
      const beganMs = performance.now();
      const { items } = await opened.timeline(NAMESPACE, `P${(index * 499) % PLAYERS}`, {
        limit: 100,
      });
      samples.push(performance.now() - beganMs);
      if (items.length !== ROWS / PLAYERS) throw new Error(`a timeline has ${items.length} rows`);
    }
  } finally {
    await opened.close();
  }
  const what = `A timeline of 100 events among 10 million, ${name}`;
  return [
    { what: `${what}, median`, measured: median(samples), unit: "ms" },
    { what: `${what}, p99`, measured: p99(samples), bound: BOUND_MS, unit: "ms" },
  ];
}
