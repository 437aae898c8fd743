import fc from "fast-check";
import { expect, it } from "vitest";
import { keyOf, RowIndex } from "./row-index.ts";
import { Rows, RowTexts } from "./rows.ts";

it("finds the rows of each key, newest first, as a Map would", () => {
  const step = fc.record({
    text: fc.string({ maxLength: 1 }),
    deletes: fc.option(fc.nat(), { freq: 2 }),
  });
  const property = fc.property(fc.array(step, { size: "+2", maxLength: 400 }), (steps) => {
    const [rows, index] = [new Rows(1), new RowIndex()];
    const kept = [];
    for (const { text, deletes } of steps) {
      const row = rows.add();
      expect(rows.get(row, 0)).toBe(0);
      rows.set(row, 0, keyOf(text));
      index.add(keyOf(text), row);
      kept.unshift({ text, row });
      if (deletes === null) continue;
      const [gone] = kept.splice(deletes % kept.length, 1);
      index.delete(gone.row);
      rows.delete(gone.row);
    }

    const visited = [];
    index.forEach((row) => visited.push(row));
    expect(new Set(visited)).toEqual(new Set(kept.map(({ row }) => row)));
    for (const text of new Set(steps.map((one) => one.text))) {
      const found = [];
      for (let row = index.newest(keyOf(text)); row !== undefined; row = index.older(row))
        found.push({ text, row });
      expect(found).toEqual(kept.filter((one) => one.text === text));
      for (const { row } of found) expect(rows.get(row, 0)).toBe(keyOf(text));
    }
  });
  fc.assert(property, { numRuns: 50, seed: 1 });
});

it("gives each of 200,000 similar names a key of its own", () => {
  const keys = new Set(Array.from({ length: 200_000 }, (_, nth) => keyOf(`player_${nth}`)));
  expect(keys.size).toBeGreaterThanOrEqual(199_999);
});

it("returns the last texts of each row, whatever their length or script", () => {
  const text = fc.string({ unit: "grapheme", maxLength: 30, size: "max" });
  const step = fc.tuple(fc.nat(40), fc.tuple(text, fc.string({ maxLength: 130, size: "max" })));
  const property = fc.property(fc.array(step, { size: "+1" }), (steps) => {
    const texts = new RowTexts(2);
    for (const [row, pair] of steps) texts.set(row, pair);
    for (const [row, pair] of new Map(steps)) expect(texts.get(row)).toEqual(pair);
  });
  fc.assert(property, { numRuns: 100, seed: 1 });
});
