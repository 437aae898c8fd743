import { CommanderError } from "commander";
import { systemCodeOf, UsherError } from "../model/errors.ts";
import { complain } from "./output.ts";
import { createProgram } from "./program.ts";

const FAILED = 1;
const BAD_INPUT = 2;

// A reader such as `head` may close the pipe early, and that is no reason to stop a network.
process.stdout.on("error", (error) => {
  if (systemCodeOf(error) !== "EPIPE" && systemCodeOf(error) !== "EIO") throw error;
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else if (error instanceof UsherError) {
    complain(error.code === "InvalidManifest" ? error.message : `usher: ${error.message}`, "red");
    process.exitCode =
      error.code === "InvalidManifest" || error.code === "BadRequest" ? BAD_INPUT : FAILED;
  } else {
    throw error;
  }
}
