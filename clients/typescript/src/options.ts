/** A client's options, their defaults and their checks. */

import { readVariable } from "./variables.js";

export interface ClientOptions {
  /** By default HOOKWELL_URL, or else http://127.0.0.1:8470. */
  url?: string | undefined;
  /** The admin key or a token. By default HOOKWELL_API_KEY. */
  key?: string | undefined;
  /** How long a silence ends a try. By default 30,000. */
  timeoutMs?: number | undefined;
  /** Tries after the first. By default 4. */
  retries?: number | undefined;
  /** Ends all calls, waits and lists, which then throw its reason. */
  signal?: AbortSignal | undefined;
  /** A function to send with in place of the global one, as for a proxy. */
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

export function settle(options: ClientOptions): Settings {
  if (typeof options !== "object") throw new TypeError("Give options, as in { url, key }.");
  // A misnamed key would give way to the environment's, which may be allowed more.
  const unknown = Object.keys(options).find((name) => !(NAMES as string[]).includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`There is no option ${JSON.stringify(unknown)}. Use ${NAMES.join(", ")}.`);
  }
  const { timeoutMs = 30_000, retries = 4 } = options;
  if (!(Number.isFinite(timeoutMs) && timeoutMs > 0 && timeoutMs <= LONGEST_TIMEOUT_MS)) {
    throw new TypeError("timeoutMs must be a number above 0, and at most a day.");
  }
  if (!(retries >= 0)) throw new TypeError("retries must be a number from 0.");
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
      `The URL (HOOKWELL_URL) must be like ${DEFAULT_URL}, without a password or a query.`,
    );
  }
  return url;
}

function checkedKey(text: string): string {
  const key = text.trim();
  if (!key) {
    throw new TypeError("There is no key. Set HOOKWELL_API_KEY to the admin key or a token.");
  }
  if (!/^[!-~]+$/.test(key)) {
    throw new TypeError("The key (HOOKWELL_API_KEY) has spaces or characters that no key has.");
  }
  return key;
}
