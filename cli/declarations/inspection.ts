import { type Command, InvalidArgumentError } from "commander";
import { nearest } from "../../model/text/words.ts";
import type { StatusOptions } from "../verbs/status.ts";
import { type Listing, LISTINGS } from "./listings.ts";
import { manifestOption, outputOption, type OutputOptions, targetOf } from "./options.ts";

const PLURALS = Object.keys(LISTINGS) as Listing[];
const CHOICES = PLURALS.join(", ");

export function declareInspection(program: Command): void {
  program
    .command("status")
    .description("show the network as a tree, with the progress of each roll")
    .option("-w, --watch", "keep it up to date; when piped, print a line for each change")
    .option("--all", "show every group and member of a large network")
    .addOption(outputOption())
    .action(async (options: StatusOptions) =>
      (await import("../verbs/status.ts")).status(options, targetOf(program)),
    );

  program
    .command("get")
    .description("list what a network holds")
    .argument("<what>", CHOICES, listingNamed)
    .argument("[name]", "only this one; for transfers and disconnects, a player's name")
    .addOption(outputOption())
    .action(async (listing: Listing, name: string | undefined, options: OutputOptions) =>
      (await import("../verbs/get.ts")).get(listing, name, { ...options, ...targetOf(program) }),
    );

  program
    .command("why")
    .description("say who or what holds up a group's roll, and until when")
    .argument("<group>")
    .addOption(outputOption())
    .action(async (group: string, options: OutputOptions) =>
      (await import("../verbs/why.ts")).why(group, { ...options, ...targetOf(program) }),
    );
}

function listingNamed(word: string): Listing {
  const wanted = word.toLowerCase();
  const listing = PLURALS.find((plural) => plural === wanted || LISTINGS[plural] === wanted);
  if (listing) return listing;
  const [near] = nearest(wanted, PLURALS);
  throw new InvalidArgumentError(
    near ? `Did you mean ${near}?` : `Allowed choices are ${CHOICES}.`,
  );
}

export function declareDoctor(program: Command): void {
  program
    .command("doctor")
    .description("find mistakes in the set-up, and say how to mend each")
    .addOption(manifestOption())
    .addOption(outputOption())
    .action(async (options: OutputOptions & { file?: string[] }) =>
      (await import("../verbs/doctor.ts")).doctor({ ...options, ...targetOf(program) }),
    );
}
