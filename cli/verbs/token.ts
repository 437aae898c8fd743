import { StateDir } from "../../local/state/state-dir.ts";
import type { Access } from "../../model/api/caller.ts";
import { UsherError } from "../../model/errors.ts";
import { localEndpoint } from "../connection/connect.ts";
import type { TargetOptions } from "../connection/connection.ts";

/** Prints the token and nothing else, never wrapped or coloured, for `$(usher token)`. */
export async function token(access: Access, options: TargetOptions): Promise<void> {
  const text = localEndpoint(options) ? saved(access, options) : await minted(access, options);
  process.stdout.write(`${text}\n`);
}

function saved(access: Access, options: TargetOptions): string {
  const { api } = new StateDir(options.stateDir);
  const found = api.token(access);
  if (found) return found;
  throw new UsherError(
    "NotFound",
    `${api.path} holds no ${access} token; restart usher up to make one`,
  );
}

async function minted(access: Access, options: TargetOptions): Promise<string> {
  const { openCluster } = await import("../connection/cluster/target.ts");
  const { mintToken } = await import("../connection/cluster/tokens.ts");
  return (await mintToken(openCluster(options), access)).token;
}
