import { Argument, type Command } from "commander";
import type { RolloutStatusOptions } from "../verbs/rollout-status.ts";
import { addOnByDefault, durationMs, execute, outputOption, targetOf } from "./options.ts";

export function declareControls(program: Command): void {
  const rollout = program.command("rollout").description("follow, start, hold or release a roll");
  addOnByDefault(rollout.command("status"), "-w, --watch", "say where it stands, and do not wait")
    .description("wait until a group's roll has finished; fail if it stalls")
    .argument("<group>")
    .option("--timeout <duration>", "fail after this long, such as 90s or 1h30m", durationMs)
    .option("--accept-deferred", "succeed once only players keep old pods alive")
    .addOption(outputOption())
    .action(async (name: string, options: RolloutStatusOptions) =>
      (await import("../verbs/rollout-status.ts")).rolloutStatus(name, options, targetOf(program)),
    );
  rollout
    .command("restart")
    .description("roll a group, though nothing in it has changed")
    .argument("<group>")
    .action((name: string) => execute(program, { verb: "restart", name }));
  rollout
    .command("pause")
    .description("replace nothing more in a group")
    .argument("<group>")
    .action((name: string) => execute(program, { verb: "pause", name }));
  rollout
    .command("resume")
    .description("go on with a paused roll, or with transfers that paused themselves")
    .argument("<group>")
    .action((name: string) => execute(program, { verb: "resume", name }));

  program
    .command("retire")
    .description("replace a server or a proxy, and stop it once it is empty")
    .argument("<name>")
    .action((name: string) => execute(program, { verb: "retire", name }));

  program
    .command("unretire")
    .description("bring a Retiring server back, and hold it through rolls and scale-downs")
    .argument("<server>")
    .action((name: string) => execute(program, { verb: "unretire", name }));

  program
    .command("door")
    .description("open or close a server: nobody joins through a closed door, or is forced out")
    .argument("<server>")
    .addArgument(new Argument("<state>", "what the door becomes").choices(["open", "closed"]))
    .action((name: string, state: string) =>
      execute(program, { verb: "door", name, door: state === "open" ? "Open" : "Closed" }),
    );

  program
    .command("send")
    .description("move a player to a server or a group")
    .argument("<player>", "a name, in any letter case, or a UUID")
    .argument("<target>", "a server or a group")
    .action((player: string, target: string) => execute(program, { verb: "send", player, target }));

  program
    .command("alert")
    .description("show every player a message in chat")
    .argument("<message...>", "plain text")
    .action((words: string[]) => execute(program, { verb: "alert", message: words.join(" ") }));
}
