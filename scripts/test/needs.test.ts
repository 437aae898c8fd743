import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { VELOCITY_3, VELOCITY_4 } from "../../test/support/velocities.ts";
import { zipOf } from "../../test/support/zip.ts";
import { Unavailable } from "./layer.ts";
import { needGradle, needJdk, needVelocityApi, needVelocityJar } from "./needs.ts";

let folder, paperMc, url;
const answer = vi.fn();

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), "usher-needs-"));
  for (const name of ["USHER_CACHE_DIR", "USHER_JAVA_DIRS", "PATH"]) vi.stubEnv(name, folder);
  for (const name of ["USHER_VELOCITY_JAR", "USHER_OFFLINE", "JAVA_HOME"]) vi.stubEnv(name, "");
  answer.mockReset().mockImplementation((request) => request.socket.destroy());
  paperMc = createServer(answer);
  await once(paperMc.listen(0, "127.0.0.1"), "listening");
  url = `http://127.0.0.1:${paperMc.address().port}`;
});

afterEach(() => {
  vi.unstubAllEnvs();
  paperMc.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

async function expectUnavailable(need, advice) {
  await expect(need).rejects.toBeInstanceOf(Unavailable);
  await expect(need).rejects.toThrow(advice);
}

test("with no jar and no route to PaperMC, Velocity cannot be had", async () => {
  await expectUnavailable(needVelocityJar(VELOCITY_4, url), join(folder, "velocity-4.0.0.jar"));
  await expectUnavailable(needVelocityApi(url), "cannot be reached: save one from");
});

test("PaperMC's repository is enough to compile against", async () => {
  answer.mockImplementation((_, response) => response.end("<metadata/>"));
  await needVelocityApi(url);
  expect(answer.mock.calls[0][0].url).toContain("/com/velocitypowered/velocity-api/");
});

test("a cached jar is used without asking PaperMC", async () => {
  const jar = join(folder, "velocity-3.4.0-SNAPSHOT.jar");
  writeFileSync(jar, "");
  expect(await needVelocityApi(url)).toBe(jar);
  expect(await needVelocityJar(VELOCITY_3, url)).toBe(jar);
  expect(answer).not.toHaveBeenCalled();
});

test("a named jar serves only the layers of its own major version", async () => {
  const jar = join(folder, "named.jar");
  const manifest = "Implementation-Version: 4.1.0\n";
  writeFileSync(jar, zipOf({ "META-INF/MANIFEST.MF": manifest, "com/velocitypowered/proxy/": "" }));
  vi.stubEnv("USHER_VELOCITY_JAR", jar);
  expect(await needVelocityJar(VELOCITY_4, url)).toBe(jar);
  await expectUnavailable(needVelocityJar(VELOCITY_3, url), "no jar of Velocity 3.4");
});

test("a machine without Java or Gradle is told what to install", async () => {
  await expectUnavailable(needJdk(25), "install a JDK of Java 25 or newer");
  await expectUnavailable(needGradle(), "put gradle or micromamba on PATH");
});

test("a Gradle that cannot start is as good as none", async () => {
  writeFileSync(join(folder, "gradle"), "#!/bin/sh\necho JAVA_HOME is not set; exit 1", {
    mode: 0o755,
  });
  await expectUnavailable(needGradle(), "JAVA_HOME is not set");
});
