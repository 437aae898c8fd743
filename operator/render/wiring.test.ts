import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished } from "vitest";
import { preStopCommand } from "./wiring.ts";

/** Runs a hook against a coordinator that answers as told, and renews the token after each request. */
async function runHook(
  [program, ...args]: string[],
  answers: ((response: ServerResponse) => void)[],
) {
  const directory = mkdtempSync(join(tmpdir(), "usher-hook-"));
  const tokenFile = join(directory, "token");
  const requests: string[] = [];
  const server = createServer(({ url, headers }, response) => {
    requests.push(`${url} ${headers.authorization}`);
    writeFileSync(tokenFile, `token-${requests.length}`);
    answers.shift()?.(response);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(directory, { recursive: true });
  });
  await once(server, "listening");
  writeFileSync(tokenFile, "token-0");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = { PATH: process.env.PATH, USHER_TOKEN_FILE: tokenFile, USHER_COORDINATOR_URL: url };
  const beganMs = performance.now();
  await promisify(execFile)(program, args, { env });
  return { requests, tookMs: performance.now() - beganMs };
}

describe.skipIf(spawnSync("curl", ["--version"]).error)("the preStop hook", () => {
  it("asks again after a 202 and after a failure, and ends at a 200", async () => {
    const { requests } = await runHook(preStopCommand("proxy", 330), [
      (response) => response.writeHead(202).end(),
      (response) => response.destroy(),
      (response) => response.writeHead(200).end(),
    ]);
    expect(requests).toEqual([0, 1, 2].map((n) => `/v1/self/drained Bearer token-${n}`));
  });

  it("leaves a server time to save when no answer comes", async () => {
    const { tookMs } = await runHook(preStopCommand("server", 8), []);
    expect(tookMs).toBeGreaterThan(3_000);
    expect(tookMs).toBeLessThan(7_000);
  });
});
