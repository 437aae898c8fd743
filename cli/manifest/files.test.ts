import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { readSources } from "./files.ts";

const TEXT = "motd: Caf\u00E9 \u{1F600}\n";
let folder, file;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "usher-files-"));
  file = join(folder, "network.yaml");
});

afterEach(() => rmSync(folder, { recursive: true }));

test.each([
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16 with a mark", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16 with none", Buffer.from(TEXT, "utf16le")],
  ["big-endian UTF-16 with a mark", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
  ["big-endian UTF-16 with none", Buffer.from(TEXT, "utf16le").swap16()],
])("reads %s", async (_, bytes) => {
  writeFileSync(file, bytes);
  expect(await readSources([file])).toEqual([{ file, text: TEXT }]);
});

test.each([
  [
    "Latin-1",
    Buffer.from("a: 1\nb: Caf\u00E9\n", "latin1"),
    "is not UTF-8 or UTF-16 text, at line 2",
  ],
  ["half a character", Buffer.from(TEXT, "utf16le").subarray(0, -1), "is damaged UTF-16 text"],
  ["UTF-32", Buffer.from("fffe000061000000", "hex"), "is not UTF-8 or UTF-16 text"],
  [
    "UTF-8 to which PowerShell has appended UTF-16",
    Buffer.concat([Buffer.from("a: 1\n"), Buffer.from("b: 2\n", "utf16le")]),
    "is not UTF-8 or UTF-16 text",
  ],
])("refuses %s, and names the file in its folder", async (_, bytes, problem) => {
  writeFileSync(file, bytes);
  await expect(readSources([folder])).rejects.toThrow(`${file}: ${problem}`);
});

test("passes over what editors and file managers leave in a folder", async () => {
  writeFileSync(file, TEXT);
  writeFileSync(join(folder, "._network.yaml"), Buffer.of(0, 5, 22, 7));
  symlinkSync("someone@somewhere.1", join(folder, ".#network.yaml"));
  mkdirSync(join(folder, "old.yaml"));
  expect(await readSources([folder])).toEqual([{ file, text: TEXT }]);
});

test("stops reading a file that is far too long", async () => {
  writeFileSync(file, "");
  truncateSync(file, 2 ** 33);
  await expect(readSources([file])).rejects.toThrow("makes the manifest longer than 8 MiB");
});
