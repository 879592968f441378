/** Writes and reads JSON without the silent data loss of JSON.stringify and JSON.parse. */

// This symbol is global, so the package's ES module recognises a value from its CommonJS copy.
const RAW = Symbol.for("hookwell.RawJson");

/** JSON text that is sent exactly as it is written. */
export class RawJson {
  constructor(readonly text: string) {
    // Invalid JSON could close the value early and add fields to the request.
    JSON.parse(text);
    Object.defineProperty(this, RAW, { value: true });
  }
}

/**
 * Returns JSON. Throws a TypeError where JSON.stringify would silently write null or {}, as it does
 * for NaN.
 */
export function encode(given: unknown, parents: readonly object[] = []): string {
  if (ArrayBuffer.isView(given)) throw unsupported("Binary data");
  const value = isDate(given) ? formatTime(given) : ownForm(given);
  if (value === null || ["string", "boolean"].includes(typeof value)) return JSON.stringify(value);
  if (typeof value === "bigint") return value.toString();
  if (typeof value === "number") {
    if (!Number.isFinite(value)) throw unsupported(String(value));
    return JSON.stringify(value);
  }
  if (typeof value !== "object") throw unsupported(`A value of type ${typeof value}`);
  if (RAW in value) return (value as unknown as RawJson).text;
  if (parents.includes(value)) throw unsupported("A value that contains itself");

  const path = [...parents, value];
  if (Array.isArray(value) || kindName(value) === "Set") {
    return `[${Array.from(value as Iterable<unknown>, (item) => encode(item ?? null, path)).join()}]`;
  }
  const members = entriesOf(value)
    .filter(([, member]) => member !== undefined)
    .map(([name, member]) => `${JSON.stringify(String(name))}:${encode(member, path)}`);
  return `{${members.join()}}`;
}

export function formatTime(moment: Date): string {
  if (Number.isNaN(moment.getTime())) throw unsupported("An invalid Date");
  return moment.toISOString();
}

function ownForm(value: unknown): unknown {
  const convertible = isObject(value) && typeof value.toJSON === "function";
  return convertible ? (value as { toJSON(): unknown }).toJSON() : value;
}

function entriesOf(value: object): [unknown, unknown][] {
  const kind = kindName(value);
  if (kind === "Object") return Object.entries(value);
  if (kind !== "Map") throw unsupported(`A value of type ${kind}`);
  const entries = [...(value as Map<unknown, unknown>)];
  if (entries.some(([name]) => isObject(name))) throw unsupported("A Map with objects as keys");
  return entries;
}

/**
 * Returns a value's built-in type. Unlike `instanceof`, this works across realms, such as a test
 * sandbox.
 */
function kindName(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function unsupported(what: string): TypeError {
  return new TypeError(`${what} cannot be sent as JSON.`);
}

export function isDate(value: unknown): value is Date {
  return isObject(value) && kindName(value) === "Date";
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Returns the text of each member of a valid JSON object or array, by its name or index. */
export function rawMembers(json: string): Map<string | number, string> {
  const members = new Map<string | number, string>();
  let depth = 0;
  let start = 0;
  let name: string | undefined;
  for (const { 0: token, index } of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]/g)) {
    if (depth === 1 && ":,}]".includes(token)) {
      const text = json.slice(start, index).trim();
      if (token === ":") name = JSON.parse(text) as string;
      else if (text) members.set(name ?? members.size, text);
      start = index + 1;
    }
    if ("{[".includes(token) && ++depth === 1) start = index + 1;
    if ("}]".includes(token)) depth--;
  }
  return members;
}
