/** The keys that a webhook's secret or public key stands for. */

import { Buffer } from "node:buffer";
import { createPublicKey, type KeyObject } from "node:crypto";

const SECRET_PREFIX = /^whsec_/;
// Up to the first padding that completes a group of four. Any "=" before that is passed over.
const UP_TO_PADDING = /^(?:(?:=*[^=]){4})*?(?:=*[^=]){2}(?:==|=?[^=]=)/;
const MIN_KEY_BYTES = 12; // what the shortest secret holds, if all of it is base64

export interface Keys {
  secrets: string[];
  publicKeys: KeyObject[];
}

/**
 * Anyone could forge an HMAC that is keyed with a public key, so whatever looks like one, even in
 * quotes or after white space, is never taken for a secret.
 */
export function sortKeys(given: unknown): Keys {
  const texts: unknown[] = Array.isArray(given) ? given : [given];
  if (!texts.length || !texts.every(isFilled)) {
    throw new TypeError("Give the webhook's secret, or several. None of them may be empty.");
  }
  const keys: Keys = { secrets: [], publicKeys: [] };
  for (const text of texts) {
    const encoded = /^[\s"']*whpk_([^\s"']*)/.exec(text)?.[1];
    if (encoded === undefined) keys.secrets.push(text);
    else keys.publicKeys.push(publicKey(encoded));
  }
  return keys;
}

/**
 * The key that Standard Webhooks documents, and what its most lenient libraries make of the secret
 * unless that is short enough to guess, as for a secret that is mostly punctuation. Some of them
 * stop at padding in the middle of a secret, and some read on.
 */
export function standardKeys(secret: string): Buffer[] {
  const encoded = secret.replace(SECRET_PREFIX, "");
  const strict = SECRET_PREFIX.test(secret) ? fromBase64(encoded.replace(/=+$/, "")) : undefined;
  const whole = encoded.replace(/[^A-Za-z0-9+/=]/g, "");
  const readings = [UP_TO_PADDING.exec(whole)?.[0] ?? whole, whole];
  const lenient = [...new Set(readings.map((text) => text.replaceAll("=", "")))]
    .map(fromBase64)
    .filter((key) => key !== undefined)
    .filter((key) => key.length >= MIN_KEY_BYTES);
  return [strict ?? Buffer.from(secret), ...lenient];
}

function isFilled(text: unknown): text is string {
  return typeof text === "string" && text.trim() !== "";
}

function publicKey(encoded: string): KeyObject {
  const bytes = fromBase64(encoded.replace(/=+$/, ""));
  if (bytes?.length !== 32) {
    throw new TypeError("A public key is whpk_ and 44 characters of base64.");
  }
  const key = { kty: "OKP", crv: "Ed25519", x: bytes.toString("base64url") };
  return createPublicKey({ format: "jwk", key });
}

/** Buffer.from alone would take any text. */
function fromBase64(unpadded: string): Buffer | undefined {
  const valid = /^[A-Za-z0-9+/]+$/.test(unpadded) && unpadded.length % 4 !== 1;
  return valid ? Buffer.from(unpadded, "base64") : undefined;
}
