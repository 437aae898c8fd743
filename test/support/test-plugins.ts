// Gives a test's proxies more plugins and files, the way that a user would.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cacheDir } from "../../local/jars/cache.ts";
import { findVelocityJar } from "../../local/jars/programs.ts";
import type { Shape } from "./network-shape.ts";

const DESCRIPTOR = "velocity-plugin.json";

/** The jar of a plugin that gives `Admin` every permission, and `Only_<verb>` that verb's. */
export function permissionsPlugin(): Buffer {
  return pluginJar("permissions", "PermissionsByName.java");
}

/** Of the one source file in `<name>-plugin`. */
export function pluginJar(name: string, source: string): Buffer {
  const sources = fileURLToPath(new URL(`${name}-plugin`, import.meta.url));
  const main = join(sources, source);
  const hash = createHash("sha256")
    .update(readFileSync(main))
    .update(readFileSync(join(sources, DESCRIPTOR)));
  const folder = join(cacheDir(), "test-plugins");
  const jar = join(folder, `${name}-${hash.digest("hex").slice(0, 16)}.jar`);
  if (!existsSync(jar)) {
    mkdirSync(folder, { recursive: true });
    const scratch = mkdtempSync(join(folder, "building-"));
    const classes = join(scratch, "classes");
    const built = join(scratch, "built.jar");
    runJdk(
      "javac",
      "--release",
      "17",
      "-proc:none",
      "-cp",
      findVelocityJar()!,
      "-d",
      classes,
      main,
    );
    runJdk("jar", "cf", built, "-C", classes, ".", "-C", sources, DESCRIPTOR);
    renameSync(built, jar);
    rmSync(scratch, { recursive: true });
  }
  return readFileSync(jar);
}

/** The same network, with these files in each proxy's directory. */
export function withFiles(contents: Record<string, Buffer | string>, shape: Shape = {}): Shape {
  const configMap = "proxy-files";
  const files = Object.keys(contents).map((path, index) => ({
    path,
    configMap,
    key: `file-${index}`,
  }));
  const binaryData = Object.fromEntries(
    files.map(({ path, key }) => [key, Buffer.from(contents[path]).toString("base64")]),
  );
  return {
    ...shape,
    proxyGroup: { ...shape.proxyGroup, files },
    documents: [
      ...(shape.documents ?? []),
      { apiVersion: "v1", kind: "ConfigMap", metadata: { name: configMap }, binaryData },
    ],
  };
}

/** Returns what the tool printed. */
export function runJdk(tool: string, ...args: string[]): string {
  const home = process.env["JAVA_HOME"];
  const program = home ? join(home, "bin", tool) : tool;
  return execFileSync(program, ["-J-XX:TieredStopAtLevel=1", ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
}
