/** Writing and reading JSON without the losses of JSON.stringify and JSON.parse. */

// Registered, so that the package's ES module knows a value that its CommonJS copy has made.
const RAW = Symbol.for("hookwell.RawJson");

/** JSON text, to be sent token for token. */
export class RawJson {
  constructor(readonly text: string) {
    JSON.parse(text); // or it could close the value, and add fields to the request
    Object.defineProperty(this, RAW, { value: true });
  }
}

/** Throws a TypeError where JSON.stringify would send null or {} in silence, as for NaN. */
export function encode(given: unknown, parents: readonly object[] = []): string {
  if (ArrayBuffer.isView(given)) throw noJsonForm("Binary data");
  const value = isDate(given) ? formatTime(given) : ownForm(given);
  if (value === null || ["string", "boolean"].includes(typeof value)) return JSON.stringify(value);
  if (typeof value === "bigint") return value.toString();
  if (typeof value === "number") {
    if (!Number.isFinite(value)) throw noJsonForm(String(value));
    return JSON.stringify(value);
  }
  if (typeof value !== "object") throw noJsonForm(`A value of type ${typeof value}`);
  if (RAW in value) return (value as unknown as RawJson).text;
  if (parents.includes(value)) throw noJsonForm("A value that contains itself");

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
  if (Number.isNaN(moment.getTime())) throw noJsonForm("An invalid Date");
  return moment.toISOString();
}

function ownForm(value: unknown): unknown {
  const convertible = isObject(value) && typeof value.toJSON === "function";
  return convertible ? (value as { toJSON(): unknown }).toJSON() : value;
}

function entriesOf(value: object): [unknown, unknown][] {
  const kind = kindName(value);
  if (kind === "Object") return Object.entries(value);
  if (kind !== "Map") throw noJsonForm(`A value of type ${kind}`);
  const entries = [...(value as Map<unknown, unknown>)];
  if (entries.some(([name]) => isObject(name))) throw noJsonForm("A Map with objects as keys");
  return entries;
}

/** Unlike `instanceof`, this also knows values from another realm, such as a test's sandbox. */
function kindName(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function noJsonForm(what: string): TypeError {
  return new TypeError(`${what} cannot be sent as JSON.`);
}

export function isDate(value: unknown): value is Date {
  return isObject(value) && kindName(value) === "Date";
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** The text of each member of a valid JSON object by its name, or of an array's by its index. */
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
