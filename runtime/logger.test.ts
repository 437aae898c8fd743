import { expect, test, vi } from "vitest";
import { createLogger } from "./logger.ts";

function logging(level: string) {
  vi.stubEnv("USHER_LOG_LEVEL", level);
  const lines = [];
  return { lines, log: createLogger({ write: (line) => lines.push(JSON.parse(line)) }) };
}

test("an error is logged without the request that it carries", () => {
  const { log, lines } = logging("");
  const carried = { code: "EPIPE", address: "203.0.113.9", headers: { authorization: "Bearer x" } };
  log.error({ err: Object.assign(new Error("broke", { cause: new Error("why") }), carried) }, "no");
  expect(lines[0].err).toEqual({
    type: "Error",
    message: "broke",
    code: "EPIPE",
    cause: "why",
    stack: expect.stringContaining("logger.test.ts"),
  });
});

test("a level that does not exist is named, and info stands in", () => {
  const { log, lines } = logging("verbose");
  expect(log.level).toBe("info");
  expect(lines[0].msg).toMatch(/^USHER_LOG_LEVEL is 'verbose', and must be one of trace, debug/);
});
