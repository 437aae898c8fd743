import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findJava } from "../../local/jars/java.ts";
import { ensureTool } from "./conda-program.ts";

/** The home of a JDK of at least this version: the machine's own, or else conda-forge's. */
export async function ensureJdk(oldestMajor: number): Promise<string> {
  const own = ownJdk(oldestMajor);
  if (own) return own;
  return homeOf(await ensureTool(`jdk-${oldestMajor}`, "java", [`openjdk=${oldestMajor}`]));
}

function ownJdk(oldestMajor: number): string | undefined {
  try {
    return [homeOf(findJava(oldestMajor))].find((home) => existsSync(join(home, "bin", "javac")));
  } catch {
    return undefined;
  }
}

/** Java is asked, since what is on PATH may be a link or a wrapper. */
function homeOf(java: string): string {
  const { stderr } = spawnSync(java, ["-XshowSettings:properties", "-version"], {
    encoding: "utf8",
  });
  const [, home] = /^\s*java\.home = (.+)$/m.exec(stderr) ?? [];
  if (!home) throw new Error(`${java} does not say where its home is`);
  return home;
}
