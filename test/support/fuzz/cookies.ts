import { createPrivateKey, createPublicKey, sign } from "node:crypto";
import fc from "fast-check";
import { mangled } from "./seeded.ts";

// PKCS #8 around a seed of zeros, so that a failing case is the same when it is run again.
const privateKey = createPrivateKey({
  key: Buffer.from(`302e020100300506032b657004220420${"00".repeat(32)}`, "hex"),
  format: "der",
  type: "pkcs8",
});
export const KEY = { id: "k", publicKey: createPublicKey(privateKey).export({ format: "jwk" }).x };

const HEADER = { alg: "EdDSA", kid: KEY.id };

function signed(header: string | Buffer, body: string | Buffer): string {
  const text = [header, body].map((part) => Buffer.from(part).toString("base64url")).join(".");
  return `${text}.${sign(null, Buffer.from(text), privateKey).toString("base64url")}`;
}

const text = fc.string({ unit: "binary", maxLength: 8 });

export const claims = fc.record(
  {
    jti: text,
    sub: fc.uuid(),
    srv: text,
    grp: text,
    frm: text,
    knd: fc.constantFrom("forced", "switch"),
    net: text,
    gen: text,
    exp: fc.nat(),
  },
  { requiredKeys: ["jti", "sub", "srv", "knd", "net", "gen", "exp"], noNullPrototype: true },
);

export const cookieOf = (said: object) => signed(JSON.stringify(HEADER), JSON.stringify(said));

/** What a client can make of a cookie that it was given. It never equals that one. */
export const tamperedCookies = fc
  .tuple(
    claims.map(cookieOf),
    fc.oneof(fc.nat(), fc.integer({ min: -2, max: -1 })),
    fc.nat(1),
    fc.string({ unit: fc.constantFrom(..."ABQgw_-.=+/ \n\u00E9".split("")), maxLength: 2 }),
  )
  .map(([cookie, where, cut, inserted]) => {
    const at = where < 0 ? cookie.length + 1 + where : where % cookie.length;
    return [cookie, cookie.slice(0, at) + inserted + cookie.slice(at + cut)];
  })
  .filter(([before, after]) => before !== after)
  .map(([, after]) => after);

const oddJson = fc.constantFrom(
  ..."null true [] {} -1 1.5 1e3 1e30 1e99999 9007199254740993 01".split(" "),
  '"1"',
  '"\\ud800"',
  '"\\\'"',
  '"\t"',
);

/** Each is JSON that is nearly right. */
const nearly = (objects) => {
  const texts = objects.map((object) => JSON.stringify(object));
  const withField = fc
    .tuple(objects, fc.nat(), oddJson)
    .map(([object, at, value]) => [object, Object.keys(object), at, value])
    .map(
      ([object, keys, at, value]) =>
        `${JSON.stringify(object).slice(0, -1)},"${keys[at % keys.length]}":${String(value)}}`,
    );
  const padded = fc
    .tuple(fc.constantFrom("", " ", "\uFEFF", "//\n"), texts, fc.constantFrom("", "\n", ",", "{}"))
    .map((parts) => parts.join(""));
  return fc.oneof(withField, padded, oddJson, mangled(texts.map((json) => Buffer.from(json))));
};

/** With a good signature, which takes a parser further than any client could. */
export const oddCookies = fc.oneof(
  nearly(claims).map((body) => signed(JSON.stringify(HEADER), body)),
  fc
    .tuple(nearly(fc.constant(HEADER)), claims)
    .map(([header, said]) => signed(header, JSON.stringify(said))),
);
