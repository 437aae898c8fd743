// Folders, archives and downloads, from their source into the store and back.
import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { Header, type HeaderData, Pax } from "tar";
import { describe, expect, onTestFinished, test } from "vitest";
import { MAX_ARCHIVE_BYTES, MAX_CONTENT_ENTRIES } from "../../model/limits.ts";
import { writeFiles } from "../../test/support/old-network.ts";
import { hasProgram, scratchFolder } from "../../test/support/scratch.ts";
import { zipOf } from "../../test/support/zip.ts";
import { readArchive } from "./archive.ts";
import { fetchJar, fetchTree } from "./download.ts";
import { readFolder } from "./folder.ts";
import { packFolder } from "./pack.ts";
import { CHECKSUMS_ONLY, ContentStore } from "./store.ts";

const sumOf = (content: string | Buffer) => createHash("sha256").update(content).digest("hex");
const treeIn = async (folder: string) => (await readFolder(folder, CHECKSUMS_ONLY)).tree;
const NOISE = randomBytes(300_000);
const LONG = `plugins/${"deep/".repeat(30)}config.yml`;

function lobby(): string {
  const folder = join(scratchFolder(), "my lobby");
  writeFiles(folder, {
    "world/level.dat": "a level",
    "world/region/r.0.0.mca": NOISE,
    "world/region/r.0.1.mca": Buffer.alloc(3_000_000),
    "world/session.lock": "litter",
    "Größe 世界.txt": "",
    "start.sh": "java",
    [LONG]: "far down",
    ".git/HEAD": "litter",
  });
  fs.chmodSync(join(folder, "start.sh"), 0o700);
  fs.mkdirSync(join(folder, "empty"));
  fs.symlinkSync("world/region", join(folder, "regions"));
  fs.symlinkSync("../start.sh", join(folder, "world/run"));
  fs.linkSync(join(folder, "world/level.dat"), join(folder, "world/level.dat_old"));
  return folder;
}

