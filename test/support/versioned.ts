// Stand-ins for what has a version: a level, a jar, a Java, and PaperMC's download service.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipOf } from "./zip.ts";

export function put(path: string, content: string | Buffer, mode?: number): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode });
  return path;
}

/** A level.dat. */
export function levelOf(version: string): Buffer {
  const text = (value: string) => [0, value.length, ...Buffer.from(value)];
  const compound = (name: string, inner: number[]) => [10, ...text(name), ...inner, 0];
  const name = [8, ...text("Name"), ...text(version)];
  return gzipSync(Buffer.from(compound("", compound("Data", compound("Version", name)))));
}

export function jarOf(project: string, version?: string): Buffer {
  const manifest = {
    "META-INF/MANIFEST.MF": version ? `Implementation-Version: ${version}\n` : "",
  };
  return project === "velocity"
    ? zipOf({ ...manifest, "com/velocitypowered/proxy/Velocity.class": "" })
    : zipOf({ ...manifest, "version.json": JSON.stringify({ id: version }) });
}

/** Returns its home. */
export function installJava(folder: string, major: number, script = ""): string {
  const home = join(folder, `jdk-${major}`);
  put(join(home, "release"), `JAVA_VERSION="${major}.0.1"\n`);
  put(join(home, "bin", "java"), `#!/bin/sh\n${script}\n`, 0o755);
  return home;
}

/** Versions are given newest first. Each has one stable build. */
export async function serveJars(versions: Record<string, string[]>) {
  const requests: string[] = [];
  const server = createServer(({ url: path = "" }, response) => {
    requests.push(path);
    const [, , , project, , version, last] = path.split("/");
    if (!version)
      return void response.end(JSON.stringify({ versions: { all: versions[project] } }));
    if (!versions[project].includes(version)) return void response.writeHead(404).end();
    const jar = jarOf(project, version);
    const checksums = { sha256: createHash("sha256").update(jar).digest("hex") };
    const downloads = { "server:default": { url: url + path.replace("builds", "jar"), checksums } };
    response.end(last === "jar" ? jar : JSON.stringify([{ id: 1, channel: "STABLE", downloads }]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, requests, close: () => server.close().closeAllConnections() };
}
