/** Sends one request, and retries it while that is safe and may help. */

import {
  ApiError,
  CertificateError,
  type HookwellError,
  errorClassFor,
  UnavailableError,
  UnreachableError,
} from "./errors.js";
import { isObject } from "./json.js";
import type { Settings } from "./options.js";

const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 30_000;
const CERTIFICATE_ERROR = /^(?!ERR_SSL_).*CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$/;

export interface CallOptions {
  /** Whether sending the request twice has the same effect as sending it once. Defaults to true. */
  idempotent?: boolean;
  /** Time to add to the timeout, for a request that the server may keep waiting. */
  extraTimeoutMs?: number;
  /** An error status whose body is read as a normal response. */
  acceptedErrorStatus?: number;
  eventIds?: readonly string[];
}

export interface Call<T> extends CallOptions {
  method: string;
  address: string;
  body: string | null;
  /** Parses the response body. Throws if it is not in Hookwell's format. */
  read: (text: string) => T;
}

interface ReadResponse {
  response: Response;
  text: string;
}

/** This is an object so that tests can replace `pause`. */
export const timers = {
  async pause(ms: number, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    await new Promise<void>((resolve) => {
      const end = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", end);
        resolve();
      };
      const timer = setTimeout(end, ms);
      signal?.addEventListener("abort", end);
    });
    signal?.throwIfAborted();
  },
};

export async function perform<T>(settings: Settings, call: Call<T>): Promise<T> {
  let maybeDone = false;
  for (let failures = 0; ; failures++) {
    let error: HookwellError;
    try {
      return result(settings.url, call, await send(settings, call), maybeDone);
    } catch (cause) {
      settings.signal?.throwIfAborted();
      error = cause instanceof ApiError ? cause : unreachable(settings.url, cause);
    }
    maybeDone ||= mayHaveActed(error);
    const askedMs = error instanceof ApiError ? (error.retryAfter ?? 0) * 1000 : 0;
    const safe = (call.idempotent ?? true) || !maybeDone;
    if (
      !isTemporary(error) ||
      !safe ||
      failures >= settings.retries ||
      askedMs > LONGEST_DELAY_MS
    ) {
      throw Object.assign(error, { maybeDone, eventIds: call.eventIds ?? [] });
    }
    const backoffMs = Math.min(FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS);
    await timers.pause(Math.max(askedMs, (backoffMs * (1 + Math.random())) / 2), settings.signal);
  }
}

async function send(settings: Settings, call: Call<unknown>): Promise<ReadResponse> {
  settings.signal?.throwIfAborted();
  const thisTry = new AbortController();
  const silenceMs = settings.timeoutMs + (call.extraTimeoutMs ?? 0);
  const end = () => {
    thisTry.abort(new Error(`No data arrived for ${silenceMs} ms`));
  };
  let timer = setTimeout(end, silenceMs);
  // AbortSignal.any would leak memory on a signal that outlives many calls.
  settings.signal?.addEventListener("abort", end);
  try {
    const response = await (settings.fetch ?? fetch)(settings.url + call.address, {
      method: call.method,
      body: call.body,
      headers: { Authorization: `Bearer ${settings.key}`, "Content-Type": "application/json" },
      // Following a redirect would turn a POST into a GET.
      redirect: "manual",
      signal: thisTry.signal,
    });
    const decoder = new TextDecoder();
    let text = "";
    for await (const chunk of response.body ?? []) {
      text += decoder.decode(chunk as Uint8Array, { stream: true });
      clearTimeout(timer);
      timer = setTimeout(end, silenceMs);
    }
    return { response, text: text + decoder.decode() };
  } finally {
    clearTimeout(timer);
    settings.signal?.removeEventListener("abort", end);
  }
}

function result<T>(
  url: string,
  call: Call<T>,
  { response, text }: ReadResponse,
  maybeDone: boolean,
): T {
  const { status } = response;
  if (status === 404 && call.method === "DELETE" && maybeDone) {
    // An earlier try must have deleted it.
    return call.read("");
  }
  let error: ApiError;
  try {
    if (response.ok || status === call.acceptedErrorStatus) return call.read(text);
    error = apiError(status, text);
  } catch {
    // A 404 from a proxy does not mean that the object is missing, but its 503 is worth retrying.
    const Kind = errorClassFor(status) === UnavailableError ? UnavailableError : ApiError;
    error = new Kind(
      `${url} returned status ${status}, but the response is not in Hookwell's format.`,
    );
  }
  const seconds = response.headers.get("Retry-After") ?? "";
  throw Object.assign(error, { status, retryAfter: /^\d+$/.test(seconds) ? +seconds : null });
}

function apiError(status: number, text: string): ApiError {
  const { code, message, field } = (JSON.parse(text) as { error: Record<string, unknown> }).error;
  if (typeof code !== "string" || typeof message !== "string") throw new TypeError("No error");
  return Object.assign(new (errorClassFor(status))(message), { code, field: field ?? null });
}

function unreachable(url: string, cause: unknown): UnreachableError {
  const causes = rootCauses(cause);
  const reason = causes.map((one) => String(one.message).replace(/\.$/, "")).join("; ");
  if (causes.some((one) => CERTIFICATE_ERROR.test(String(one.code)))) {
    const advice = "To trust a private CA, set NODE_EXTRA_CA_CERTS.";
    const message = `The certificate of ${url} was rejected: ${reason}. ${advice}`;
    return new CertificateError(message, { cause });
  }
  return new UnreachableError(`No response from ${url}: ${reason}.`, { cause });
}

/** Returns the system errors that fetch wraps. There is one for each address that it tried. */
function rootCauses(error: unknown): Record<string, unknown>[] {
  if (!isObject(error)) return [{ message: error }];
  if (Array.isArray(error.errors) && error.errors.length) return error.errors.flatMap(rootCauses);
  return error.cause ? rootCauses(error.cause) : [error];
}

function isTemporary(error: HookwellError): boolean {
  if (error instanceof CertificateError) return false;
  return error instanceof UnreachableError || error instanceof UnavailableError;
}

function mayHaveActed(error: HookwellError): boolean {
  if (error instanceof ApiError) return error.status < 300 || error.status >= 500;
  if (error instanceof CertificateError) return false;
  const neverConnected = ({ syscall, code }: Record<string, unknown>) =>
    syscall === "connect" || syscall === "getaddrinfo" || code === "UND_ERR_CONNECT_TIMEOUT";
  return !rootCauses(error).every(neverConnected);
}
