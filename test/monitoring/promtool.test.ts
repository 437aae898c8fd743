import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { run } from "../../local/jars/tools.ts";
import { ensurePrometheus } from "../support/prometheus-programs.ts";
import { interpolate, panel } from "./dashboards.ts";

async function expectToPass(file: string) {
  const { path, env } = (await ensurePrometheus()).promtool;
  const { ok, output } = await run(path, ["test", "rules", file], env);
  expect(ok ? "" : output).toBe("");
}

/** Evaluates a panel half a minute after the 20th of one scrape a minute, over ten minutes. */
async function expectToShow(title: string, series: Record<string, string>, value?: number) {
  const directory = mkdtempSync(join(tmpdir(), "usher-promtool-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const input_series = Object.entries(series).map(([name, values]) => ({ series: name, values }));
  // A step that is shorter than the scrape interval, one as long, and one that is longer.
  const promql_expr_test = ["15s", "1m", "3m"].map((step) => ({
    expr: interpolate(panel(title).targets[0].expr, {
      __interval: step,
      __range: "10m",
      __range_s: "600",
    }),
    eval_time: "20m30s",
    exp_samples: value === undefined ? [] : [{ labels: "{}", value }],
  }));
  const file = join(directory, "test.yaml");
  writeFileSync(file, stringify({ tests: [{ interval: "1m", input_series, promql_expr_test }] }));
  await expectToPass(file);
}

const lost = (instance: string) =>
  `usher_players_disconnected_total{instance="${instance}",namespace="mc",group="edge"}`;
const term = (instance: string) => `usher_term_start_time_seconds{instance="${instance}"}`;

test("the alerts pass their unit tests", async () => {
  await expectToPass("deploy/alerts/rules.test.yaml");
});

test.for<[string, Record<string, string>, number]>([
  ["a roll between two scrapes", { [lost("a")]: "0x14 3x5", [term("a")]: "1x20" }, 3],
  ["a loss in the very last scrape", { [lost("a")]: "0x19 3", [term("a")]: "1x20" }, 3],
  ["losses from before the range", { [lost("a")]: "0 7x19", [term("a")]: "1x20" }, 0],
  [
    "scrapes that failed",
    { [lost("a")]: "7x11 stale _x5 9x2", [term("a")]: "1x11 stale _x5 1x2" },
    2,
  ],
  [
    "a failover to a replica that had counted before its first scrape",
    {
      [lost("a")]: "7x12 9 stale",
      [term("a")]: "1x13 stale",
      [lost("b")]: "_x15 3x5",
      [term("b")]: "_x15 870x5",
    },
    5,
  ],
  [
    "a restart after which the counter had caught up",
    { [lost("a")]: "2x15 3x4", [term("a")]: "1x15 930x4" },
    3,
  ],
  ["a group that was made again", { [lost("a")]: "7x15 1x4", [term("a")]: "1x20" }, 1],
])("the cost of a roll is exact through %s", async ([, series, cost]) => {
  await expectToShow("Disconnected by Usher", series, cost);
});

test.for<[string, string, string, number | undefined]>([
  ["zero is unknown while one lasts", "0x20", "0x15 960+60x4", undefined],
  ["zero is unknown after one, though its leader has gone", "0x20", "0x11 700x3 stale", undefined],
  ["zero stands once it is taken back", "0x20", "0x12 780 840 0x5", 0],
  ["zero stands if it ended before the range", "0x20", "0x2 120x17", 0],
  ["a loss is still shown", "0x14 3x5", "0x15 960+60x4", 3],
])("with a blind spot, %s", async ([, count, endS, shown]) => {
  const blind = 'usher_blind_spot_end_time_seconds{instance="a",namespace="mc"}';
  await expectToShow(
    "Disconnected by Usher",
    { [lost("a")]: count, [term("a")]: "1x20", [blind]: endS },
    shown,
  );
});

test("players are not doubled while the last scrape of an old leader still counts", async () => {
  const on = (instance: string) =>
    `usher_group_players{instance="${instance}",namespace="mc",group="edge",role="proxy"}`;
  await expectToShow("Players", { [on("a")]: "40x19", [on("b")]: "_x20 40" }, 40);
});
