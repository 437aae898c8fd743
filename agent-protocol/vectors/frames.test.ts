import { describe, expect, test } from "vitest";
import {
  decodeAgentMessage,
  decodeCoordinatorMessage,
  encodeAgentMessage,
  encodeCoordinatorMessage,
} from "../messages.ts";
import frames from "./frames.json" with { type: "json" };

describe.each([
  ["agent", frames.fromAgent, encodeAgentMessage, decodeAgentMessage],
  ["coordinator", frames.fromCoordinator, encodeCoordinatorMessage, decodeCoordinatorMessage],
])("a frame from the %s", (_, known, encode, decode) => {
  test.each(known)("carries $name", ({ message, hex }) => {
    expect(Buffer.from(encode(message)).toString("hex")).toBe(hex);
    expect(decode(Buffer.from(hex, "hex"))).toMatchObject(message);
  });

  test.each(frames.unknown)("is empty if it holds $name", ({ hex }) => {
    expect(Object.keys(decode(Buffer.from(hex, "hex")))).toEqual([]);
  });

  test.each(frames.broken)("is refused if it has $name", ({ hex }) => {
    expect(() => decode(Buffer.from(hex, "hex"))).toThrow(Error);
  });
});
