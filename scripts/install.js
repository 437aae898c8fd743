// Installs what package-lock.json lists, unless it is there already. With --dev that includes the
// development tools, which are over 500 MB. It is plain JavaScript, since it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

function packagesOf(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {};
}

// npm writes this file last, so an install that was cut short is made again.
const installed = packagesOf("node_modules/.package-lock.json");
const wantsTools = process.argv.includes("--dev");
const isNeeded = ({ dev, optional, devOptional }) =>
  !optional && (wantsTools || !(dev || devOptional));
const isCurrent = Object.entries(packagesOf("package-lock.json")).every(
  ([path, entry]) => path === "" || !isNeeded(entry) || installed[path]?.version === entry.version,
);

if (!isCurrent) {
  // `npm ci` starts afresh, and must not take away tools that someone has installed.
  const withTools = wantsTools || Object.values(installed).some(({ dev }) => dev);
  const command = `npm ci --no-audit --no-fund ${withTools ? "--include=dev" : "--omit=dev"}`;
  console.error(`installing dependencies: ${command}`);
  process.exitCode = spawnSync(command, { shell: true, stdio: "inherit" }).status ?? 1;
}
