import { spawn } from "node:child_process";
import type { ChildProgram } from "../child-program.ts";

/**
 * Makes a process end with this one, even when this one is killed outright: a shell waits for the
 * pipe from here to close, and then kills it.
 */
export function tether(child: ChildProgram): ChildProgram {
  if (!child.pid) return child;
  const shell = spawn("sh", ["-c", `read _; kill -KILL -${child.pid}`], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  void child.exited.then(() => shell.kill());
  return child;
}
