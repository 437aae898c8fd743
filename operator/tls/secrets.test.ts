import { X509Certificate } from "node:crypto";
import { describe, expect, it } from "vitest";
import { EmbeddedStore } from "../../local/store/store.ts";
import { secretValue } from "../../model/resources/core.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { seededRandom } from "../../runtime/random.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { AUTHORITY_LIFE_MS, DAY_MS } from "./issue.ts";
import { certificatesIn, OVERLAP_MS } from "./renewal.ts";
import { renewSecrets } from "./secrets.ts";

const HOST = "usher-coordinator.usher.svc";

function installation() {
  const clock = new VirtualClock();
  const runtime = { clock, random: seededRandom(1), log: silentLogger };
  const store = new EmbeddedStore(runtime);
  const find = (name: string) => store.find("Secret", "usher", name);
  const renew = async (host = HOST) => {
    await renewSecrets(store, { namespace: "usher", name: "tls", host }, runtime);
    return {
      serving: new X509Certificate(secretValue(find("tls"), "tls.crt")),
      bundle: certificatesIn(secretValue(find("tls"), "ca.crt")),
    };
  };
  const trusts = (bundle, serving) => {
    const isCurrent = ({ validTo }) => Date.parse(validTo) > clock.nowMs();
    return isCurrent(serving) && bundle.some((ca) => isCurrent(ca) && serving.verify(ca.publicKey));
  };
  return { clock, store, find, renew, trusts };
}

describe("the TLS Secrets", () => {
  it("hold a certificate for the host, and the authority's key apart from it", async () => {
    const { renew, trusts, find } = installation();
    const { serving, bundle } = await renew();
    expect(serving.checkHost(HOST)).toBe(HOST);
    expect(trusts(bundle, serving)).toBe(true);
    expect(Object.values(find("tls").data)).not.toContain(find("tls-ca").data["tls.key"]);
  });

  it.each(["127.0.0.1", "fd00::1"])("follow a change of the host to %s", async (address) => {
    const { renew, trusts } = installation();
    const before = await renew();
    const { serving } = await renew(address);
    expect(serving.checkIP(address)).toBe(address);
    expect(trusts(before.bundle, serving)).toBe(true);
  });

  it("are not written while they are good", async () => {
    const { renew, clock, store } = installation();
    await renew();
    const before = store.all("Secret");
    await clock.advance(50 * DAY_MS);
    await renew();
    expect(store.all("Secret")).toEqual(before);
  });

  it("never cut off a pod whose bundle is five days old, and drop an authority that has expired", async () => {
    const { renew, trusts, clock } = installation();
    const first = await renew();
    // The authority falls due in the middle of the year that follows.
    await clock.advance(AUTHORITY_LIFE_MS * (2 / 3) - 180 * DAY_MS);
    let last = await renew();
    for (let day = 0; day < 365; day += 5) {
      await clock.advance(5 * DAY_MS);
      const next = await renew();
      expect(trusts(last.bundle, next.serving), `the new certificate on day ${day}`).toBe(true);
      expect(trusts(next.bundle, last.serving), `the old certificate on day ${day}`).toBe(true);
      last = next;
    }
    expect(trusts(first.bundle, last.serving)).toBe(false);
    await clock.advance(AUTHORITY_LIFE_MS / 3);
    expect((await renew()).bundle.map(String)).toEqual([String(last.bundle[1])]);
  });

  it("replace a lost authority with an overlap", async () => {
    const { renew, trusts, clock, store, find } = installation();
    const before = await renew();
    await store.delete(find("tls-ca"));
    const during = await renew();
    expect(during.serving.serialNumber).toBe(before.serving.serialNumber);
    await clock.advance(OVERLAP_MS);
    const { serving } = await renew();
    expect([trusts(before.bundle, serving), trusts(during.bundle, serving)]).toEqual([false, true]);
  });

  it("mend a Secret that holds rubbish", async () => {
    const { renew, trusts, store, find } = installation();
    const before = await renew();
    await store.patch(find("tls"), { data: { "tls.key": btoa("x"), "ca.crt": btoa("y") } });
    const { serving, bundle } = await renew();
    expect(serving.serialNumber).not.toBe(before.serving.serialNumber);
    expect(trusts(bundle, serving)).toBe(true);
  });
});
