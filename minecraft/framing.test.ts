import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../test/support/fuzz/seeded.ts";
import { byteArray, ProtocolError, varInt } from "./fields.ts";
import { Framing } from "./framing.ts";

function framing(threshold: number, maxPacketBytes?: number) {
  return Object.assign(new Framing(maxPacketBytes), { compressionThreshold: threshold });
}

function feed(receiver: Framing, chunk: Buffer): Buffer[] {
  receiver.push(chunk);
  const packets = [];
  for (let packet = receiver.next(); packet; packet = receiver.next()) packets.push(packet);
  return packets;
}

test("packets arrive whole however the stream is cut, compressed or not", () => {
  const packet = fc.uint8Array({ minLength: 1, maxLength: 400, size: "max" });
  const packets = fc.array(packet.map((bytes) => Buffer.from(bytes)));
  const sizes = fc.integer({ min: 1, max: 500 });
  fc.assert(
    fc.property(packets, fc.constantFrom(-1, 0, 256), sizes, (sent, threshold, size) => {
      const stream = Buffer.concat(sent.map((each) => framing(threshold).frame(each)));
      const receiver = framing(threshold);
      const received = [];
      for (let at = 0; at < stream.length; at += size) {
        received.push(...feed(receiver, stream.subarray(at, at + size)));
      }
      expect(received).toEqual(sent);
    }),
    seeded(100),
  );
});

test("compression can begin between two packets of one chunk", () => {
  const [first, second] = [Buffer.from("plain"), Buffer.from("compressed")];
  const receiver = framing(-1);
  receiver.push(Buffer.concat([framing(-1).frame(first), framing(0).frame(second)]));
  expect(receiver.next()).toEqual(first);
  receiver.compressionThreshold = 0;
  expect(receiver.next()).toEqual(second);
});

test("refuses an oversized frame from its length alone", () => {
  expect(() => feed(framing(-1, 100), varInt.write(101))).toThrow("longer than 100 bytes");
  expect(() => feed(framing(-1), Buffer.of(0x80, 0x80, 0x80))).toThrow(ProtocolError);
});

test.each([
  ["inflates past the limit", 50_000, 50_000],
  ["inflates to more than it claims", 500, 50_000],
  ["inflates to less than it claims", 500, 400],
])("refuses a packet that %s", (_, claimed, actual) => {
  const body = Buffer.concat([varInt.write(claimed), deflateSync(Buffer.alloc(actual))]);
  expect(() => feed(framing(0, 1_000), byteArray(1_000).write(body))).toThrow(ProtocolError);
});
