import { expect, test } from "vitest";
import { formatAddress, parseAddress } from "./address.ts";

test.each([
  ["play.example.net:25566", "play.example.net", 25566],
  ["[2001:db8::1]:25566", "2001:db8::1", 25566],
])("%s is read and written", (text, host, port) => {
  expect(parseAddress(text, 25565)).toEqual({ host, port });
  expect(formatAddress({ host, port })).toBe(text);
});

test.each([
  ["play.example.net", "play.example.net"],
  ["[2001:db8::1]", "2001:db8::1"],
  ["2001:db8::1", "2001:db8::1"],
])("%s gets the default port", (text, host) => {
  expect(parseAddress(text, 25565)).toEqual({ host, port: 25565 });
});
