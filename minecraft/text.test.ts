import fc from "fast-check";
import { expect, test } from "vitest";
import { decode, ProtocolError, string } from "./fields.ts";
import { jsonText, nbtText, plainText, type Text } from "./text.ts";

const words = fc.string({ unit: "binary" });
const { text: texts } = fc.letrec((tie) => {
  const children = fc.array(tie("text"), { maxLength: 2 });
  return {
    text: fc.oneof(
      { maxDepth: 3 },
      fc.record({ text: words }),
      fc.record({ text: words, extra: children }),
      fc.record({ translate: words, fallback: words, with: children }),
    ),
  };
});

const fromJson = (json: string) => decode(jsonText, string(262_144).write(json));
const fromNbt = (hex: string) => decode(nbtText, Buffer.from(hex.replaceAll(" ", ""), "hex"));

test.each([
  ["JSON", jsonText],
  ["NBT", nbtText],
])("text reads back as written in %s", (_, codec) => {
  fc.assert(
    fc.property(texts, (text) => {
      expect(decode(codec, codec.write(text))).toEqual(text);
    }),
  );
});

test.each([
  ['"bare"', "bare"],
  ['["a", {"text": "b", "color": "red", "extra": ["c"]}]', "abc"],
  ['{"translate": "some.key"}', "some.key"],
  ['{"translate": "k", "fallback": "in %s s, 100%%", "with": [10]}', "in 10 s, 100%"],
  ['{"translate": "%2$s %1$s %3$s", "with": ["a", {"text": "b"}]}', "b a "],
])("%s shows as %j", (json, shown) => {
  expect(plainText(fromJson(json))).toBe(shown);
});

test("reads a bare NBT string, in Java's encoding of NUL and of an emoji", () => {
  expect(fromNbt("08 0008 c080 eda0bd edb880")).toEqual({ text: "\0😀" });
});

test("cuts text that is too long for an NBT string", () => {
  const { text } = decode(nbtText, nbtText.write({ text: "€".repeat(30_000) }));
  expect(text).toBe("€".repeat(21_845));
});

test("unwraps the plain values of a mixed NBT list", () => {
  const wrappedTen = "03 0000 0000000a 00";
  expect(fromNbt(`0a 09 0004 77697468 0a 00000001 ${wrappedTen} 00`).with).toEqual([
    { text: "10" },
  ]);
});

test("refuses nesting that would exhaust the stack, and a list longer than its packet", () => {
  expect(() => fromJson("[".repeat(20_000) + "]".repeat(20_000))).toThrow(ProtocolError);
  expect(() => fromNbt("0a" + "0a0000".repeat(20_000))).toThrow(ProtocolError);
  expect(() => fromNbt("09 0a 7fffffff")).toThrow(ProtocolError);
});

test("text that repeats itself at every level stays bounded", () => {
  let text: Text = { text: "ha" };
  for (let level = 0; level < 30; level++)
    text = { translate: "%1$s".repeat(20_000), with: [text] };
  expect(plainText(text)).toHaveLength(32_767);
});
