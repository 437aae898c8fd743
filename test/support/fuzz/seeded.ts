import fc from "fast-check";

const times = Number(process.env["USHER_FUZZ_TIMES"] ?? 1);
const seed = Number(process.env["USHER_FUZZ_SEED"] ?? 1);

/** The same cases in every run, unless the environment asks for more or for others. */
export function seeded(runs: number) {
  return { seed, numRuns: runs * times };
}

/** With up to three stretches cut out, replaced or put in. */
export function mangled(originals: fc.Arbitrary<Uint8Array>): fc.Arbitrary<Buffer> {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff));
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.array(byte, { maxLength: 3 }));
  return fc.tuple(originals, fc.array(edit, { minLength: 1, maxLength: 3 })).map(([all, edits]) => {
    const bytes = [...all];
    for (const [at, cut, inserted] of edits)
      bytes.splice(at % (bytes.length + 1), cut, ...inserted);
    return Buffer.from(bytes);
  });
}

/** Where a stream is cut. */
export const cuts = fc.array(fc.nat(), { maxLength: 6 });

export function chunksOf(bytes: Buffer, where: number[]): Buffer[] {
  const ends = [...where.map((at) => at % (bytes.length + 1)), bytes.length].toSorted(
    (a, b) => a - b,
  );
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end));
}
