// Declares the verbs. Each is loaded only when it is used, which keeps the command quick to start.
import { readFileSync } from "node:fs";
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import type { Verb } from "../model/command.ts";
import type { TargetOptions } from "./connection.ts";
import { type Listing, LISTINGS } from "./listings.ts";
import { declareServices } from "./service-verbs.ts";
import type { UpOptions } from "./verbs/up.ts";

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

function manifestOption(): Option {
  return new Option(
    "-f, --file <path>",
    "a manifest, a folder of them, or - for standard input",
  ).argParser((path: string, earlier: string[] | undefined) => [...(earlier ?? []), path]);
}

function outputOption(): Option {
  return new Option("-o, --output <format>", "print JSON").choices(["json"]);
}

export function createProgram(): Command {
  const { version } = JSON.parse(
    readFileSync(new URL("../package.json", import.meta.url), "utf8"),
  ) as { version: string };
  const program = new Command("usher")
    .description("Change a running Minecraft network without disconnecting anyone.")
    .version(version)
    .option(
      "--state-dir <dir>",
      "the directory of a single-host network (default: ~/.local/state/usher)",
    )
    .option("-n, --namespace <name>", "the namespace of a network on Kubernetes")
    .option("--context <name>", "the kubeconfig context to use")
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  const target = () => program.opts<TargetOptions>();
  const command = async (verb: Verb) =>
    (await import("./verbs/command.ts")).command(verb, target());

  program
    .command("demo")
    .description("start a network, join practice players, roll it, and report what they saw")
    .option("--players <count>", "how many join", wholeNumber(2, 200), 50)
    .action(async (options: { players: number }) =>
      (await import("./verbs/demo.ts")).demo(options),
    );

  program
    .command("up")
    .description("run a network on this machine until stopped")
    .addOption(manifestOption())
    .option(
      "--port <port>",
      "where players join; 0 takes a free one (default: expose.port, or 25565)",
      wholeNumber(0, 65_535),
    )
    .option("--bind <address>", "the address that players join on", "127.0.0.1")
    .option(
      "--practice",
      "download nothing; a pod that has no jar runs as the practice proxy or server",
    )
    .action(async (options: UpOptions) =>
      (await import("./verbs/up.ts")).up({ ...options, ...target() }),
    );

  program
    .command("validate")
    .description("check a manifest, with no network running")
    .addOption(manifestOption().makeOptionMandatory())
    .action(async (options: { file: string[] }) =>
      (await import("./verbs/validate.ts")).validate(options),
    );

  program
    .command("apply")
    .description("create or change resources")
    .addOption(manifestOption().makeOptionMandatory())
    .action(async (options: { file: string[] }) =>
      (await import("./verbs/apply.ts")).apply({ ...options, ...target() }),
    );

  program
    .command("get")
    .description("list what a network holds")
    .addArgument(new Argument("<what>").choices(LISTINGS))
    .addOption(outputOption())
    .action(async (listing: Listing, options: { output?: "json" }) =>
      (await import("./verbs/get.ts")).get(listing, { ...options, ...target() }),
    );

  program
    .command("why")
    .description("say who or what holds up a group's roll, and until when")
    .argument("<group>")
    .addOption(outputOption())
    .action(async (group: string, options: { output?: "json" }) =>
      (await import("./verbs/why.ts")).why(group, { ...options, ...target() }),
    );

  program
    .command("door")
    .description("open or close a server: nobody joins through a closed door, or is forced out")
    .argument("<server>")
    .addArgument(new Argument("<state>").choices(["open", "closed"]))
    .action((name: string, state: string) =>
      command({ verb: "door", name, door: state === "open" ? "Open" : "Closed" }),
    );

  program
    .command("retire")
    .description("replace a server or a proxy, and stop it once it is empty")
    .argument("<name>")
    .action((name: string) => command({ verb: "retire", name }));

  program
    .command("unretire")
    .description("bring a Retiring server back, and hold it through rolls and scale-downs")
    .argument("<server>")
    .action((name: string) => command({ verb: "unretire", name }));

  const rollout = program.command("rollout").description("hold or release a group's roll");
  rollout
    .command("pause")
    .description("replace nothing more in a group")
    .argument("<group>")
    .action((name: string) => command({ verb: "pause", name }));
  rollout
    .command("resume")
    .description("go on with a paused roll, or with transfers that paused themselves")
    .argument("<group>")
    .action((name: string) => command({ verb: "resume", name }));

  program
    .command("secret")
    .description("manage the forwarding secret")
    .command("rotate")
    .description("move the whole network to a new forwarding secret")
    .action(() => command({ verb: "rotateSecret" }));

  declareServices(program);

  return program;
}
