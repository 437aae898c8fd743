// Before config-version 2.6, a MOTD was JSON or had codes such as &a. Since then it is MiniMessage.
import { isMapping } from "../../model/merge.ts";

const COLOURS = [
  "black",
  "dark_blue",
  "dark_green",
  "dark_aqua",
  "dark_red",
  "dark_purple",
  "gold",
  "gray",
  "dark_gray",
  "blue",
  "green",
  "aqua",
  "red",
  "light_purple",
  "yellow",
  "white",
];
const DECORATIONS: Record<string, string> = {
  k: "obfuscated",
  l: "bold",
  m: "strikethrough",
  n: "underlined",
  o: "italic",
};
/** Clients draw § as a code too, and MiniMessage refuses a text that still has one. */
const CODE = /[&§](#[0-9a-f]{6}|x(?:[&§][0-9a-f]){6}|[0-9a-fk-or])|§([0-9A-FK-OR])/g;
const UPPER_CASE_HEX = /[&§](#[0-9a-f]{6}|x(?:[&§][0-9a-f]){6})/gi;

/** Throws if it looks like JSON and is not. */
export function toMiniMessage(motd: string): string {
  return motd.trim().startsWith("{") ? fromJson(JSON.parse(motd)) : fromCodes(motd);
}

function fromCodes(text: string): string {
  let isDecorated = false;
  return escaped(text)
    .replace(UPPER_CASE_HEX, (code) => code.toLowerCase())
    .replace(CODE, (_, lower: string | undefined, upper: string | undefined) => {
      const code = (lower ?? upper ?? "").toLowerCase();
      const decoration = DECORATIONS[code];
      // A colour code ends the decorations before it, and a colour's tag does not.
      const reset = code === "r" || (isDecorated && !decoration) ? "<reset>" : "";
      isDecorated = decoration !== undefined;
      if (code === "r") return reset;
      const hex = code.length > 1 ? `#${code.replace(/[#x&§]/g, "")}` : undefined;
      return `${reset}<${decoration ?? hex ?? COLOURS[Number.parseInt(code, 16)]}>`;
    });
}

function fromJson(component: unknown): string {
  if (Array.isArray(component)) return component.map(fromJson).join("");
  if (!isMapping(component)) return plain(String(component));
  const { text = "", color, extra = [] } = component;
  const tags = Object.values(DECORATIONS).flatMap((name) => {
    if (typeof component[name] !== "boolean") return [];
    return component[name] ? name : `!${name}`;
  });
  if (typeof color === "string") tags.push(color);
  return tags.reduce((inner, tag) => `<${tag}>${inner}</${tag}>`, fromJson(text) + fromJson(extra));
}

/** In JSON, & is only a character. */
function plain(text: string): string {
  return text.split("&").map(fromCodes).join("&");
}

function escaped(text: string): string {
  return text.replace(/[\\<]/g, "\\$&");
}
