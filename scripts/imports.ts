// Imports point down these lists, and never sideways. Tests and scripts may import anything.
const TOP = [
  ["test", "scripts"],
  ["cli"],
  ["local"],
  ["panel", "agent"],
  ["operator", "coordinator"],
  ["cluster", "agent-protocol", "history", "minecraft", "view"],
  ["model"],
  ["runtime"],
];

/** A star stands for the files beside the folders. */
const COORDINATOR = [
  ["kubernetes"],
  ["service.ts"],
  ["http"],
  ["*"],
  ["commands"],
  ["allocation", "players", "queues", "sign-in"],
  ["transfers"],
  ["releases"],
  ["moves"],
  ["routing"],
  ["roster"],
  ["sessions", "packed"],
];

/** For each name, the others of its row and all above it. */
function barredIn(rows: string[][]): [string, string[]][] {
  return rows.flatMap((row, index) =>
    row.map((name): [string, string[]] => [
      name,
      rows
        .slice(0, index + 1)
        .flat()
        .filter((other) => other !== name),
    ]),
  );
}

function override(files: string, ...regexes: string[]) {
  const patterns = regexes.map((regex) => ({ regex }));
  return { files: [files], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export function importRules(): object {
  const outer = new Map(
    barredIn(TOP).map(([name, barred]) => [name, `^(\\.\\./)+(${barred.join("|")})/`]),
  );
  const patternOf = (name: string) =>
    name === "*" ? "[\\w-]+\\.ts$" : name.endsWith(".ts") ? name : `${name}/`;
  // The later of two overrides counts, so the files beside the folders come before service.ts.
  const inner = barredIn(COORDINATOR)
    .toReversed()
    .map(([name, barred]) => {
      const isFolder = /^\w+$/.test(name);
      const regex = `^${isFolder ? "(\\.\\./)+" : "\\./"}(${barred.map(patternOf).join("|") || "$"})`;
      return override(
        `coordinator/${isFolder ? `${name}/**` : name}`,
        outer.get("coordinator") ?? "",
        regex,
      );
    });
  return {
    plugins: ["import"],
    categories: { correctness: "off" },
    ignorePatterns: [
      "**/generated/**",
      "velocity-plugin/**",
      "test/**",
      "scripts/**",
      "**/*.test.ts",
    ],
    rules: { "import/no-cycle": ["error", { ignoreTypes: false }] },
    overrides: [
      ...[...outer].slice(2).map(([name, regex]) => override(`${name}/**`, regex)),
      ...inner,
    ],
  };
}
