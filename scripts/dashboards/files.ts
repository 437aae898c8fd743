import { readFileSync } from "node:fs";
import { networkDashboard } from "./network.ts";
import { transfersDashboard } from "./transfers.ts";

/** By path. Helm reads nothing outside a chart, so the chart has copies. */
export function monitoringFiles(): Record<string, string> {
  const files: Record<string, string> = {
    "deploy/chart/generated/rules.yaml": readFileSync("deploy/alerts/rules.yaml", "utf8"),
  };
  const builders = { transfers: transfersDashboard, network: networkDashboard };
  for (const [name, builder] of Object.entries(builders)) {
    const dashboard = builder.build();
    const panels = dashboard.panels?.map((panel, index) => ({ ...panel, id: index + 1 }));
    const json = `${JSON.stringify({ ...dashboard, panels }, null, 2)}\n`;
    files[`deploy/grafana/${name}.json`] = json;
    files[`deploy/chart/generated/dashboards/${name}.json`] = json;
  }
  return files;
}
