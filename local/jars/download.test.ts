import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { downloadJar, requestFromPaperMc } from "./download.ts";

const PROJECT = "/v3/projects/paper";
const JAR = "the bytes of a jar";

let folder, server, service, routes, requests;

const json = (body) => (response) => response.end(JSON.stringify(body));

beforeEach(async () => {
  vi.stubEnv("USHER_OFFLINE", "");
  folder = mkdtempSync(join(tmpdir(), "usher-download-"));
  requests = [];
  server = createServer(({ url }, response) => {
    requests.push(url);
    if (routes[url]) routes[url](response);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  service = `http://127.0.0.1:${server.address().port}`;
  const checksums = { sha256: createHash("sha256").update(JAR).digest("hex") };
  routes = {
    [PROJECT]: json({ versions: { "1.21": ["1.21.2-rc1", "1.21.1", "1.21"], "1.20": ["1.20.6"] } }),
    [`${PROJECT}/versions/1.21.1/builds/latest`]: json({
      downloads: { "server:default": { url: `${service}/paper.jar`, checksums } },
    }),
    "/paper.jar": (response) => response.end(JAR),
  };
});

afterEach(() => {
  vi.unstubAllEnvs();
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

const download = (version) =>
  downloadJar("paper", version, join(folder, "cache", "paper.jar"), service);

async function expectFailure(version, message) {
  await expect(download(version)).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
}

test.each([
  ["the version asked for", "1.21.1"],
  ["the newest release", undefined],
])("%s is saved, and nothing beside it", async (_, version) => {
  await download(version);
  expect(readdirSync(join(folder, "cache"))).toEqual(["paper.jar"]);
  expect(readFileSync(join(folder, "cache", "paper.jar"), "utf8")).toBe(JAR);
});

test("a jar with the wrong checksum is not kept", async () => {
  routes["/paper.jar"] = (response) => response.end("other bytes");
  await expectFailure("1.21.1", `the checksum of ${service}/paper.jar is not the published one`);
});

test("a download that breaks off is not kept", async () => {
  routes["/paper.jar"] = (response) =>
    response.writeHead(200, { "content-length": 999 }).write(JAR, () => response.socket.end());
  await expectFailure("1.21.1", "was cut short");
});

test("a version that does not exist is named", async () => {
  await expectFailure("1.99", "/versions/1.99/builds/latest answered 404");
});

test("a page in the service's place gets one line", async () => {
  routes[PROJECT] = (response) => response.end("<html>Sign in to this network</html>");
  await expectFailure(undefined, /^\S+ did not answer as the download service does$/);
});

test("a service that hangs up cannot be reached", async () => {
  routes[PROJECT] = (response) => response.destroy();
  await expectFailure(undefined, `${new URL(service).host} cannot be reached`);
});

test("a service that stays silent is given up on", async () => {
  routes[PROJECT] = () => {};
  await expect(requestFromPaperMc(service + PROJECT, 50)).rejects.toThrow("cannot be reached");
});

test("with USHER_OFFLINE no request is made", async () => {
  vi.stubEnv("USHER_OFFLINE", "1");
  await expectFailure("1.21.1", "USHER_OFFLINE is set");
  expect(requests).toEqual([]);
});
