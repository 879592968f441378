/** Calls a route by its name, and parses the response. */

import { type CallOptions, perform } from "./exchange.js";
import { encode, isObject, rawMembers } from "./json.js";
import type { Settings } from "./options.js";
import { address } from "./routes.js";
import type { Body, Data, Id, Item, Query, ResponseBody, Route, Search } from "./routes.js";

export const PAGE_SIZE = 200;

/** Adds `raw_<name>`: a field's JSON text, in which numbers keep all their digits. */
export type WithRaw<T, Name extends string> = T & Record<`raw_${Name}`, string>;

export interface Page<T> {
  data: T[];
  next_cursor: string | null;
}

interface Request<R extends Route, Raw extends string = never> extends CallOptions {
  ids?: readonly Id[];
  query?: Query<R>;
  body?: Body<R>;
  raw?: readonly Raw[];
}

export class Api {
  readonly #settings: Settings;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async call<R extends Route, T>(
    route: R,
    { ids = [], query, body, ...options }: Request<R, string>,
    read: (text: string) => T,
  ): Promise<T> {
    const [method, template] = route.split(" ") as [string, string];
    return perform(this.#settings, {
      ...options,
      method,
      address: address(template, ids, query ?? {}),
      body: body === undefined ? null : encode(body),
      read,
    });
  }

  /** Calls a route whose response is not wrapped in `data`. It must contain `member`. */
  bare<R extends Route>(
    route: R,
    member: string,
    request: Request<R> = {},
  ): Promise<ResponseBody<R>> {
    return this.call(route, request, (text) => parse(text, member) as ResponseBody<R>);
  }

  data<R extends Route, Raw extends string = never>(
    route: R,
    request: Request<R, Raw> = {},
  ): Promise<[Raw] extends [never] ? Data<R> : WithRaw<Data<R>, Raw>> {
    return this.call(route, request, (text) => parseData(text, request.raw).data as never);
  }

  nothing<R extends Route>(route: R, request: Request<R>): Promise<void> {
    return this.call(route, request, (text) => {
      // Parse the body anyway. Otherwise any web page with status 200 would count as success.
      if (text) parseData(text);
    });
  }

  page<R extends Route, Raw extends string = never>(
    route: R,
    request: Request<R, Raw>,
  ): Promise<Page<[Raw] extends [never] ? Item<R> : WithRaw<Item<R>, Raw>>> {
    return this.call(route, request, (text) => {
      const page = parseData(text, request.raw);
      if (!Array.isArray(page.data) || !("next_cursor" in page)) throw new TypeError("No page");
      return page as never;
    });
  }

  async *list<R extends Route, Raw extends string = never>(
    route: R,
    search: Search<R> | undefined,
    request: Request<R, Raw> = {},
  ): AsyncGenerator<[Raw] extends [never] ? Item<R> : WithRaw<Item<R>, Raw>, void> {
    let left = (search as { limit?: number } | undefined)?.limit ?? Infinity;
    let cursor: string | null = null;
    while (left !== 0) {
      const query = { ...search, cursor, limit: Math.min(left, PAGE_SIZE) } as unknown as Query<R>;
      const page = await this.page(route, { ...request, query });
      yield* this.untilAborted(page.data);
      if (page.next_cursor === null) return;
      cursor = page.next_cursor;
      left -= page.data.length;
    }
  }

  *untilAborted<T>(items: readonly T[]): Generator<T, void> {
    for (const item of items) {
      this.#settings.signal?.throwIfAborted();
      yield item;
    }
  }
}

export function parse(text: string, member: string): Record<string, unknown> {
  const body: unknown = JSON.parse(text);
  if (!isObject(body) || !(member in body)) throw new TypeError(`No ${member}`);
  return body;
}

function parseData(text: string, raw: readonly string[] = []): Record<string, unknown> {
  const body = parse(text, "data");
  if (!isObject(body.data)) throw new TypeError("No data");
  if (raw.length) {
    const data = rawMembers(text).get("data") ?? "";
    const texts = Array.isArray(body.data) ? [...rawMembers(data).values()] : [data];
    [body.data].flat().forEach((item, index) => {
      const members = rawMembers(texts[index] ?? "");
      for (const name of raw) item[`raw_${name}`] = members.get(name);
    });
  }
  return body;
}
