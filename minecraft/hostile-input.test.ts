import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../test/support/fuzz/seeded.ts";
import { decode, ProtocolError, string } from "./fields.ts";
import { Framing } from "./framing.ts";
import { layoutOf } from "./layouts.ts";
import { decodePacket } from "./packet-codec.ts";
import { Protocol } from "./packets.ts";
import { parseProxyHeader } from "./proxy-protocol.ts";
import { jsonText, nbtText, plainText } from "./text.ts";

// Mostly small bytes, which pass for tags and lengths and so get past the first field.
const byte = fc.oneof(fc.constant(0), fc.nat(12), fc.nat(255));
const noise = fc.array(byte, { maxLength: 80, size: "max" }).map((bytes) => Buffer.from(bytes));
const noiseAfter = (start: Buffer) => noise.map((bytes) => Buffer.concat([start, bytes]));

function expectToSurvive(inputs, parse, numRuns = 1_000) {
  const strayError = (input) => {
    try {
      return void parse(input);
    } catch (error) {
      return error instanceof ProtocolError ? undefined : error;
    }
  };
  fc.assert(
    fc.property(inputs, (input) => {
      expect(strayError(input)).toBeUndefined();
    }),
    seeded(numRuns),
  );
}

test.each([-1, 0])("framing survives any bytes at compression threshold %i", (threshold) => {
  expectToSurvive(noise, (bytes) => {
    const framing = Object.assign(new Framing(), { compressionThreshold: threshold });
    framing.push(bytes);
    while (framing.next());
  });
});

test.each(["handshake", "status", "login", "configuration", "play"] as const)(
  "every %s packet survives any body",
  (state) => {
    for (const protocol of Object.values(Protocol)) {
      for (const direction of ["clientbound", "serverbound"] as const) {
        const layout = layoutOf(protocol, state, direction);
        for (const [id] of Object.values(layout)) {
          expectToSurvive(noiseAfter(Buffer.of(id)), (bytes) => decodePacket(layout, bytes), 100);
        }
      }
    }
  },
);

test("text survives any NBT and any JSON", () => {
  expectToSurvive(noise, (bytes) => plainText(decode(nbtText, bytes)));
  const key = fc.constantFrom("", "text", "translate", "with", "fallback", "extra", "__proto__");
  expectToSurvive(fc.anything({ key }), (value) =>
    plainText(decode(jsonText, string().write(JSON.stringify(value) ?? ""))),
  );
});

test.each(["", "PROXY ", "\r\n\r\n\0\r\nQUIT\n!\x11\0", "\r\n\r\n\0\r\nQUIT\n!!\0"])(
  "a PROXY header survives any bytes after %j",
  (start) => expectToSurvive(noiseAfter(Buffer.from(start)), parseProxyHeader),
);
