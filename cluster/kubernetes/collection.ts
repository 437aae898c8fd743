import { type Kind, KINDS } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import type { ApiClient } from "./api-client.ts";

const PAGE_SIZE = 500;

export interface Selector {
  labelSelector?: string;
  fieldSelector?: string;
}

interface Page<T> {
  metadata: { resourceVersion: string; continue?: string };
  items: T[] | null;
}

/** The objects of one kind, in one namespace or in all: where they are served, and their shape. */
export class Collection<T extends Stored> {
  private readonly path: string;

  constructor(
    readonly api: ApiClient,
    readonly kind: Kind,
    readonly namespace: string | undefined,
    private readonly selector: Selector = {},
  ) {
    const { apiVersion, plural } = KINDS[kind];
    const root = apiVersion.includes("/") ? "apis" : "api";
    const scope =
      namespace && kind !== "Node" ? `/namespaces/${encodeURIComponent(namespace)}` : "";
    this.path = `/${root}/${apiVersion}${scope}/${plural}`;
  }

  pathOf(name: string): string {
    return `${this.path}/${encodeURIComponent(name)}`;
  }

  pathWith(parameters: Record<string, string> = {}): string {
    const query = new URLSearchParams({ ...this.selector, ...parameters }).toString();
    return query ? `${this.path}?${query}` : this.path;
  }

  /** All pages show the collection as of one version. */
  async list(signal?: AbortSignal): Promise<{ items: T[]; resourceVersion: string }> {
    const items: T[] = [];
    for (let next: string | undefined; ;) {
      const path = this.pathWith({ limit: String(PAGE_SIZE), ...(next && { continue: next }) });
      const page = await this.api.call<Page<T>>({ method: "GET", path, signal });
      items.push(...(page.items ?? []).map((item) => this.shape(item)));
      next = page.metadata.continue;
      if (!next) return { items, resourceVersion: page.metadata.resourceVersion };
    }
  }

  /** A listed object lacks its type and a node its namespace, and managedFields is dead weight. */
  shape(object: T): T {
    const { kind } = this;
    const served: Partial<T["metadata"]> & { managedFields?: unknown } = object.metadata;
    const { managedFields: _dropped, ...metadata } = served;
    return {
      ...object,
      apiVersion: KINDS[kind].apiVersion,
      kind,
      metadata: { namespace: "", ...metadata },
    };
  }
}
