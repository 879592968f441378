/** Sends one request, and tries it again for as long as that is safe and may help. */

import {
  ApiError,
  CertificateError,
  type HookwellError,
  kindOf,
  UnavailableError,
  UnreachableError,
} from "./errors.js";
import { isObject } from "./json.js";
import type { Settings } from "./options.js";

const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 30_000;
const CERTIFICATE_FAULT = /^(?!ERR_SSL_).*CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$/;

export interface Conduct {
  /** Whether doing it twice has the same effect as doing it once. By default true. */
  repeatable?: boolean;
  /** For how long the server may hold its answer back. */
  waitsMs?: number;
  /** An error status that comes with an ordinary reply. */
  alsoRead?: number;
  eventIds?: readonly string[];
}

export interface Call<T> extends Conduct {
  method: string;
  address: string;
  body: string | null;
  /** Throws if the text is not what Hookwell answers. */
  read: (text: string) => T;
}

interface Answer {
  response: Response;
  text: string;
}

/** An object, so that tests can replace the waiting. */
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
    const safe = (call.repeatable ?? true) || !maybeDone;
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

async function send(settings: Settings, call: Call<unknown>): Promise<Answer> {
  settings.signal?.throwIfAborted();
  const thisTry = new AbortController();
  const silenceMs = settings.timeoutMs + (call.waitsMs ?? 0);
  const end = () => {
    thisTry.abort(new Error(`Nothing came for ${silenceMs} ms`));
  };
  let timer = setTimeout(end, silenceMs);
  // AbortSignal.any would leak memory on a signal that outlives many calls.
  settings.signal?.addEventListener("abort", end);
  try {
    const response = await (settings.fetch ?? fetch)(settings.url + call.address, {
      method: call.method,
      body: call.body,
      headers: { Authorization: `Bearer ${settings.key}`, "Content-Type": "application/json" },
      redirect: "manual", // following one would turn a POST into a GET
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

function result<T>(url: string, call: Call<T>, { response, text }: Answer, maybeDone: boolean): T {
  const { status } = response;
  if (status === 404 && call.method === "DELETE" && maybeDone) {
    return call.read(""); // an earlier try got through
  }
  let error: ApiError;
  try {
    if (response.ok || status === call.alsoRead) return call.read(text);
    error = refusal(status, text);
  } catch {
    // A proxy's 404 does not say that the thing is gone, but its 503 is worth another try.
    const Kind = kindOf(status) === UnavailableError ? UnavailableError : ApiError;
    error = new Kind(`${url} answered ${status}, but not as Hookwell does.`);
  }
  const seconds = response.headers.get("Retry-After") ?? "";
  throw Object.assign(error, { status, retryAfter: /^\d+$/.test(seconds) ? +seconds : null });
}

function refusal(status: number, text: string): ApiError {
  const { code, message, field } = (JSON.parse(text) as { error: Record<string, unknown> }).error;
  if (typeof code !== "string" || typeof message !== "string") throw new TypeError("No refusal");
  return Object.assign(new (kindOf(status))(message), { code, field: field ?? null });
}

function unreachable(url: string, cause: unknown): UnreachableError {
  const faults = rootCauses(cause);
  const reason = faults.map((fault) => String(fault.message).replace(/\.$/, "")).join("; ");
  if (faults.some((fault) => CERTIFICATE_FAULT.test(String(fault.code)))) {
    const advice = "To trust a private authority, set NODE_EXTRA_CA_CERTS.";
    const message = `The certificate of ${url} was refused: ${reason}. ${advice}`;
    return new CertificateError(message, { cause });
  }
  return new UnreachableError(`No answer from ${url}: ${reason}.`, { cause });
}

/** fetch wraps the system's error, of which there is one for each address that was tried. */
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
