import { describe, expect, it } from "vitest";
import { Cache } from "./cache.ts";

function object(name: string, version: number, uid = name) {
  const metadata = {
    namespace: "ns",
    name,
    uid,
    resourceVersion: String(version),
    creationTimestamp: "",
  };
  return { apiVersion: "v1", kind: "Pod", metadata };
}

function cacheOf(...items: ReturnType<typeof object>[]) {
  const cache = new Cache(() => {});
  cache.listed(items, "10");
  const versions = () =>
    Object.fromEntries(
      [...cache.in("ns")].map(([name, { metadata }]) => [name, Number(metadata.resourceVersion)]),
    );
  return { cache, versions };
}

describe("a cache", () => {
  it("shows an own write at once, and is not set back by a late watch", () => {
    const { cache, versions } = cacheOf(object("a", 5));
    cache.wrote(object("a", 12));
    cache.changed(object("a", 11));
    expect(versions()).toEqual({ a: 12 });
  });

  it("does not bring back an object whose end the watch showed before the reply came", () => {
    const { cache, versions } = cacheOf();
    cache.changed(object("a", 11));
    cache.removed(object("a", 12));
    cache.wrote(object("a", 11));
    expect(versions()).toEqual({});
  });

  it("keeps an own delete hidden from late events, but not a successor of the same name", () => {
    const { cache, versions } = cacheOf(object("a", 5));
    cache.deleted(object("a", 5));
    cache.changed(object("a", 11));
    expect(versions()).toEqual({});
    cache.wrote(object("a", 13, "successor"));
    cache.removed(object("a", 12));
    expect(versions()).toEqual({ a: 13 });
  });

  it("drops what a new list lacks, unless this process made it after that list", () => {
    const { cache, versions } = cacheOf(object("a", 5));
    cache.wrote(object("b", 30));
    cache.listed([object("c", 15)], "20");
    expect(versions()).toEqual({ b: 30, c: 15 });
  });
});
