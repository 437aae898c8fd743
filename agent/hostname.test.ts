import { expect, test } from "vitest";
import hostnames from "../agent-protocol/vectors/hostnames.json" with { type: "json" };
import { cleanHostname } from "./hostname.ts";

test.each(hostnames)("$asked stands for $host", ({ asked, host }) => {
  expect(cleanHostname(asked)).toBe(host);
});
