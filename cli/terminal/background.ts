// `--detach`: the command runs again in a session of its own, and its starter waits only for its start.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { print } from "./output.ts";

const MARK = "USHER_IS_DETACHED";
const isDetached = process.env[MARK] !== undefined;
delete process.env[MARK];

/** Resolves to false in the process that is to do the work. */
export async function inBackground(): Promise<boolean> {
  if (isDetached) return false;
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    env: { ...process.env, [MARK]: "1", FORCE_COLOR: "0" },
    stdio: ["inherit", "pipe", "pipe", "ipc"],
    detached: true,
  });
  child.stdout?.pipe(process.stdout, { end: false });
  child.stderr?.pipe(process.stderr, { end: false });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  const hasStarted = await Promise.race([
    once(child, "message").then(() => true),
    once(child, "close").then(() => false),
  ]);
  if (!hasStarted) {
    process.exitCode = child.exitCode ?? 1;
    return true;
  }
  // What it printed first may be read in the same turn.
  await new Promise(setImmediate);
  print(`it runs on as process ${child.pid}; \`usher down\` stops it`);
  for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  child.disconnect();
  child.unref();
  return true;
}

export function releaseStarter(): void {
  if (isDetached && process.connected) process.send?.("started", () => {});
}
