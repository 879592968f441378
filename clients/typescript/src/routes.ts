/** Derives each route's request and response types from `schema.ts`, and builds its address. */

import { InvalidError } from "./errors.js";
import { formatTime, isDate } from "./json.js";
import type { paths } from "./schema.js";

/** An id. An integer is sent as its decimal digits. */
export type Id = string | number | bigint;
/** A time. A string must be in ISO 8601 format, with a UTC offset. */
export type Time = Date | string;

type Method = "get" | "post" | "put" | "patch" | "delete";
type Operations = {
  [Path in keyof paths]: {
    [M in Method]: paths[Path][M] extends { responses: unknown }
      ? { route: `${Uppercase<M>} ${Path}`; operation: paths[Path][M] }
      : never;
  }[Method];
}[keyof paths];
type Operation<R> = Extract<Operations, { route: R }>["operation"];
type Json<Message> = Message extends { content: { "application/json": infer T } } ? T : never;
type Success<Responses> = Json<Responses[keyof Responses & (200 | 201 | 202)]>;

/** A method and a path, such as "GET /v1/webhooks/{webhook_id}". */
export type Route = Operations["route"];
export type ResponseBody<R extends Route> = Success<Operation<R>["responses"]>;
export type Data<R extends Route> = ResponseBody<R> extends { data: infer T } ? T : never;
export type Item<R extends Route> = Data<R> extends (infer T)[] ? T : never;
export type Body<R extends Route> = Input<Json<NonNullable<Operation<R>["requestBody"]>>>;
export type Query<R extends Route> = Input<NonNullable<Operation<R>["parameters"]["query"]>>;
/** The query of a list. Its `limit` applies to the total, across all pages. */
export type Search<R extends Route> = Omit<Query<R>, "cursor">;

/** A request's fields. A time may be a Date, an id an integer, and an optional field undefined. */
export type Input<Fields> = {
  [Name in keyof Fields]:
    Widened<Name, Fields[Name]> | (object extends Pick<Fields, Name> ? undefined : never);
};
type Widened<Name, Value> = Value extends (infer Member)[]
  ? readonly (Member extends object ? Input<Member> : Member)[]
  : Name extends "since" | "until" | "from" | "occurred_at"
    ? Value | Date
    : Name extends "account" | "id" | "event_id" | "ordering_key"
      ? Value | Id
      : Value;

/** Fills the template's {names} with the ids, in order. */
export function address(template: string, ids: readonly Id[], query: object): string {
  let next = 0;
  const path = template.replace(/\{(\w+)}/g, (_, name: string) => segment(name, ids[next++]));
  const pairs = Object.entries(query)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]): [string, string] => [
      name,
      isDate(value) ? formatTime(value) : String(value),
    ]);
  return pairs.length ? `${path}?${new URLSearchParams(pairs).toString()}` : path;
}

function segment(name: string, id: Id | undefined): string {
  if (typeof id !== "string" && typeof id !== "bigint" && !Number.isSafeInteger(id)) {
    throw new TypeError(`The ${name} must be a string or an integer, but is ${String(id)}.`);
  }
  const text = String(id);
  // These ids would reach another route. Servers decode %2F before routing, and fetch resolves dots
  // even if they are escaped. Only an event type's name may contain slashes.
  if (["", ".", ".."].includes(text) || (text.includes("/") && name !== "name")) {
    throw new InvalidError(
      `${JSON.stringify(text)} is not an id: it cannot be empty, . or .., or contain '/'.`,
    );
  }
  return encodeURIComponent(text);
}
