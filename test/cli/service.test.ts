// No systemd runs here. A script stands in for `systemctl`, and runs the unit's own command.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { PracticePlayer } from "../../local/practice/player.ts";
import { StateDir } from "../../local/state/state-dir.ts";
import { canMount, withMounts } from "../support/mounts.ts";
import { ask } from "../support/player-steps.ts";
import { hasProgram } from "../support/scratch.ts";
import { SMALL } from "./manifests.ts";
import { Workspace } from "./workspace.ts";

const UNITS = "/etc/systemd/system";
const SYSTEMCTL = `#!/bin/sh
echo "$*" >> "$0.calls"
[ "$1" = reload-or-restart ] || exit 0
eval "$(sed -n 's/^Environment=/export /p; s/^ExecStart=/exec /p' ${UNITS}/$2.service | sort -r)"
`;

let workspace: Workspace;

beforeEach(() => void (workspace = new Workspace()));
afterEach(() => workspace.remove());

test.runIf(hasProgram("systemd-analyze"))(
  "systemd accepts the unit, whatever the paths hold",
  async () => {
    const odd = join(workspace.path, 'my "100%" $HOME');
    const [program, ...args] = workspace.program;
    const words = [
      ...args,
      "--state-dir",
      odd,
      "service",
      "install",
      "--print",
      "--bind",
      "0.0.0.0",
    ];
    const unit = spawnSync(program, words, { env: workspace.env, encoding: "utf8" }).stdout;
    expect(unit).toMatch(
      /^ExecReload=.* "\S+my \\"100%%\\" \$\$HOME" up --replace --detach --bind 0\.0\.0\.0$/m,
    );
    expect(unit).toMatch(/^KillMode=process$/m);
    const verdict = spawnSync(
      "systemd-analyze",
      ["verify", workspace.write("usher.service", unit)],
      { encoding: "utf8" },
    );
    expect([verdict.status, verdict.stderr.match(/.*usher\.service.*/g), existsSync(odd)]).toEqual([
      0,
      null,
      false,
    ]);
  },
);

test.runIf(canMount() && existsSync(UNITS))(
  "the service takes a running network over, and leaves it running when it is removed",
  async () => {
    const root = await withMounts(
      workspace,
      `mount -t tmpfs none ${UNITS} && mount -t tmpfs none /run`,
    );
    const systemctl = workspace.write("bin/systemctl", SYSTEMCTL, 0o755);
    workspace.env.PATH = `${join(workspace.path, "bin")}:${workspace.env.PATH}`;
    expect((await workspace.usher("service install")).stderr).toContain("holds no network yet");
    const up = workspace.start("up -f - --practice --port 0", SMALL);
    const steve = await PracticePlayer.join({ ...(await up.ready()), name: "Steve" });
    onTestFinished(() => steve.quit());

    expect(await workspace.usher("service install")).toMatchObject({ code: 0, stderr: "" });
    expect(await up.ended).toMatchObject({ code: 0 });
    expect((await workspace.usher("up --replace")).stderr).toContain("`systemctl reload usher`");
    expect((await workspace.usher("service uninstall --state-dir other")).stderr).toContain(
      "is not Usher's unit",
    );

    expect((await workspace.usher("service uninstall")).stdout).toContain("runs on until");
    expect([readdirSync(root + UNITS), readdirSync(`${root}/run/systemd/system`)]).toEqual([
      [],
      ["usher.service"],
    ]);
    expect(readFileSync(`${systemctl}.calls`, "utf8").trim().split("\n")).toEqual([
      "daemon-reload",
      "daemon-reload",
      "enable usher",
      "reload-or-restart usher",
      "disable usher",
      "daemon-reload",
    ]);
    expect(new StateDir(workspace.stateDir).owner()).toBeDefined();
    expect((await ask(steve, "/whoami")).text).toContain("You are Steve");
  },
);
