import { spawn } from "node:child_process";
import type { PodProcess } from "../../../local/runner/pod-process.ts";

/**
 * Makes a process end with this one, even when this one is killed outright: a shell waits for the
 * pipe from here to close, and then kills it.
 */
export function tether(child: PodProcess): PodProcess {
  if (!child.pid) return child;
  const shell = spawn("sh", ["-c", `read _; kill -KILL -${child.pid}`], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  void child.exited.then(() => shell.kill());
  return child;
}
