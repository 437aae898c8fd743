// The folders of a network that is run by hand, for `usher import` to read.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { compound, encode, string } from "../real/harness/nbt.ts";
import { zipOf } from "./zip.ts";

export type Files = Record<string, string | Buffer | undefined>;

export const PLAYER = "069a79f4-44e9-4726-a5be-fca90e38aaf5";

export const VELOCITY_TOML = `config-version = "2.7"
bind = "0.0.0.0:25577"
motd = "<green>Oak & Iron"
show-max-players = 120
online-mode = true
player-info-forwarding-mode = "modern"

[servers]
lobby = "127.0.0.1:30066"
Survival_1 = "127.0.0.1:30067"
try = ["lobby", "Survival_1"]

[forced-hosts]
"SMP.example.net" = ["survival_1"]

[advanced]
compression-threshold = 256
login-ratelimit = 0
`;

export function levelDat(version: string): Buffer {
  const Data = compound({ Version: compound({ Name: string(version) }) });
  return gzipSync(encode(compound({ Data })));
}

export function velocityJar(version: string): Buffer {
  return zipOf({
    "META-INF/MANIFEST.MF": `Implementation-Version: ${version} (git-0000000-b1)\r\n`,
    "com/velocitypowered/proxy/": "",
  });
}

export function paperJar(version: string): Buffer {
  return zipOf({ "META-INF/MANIFEST.MF": "", "version.json": JSON.stringify({ id: version }) });
}

export const OLD_NETWORK: Files = {
  "proxy/velocity.toml": VELOCITY_TOML,
  "proxy/velocity.jar": velocityJar("3.4.0-SNAPSHOT"),
  "proxy/forwarding.secret": "old-forwarding-secret",
  "proxy/plugins/Ranks.jar": "the ranks plugin",
  "proxy/plugins/ranks/config.yml": "storage: h2\n",
  "proxy/plugins/ranks/ranks.mv.db": "H:2,ranks",
  "lobby/server.properties": "server-port=30066\nmax-players=50\n",
  "lobby/eula.txt": "eula=true\n",
  "lobby/paper.jar": paperJar("1.21.4"),
  "lobby/world/level.dat": levelDat("1.21.4"),
  "lobby/world/region/r.0.0.mca": "a plaza",
  "survival/server.properties": "server-port=30067\nlevel-name=smp\ndifficulty=hard\n",
  "survival/config/paper-global.yml": "proxies:\n  velocity:\n    secret: old-forwarding-secret\n",
  "survival/plugins/Warps.jar": "the warps plugin",
  "survival/plugins/Warps/config.yml": "delay: 3\n",
  "survival/plugins/Warps/warps/mine.yml": "x: 12\n",
  "survival/smp/level.dat": levelDat("1.21.1"),
  "survival/smp/region/r.0.0.mca": "a castle",
  [`survival/smp/playerdata/${PLAYER}.dat`]: "an inventory",
};

/** A file whose content is undefined is left out. */
export function writeFiles(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    if (content === undefined) continue;
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** Every file below a folder, with one character for each byte. */
export function readFiles(root: string): Record<string, string> {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(root, path)).isFile())
    .toSorted();
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), "latin1")]));
}
