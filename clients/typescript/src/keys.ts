/** Converts a webhook's secret or public key to the keys that verify a signature. */

import { Buffer } from "node:buffer";
import { createPublicKey, type KeyObject } from "node:crypto";

const SECRET_PREFIX = /^whsec_/;
// Matches up to the first padding that completes a group of four. Any earlier "=" is ignored.
const UP_TO_PADDING = /^(?:(?:=*[^=]){4})*?(?:=*[^=]){2}(?:==|=?[^=]=)/;
// The decoded length of the shortest allowed secret, if it is all base64.
const MIN_KEY_BYTES = 12;

export interface Keys {
  secrets: string[];
  publicKeys: KeyObject[];
}

/**
 * Separates shared secrets from public keys.
 *
 * Anyone could forge an HMAC whose key is a public key. A value that looks like a public key is
 * therefore never used as a secret, even if it is in quotes or follows white space.
 */
export function splitKeys(given: unknown): Keys {
  const texts: unknown[] = Array.isArray(given) ? given : [given];
  if (!texts.length || !texts.every(isFilled)) {
    throw new TypeError(
      "Pass the webhook's secret, or a list of secrets. A secret cannot be empty.",
    );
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
 * Returns the key that Standard Webhooks specifies, and the keys that its lenient libraries derive.
 *
 * Some of those libraries stop at padding in the middle of a secret, and others continue. A derived
 * key is left out if it is short enough to guess, which happens when a secret is mostly
 * punctuation.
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

/** Decodes base64 strictly. Buffer.from alone accepts any text. */
function fromBase64(unpadded: string): Buffer | undefined {
  const valid = /^[A-Za-z0-9+/]+$/.test(unpadded) && unpadded.length % 4 !== 1;
  return valid ? Buffer.from(unpadded, "base64") : undefined;
}
