// The Prometheus Operator cannot run here, so this follows the chart's selectors as it would.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { ensurePrograms } from "../support/control-plane/programs.ts";

async function render(...values: string[]) {
  const { helm } = await ensurePrograms();
  const flags = ["crds.install=false", ...values].flatMap((value) => ["--set", value]);
  const text = execFileSync(helm, ["template", "usher", "deploy/chart", ...flags], {
    encoding: "utf8",
    stdio: "pipe",
  });
  const objects = parseAllDocuments(text).map((document) => document.toJS());
  return (kind: string) => objects.filter((object) => object?.kind === kind);
}

const selects = (selector: object, { metadata }) =>
  Object.entries(selector).every(([key, value]) => metadata.labels[key] === value);

test("the chart ships nothing for monitoring unless it is asked to", async () => {
  for (const all of [await render(), await render("monitoring=null")]) {
    expect(["ServiceMonitor", "PrometheusRule", "ConfigMap"].flatMap(all)).toEqual([]);
    expect(all("Service")).toHaveLength(1);
  }
});

test("the ServiceMonitor leads to the health port of every replica", async () => {
  const all = await render(
    "monitoring.serviceMonitor.enabled=true",
    "monitoring.serviceMonitor.labels.release=stack",
  );
  const [{ metadata, spec }] = all("ServiceMonitor");
  const targets = all("Service")
    .filter((service) => selects(spec.selector.matchLabels, service))
    .flatMap(({ spec: { selector, ports } }) => {
      const { targetPort } = ports.find(({ name }) => name === spec.endpoints[0].port);
      return all("Deployment")
        .filter((deployment) => selects(selector, deployment.spec.template))
        .map((deployment) => deployment.spec.template.spec.containers[0])
        .map((container) => [
          container.name,
          container.ports.find(({ name }) => name === targetPort).containerPort,
        ]);
    });

  expect(Object.fromEntries(targets)).toEqual({ operator: 8080, coordinator: 8080 });
  expect(spec.endpoints).toMatchObject([{ honorLabels: true }]);
  expect(metadata.labels.release).toBe("stack");
});

test("the rules and the dashboards are those in deploy, with links to your copy of the docs", async () => {
  const all = await render(
    "monitoring.rules.enabled=true",
    "monitoring.rules.docsUrl=https://example.com/manual/",
    "monitoring.dashboards.enabled=true",
  );
  const rules = readFileSync("deploy/alerts/rules.yaml", "utf8");
  const dashboard = (name: string) => readFileSync(`deploy/grafana/${name}.json`, "utf8");

  expect(all("PrometheusRule")[0].spec).toEqual(
    parse(rules.replaceAll("url: docs/", "url: https://example.com/manual/")),
  );
  expect(all("ConfigMap")).toMatchObject([
    {
      metadata: { labels: { grafana_dashboard: "1" } },
      data: {
        "usher-network.json": dashboard("network"),
        "usher-transfers.json": dashboard("transfers"),
      },
    },
  ]);
});

test("a misspelt value is refused", async () => {
  await expect(render("monitoring.rules.enable=true")).rejects.toThrow(/enable\b/);
});
