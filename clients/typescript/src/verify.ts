/** Lets a receiver verify that a request came from Hookwell. */

import { Buffer } from "node:buffer";
import { createHmac, timingSafeEqual, verify as verifySignature } from "node:crypto";
import { isArrayBuffer } from "node:util/types";

import { VerificationError } from "./errors.js";
import { type Keys, splitKeys, standardKeys } from "./keys.js";

// Each check reads the whole body, and anyone can send a header with many signatures.
const MAX_ED25519_SIGNATURES = 8;

/** The body of a request, unless its webhook has a template or another format. */
export interface Envelope<Data = unknown> {
  /** The id of the delivery. Use it to ignore duplicates. */
  id: string;
  event: string;
  eventId: string;
  accountId: string;
  occurredAt: string;
  data: Data;
  test?: true;
}

type HeaderValue = string | readonly string[] | undefined;
/** Node's `request.headers`, fetch's `Headers`, a Map, or pairs. */
export type RequestHeaders =
  Readonly<Record<string, HeaderValue>> | Iterable<readonly [string, HeaderValue]>;

export interface VerifyOptions {
  /** How far the signature's time may be from now. Defaults to 300. */
  toleranceSeconds?: number | undefined;
  now?: Date | undefined;
  /** A header to check instead of the Standard Webhooks ones, such as "X-Hookwell-Signature". */
  header?: string | undefined;
}

/**
 * Verifies a request's signature, and returns its parsed JSON body.
 *
 * `body` must be the raw body, exactly as it arrived. To check an Ed25519 signature, pass the
 * webhook's public key (`whpk_...`) instead of a secret.
 *
 * Throws VerificationError if no signature matches, or if the signature's time is too far from now.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- only the caller knows
export function verify<Body = Envelope>(
  body: string | Uint8Array | ArrayBuffer,
  headers: RequestHeaders,
  secret: string | readonly string[],
  { toleranceSeconds = 300, now = new Date(), header }: VerifyOptions = {},
): Body {
  const keys = splitKeys(secret);
  const content = bytesOf(body);
  const { timestamp, matches } =
    header === undefined
      ? checkStandard(content, headers, keys)
      : checkBranded(content, valueOf(headers, header), keys);
  if (!matches) {
    throw new VerificationError("No signature matches. Check the secret, and pass the raw body.");
  }
  const age = now.getTime() / 1000 - Number(timestamp);
  // Written so that NaN fails too.
  if (!(Math.abs(age) <= toleranceSeconds)) {
    throw new VerificationError(
      `The request was signed ${Math.round(Math.abs(age))} s ${age > 0 ? "ago" : "from now"}; ` +
        `the tolerance is ${toleranceSeconds} s.`,
    );
  }
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(content)) as Body;
  } catch {
    throw new VerificationError("The body is signed, but cannot be read as JSON.");
  }
}

interface SignatureCheck {
  timestamp: string;
  matches: boolean;
}

function checkStandard(content: Uint8Array, headers: RequestHeaders, keys: Keys): SignatureCheck {
  // An iterator can be read only once.
  const pairs = pairsOf(headers);
  const id = valueOf(pairs, "webhook-id");
  const timestamp = valueOf(pairs, "webhook-timestamp");
  const entries = valueOf(pairs, "webhook-signature").split(/\s+/);
  checkTime(timestamp, "The webhook-timestamp header");
  const byKey = after("v1a,", entries).slice(0, MAX_ED25519_SIGNATURES);
  if (!keys.secrets.length && !byKey.length) {
    throw new VerificationError(
      "The request has no v1a signature. Set the webhook's signature option to ed25519.",
    );
  }
  const signed = Buffer.concat([Buffer.from(`${id}.${timestamp}.`), content]);
  const expected = keys.secrets.flatMap(standardKeys).map((key) => mac(key, signed, "base64"));
  const signedByKey = (signature: string) =>
    /^[A-Za-z0-9+/]{86}==$/.test(signature) &&
    keys.publicKeys.some((key) =>
      verifySignature(null, signed, key, Buffer.from(signature, "base64")),
    );
  const matches = anyEqual(expected, after("v1,", entries)) || byKey.some(signedByKey);
  return { timestamp, matches };
}

function checkBranded(content: Uint8Array, value: string, keys: Keys): SignatureCheck {
  if (!keys.secrets.length)
    throw new TypeError("The header option needs a secret, not a public key.");
  const entries = value.split(",");
  const [timestamp = ""] = after("t=", entries);
  checkTime(timestamp, "The signature's t");
  const signed = Buffer.concat([Buffer.from(`${timestamp}.`), content]);
  // A real secret never begins or ends with white space, but one read from a file may.
  const expected = keys.secrets.map((secret) => mac(secret.trim(), signed, "hex"));
  return { timestamp, matches: anyEqual(expected, after("v1=", entries)) };
}

function checkTime(text: string, what: string): void {
  if (!/^\d{1,12}$/.test(text))
    throw new VerificationError(`${what} is not a time in Unix seconds.`);
}

function after(prefix: string, entries: string[]): string[] {
  return entries.filter((one) => one.startsWith(prefix)).map((one) => one.slice(prefix.length));
}

function mac(key: Buffer | string, signed: Buffer, encoding: "base64" | "hex"): Buffer {
  return Buffer.from(createHmac("sha256", key).update(signed).digest(encoding));
}

function anyEqual(expected: Buffer[], given: string[]): boolean {
  return given
    .map((text) => Buffer.from(text))
    .some((its) =>
      expected.some((ours) => ours.length === its.length && timingSafeEqual(ours, its)),
    );
}

function bytesOf(body: unknown): Uint8Array {
  if (typeof body === "string") return Buffer.from(body);
  if (isArrayBuffer(body)) return new Uint8Array(body);
  if (ArrayBuffer.isView(body))
    return new Uint8Array(body.buffer, body.byteOffset, body.byteLength);
  throw new TypeError("Pass the raw request body as bytes, not parsed JSON.");
}

function pairsOf(headers: RequestHeaders): (readonly [string, HeaderValue])[] {
  return Symbol.iterator in headers ? [...headers] : Object.entries(headers);
}

function valueOf(headers: RequestHeaders, name: string): string {
  const found = pairsOf(headers).findLast(([one]) => one.toLowerCase() === name.toLowerCase());
  const value = [found?.[1]].flat().at(-1)?.trim();
  if (!value) throw new VerificationError(`The request has no ${name} header.`);
  return value;
}
