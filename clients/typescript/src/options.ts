/** Defines a client's options, with their defaults and validation. */

import { readVariable } from "./variables.js";

export interface ClientOptions {
  /** The server's URL. Defaults to HOOKWELL_URL, or else http://127.0.0.1:8470. */
  url?: string | undefined;
  /** The admin key or a token. Defaults to HOOKWELL_API_KEY. */
  key?: string | undefined;
  /** A try fails if no data arrives for this many milliseconds. Defaults to 30,000. */
  timeoutMs?: number | undefined;
  /** The number of tries after the first. Defaults to 4. */
  retries?: number | undefined;
  /** Aborts all calls, waits and lists, which then throw the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Replaces the global `fetch`, for example to use a proxy. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}

export interface Settings extends ClientOptions {
  url: string;
  key: string;
  timeoutMs: number;
  retries: number;
}

const DEFAULT_URL = "http://127.0.0.1:8470";
const LONGEST_TIMEOUT_MS = 86_400_000;
const NAMES: (keyof ClientOptions)[] = ["url", "key", "timeoutMs", "retries", "signal", "fetch"];

export function resolveOptions(options: ClientOptions): Settings {
  if (typeof options !== "object")
    throw new TypeError("Pass an object of options, such as { url, key }.");
  // With a misspelt `key` option, the client would use the environment's key, which may have more
  // access.
  const unknown = Object.keys(options).find((name) => !(NAMES as string[]).includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`There is no option ${JSON.stringify(unknown)}. Use ${NAMES.join(", ")}.`);
  }
  const { timeoutMs = 30_000, retries = 4 } = options;
  if (!(Number.isFinite(timeoutMs) && timeoutMs > 0 && timeoutMs <= LONGEST_TIMEOUT_MS)) {
    throw new TypeError("timeoutMs must be a number above 0, and at most a day.");
  }
  if (!(retries >= 0)) throw new TypeError("retries must be a number, 0 or more.");
  return {
    ...options,
    url: checkedUrl(options.url ?? (readVariable("HOOKWELL_URL") || DEFAULT_URL)),
    key: checkedKey(options.key ?? readVariable("HOOKWELL_API_KEY")),
    timeoutMs,
    retries,
  };
}

function checkedUrl(text: string): string {
  const url = text.trim().replace(/\/+$/, "");
  if (!/^https?:\/\/[^/\\?#@\s]+(\/[^?#\s]*)?$/i.test(url) || !URL.canParse(url)) {
    throw new TypeError(
      `The URL (HOOKWELL_URL) must look like ${DEFAULT_URL}, without a password or a query.`,
    );
  }
  return url;
}

function checkedKey(text: string): string {
  const key = text.trim();
  if (!key) {
    throw new TypeError("No API key was given. Set HOOKWELL_API_KEY to the admin key or a token.");
  }
  if (!/^[!-~]+$/.test(key)) {
    throw new TypeError("The key (HOOKWELL_API_KEY) contains spaces or other invalid characters.");
  }
  return key;
}
