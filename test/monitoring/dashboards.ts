// Reads the committed dashboards, and fills in their variables as Grafana does.
import { readFileSync } from "node:fs";

export const DASHBOARDS = ["transfers", "network"].map((name) =>
  JSON.parse(readFileSync(`deploy/grafana/${name}.json`, "utf8")),
);

export const PANELS = DASHBOARDS.flatMap(({ panels }) => panels).filter(({ targets }) => targets);

export function panel(title: string) {
  return PANELS.find((other) => other.title === title);
}

export function interpolate(query: string, chosen: Record<string, string>): string {
  const values = { namespace: ".*", group: ".*", ...chosen };
  return query.replaceAll(/\$(\w+)/g, (_, name) => {
    if (!(name in values)) throw new Error(`no variable is named ${name}`);
    return values[name];
  });
}
