// The tests start Velocity dozens of times. These options cut the CPU of a start to under a third.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findJava } from "../../local/jars/java.ts";

const FLAGS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
const CONFIG = `config-version = "2.7"
bind = "127.0.0.1:0"
online-mode = false
[servers]
try = []
[forced-hosts]
`;

/** Starts and stops Velocity once, to record the classes that it loads. */
export async function quickJvmOptions(velocityJar: string): Promise<string> {
  const cwd = mkdtempSync(join(tmpdir(), "usher-jvm-"));
  process.on("exit", () => rmSync(cwd, { recursive: true, force: true }));
  mkdirSync(join(cwd, "plugins", "bStats"), { recursive: true });
  writeFileSync(join(cwd, "plugins", "bStats", "config.txt"), "enabled=false\n");
  writeFileSync(join(cwd, "velocity.toml"), CONFIG);

  const archive = join(cwd, "velocity.jsa");
  const args = [...FLAGS, `-XX:ArchiveClassesAtExit=${archive}`, "-jar", velocityJar];
  const velocity = spawn(findJava(), args, {
    cwd,
    stdio: ["pipe", "ignore", "ignore"],
    timeout: 120_000,
  });
  velocity.stdin.end("shutdown\n");
  await once(velocity, "exit");
  return [...FLAGS, ...(existsSync(archive) ? [`"-XX:SharedArchiveFile=${archive}"`] : [])].join(
    " ",
  );
}
