// What the class cache takes off the start of a real proxy, from its launch until it listens.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cachedVersions } from "../../local/jars/cache.ts";
import { type CachedCommand, withClassCache } from "../../local/jars/class-cache.ts";
import { type Program, Programs } from "../../local/jars/programs.ts";
import { ChildProgram } from "../support/child-program.ts";
import { freePort } from "../../local/runner/ports.ts";
import { tether } from "../support/control-plane/tether.ts";
import type { ProxyKind } from "../support/live-network.ts";
import { type Figure, median } from "./benchmark.ts";

const SAMPLES = 7;

/** For each Velocity in the cache, or else for the one that is named. */
export async function classCache(proxy: ProxyKind): Promise<Figure[]> {
  if (proxy !== "velocity") return [];
  const programs = new Programs({ proxy: "real", server: "practice" }, {});
  const versions = process.env["USHER_VELOCITY_JAR"] ? [] : cachedVersions("velocity");
  const figures: Figure[] = [];
  for (const VELOCITY_VERSION of versions.length > 0 ? versions : [undefined])
    figures.push(...(await measure(await programs.find("proxy", { VELOCITY_VERSION }))));
  return figures;
}

async function measure(program: Program): Promise<Figure[]> {
  const scratch = mkdtempSync(join(tmpdir(), "usher-bench-"));
  const usualCache = process.env["USHER_CACHE_DIR"];
  // An empty cache, so that the first start is one.
  process.env["USHER_CACHE_DIR"] = scratch;
  try {
    const first = await withClassCache(program, {});
    const firstMs = await startMs(first.command, scratch, first.settle);
    const { command } = await withClassCache(program, {});
    if (!command.some((word) => word.includes("SharedArchiveFile")))
      throw new Error("Java made no class archive, or its options rule one out");
    const plain: number[] = [];
    const cached: number[] = [];
    while (cached.length < SAMPLES) {
      plain.push(await startMs(program.command, scratch));
      cached.push(await startMs(command, scratch));
    }
    const name = `Velocity ${program.version} on Java ${program.jvm?.java.major}`;
    const gain = 100 * (1 - median(cached) / median(plain));
    return [
      { what: `${name}, first start`, measured: firstMs, unit: "ms" },
      { what: `${name}, no cache, median of ${SAMPLES}`, measured: median(plain), unit: "ms" },
      {
        what: `${name}, class cache, median of ${SAMPLES}`,
        measured: median(cached),
        bound: median(plain),
        unit: "ms",
      },
      { what: `${name}, gain`, measured: gain, unit: "%" },
    ];
  } finally {
    if (usualCache === undefined) delete process.env["USHER_CACHE_DIR"];
    else process.env["USHER_CACHE_DIR"] = usualCache;
    rmSync(scratch, { recursive: true });
  }
}

async function startMs(
  command: string[],
  scratch: string,
  settle?: CachedCommand["settle"],
): Promise<number> {
  const directory = mkdtempSync(join(scratch, "proxy-"));
  const address = { host: "127.0.0.1", port: await freePort() };
  mkdirSync(join(directory, "plugins/bStats"), { recursive: true });
  writeFileSync(join(directory, "plugins/bStats/config.txt"), "enabled=false\n");
  writeFileSync(
    join(directory, "velocity.toml"),
    `config-version = "2.7"\nbind = "${address.host}:${address.port}"\nonline-mode = false\n[servers]\ntry = []\n[forced-hosts]\n`,
  );
  const env = { VELOCITY_FORWARDING_SECRET: "for this benchmark" };
  const beganMs = performance.now();
  const proxy = tether(new ChildProgram(command, directory, env, join(directory, "log")));
  const listens = proxy.listens(address);
  if (!(await listens)) throw new Error(`Velocity ended: ${(await proxy.exited).message}`);
  const tookMs = performance.now() - beganMs;
  await settle?.(listens);
  await proxy.stop(0);
  return tookMs;
}
