/** What the client and `verify` throw. */

export class HookwellError extends Error {
  override name = "HookwellError";
  /** Whether the server may have acted on the request all the same. */
  maybeDone = false;
  /** The ids of the events that were being published. Publishing again with them is safe. */
  eventIds: readonly string[] = [];
}

/** No answer came. */
export class UnreachableError extends HookwellError {
  override name = "UnreachableError";
}

/** The server's certificate is not valid. Trying again would not help. */
export class CertificateError extends UnreachableError {
  override name = "CertificateError";
}

/** The answer was a refusal, or did not come from Hookwell. */
export class ApiError extends HookwellError {
  override name = "ApiError";
  status = 0;
  code = "unexpected_reply";
  field: string | null = null;
  /** In seconds. */
  retryAfter: number | null = null;
}

/** 401 or 403. */
export class AccessError extends ApiError {
  override name = "AccessError";
}

/** 404. */
export class NotFoundError extends ApiError {
  override name = "NotFoundError";
}

/** 409. */
export class ConflictError extends ApiError {
  override name = "ConflictError";
}

/** 400, 413 or 422. */
export class InvalidError extends ApiError {
  override name = "InvalidError";
  override status = 422;
  override code = "invalid";
}

/** 408, 429, 502, 503 or 504: it may work later. */
export class UnavailableError extends ApiError {
  override name = "UnavailableError";
}

/** The request is not shown to come from Hookwell. */
export class VerificationError extends HookwellError {
  override name = "VerificationError";
}

export function kindOf(status: number): typeof ApiError {
  if ([400, 413, 422].includes(status)) return InvalidError;
  if ([401, 403].includes(status)) return AccessError;
  if (status === 404) return NotFoundError;
  if (status === 409) return ConflictError;
  if ([408, 429, 502, 503, 504].includes(status)) return UnavailableError;
  return ApiError;
}