type TarEntry = HeaderData & { content?: string | Buffer };
function tarOf(...entries: TarEntry[]): Buffer {
  const blocks = entries.flatMap(({ content = "", ...fields }) => {
    const header = new Header({ type: "File", mode: 0o644, size: content.length, ...fields });
    const pax = header.encode() ? [new Pax(fields).encode()] : [];
    return [...pax, header.block!, Buffer.from(content), Buffer.alloc(-content.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}
const link = (path: string, linkpath: string): TarEntry => ({
  type: "SymbolicLink",
  path,
  linkpath,
});

function newStore() {
  const path = scratchFolder();
  const held = () => ["files", "incoming"].flatMap((name) => fs.readdirSync(join(path, name)));
  return { store: new ContentStore(path), held };
}

function unpack(archive: Buffer, { store } = newStore()) {
  const file = join(scratchFolder({ archive }), "archive");
  return store.exclusively(() => readArchive(file, store));
}

describe("a folder", () => {
  test("has its links as copies, its empty folders, and no litter", async () => {
    const { folders, files } = await treeIn(lobby());
    expect(folders).toContain("empty");
    expect(files.map(({ path, executable }) => path + (executable ? "*" : ""))).toEqual([
      "Größe 世界.txt",
      LONG,
      "regions/r.0.0.mca",
      "regions/r.0.1.mca",
      "start.sh*",
      "world/level.dat",
      "world/level.dat_old",
      "world/region/r.0.0.mca",
      "world/region/r.0.1.mca",
      "world/run*",
    ]);
  });

  test.each([
    ["../outside", "the link a leaves its folder, to ../outside"],
    ["gone", "the link a leads nowhere"],
    [".", "the link a leads in a circle"],
  ])("with a link to %s is refused", async (target, cause) => {
    const folder = join(scratchFolder({ outside: "", "in/file": "" }), "in");
    fs.symlinkSync(target, join(folder, "a"));
    await expect(treeIn(folder)).rejects.toThrow(cause);
  });

  test("with a file that cannot be opened fails, and the process lives", async () => {
    const { store, held } = newStore();
    const add = () => store.add(fs.createReadStream(join(scratchFolder(), "gone")), 0);
    await expect(store.exclusively(add)).rejects.toThrow("ENOENT");
    expect(held()).toEqual([]);
  });
});

describe("an archive", () => {
  test.for([
    ["tar", "-czf ../out.zip ."],
    ["tar", "--format=pax -czf ../out.zip ."],
    ["zip", "-qry ../out.zip ."],
    ["zip", "-qr -fz ../out.zip ."],
  ])("from %s %s holds what its folder does", async ([tool, args], { skip }) => {
    skip(!hasProgram(tool));
    const folder = lobby();
    execFileSync(tool, args.split(" "), { cwd: folder, env: { ...process.env, LC_ALL: "C" } });
    const made = newStore();
    const tree = await unpack(fs.readFileSync(join(folder, "../out.zip")), made);
    expect(tree).toEqual(await treeIn(folder));
    expect(fs.readFileSync(made.store.fileOf(sumOf(NOISE))).equals(NOISE)).toBe(true);
  });

  test("from Windows has backslashes, and one from macOS has litter", async () => {
    const tree = await unpack(zipOf({ "world\\level.dat": "a", "__MACOSX/._world": "b" }));
    expect(tree).toMatchObject({ folders: ["world"], files: [{ path: "world/level.dat" }] });
  });

  test("may have a link to a link, and one through a link", async () => {
    const { files } = await unpack(
      tarOf(link("c", "b/f"), link("b", "a"), link("a", "d"), { path: "d/f", content: "x" }),
    );
    expect(files.map(({ path }) => path)).toEqual(["a/f", "b/f", "c", "d/f"]);
  });

  const file = { path: "first", content: "taken in before the fault" };
  const whole = tarOf(file, { path: "map", content: NOISE });
  const flipped = (bytes: Buffer, at: number) => Buffer.from(bytes.with(at, bytes.at(at)! ^ 1));
  const many = <Item>(length: number, make: (n: number) => Item) =>
    Array.from({ length }, (_, n) => make(n));
  const doubling = many(30, (n) => [link(`${n + 1}/a`, `../${n}`), link(`${n + 1}/b`, `../${n}`)]);
  test.each<[string, () => Buffer, string]>([
    ["..", () => tarOf(file, { path: "a/../../b" }), "the path a/../../b leaves its folder"],
    ["an absolute path", () => tarOf({ path: "/tmp/b" }), "the path /tmp/b leaves its folder"],
    ["..\\ in a zip", () => zipOf({ "..\\b": "" }), "the path ../b leaves its folder"],
    ["a drive", () => zipOf({ "C:\\b": "" }), "leaves its folder"],
    ["a zero in a name", () => zipOf({ "a\0b": "" }), "is damaged"],
    ["a long name", () => zipOf({ ["a".repeat(256)]: "" }), "is too long"],
    ["a long path", () => zipOf({ [`${"a/".repeat(30_000)}b`]: "" }), "is too long"],
    ["a link upwards", () => tarOf(file, link("a/b", "../../c")), "the link a/b leaves"],
    ["an absolute link", () => tarOf(link("a", "/tmp")), "the link a leaves"],
    ["a hard link out", () => tarOf({ ...link("a", "../b"), type: "Link" }), "the link a leaves"],
    ["a link to nothing", () => tarOf(link("a", "b")), "the link a leads nowhere"],
    ["two links to each other", () => tarOf(link("a", "b"), link("b", "a")), "in a circle"],
    ["a link to its top", () => tarOf(file, link("a/b", "..")), "in a circle"],
    ["a pipe", () => tarOf(file, { path: "a", type: "FIFO" }), "a is neither a file"],
    ["a file below a file", () => zipOf({ a: "1", "a/b": "2" }), "a is both a file and a folder"],
    [
      "too many bytes",
      () => tarOf(file, { path: "a", size: MAX_ARCHIVE_BYTES, content: NOISE }),
      "more than 16 GiB",
    ],
    [
      "too many folders",
      () =>
        zipOf(
          Object.fromEntries(
            many(MAX_CONTENT_ENTRIES / 400, (n) => [`${n}/${"a/".repeat(400)}`, ""]),
          ),
        ),
      "more than 200,000 files and folders",
    ],
    ["links that double", () => tarOf({ path: "0/f" }, ...doubling.flat()), "more than 200,000"],
    [
      "too many links to folders",
      () => tarOf({ path: "d/f" }, ...many(201, (n) => link(`${n}`, "d"))),
      "more than 200 of its links",
    ],
    ["no bytes", () => Buffer.alloc(0), "not a whole zip or tar.gz"],
    ["a web page", () => Buffer.from("<html>".repeat(500)), "not a whole zip or tar.gz"],
    ["half a tar.gz", () => whole.subarray(0, 150_000), "not a whole zip or tar.gz"],
    ["a tar.gz without its end", () => whole.subarray(0, -4), "not a whole zip or tar.gz"],
    ["a wrong bit in a tar.gz", () => flipped(whole, 200_000), "not a whole zip or tar.gz"],
    ["half a zip", () => zipOf({ a: NOISE }).subarray(0, 999), "not a whole zip or tar.gz"],
    ["a wrong bit in a zip", () => flipped(zipOf({ a: NOISE }), 999), "a is damaged"],
  ])("with %s is refused, and leaves nothing in the store", async (_, make, cause) => {
    const made = newStore();
    await expect(unpack(make(), made)).rejects.toThrow(cause);
    expect(made.held()).toEqual([]);
  });
});

describe("a download", () => {
  const zip = zipOf({ "a.txt": "a" });
  async function serve(answer: RequestListener) {
    const site = createServer(answer).listen(0, "127.0.0.1");
    await once(site, "listening");
    onTestFinished(() => site.close().closeAllConnections());
    const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/a.zip`;
    return { url, sha256: sumOf(zip).toUpperCase() };
  }

  test("is made once, and stays for as long as it is used", async () => {
    let requests = 0;
    const item = await serve((_, response) => (requests++, response.end(zip)));
    const { store, held } = newStore();
    for (let start = 0; start < 2; start++) {
      await store.exclusively(() => fetchTree(item, store));
      await store.exclusively(() => store.clearAllBut(new Set([sumOf(zip)])));
    }
    expect([requests, held()]).toEqual([1, [sumOf("a")]]);
    await store.exclusively(() => store.clearAllBut(new Set()));
    expect([held(), await store.treeOf(sumOf(zip))]).toEqual([[], undefined]);
  });

  test.each<[string, RequestListener]>([
    ["the server answered 403", (_, response) => response.writeHead(403).end()],
    ["its sha256 is", (_, response) => response.end("another")],
    [
      "the download was cut short",
      (_, response) =>
        response.writeHead(200, { "content-length": 99 }).write("a", () => response.destroy()),
    ],
    [
      "more than 16 GiB",
      (_, response) =>
        response.writeHead(200, { "content-length": MAX_ARCHIVE_BYTES + 1 }).flushHeaders(),
    ],
  ])("fails with '%s', and leaves nothing", async (cause, answer) => {
    const item = await serve(answer);
    const { store, held } = newStore();
    await expect(store.exclusively(() => fetchJar(item, store))).rejects.toThrow(cause);
    expect(held()).toEqual([]);
  });
});

describe("a packed folder", () => {
  test("comes back as it was, and tar can read it", async () => {
    const folder = lobby();
    const { path, sha256 } = await packFolder(folder, scratchFolder());
    expect(basename(path)).toBe(`my lobby-${sha256.slice(0, 8)}.tar.gz`);
    expect(sumOf(fs.readFileSync(path))).toBe(sha256);
    expect(await unpack(fs.readFileSync(path))).toEqual(await treeIn(folder));
    const unpacked = scratchFolder();
    execFileSync("tar", ["-xzf", path, "-C", unpacked]);
    expect(await treeIn(unpacked)).toEqual(await treeIn(folder));
  });

  test("depends on names and contents, and not on times, modes or links", async () => {
    const [first, second, out] = [lobby(), scratchFolder(), scratchFolder()];
    execFileSync("cp", ["-RL", `${first}/.`, second]);
    fs.utimesSync(join(second, "world/level.dat"), 1, 1);
    fs.chmodSync(join(second, "world/level.dat"), 0o600);
    fs.chmodSync(join(second, "world"), 0o700);
    const { sha256 } = await packFolder(first, out);
    expect(await packFolder(second, out)).toMatchObject({ sha256 });
    fs.appendFileSync(join(second, "start.sh"), " -jar");
    expect(await packFolder(second, out)).not.toMatchObject({ sha256 });
  });

  test.each([".", "world", "build/out"])("never holds its own archives in %s", async (out) => {
    const folder = lobby();
    const { sha256 } = await packFolder(folder, scratchFolder());
    for (let run = 0; run < 2; run++)
      expect(await packFolder(folder, join(folder, out))).toMatchObject({ sha256 });
  });
});
