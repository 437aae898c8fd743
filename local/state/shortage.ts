// Failures that say nothing about the work, and pass when the machine has room again.
import { systemCodeOf, UsherError } from "../../model/errors.ts";

const SHORTAGES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EMFILE: "Usher has too many files open",
  ENFILE: "this machine has too many files open",
};

/** In an admin's words, if a shortage is the error or among its causes. */
export function shortageIn(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return SHORTAGES[systemCodeOf(error) ?? ""] ?? shortageIn(error.cause);
}

export function isShortage(error: unknown): boolean {
  return shortageIn(error) !== undefined;
}

/** For `catch`: a shortage becomes an error for the user. */
export function plainly(error: unknown): never {
  const shortage = error instanceof UsherError ? undefined : shortageIn(error);
  if (!shortage) throw error;
  throw new UsherError("NotStored", `${shortage}, so nothing was changed`, { cause: error });
}
