// Fetches Velocity and Paper from PaperMC's download service.
import { createHash } from "node:crypto";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import * as z from "zod";

const SERVICE = "https://fill.papermc.io";
const TIMEOUT_MS = 300_000;

/** Families of versions, and the versions of each, both newest first. */
const Project = z.object({ versions: z.record(z.string(), z.array(z.string())) });

const Build = z.object({
  downloads: z.object({
    "server:default": z.object({ url: z.url(), checksums: z.object({ sha256: z.string() }) }),
  }),
});

/** Leaves a file at `path` only if its checksum is right. An undefined version is the newest release. */
export async function downloadJar(
  project: "velocity" | "paper",
  version: string | undefined,
  path: string,
  service = SERVICE,
): Promise<void> {
  const base = `${service}/v3/projects/${project}`;
  const chosen = version ?? newestRelease(Project.parse(await (await get(base)).json()));
  const build = await get(`${base}/versions/${encodeURIComponent(chosen)}/builds/latest`);
  const { url, checksums } = Build.parse(await build.json()).downloads["server:default"];
  const jar = Buffer.from(await (await get(url)).arrayBuffer());
  if (createHash("sha256").update(jar).digest("hex") !== checksums.sha256) {
    throw new Error(`the checksum of ${url} is not the published one`);
  }
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.${process.pid}`, jar);
  await rename(`${path}.${process.pid}`, path);
}

function newestRelease({ versions }: z.infer<typeof Project>): string {
  const release = Object.values(versions)
    .flat()
    .find((version) => !version.includes("-"));
  if (!release) throw new Error("the service lists no release");
  return release;
}

async function get(url: string): Promise<Response> {
  const headers = { "user-agent": "usher" };
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    () => {
      throw new Error(`${new URL(url).host} cannot be reached`);
    },
  );
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}
