import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Access } from "../../model/api/caller.ts";
import { systemCodeOf } from "../../model/errors.ts";

/** What a script needs to call the API, one value to a file. They outlast a run of `usher up`. */
export class ApiFiles {
  constructor(readonly path: string) {}

  token(access: Access): string | undefined {
    return this.read(`${access}-token`);
  }

  saveToken(access: Access, token: string): void {
    this.write(`${access}-token`, token);
  }

  lastPort(): number | undefined {
    const url = this.read("url") ?? "";
    return (URL.canParse(url) && Number(new URL(url).port)) || undefined;
  }

  publishUrl(url: string): void {
    this.write("url", url);
  }

  private read(name: string): string | undefined {
    try {
      return readFileSync(join(this.path, name), "utf8").trim() || undefined;
    } catch (error) {
      if (systemCodeOf(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  /** By a rename, so that no script reads half a value. */
  private write(name: string, value: string): void {
    const file = join(this.path, name);
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.new`, `${value}\n`, { mode: 0o600 });
    renameSync(`${file}.new`, file);
  }
}
