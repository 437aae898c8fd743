// Folders and jars that a manifest names, and that are too large to stand in it.
import * as z from "zod";
import { exactlyOneOf, type Rule, withRules } from "./rules.ts";

export function innerPath(example: string): z.ZodString {
  return z
    .string()
    .max(255)
    .regex(
      /^(\.?[\w+@-][\w .+@-]*\/)*\.?[\w+@-][\w .+@-]*$/,
      `must be a relative path with no '..', such as ${example}`,
    );
}

const LocalPath = z.string().min(1).max(4096);
const Url = z.string().regex(/^https?:\/\/\S+$/, "must be an http or https URL");
const Checksum = z
  .string()
  .regex(/^[0-9a-fA-F]{64}$/, "must be 64 hexadecimal digits")
  .describe("The checksum of a url, which is refused with another. For a path, apply fills it in.");

const URL_NEEDS_CHECKSUM: Rule<{ url?: string; sha256?: string }> = {
  field: "sha256",
  message: "a url needs its sha256",
  cel: "!has(self.url) || has(self.sha256)",
  holds: ({ url, sha256 }) => url === undefined || sha256 !== undefined,
};

export const DEFAULT_IMAGE_FOLDER = "/template";

export const Content = withRules(
  z.strictObject({
    path: LocalPath.optional().describe(
      "A folder, zip or tar.gz, relative to the manifest. One machine only.",
    ),
    url: Url.optional().describe("A zip or tar.gz."),
    sha256: Checksum.optional(),
    image: z.string().min(1).optional().describe("An OCI image. Kubernetes only."),
    folder: z
      .string()
      .regex(/^\/.*[^/]/, "must be an absolute path below /")
      .optional()
      .describe(`The folder of the image. Unset: ${DEFAULT_IMAGE_FOLDER}.`),
    into: innerPath("world")
      .optional()
      .describe("Where it goes, from the working directory. Unset: the top."),
  }),
  [
    exactlyOneOf("path", "url", "image"),
    URL_NEEDS_CHECKSUM,
    {
      field: "folder",
      message: "only an image has a folder",
      cel: "!has(self.folder) || has(self.image)",
      holds: ({ folder, image }) => folder === undefined || image !== undefined,
    },
    {
      field: "sha256",
      message: "an image takes no sha256; pin it as NAME@sha256:DIGEST",
      cel: "!has(self.image) || !has(self.sha256)",
      holds: ({ image, sha256 }) => image === undefined || sha256 === undefined,
    },
  ],
);
export type Content = z.infer<typeof Content>;

export const Plugin = withRules(
  z.strictObject({
    path: LocalPath.optional().describe("A jar, relative to the manifest. One machine only."),
    url: Url.optional().describe("Where the jar is."),
    sha256: Checksum.optional(),
  }),
  [exactlyOneOf("url", "path"), URL_NEEDS_CHECKSUM],
);
export type Plugin = z.infer<typeof Plugin>;
