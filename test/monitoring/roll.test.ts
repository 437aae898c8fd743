import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, get } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { COOKIE_NAME } from "../../agent-protocol/cookie.ts";
import { Protocol } from "../../minecraft/packets.ts";
import { useNetwork } from "../support/e2e.ts";
import { manifestOf } from "../support/network-shape.ts";
import { allLanded, disconnected } from "../support/player-steps.ts";
import { ensurePrometheus } from "../support/prometheus-programs.ts";
import { until } from "../support/until.ts";
import { DASHBOARDS, interpolate, panel, PANELS } from "./dashboards.ts";
import { Prometheus, SCRAPE_SECONDS } from "./prometheus.ts";

const servers = { hub: {}, arena: {}, land: { type: "Persistent", storage: { size: "1Gi" } } };
const network = useNetwork({ servers });

const metricsUrl = () => `${network.local.service!.url}/metrics`;

/** Passes scrapes on while it is open. What happens while it is shut falls between two scrapes. */
async function openShutter() {
  const shutter = { isOpen: true, address: "" };
  const relay = createServer((_request, response) => {
    if (!shutter.isOpen) return void response.writeHead(503).end();
    get(metricsUrl(), (answer) => answer.pipe(response.writeHead(200, answer.headers))).on(
      "error",
      () => response.destroy(),
    );
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => relay.close().closeAllConnections());
  shutter.address = `127.0.0.1:${(relay.address() as AddressInfo).port}`;
  return shutter;
}

/** Asks what Grafana would for a panel, and gives each legend's values. */
async function readPanel(prometheus: Prometheus, { targets }, { start, end }, chosen = {}) {
  const seconds = Math.round(end - start);
  const times = {
    __interval: `${SCRAPE_SECONDS}s`,
    __range: `${seconds}s`,
    __range_s: `${seconds}`,
  };
  const shown: Record<string, number[]> = {};
  for (const { expr, instant, legendFormat = "" } of targets) {
    const query = interpolate(expr, { ...times, ...chosen });
    const { result } = await (instant
      ? prometheus.ask("query", { query, time: end })
      : prometheus.ask("query_range", { query, start, end, step: SCRAPE_SECONDS }));
    const points = result.map(({ metric, value, values = [value] }) => [
      legendFormat.replaceAll(/\{\{(\w+)\}\}/g, (_, label) => metric[label]),
      values.map(([, text]) => Number(text)).filter((number) => !Number.isNaN(number)),
    ]);
    if (!points.some(([, numbers]) => numbers.length > 0)) throw new Error(`no data: ${query}`);
    Object.assign(shown, Object.fromEntries(points));
  }
  return shown;
}

test("the dashboards show what the players saw of three rolls and a failover", async () => {
  const beganAtMs = Date.now();
  const shutter = await openShutter();
  const prometheus = await Prometheus.start(shutter.address);
  const cookies = new Map([[COOKIE_NAME, Buffer.from("crumbs")]]);
  const players = [
    ...(await network.joinCrowd(11)),
    await network.join("Steve", { transferIntent: true, cookies }),
  ];
  await network.allocate("arena", []);
  await network.execute({ verb: "wake", name: "land" });
  const roll = async (times: number) => {
    await network.roll();
    await allLanded(players, times);
    await until("the ledger to close", () => network.state.ledger.open().length === 0);
  };

  // Prometheus may first see the counters in the middle of this roll, or after it.
  await roll(1);
  await network.settled();
  await prometheus.scraped();

  // The next scrape finds the counter where it was, though every player has moved again.
  shutter.isOpen = false;
  await network.local.stopCoordinator();
  await network.local.startCoordinator();
  await until("the new coordinator", () => network.local.service!.coordinator.hearsOperator);
  await network.settled();
  await roll(2);
  await network.settled();
  shutter.isOpen = true;
  await prometheus.scraped();

  // A client that cannot be transferred holds this roll up, until it is given a deadline.
  const veteran = await network.join("Veteran", { protocol: Protocol.v1_20_4 });
  await roll(3);
  // Twice, so that a step of the graphs falls into the wait.
  await prometheus.scraped();
  await prometheus.scraped();
  const update = { maxStaleSeconds: 1, transfer: { forceAfterSeconds: 0, settleSeconds: 0 } };
  await network.local.apply(manifestOf({ servers, motd: "Roll 3", proxyGroup: { update } }));
  await disconnected(veteran);
  await network.settled();
  const griefer = await network.join("Griefer");
  griefer.command("/kick Griefing");
  await disconnected(griefer);
  await until(
    "the kick to be counted",
    () =>
      network.local.service!.coordinator.disconnects(network.local.namespace).counts.KickedByServer,
  );
  // On a busy machine a later scrape may time out, and would blank every gauge.
  const end = (await prometheus.scraped()) + 0.002;
  const range = { start: end - Math.ceil(end - beganAtMs / 1000), end };

  const everyone = [...players, veteran];
  const saw = {
    landings: everyone.flatMap(({ transfers }) => transfers).filter((one) => one.landedAtMs).length,
    disconnects: everyone.filter(({ disconnect }) => disconnect).length,
    online: everyone.filter(({ server }) => server).length,
  };
  expect(saw).toEqual({ landings: 36, disconnects: 1, online: 12 });

  const shown = {};
  for (const one of PANELS) shown[one.title] = await readPanel(prometheus, one, range);
  const number = (title: string) => shown[title][""][0];
  const totals = (title: string) =>
    Object.fromEntries(
      Object.entries<number[]>(shown[title])
        .map(([legend, values]) => [legend, values.reduce((a, b) => a + b)])
        .filter(([, total]) => total),
    );
  expect(PANELS[0].title).toBe("Disconnected by Usher");
  expect(number("Disconnected by Usher")).toBe(saw.disconnects);
  expect(number("Landed")).toBe(saw.landings);
  expect(number("Players")).toBe(saw.online);
  const calm = [
    "Went astray",
    "Queued",
    "In flight",
    "Paused groups",
    "Failing groups",
    "Lost in crashes",
    "Blind spots",
  ];
  expect(number("Kicked")).toBe(1);
  expect(totals("Disconnected by cause")).toEqual({ Deadline: 1, KickedByServer: 1 });
  expect(calm.filter((title) => number(title) !== 0)).toEqual([]);
  expect(totals("By outcome")).toEqual({ landed: saw.landings });
  expect(totals("By kind")).toEqual({ forced: saw.landings });
  expect(totals("Disconnected by reason")).toEqual({ DrainDeadline: saw.disconnects });
  expect(totals("Refused cookies")).toEqual({ malformed: 1 });
  expect(totals("Allocations")).toEqual({ Allocated: 1 });
  expect(totals("Wakes")).toEqual({ Granted: 1 });
  expect(Math.max(...shown["Still to move"].TooOld)).toBe(1);
  expect(shown["Players by server group"].hub.at(-1)).toBe(saw.online);

  const ofHub = await readPanel(prometheus, panel("Disconnected by Usher"), range, {
    namespace: network.local.namespace,
    group: "hub",
  });
  expect(ofHub).toEqual({ "": [0] });

  const choices = DASHBOARDS[0].templating.list.slice(1).map(({ query }) => {
    const [, series, label] = /^label_values\((.+), (\w+)\)$/.exec(interpolate(query, {}))!;
    return prometheus.ask(`label/${label}/values`, { "match[]": series });
  });
  expect(await Promise.all(choices)).toEqual([["default"], ["arena", "edge", "hub", "land"]]);

  const firing = await until("an alert", async () => {
    const { alerts } = await prometheus.ask("alerts");
    const found = alerts.filter(({ state }) => state === "firing");
    return found.length > 0 && found;
  });
  expect(firing).toMatchObject([
    { labels: { alertname: "UsherPlayersLost", group: "edge", severity: "critical" } },
  ]);
});

test("a proxy that is killed warns of its players, and pages nobody more", async () => {
  const prometheus = await Prometheus.start(new URL(metricsUrl()).host);
  const player = await network.join("Unlucky");
  const { coordinator } = network.local.service!;
  const { proxy } = await until("the player to be known", () =>
    coordinator.players(network.local.namespace).find(({ name }) => name === player.name),
  );
  const paging = async () =>
    (
      await prometheus.ask("query", {
        query: "sum(usher_players_disconnected_total)",
        time: (await prometheus.scraped()) + 0.002,
      })
    ).result[0].value[1];
  const before = await paging();
  await network.kill(proxy);
  await disconnected(player);

  const alert = await until("the alert", async () =>
    (await prometheus.ask("alerts")).alerts.find(
      ({ labels }) => labels.alertname === "UsherPlayersLostInCrash",
    ),
  );
  expect(alert).toMatchObject({
    state: "firing",
    labels: { group: "edge", cause: "ProxyLost", severity: "warning" },
  });
  expect(await paging()).toBe(before);
});

test("promtool finds no fault in Usher's metrics", async () => {
  const { path, env } = (await ensurePrometheus()).promtool;
  const lines = (await (await fetch(metricsUrl())).text()).split("\n");
  const input = `${lines.filter((line) => /^(# \w+ )?usher_/.test(line)).join("\n")}\n`;

  expect(input).toContain("usher_transfers_total{");
  expect(execFileSync(path, ["check", "metrics"], { env, input, encoding: "utf8" })).toBe("");
});
