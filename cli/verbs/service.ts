import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir, userInfo } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { markOf, unitOf } from "../../local/service/unit.ts";
import { RELOAD, StateDir } from "../../local/state/state-dir.ts";
import { checkReplaceable } from "../../local/supervisor/hand-over.ts";
import { type Flags, flagsFor } from "../../local/supervisor/settings.ts";
import { messageOf, systemCodeOf, UsherError } from "../../model/errors.ts";
import { packageFile } from "../../runtime/package.ts";
import { print, warn } from "../terminal/output.ts";

/** What decides which programs `usher up` runs. A service has none of a shell's variables. */
const PASSED_ON =
  /^(PATH|JAVA_HOME|LANG|TZ|XDG_CACHE_HOME|USHER_(\w+_JAR|CACHE_DIR|JAVA_DIRS|OFFLINE|LOG_LEVEL|PAPERMC_URL))$/;

export interface ServiceOptions extends Flags {
  name: string;
  stateDir?: string;
  print?: boolean;
}

export function installService({ name, ...options }: ServiceOptions): void {
  const stateDir = new StateDir(options.stateDir);
  const unit = unitFor(name, stateDir, options);
  if (options.print) return void process.stdout.write(unit);
  if (!existsSync(stateDir.stateFile))
    throw new UsherError(
      "BadRequest",
      `${stateDir.path} holds no network yet; run \`usher up -f FILE\` first`,
    );
  checkReplaceable(stateDir);
  const file = fileOf(name, stateDir);
  // It fails where there is no systemd, and then nothing has been written.
  systemctl("daemon-reload");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, unit);
  systemctl("daemon-reload");
  systemctl("enable", name);
  // Either takes over from an `usher up` that is running, and disconnects nobody.
  systemctl("reload-or-restart", name);
  print(`${file} is installed, and the network runs under it`);
  if (!isRoot()) startAtBoot();
  print(`after an upgrade, run \`${reloadOf(name)}\``, "dim");
}

export function uninstallService({ name, ...options }: ServiceOptions): void {
  const stateDir = new StateDir(options.stateDir);
  const file = fileOf(name, stateDir);
  if (!existsSync(file)) return print(`${file} is not installed`);
  systemctl("disable", name);
  if (stateDir.owner()) {
    // Of a unit that it no longer knows, systemd would kill every process when the supervisor ends.
    const untilReboot = isRoot()
      ? "/run/systemd/system"
      : join(process.env["XDG_RUNTIME_DIR"] ?? `/run/user/${userInfo().uid}`, "systemd", "user");
    cpSync(file, join(untilReboot, basename(file)));
  }
  rmSync(file);
  systemctl("daemon-reload");
  print(
    `${file} is removed${stateDir.hasProcesses() ? "; the network runs on until `usher down`" : ""}`,
  );
}

function unitFor(name: string, stateDir: StateDir, given: Flags): string {
  const { bind, port, practice } = flagsFor(stateDir, given);
  const owner = statSync(stateDir.path, { throwIfNoEntry: false })?.uid ?? 0;
  const variables = Object.entries(process.env).flatMap(([key, value]): [string, string][] =>
    value && PASSED_ON.test(key) ? [[key, /_(JAR|DIR)$/.test(key) ? resolve(value) : value]] : [],
  );
  return unitOf({
    program: [process.execPath, packageFile("bin/usher.js")],
    stateDir: stateDir.path,
    pidFile: stateDir.pidFile,
    flags: [
      "--bind",
      bind,
      ...(port === undefined ? [] : ["--port", String(port)]),
      ...(practice ? ["--practice"] : []),
    ],
    env: { ...Object.fromEntries(variables), [RELOAD]: reloadOf(name) },
    user: isRoot() ? String(owner || "root") : undefined,
  });
}

/** Throws if that name is another unit's. */
function fileOf(name: string, stateDir: StateDir): string {
  if (!/^[a-z0-9][\w-]*$/i.test(name))
    throw new UsherError("BadRequest", "--name takes letters, digits, - and _");
  const config = process.env["XDG_CONFIG_HOME"] || join(homedir(), ".config");
  const file = join(
    isRoot() ? "/etc/systemd/system" : join(config, "systemd", "user"),
    `${name}.service`,
  );
  if (existsSync(file) && !readFileSync(file, "utf8").startsWith(`${markOf(stateDir.path)}.\n`))
    throw new UsherError(
      "BadRequest",
      `${file} is not Usher's unit for ${stateDir.path}; check --state-dir, or choose another --name`,
    );
  return file;
}

/** Or a user's systemd runs only while that user is logged in. */
function startAtBoot(): void {
  try {
    run("loginctl", ["enable-linger"]);
  } catch {
    warn(
      `it stops when you log out, and does not start at boot, until you run \`sudo loginctl enable-linger ${userInfo().username}\``,
    );
  }
}

function systemctl(...words: string[]): void {
  run("systemctl", [...scope(), ...words]);
}

function run(program: string, args: string[]): void {
  try {
    execFileSync(program, args, { stdio: ["ignore", "ignore", "pipe"] });
  } catch (error) {
    const why =
      systemCodeOf(error) === "ENOENT" ? "this machine has no systemd" : messageOf(error).trim();
    throw new UsherError("CannotStart", why);
  }
}

function reloadOf(name: string): string {
  return ["systemctl", ...scope(), "reload", name].join(" ");
}

function scope(): string[] {
  return isRoot() ? [] : ["--user"];
}

function isRoot(): boolean {
  return process.getuid?.() === 0;
}
