import fc from "fast-check";

const PIECES = ["Play", "example", "NET", "-", "1", ".", ".", "/", "///", "\0", "FML3", ":", "\n"];
// Letters whose lower case depends on the language, or on what stands beside them.
const LETTERS = ["I", "\u0130", "\u00C9", "\u03A3", "\u0391", "\u1E9E", "\u212A", "\u{10400}"];

/** Whatever a handshake may name. */
export const askedHosts = fc.string({ unit: fc.constantFrom(...PIECES, ...LETTERS) });
