// The systemd unit that keeps a supervisor running.
import { UsherError } from "../../model/errors.ts";

export interface Service {
  /** Node, and Usher's own file. */
  program: string[];
  stateDir: string;
  pidFile: string;
  /** Of `usher up`. */
  flags: string[];
  env: Record<string, string>;
  /** Undefined for a unit of the user's own systemd. */
  user: string | undefined;
}

/** The first line of a unit, by which it is known again. */
export function markOf(stateDir: string): string {
  return `# Written by \`usher service install\` for ${stateDir}`;
}

export function unitOf({ program, stateDir, pidFile, flags, env, user }: Service): string {
  const words = [...program, "--state-dir", stateDir, "up", "--replace", "--detach", ...flags];
  const broken = [...words, ...Object.values(env)].find((text) => /\p{Cc}/u.test(text));
  if (broken) throw new UsherError("BadRequest", `a unit cannot hold ${JSON.stringify(broken)}`);
  // Only in a command does systemd expand variables.
  const up = words.map((word) => quoted(word).replaceAll("$", "$$$$")).join(" ");
  const variables = Object.entries(env).map(([name, value]) => quoted(`${name}=${value}`));
  return `${markOf(stateDir)}.
[Unit]
Description=Usher, a Minecraft network
${user ? "Wants=network-online.target\nAfter=network-online.target\n" : ""}StartLimitIntervalSec=0

[Service]
# A reload brings a new main process, which systemd learns from this file.
Type=forking
PIDFile=${pidFile.replaceAll("%", "%%")}
ExecStart=${up}
ExecReload=${up}
${[...(user ? [`User=${user}`] : []), ...variables.map((each) => `Environment=${each}`)].join("\n")}
Restart=on-failure
RestartSec=2
# The door and the pods outlive a supervisor. On a stop, it ends them itself and lets worlds save.
KillMode=process
OOMPolicy=continue
TimeoutStartSec=infinity
TimeoutStopSec=15min
LimitNOFILE=65536

[Install]
WantedBy=${user ? "multi-user.target" : "default.target"}
`;
}

function quoted(text: string): string {
  return /^[\w./:=-]+$/.test(text) ? text : JSON.stringify(text).replaceAll("%", "%%");
}
