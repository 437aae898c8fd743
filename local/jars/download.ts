// Fetches Velocity and Paper from PaperMC's download service.
import { createHash } from "node:crypto";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import * as z from "zod";

const SERVICE = "https://fill.papermc.io";
const ANSWER_TIMEOUT_MS = 10_000;
const DOWNLOAD_TIMEOUT_MS = 300_000;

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
  const chosen = version ?? newestRelease(await ask(base, Project));
  const build = await ask(`${base}/versions/${encodeURIComponent(chosen)}/builds/latest`, Build);
  const { url, checksums } = build.downloads["server:default"];
  const response = await requestFromPaperMc(url, DOWNLOAD_TIMEOUT_MS);
  const jar = Buffer.from(
    await response.arrayBuffer().catch(() => {
      throw new Error(`the download of ${url} was cut short`);
    }),
  );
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

/** A captive portal or a firewall may answer in the service's place, with a page of its own. */
async function ask<Answer extends z.ZodType>(
  url: string,
  answer: Answer,
): Promise<z.output<Answer>> {
  const response = await requestFromPaperMc(url);
  const result = answer.safeParse(await response.json().catch(() => undefined));
  if (!result.success) throw new Error(`${url} did not answer as the download service does`);
  return result.data;
}

export function isOffline(): boolean {
  return !["", "0", "false"].includes(process.env["USHER_OFFLINE"] ?? "");
}

/** Every request to PaperMC goes through here, and with USHER_OFFLINE=1 none is made. */
export async function requestFromPaperMc(
  url: string,
  timeoutMs = ANSWER_TIMEOUT_MS,
): Promise<Response> {
  if (isOffline()) throw new Error("USHER_OFFLINE is set");
  const headers = { "user-agent": "usher" };
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(timeoutMs) }).catch(
    () => {
      throw new Error(`${new URL(url).host} cannot be reached`);
    },
  );
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}
