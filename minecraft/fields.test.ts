import fc from "fast-check";
import { expect, test } from "vitest";
import { byteArray, decode, optional, ProtocolError, string, uuid, varInt } from "./fields.ts";

test.each([
  [0, "00"],
  [128, "8001"],
  [25_565, "ddc701"],
  [2 ** 31 - 1, "ffffffff07"],
  [-1, "ffffffff0f"],
])("the VarInt %i is %s", (value, hex) => {
  expect(varInt.write(value).toString("hex")).toBe(hex);
  expect(decode(varInt, Buffer.from(hex, "hex"))).toBe(value);
});

test.each([
  ["a VarInt", varInt, fc.integer()],
  ["a UUID", uuid, fc.uuid()],
  ["a string", string(), fc.string({ unit: "binary" })],
  ["an optional field", optional(varInt), fc.option(fc.integer(), { nil: undefined })],
])("%s reads back as written", (_, codec, values) => {
  fc.assert(
    fc.property(values, (value) => {
      expect(decode(codec, codec.write(value))).toBe(value);
    }),
  );
});

test.each([
  ["a VarInt of six bytes", varInt, Buffer.from("808080808001", "hex")],
  ["a string over its limit", string(3), string().write("four")],
  ["a string cut short", string(), string().write("four").subarray(0, 3)],
  ["a negative length", byteArray(10), varInt.write(-1)],
])("refuses %s", (_, codec, bytes) => {
  expect(() => decode(codec, bytes)).toThrow(ProtocolError);
});
