export type { WithRaw } from "./api.js";
export { Client } from "./client.js";
export {
  AccessError,
  ApiError,
  CertificateError,
  ConflictError,
  HookwellError,
  InvalidError,
  NotFoundError,
  UnavailableError,
  UnreachableError,
  VerificationError,
} from "./errors.js";
export { RawJson } from "./json.js";
export type { ClientOptions } from "./options.js";
export type { Id, Input, Time } from "./routes.js";
export type * from "./schema.js";
export { verify, type Envelope, type RequestHeaders, type VerifyOptions } from "./verify.js";
