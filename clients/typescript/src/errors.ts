/** The errors that the client and `verify` throw. */

export class HookwellError extends Error {
  override name = "HookwellError";
  /** Whether the server may have carried out the request despite the error. */
  maybeDone = false;
  /** The ids of the events that were being published. It is safe to publish again with them. */
  eventIds: readonly string[] = [];
}

/** The server did not respond. */
export class UnreachableError extends HookwellError {
  override name = "UnreachableError";
}

/** The server's TLS certificate is not valid. Retrying will not help. */
export class CertificateError extends UnreachableError {
  override name = "CertificateError";
}

/** The server returned an error, or the response did not come from Hookwell. */
export class ApiError extends HookwellError {
  override name = "ApiError";
  status = 0;
  code = "unexpected_reply";
  field: string | null = null;
  /** The seconds to wait before retrying, from the Retry-After header. */
  retryAfter: number | null = null;
}

/** The key is invalid or is not allowed to do this (status 401 or 403). */
export class AccessError extends ApiError {
  override name = "AccessError";
}

/** The object does not exist (status 404). */
export class NotFoundError extends ApiError {
  override name = "NotFoundError";
}

/** The request conflicts with the object's current state (status 409). */
export class ConflictError extends ApiError {
  override name = "ConflictError";
}

/** The request is invalid or too large (status 400, 413 or 422). */
export class InvalidError extends ApiError {
  override name = "InvalidError";
  override status = 422;
  override code = "invalid";
}

/** The request may succeed later (status 408, 429, 502, 503 or 504). */
export class UnavailableError extends ApiError {
  override name = "UnavailableError";
}

/** `verify` could not confirm that the request came from Hookwell. */
export class VerificationError extends HookwellError {
  override name = "VerificationError";
}

export function errorClassFor(status: number): typeof ApiError {
  if ([400, 413, 422].includes(status)) return InvalidError;
  if ([401, 403].includes(status)) return AccessError;
  if (status === 404) return NotFoundError;
  if (status === 409) return ConflictError;
  if ([408, 429, 502, 503, 504].includes(status)) return UnavailableError;
  return ApiError;
}
