import { isIP, SocketAddress } from "node:net";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { chunksOf, cuts, mangled, seeded } from "../test/support/fuzz/seeded.ts";
import { ProtocolError } from "./fields.ts";
import { parseProxyHeader, readProxyHeader, unmapped, writeProxyHeader } from "./proxy-protocol.ts";

const SIGNATURE = "0d0a0d0a000d0a515549540a";
const destination = { address: "127.0.0.1", port: 25_565 };
const hex = (text: string) => Buffer.from(text.replaceAll(" ", ""), "hex");

test.each(["192.0.2.7", "::ffff:192.0.2.7"])("writes %s as IPv4", (address) => {
  expect(writeProxyHeader({ address, port: 258 }, destination)).toEqual(
    hex(`${SIGNATURE} 21 11 000c c0000207 7f000001 0102 63dd`),
  );
});

test("any source reads back as written, and only once the header is whole", () => {
  const ipv6 = fc.ipV6().map((address) => new SocketAddress({ address, family: "ipv6" }).address);
  const sources = fc.record({
    address: fc.oneof(fc.ipV4(), ipv6.map(unmapped)),
    port: fc.nat(65_535),
  });
  fc.assert(
    fc.property(sources, fc.nat(), (source, cut) => {
      const header = writeProxyHeader(source, destination);
      const stream = Buffer.concat([header, Buffer.from("more")]);
      expect(parseProxyHeader(stream)).toEqual({ length: header.length, source });
      expect(parseProxyHeader(header.subarray(0, cut % header.length))).toBeUndefined();
    }),
    seeded(100),
  );
});

test.each([
  ["PROXY TCP4 192.0.2.7 127.0.0.1 258 25565\r\n", { address: "192.0.2.7", port: 258 }],
  ["PROXY TCP6 2001:db8::7 ::1 258 25565\r\n", { address: "2001:db8::7", port: 258 }],
  ["PROXY UNKNOWN\r\n", undefined],
])("reads the line %j", (line, source) => {
  expect(parseProxyHeader(Buffer.from(`${line}more`))).toEqual({ length: line.length, source });
});

test("a health check names no source", () => {
  expect(parseProxyHeader(hex(`${SIGNATURE} 20 00 0000`))).toEqual({ length: 16 });
});

test.each([
  ["a Minecraft handshake", hex("10 00 ff05")],
  ["a line without end", Buffer.from("PROXY ".padEnd(200, "x"))],
  ["an address of the wrong family", Buffer.from("PROXY TCP6 192.0.2.7 ::1 1 2\r\n")],
  ["a port out of range", Buffer.from("PROXY TCP4 192.0.2.7 127.0.0.1 65536 2\r\n")],
  ["an unknown version", hex(`${SIGNATURE} 31 11 0000`)],
  ["a header too short for its addresses", hex(`${SIGNATURE} 21 11 0004 c0000207`)],
])("refuses %s", (_, bytes) => {
  expect(() => parseProxyHeader(bytes)).toThrow(ProtocolError);
});

const headers = fc
  .tuple(fc.oneof(fc.ipV4(), fc.ipV6()), fc.nat(65_535), fc.boolean())
  .map(([address, port, asLine]) =>
    asLine
      ? Buffer.from(
          `PROXY TCP${isIP(address)} ${address} ${isIP(address) === 4 ? "127.0.0.1" : "::1"} ${port} 25565\r\n`,
        )
      : writeProxyHeader({ address, port }, destination),
  );

function verdictOn(bytes: Buffer) {
  try {
    return parseProxyHeader(bytes);
  } catch (error) {
    if (error instanceof ProtocolError) return "refused";
    throw error;
  }
}

test("a verdict on a damaged header names a real address, and no later byte changes it", () => {
  const final = fc.property(mangled(headers), fc.nat(), (bytes, cut) => {
    const whole = verdictOn(bytes);
    expect([undefined, whole]).toContainEqual(verdictOn(bytes.subarray(0, cut % bytes.length)));
    expect(whole?.source && isIP(whole.source.address)).not.toBe(0);
  });
  fc.assert(final, seeded(1_000));
});

test("however a stream is cut, the header comes off it and the rest stays", async () => {
  const kept = fc.asyncProperty(headers, fc.uint8Array(), cuts, async (header, rest, where) => {
    const socket = new PassThrough();
    const read = readProxyHeader(socket);
    for (const chunk of chunksOf(Buffer.concat([header, rest]), where)) {
      socket.write(chunk);
      await setImmediate();
    }
    expect(await read).toEqual(parseProxyHeader(header));
    expect(await buffer(socket.end())).toEqual(Buffer.from(rest));
  });
  await fc.assert(kept, seeded(200));
});
