// Java starts sooner from an archive of the classes that it loaded before. The first start of a jar
// lists them, and a second Java makes the archive in the background. One written when a pod ends
// would come too late for a roll, whose new pod starts first.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import { constants, setPriority } from "node:os";
import { join } from "node:path";
import { cacheDir } from "./cache.ts";
import { fingerprintOf, type Jvm } from "./jar.ts";

const KEPT_ARCHIVES = 6;
const DUMP_TIMEOUT_MS = 600_000;
/** With these the admin has chosen for themselves, or Java could not use the archive. */
const RULES_IT_OUT =
  /-Xshare|Archive|ClassList|-XX:AOT|-javaagent|UseZGC|-Xmx(3[2-9]|[4-9]\d|\d{3})g/i;
/** Java reads these by itself. */
const OPTION_VARIABLES = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

/** Archives that this process is making, or could not make. */
const attempted = new Set<string>();

export interface CachedCommand {
  command: string[];
  /** To be told whether the program comes to listen. It never rejects. */
  settle?: (hasStarted: Promise<boolean>) => Promise<void>;
}

/** Adds what makes Java use the archive of this jar, or list the classes for one. */
export async function withClassCache(
  { command, jvm }: { command: string[]; jvm?: Jvm },
  env: Record<string, string>,
): Promise<CachedCommand> {
  const plain = { command };
  const given = OPTION_VARIABLES.map((name) => env[name]);
  const options = [...command.slice(1, command.indexOf("-jar")), ...given];
  if (!jvm || RULES_IT_OUT.test(options.join(" "))) return plain;
  const withOption = (option: string) => command.toSpliced(1, 0, option);
  try {
    const archive = await archiveOf(jvm);
    if (existsSync(archive)) {
      await fs.utimes(archive, new Date(), new Date());
      return { command: withOption(`-XX:SharedArchiveFile=${archive}`) };
    }
    await fs.mkdir(folder(), { recursive: true });
    await fs.access(folder(), fs.constants.W_OK);
    const list = `${archive}.${randomUUID()}`;
    return {
      command: attempted.has(archive) ? command : withOption(`-XX:DumpLoadedClassList=${list}`),
      async settle(hasStarted) {
        if ((await hasStarted) && !attempted.has(archive)) {
          attempted.add(archive);
          await makeArchive(jvm, list, archive).catch(() => {});
        }
        const scraps = [list, `${list}.whole`, `${list}.made`];
        await Promise.allSettled([...scraps.map((path) => fs.rm(path)), prune()]);
      },
    };
  } catch {
    // A cache that cannot be written only costs time.
    return plain;
  }
}

function folder(): string {
  return join(cacheDir(), "classes");
}

/** Java takes an archive only from its own build, and for a jar of the same path, size and time. */
async function archiveOf({ java, jar }: Jvm): Promise<string> {
  return join(folder(), `${await fingerprintOf(jar, java.path, java.build)}.jsa`);
}

async function makeArchive({ java, jar }: Jvm, list: string, archive: string): Promise<void> {
  // The program is still adding to the list, so its last line may be half written.
  const listed = await fs.readFile(list);
  await fs.writeFile(`${list}.whole`, listed.subarray(0, listed.lastIndexOf("\n") + 1));
  const files = [`-XX:SharedClassListFile=${list}.whole`, `-XX:SharedArchiveFile=${list}.made`];
  const dump = spawn(java.path, ["-Xshare:dump", ...files, "-cp", jar], {
    cwd: folder(),
    stdio: "ignore",
  });
  const ended = once(dump, "exit");
  const end = () => void dump.kill("SIGKILL");
  // It must not keep `usher up` from ending, nor outlive it.
  const timer = setTimeout(end, DUMP_TIMEOUT_MS).unref();
  dump.unref();
  process.once("exit", end);
  try {
    if (dump.pid) setPriority(dump.pid, constants.priority.PRIORITY_LOW);
    if ((await ended)[0] !== 0) return;
  } finally {
    clearTimeout(timer);
    process.off("exit", end);
  }
  // Java does not check an archive's contents, so only a whole one may get the name.
  const made = await fs.open(`${list}.made`);
  await made.sync().finally(() => made.close());
  await fs.rename(`${list}.made`, archive);
  attempted.delete(archive);
}

/** Keeps the archives that were used last. A Java that has one open is not harmed by its removal. */
async function prune(): Promise<void> {
  const paths = (await fs.readdir(folder())).map((name) => join(folder(), name));
  const files = await Promise.all(
    paths.map(async (path) => ({
      path,
      usedMs: await fs.stat(path).then(
        ({ mtimeMs }) => mtimeMs,
        () => 0,
      ),
    })),
  );
  const surplus = files
    .filter(({ path }) => path.endsWith(".jsa"))
    .toSorted((a, b) => b.usedMs - a.usedMs)
    .slice(KEPT_ARCHIVES);
  const abandoned = files.filter(
    ({ path, usedMs }) => !path.endsWith(".jsa") && usedMs < Date.now() - 2 * DUMP_TIMEOUT_MS,
  );
  await Promise.all([...surplus, ...abandoned].map(({ path }) => fs.rm(path, { force: true })));
}
