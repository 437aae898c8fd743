import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { listenForRcon } from "../local/practice/rcon.ts";
import { freePort } from "../local/runner/ports.ts";
import { MAX_COMMAND_BYTES } from "../model/limits.ts";
import { RconUnanswered, runRcon } from "./rcon.ts";

const CALL = { host: "127.0.0.1", password: "pässword", timeoutMs: 20_000, enough: 100_000 };

async function serve(run) {
  const port = await freePort();
  onTestFinished(await listenForRcon({ ...CALL, port, run }));
  return (command: string, more = {}) => runRcon({ ...CALL, port, command, ...more });
}

test.each([0, 1, 4_095, 4_096, 4_097, 8_192, 20_000])(
  "a reply of %i characters is read whole",
  async (length) => {
    const ask = await serve(async (command) => command.repeat(length));
    expect(await ask("é")).toBe("é".repeat(length));
  },
);

test("the longest command arrives, and the game would hang up on one byte more", async () => {
  const ask = await serve(async (command) => String(command.length));
  expect(await ask("a".repeat(MAX_COMMAND_BYTES))).toBe(String(MAX_COMMAND_BYTES));
  await expect(ask("a".repeat(MAX_COMMAND_BYTES + 1))).rejects.toThrow(RconUnanswered);
});

test("it stops reading a reply that goes on and on", async () => {
  const ask = await serve(async () => "a".repeat(1_000_000));
  expect((await ask("help", { enough: 10_000 })).length).toBe(12_288);
});

test("with a wrong password, nothing is run", async () => {
  const ran = [];
  const ask = await serve(async (command) => String(ran.push(command)));
  await expect(ask("op Steve", { password: "other" })).rejects.toThrow("password was refused");
  expect(ran).toEqual([]);
});

test("a port that speaks something else is named so", async () => {
  const server = createServer((socket) => socket.on("error", () => {}).end("HTTP/1.1 400 \r\n"));
  await once(server.listen(0, CALL.host), "listening");
  onTestFinished(() => void server.close());
  const call = { ...CALL, port: server.address().port, command: "list" };
  await expect(runRcon(call)).rejects.toThrow("does not speak RCON");
});
