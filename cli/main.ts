import { CommanderError } from "commander";
import { shortageIn } from "../local/state/shortage.ts";
import { messageOf, systemCodeOf, UsherError } from "../model/errors.ts";
import { complain } from "./terminal/output.ts";
import { createProgram } from "./program.ts";

const FAILED = 1;
const BAD_INPUT = 2;

// A closed terminal, or a reader such as `head` that ends early, is no reason to kill a network.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (systemCodeOf(error) !== "EPIPE" && systemCodeOf(error) !== "EIO") throw error;
  });
}

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else if (error instanceof UsherError) {
    complain(error.code === "InvalidManifest" ? error.message : `usher: ${error.message}`, "red");
    process.exitCode =
      error.code === "InvalidManifest" || error.code === "BadRequest" ? BAD_INPUT : FAILED;
  } else if (shortageIn(error)) {
    complain(`usher: ${shortageIn(error)} (${messageOf(error)})`, "red");
    process.exitCode = FAILED;
  } else {
    throw error;
  }
}
