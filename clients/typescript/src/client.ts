/** Defines `Client`, which has one method for each API route. */

import { Api, PAGE_SIZE, parse, type WithRaw } from "./api.js";
import { newEventId } from "./ids.js";
import { type ClientOptions, type Settings, resolveOptions } from "./options.js";
import type { Id, Input, Query, Search } from "./routes.js";
import type * as Model from "./schema.js";

const LONGEST_PING_MS = 60_000;
const LONGEST_FEED_WAIT_MS = 30_000;
const EVENT = { raw: ["data"] } as const;
const EVENT_TYPE = { raw: ["schema", "example"] } as const;
const NOT_IDEMPOTENT = { idempotent: false } as const;

type List<T> = AsyncGenerator<T, void>;
type Event = WithRaw<Model.StoredEvent, "data">;
type EventType = WithRaw<Model.EventType, "schema" | "example">;
type FeedQuery = Query<"GET /v1/accounts/{account}/feed">;
interface Limit {
  /** The maximum number of items in total, across all pages. */
  limit?: number | undefined;
}

/** A client for Hookwell's API. Read lists with `for await`, which fetches pages as needed. */
export class Client {
  // These fields are also private at run time, so logging a client does not reveal its key.
  readonly #settings: Settings;
  readonly #api: Api;

  constructor(options: ClientOptions = {}) {
    this.#settings = resolveOptions(options);
    this.#api = new Api(this.#settings);
  }

  get url(): string {
    return this.#settings.url;
  }

  /** Returns a copy with other options, as in `client.with({ signal }).followFeed("acme")`. */
  with(options: ClientOptions): Client {
    // An undefined key must not fall back to the environment's key, which may have more access.
    const given = Object.entries(options).filter(([, value]) => (value ?? null) !== null);
    return new Client({ ...this.#settings, ...Object.fromEntries(given) });
  }

  // Events

  /**
   * Publishes an event, and resolves once the server has stored it on disk.
   *
   * If `id` is omitted, the client generates one before the first try, so a retry cannot publish
   * the event twice.
   */
  publish(
    account: Id,
    event: string,
    data: unknown,
    fields: Omit<Input<Model.NewEvent>, "account" | "event" | "data"> = {},
  ): Promise<Model.Receipt> {
    const body = withId({ ...fields, account, event, data });
    return this.#api.data("POST /v1/events", { body, eventIds: [String(body.id)] });
  }

  /** Publishes up to 1,000 events. Either all of them are stored, or none is. */
  publishBatch(given: Iterable<Input<Model.NewEvent>>): Promise<Model.Receipt[]> {
    const events = Array.from(given, withId);
    const eventIds = events.map(({ id }) => String(id));
    return this.#api.data("POST /v1/events/batch", { body: { events }, eventIds });
  }

  listEvents(account: Id, search?: Search<"GET /v1/accounts/{account}/events">): List<Event> {
    return this.#api.list("GET /v1/accounts/{account}/events", search, {
      ids: [account],
      ...EVENT,
    });
  }

  /** Lists the events of all accounts. */
  findEvents(search?: Search<"GET /v1/events">): List<Event> {
    return this.#api.list("GET /v1/events", search, EVENT);
  }

  getEvent(account: Id, eventId: Id): Promise<WithRaw<Model.EventDetail, "data">> {
    const ids = [account, eventId];
    return this.#api.data("GET /v1/accounts/{account}/events/{event_id}", { ids, ...EVENT });
  }

  /**
   * Returns one page of the feed, oldest event first. If there are no new events, the server waits
   * up to `wait`, such as "10s".
   */
  async readFeed(
    account: Id,
    query: FeedQuery = {},
  ): Promise<{ data: Event[]; next_cursor: string }> {
    const extraTimeoutMs = query.wait ? LONGEST_FEED_WAIT_MS : 0;
    const request = { ids: [account], query, extraTimeoutMs, ...EVENT };
    const page = await this.#api.page("GET /v1/accounts/{account}/feed", request);
    return { ...page, next_cursor: page.next_cursor as string };
  }

  /**
   * Yields an account's events as they are published, forever.
   *
   * `after` is a cursor or "now". By default, the feed starts at the oldest retained event.
   */
  async *followFeed(account: Id, { after }: Pick<FeedQuery, "after"> = {}): List<Event> {
    // The first request does not wait. If a long wait that started at "now" were retried, it would
    // skip the events published in between.
    let query: FeedQuery = { after, limit: PAGE_SIZE };
    for (;;) {
      const page = await this.readFeed(account, query);
      yield* this.#api.untilAborted(page.data);
      query = { ...query, after: page.next_cursor, wait: `${LONGEST_FEED_WAIT_MS}ms` };
    }
  }

  /** Erases the data of one event, or of all events with a tag. Returns the number erased. */
  async erase(account: Id, body: Input<Model.Erasure>): Promise<number> {
    const request = { ids: [account], body, ...NOT_IDEMPOTENT };
    return (await this.#api.data("POST /v1/accounts/{account}/erase", request)).erased;
  }

  // Event types

  /** Registers an event type, or replaces its description, schema and example. */
  putEventType(name: string, body: Input<Model.EventTypeFields> = {}): Promise<EventType> {
    return this.#api.data("PUT /v1/event-types/{name}", { ids: [name], body, ...EVENT_TYPE });
  }

  getEventType(name: string): Promise<EventType> {
    return this.#api.data("GET /v1/event-types/{name}", { ids: [name], ...EVENT_TYPE });
  }

  listEventTypes(search?: Limit): List<EventType> {
    return this.#api.list("GET /v1/event-types", search, EVENT_TYPE);
  }

  deleteEventType(name: string): Promise<void> {
    return this.#api.nothing("DELETE /v1/event-types/{name}", { ids: [name] });
  }

  /** Returns the event types as an OpenAPI 3.1 document. */
  getCatalogue(): Promise<Record<string, unknown>> {
    return this.#api.bare("GET /v1/catalogue", "openapi");
  }

  /** Returns the catalogue as JSON text, in which numbers keep all their digits. */
  getRawCatalogue(): Promise<string> {
    return this.#api.call("GET /v1/catalogue", {}, (text) => {
      parse(text, "openapi");
      return text;
    });
  }

  // Webhooks

  /**
   * Creates a webhook, and returns it with its signing secret. If an earlier call used the same
   * `id` and fields, the existing webhook is returned.
   */
  createWebhook(
    account: Id,
    url: string,
    fields: Omit<Input<Model.NewWebhook>, "url" | "id"> & { id?: string | undefined } = {},
  ): Promise<Model.CreatedWebhook> {
    // With an id, a retry cannot create a second webhook.
    const id = fields.id ?? crypto.randomUUID();
    const body = { ...fields, url, id };
    return this.#api.data("POST /v1/accounts/{account}/webhooks", { ids: [account], body });
  }

  /** Creates up to 100 webhooks, and returns a result for each. Check each result's `error`. */
  createWebhooks(
    given: Iterable<Omit<Input<Model.BatchWebhook>, "id"> & { id?: string | undefined }>,
    options: Omit<Input<Model.WebhookBatch>, "webhooks"> = {},
  ): Promise<Model.WebhookResult[]> {
    const webhooks = Array.from(given, (one) => ({ ...one, id: one.id ?? crypto.randomUUID() }));
    return this.#api.data("POST /v1/webhooks/batch", { body: { ...options, webhooks } });
  }

  listWebhooks(account: Id, search?: Limit): List<Model.Webhook> {
    return this.#api.list("GET /v1/accounts/{account}/webhooks", search, { ids: [account] });
  }

  /** Lists the webhooks of all accounts. */
  findWebhooks(search?: Search<"GET /v1/webhooks">): List<Model.Webhook> {
    return this.#api.list("GET /v1/webhooks", search);
  }

  /** Lists webhooks with all their secrets. This needs `admin`, and is audited. */
  exportWebhooks(search?: Search<"GET /v1/webhook-secrets">): List<Model.ExportedWebhook> {
    return this.#api.list("GET /v1/webhook-secrets", search);
  }

  getWebhook(webhookId: string): Promise<Model.Webhook> {
    return this.#api.data("GET /v1/webhooks/{webhook_id}", { ids: [webhookId] });
  }

  /** Changes a webhook. Omitted or undefined fields keep their values, and null clears one. */
  editWebhook(webhookId: string, body: Input<Model.WebhookChanges>): Promise<Model.Webhook> {
    return this.#api.data("PATCH /v1/webhooks/{webhook_id}", { ids: [webhookId], body });
  }

  deleteWebhook(webhookId: string): Promise<void> {
    return this.#api.nothing("DELETE /v1/webhooks/{webhook_id}", { ids: [webhookId] });
  }

  pauseWebhook(webhookId: string): Promise<Model.Webhook> {
    return this.#api.data("POST /v1/webhooks/{webhook_id}/pause", { ids: [webhookId] });
  }

  resumeWebhook(webhookId: string): Promise<Model.Webhook> {
    return this.#api.data("POST /v1/webhooks/{webhook_id}/resume", { ids: [webhookId] });
  }

  listHistory(webhookId: string, search?: Limit): List<Model.HistoryEntry> {
    return this.#api.list("GET /v1/webhooks/{webhook_id}/history", search, { ids: [webhookId] });
  }

  async getSecret(webhookId: string): Promise<string> {
    const request = { ids: [webhookId] };
    return (await this.#api.data("GET /v1/webhooks/{webhook_id}/secret", request)).secret;
  }

  /**
   * Replaces the signing secret, and returns the new one. Requests are also signed with the old
   * secret for the `grace` period, which defaults to "24h".
   */
  async rotateSecret(webhookId: string, body: Input<Model.Rotation> = {}): Promise<string> {
    const request = { ids: [webhookId], body, ...NOT_IDEMPOTENT };
    return (await this.#api.data("POST /v1/webhooks/{webhook_id}/rotate-secret", request)).secret;
  }

  /** Returns what the webhook would send for a stored event, or for a type's example or `data`. */
  previewWebhook(webhookId: string, body: Input<Model.Trial> = {}): Promise<Model.Preview> {
    return this.#api.data("POST /v1/webhooks/{webhook_id}/preview", { ids: [webhookId], body });
  }

  /**
   * Sends a test event, or the example of the type `event`, and returns the endpoint's response.
   */
  pingWebhook(webhookId: string, body: Input<Model.Probe> = {}): Promise<Model.Ping> {
    const request = { ids: [webhookId], body, extraTimeoutMs: LONGEST_PING_MS, ...NOT_IDEMPOTENT };
    return this.#api.data("POST /v1/webhooks/{webhook_id}/ping", request);
  }

  /** Queues a test event, or the example of the type `event`, as a normal delivery. */
  testWebhook(webhookId: string, body: Input<Model.Probe> = {}): Promise<Model.Delivery> {
    const request = { ids: [webhookId], body, ...NOT_IDEMPOTENT };
    return this.#api.data("POST /v1/webhooks/{webhook_id}/test", request);
  }

  // Deliveries

  listDeliveries(
    webhookId: string,
    search?: Search<"GET /v1/webhooks/{webhook_id}/deliveries">,
  ): List<Model.Delivery> {
    return this.#api.list("GET /v1/webhooks/{webhook_id}/deliveries", search, { ids: [webhookId] });
  }

  getDelivery(deliveryId: string): Promise<Model.DeliveryDetail> {
    return this.#api.data("GET /v1/webhook-deliveries/{delivery_id}", { ids: [deliveryId] });
  }

  /** Sends a delivery again immediately. Its attempt numbers continue from the last one. */
  resend(deliveryId: string): Promise<void> {
    const request = { ids: [deliveryId], ...NOT_IDEMPOTENT };
    return this.#api.nothing("POST /v1/webhook-deliveries/{delivery_id}/resend", request);
  }

  /** Restarts a delivery from the beginning of its retry schedule. */
  replay(deliveryId: string): Promise<void> {
    const request = { ids: [deliveryId], ...NOT_IDEMPOTENT };
    return this.#api.nothing("POST /v1/webhook-deliveries/{delivery_id}/replay", request);
  }

  /** Makes an extra attempt now for a delivery that is waiting. Its schedule is unchanged. */
  retry(deliveryId: string): Promise<void> {
    const request = { ids: [deliveryId], ...NOT_IDEMPOTENT };
    return this.#api.nothing("POST /v1/webhook-deliveries/{delivery_id}/retry", request);
  }

  /**
   * Starts sending the events that the webhook did not receive, by default since its last outage.
   */
  recover(webhookId: string, body: Input<Model.RecoveryWish> = {}): Promise<Model.Recovery> {
    const request = { ids: [webhookId], body, idempotent: body.dry_run === true };
    return this.#api.data("POST /v1/webhooks/{webhook_id}/recover", request);
  }

  getRecovery(recoveryId: string): Promise<Model.Recovery> {
    return this.#api.data("GET /v1/recoveries/{recovery_id}", { ids: [recoveryId] });
  }

  // Holds and selections

  /** Makes an account's or a webhook's deliveries wait. By default, the hold starts now. */
  async placeHold(body: Input<Model.NewHold>): Promise<Model.Hold> {
    if ((body.account ?? body.webhook ?? null) === null) {
      throw new TypeError("Give an account or a webhook, or call holdEverything.");
    }
    return this.#api.data("POST /v1/holds", { body, ...NOT_IDEMPOTENT });
  }

  /** Makes the deliveries of all accounts wait, except those of `_system`. */
  holdEverything(
    body: Omit<Input<Model.NewHold>, "account" | "webhook"> = {},
  ): Promise<Model.Hold> {
    return this.#api.data("POST /v1/holds", { body, ...NOT_IDEMPOTENT });
  }

  /**
   * Lists the current and scheduled holds, optionally only those that affect an account or webhook.
   */
  listHolds(search?: Search<"GET /v1/holds">): List<Model.Hold> {
    return this.#api.list("GET /v1/holds", search);
  }

  liftHold(holdId: string): Promise<void> {
    return this.#api.nothing("DELETE /v1/holds/{hold_id}", { ids: [holdId] });
  }

  /** Starts cancelling the pending, failed and skipped deliveries of the selected events. */
  async cancel(selection: Input<Model.CancellationWish>): Promise<Model.Cancellation> {
    return this.#api.data("POST /v1/cancel", selecting(selection));
  }

  getCancellation(cancellationId: string): Promise<Model.Cancellation> {
    return this.#api.data("GET /v1/cancellations/{cancellation_id}", { ids: [cancellationId] });
  }

  /**
   * Starts sending the selected undelivered events to all their webhooks. `resume` also resumes the
   * webhooks that were paused for failures.
   */
  async recoverSelection(selection: Input<Model.BulkRecoveryWish>): Promise<Model.Recovery> {
    return this.#api.data("POST /v1/recover", selecting(selection));
  }

  // Accounts and access

  /** Creates or updates an account. Omitted fields keep their values. */
  putAccount(account: Id, body: Input<Model.AccountChanges> = {}): Promise<Model.Account> {
    return this.#api.data("PUT /v1/accounts/{account}", { ids: [account], body });
  }

  /** Creates or updates up to 100 accounts. Either all of them are saved, or none is. */
  putAccounts(
    accounts: Iterable<Input<Model.BatchAccount>>,
    options: Omit<Input<Model.AccountBatch>, "accounts"> = {},
  ): Promise<Model.Account[]> {
    const body = { ...options, accounts: Array.from(accounts) };
    return this.#api.data("POST /v1/accounts/batch", { body });
  }

  getAccount(account: Id): Promise<Model.Account> {
    return this.#api.data("GET /v1/accounts/{account}", { ids: [account] });
  }

  listAccounts(search?: Limit): List<Model.Account> {
    return this.#api.list("GET /v1/accounts", search);
  }

  /** Erases an account with its webhooks, events, deliveries and tokens. */
  deleteAccount(account: Id): Promise<void> {
    return this.#api.nothing("DELETE /v1/accounts/{account}", { ids: [account] });
  }

  createPortalLink(account: Id, body: Input<Model.NewPortalLink> = {}): Promise<Model.PortalLink> {
    return this.#api.data("POST /v1/accounts/{account}/portal-links", { ids: [account], body });
  }

  endPortalSessions(account: Id): Promise<void> {
    return this.#api.nothing("DELETE /v1/accounts/{account}/portal-sessions", { ids: [account] });
  }

  createToken(
    scope: Model.NewToken["scope"],
    fields: Omit<Input<Model.NewToken>, "scope"> = {},
  ): Promise<Model.CreatedToken> {
    return this.#api.data("POST /v1/tokens", { body: { ...fields, scope }, ...NOT_IDEMPOTENT });
  }

  listTokens(search?: Limit): List<Model.Token> {
    return this.#api.list("GET /v1/tokens", search);
  }

  deleteToken(tokenId: string): Promise<void> {
    return this.#api.nothing("DELETE /v1/tokens/{token_id}", { ids: [tokenId] });
  }

  listAudit(search?: Search<"GET /v1/audit">): List<Model.AuditEntry> {
    return this.#api.list("GET /v1/audit", search);
  }

  // The outbox and the server

  /** Lists the outbox rows that could not be published. */
  listRejectedRows(search?: Limit): List<Model.Rejection> {
    return this.#api.list("GET /v1/outbox/rejected", search);
  }

  retryRejectedRow(seq: Id): Promise<void> {
    return this.#api.nothing("POST /v1/outbox/rejected/{seq}/retry", {
      ids: [seq],
      ...NOT_IDEMPOTENT,
    });
  }

  discardRejectedRow(seq: Id): Promise<void> {
    return this.#api.nothing("DELETE /v1/outbox/rejected/{seq}", { ids: [seq] });
  }

  /** Returns the server's brand and version, and the scope of this client's key. */
  about(): Promise<Model.About> {
    return this.#api.data("GET /v1/about");
  }

  status(): Promise<Model.Status> {
    return this.#api.data("GET /v1/status");
  }

  /** Returns the server's metrics in the Prometheus text format. */
  metrics(): Promise<string> {
    return this.#api.call("GET /metrics", {}, (text) => text);
  }

  /** Returns the health checks. A failing check is part of the result, and throws no error. */
  health(): Promise<Model.Health> {
    return this.#api.bare("GET /healthz", "checks", { acceptedErrorStatus: 503 });
  }

  /** Returns the same checks as `health`, except those that need the database. */
  liveness(): Promise<Model.Health> {
    return this.#api.bare("GET /livez", "checks", { acceptedErrorStatus: 503 });
  }
}

function withId(event: Input<Model.NewEvent>): Input<Model.NewEvent> {
  return { ...event, id: event.id ?? newEventId() };
}

function selecting<T extends { dry_run?: boolean | undefined }>(body: T) {
  for (const [name, value] of Object.entries<unknown>(body)) {
    if ((value ?? null) === null && !["dry_run", "missed", "filtered", "resume"].includes(name)) {
      throw new TypeError(
        `${name} has no value, which would widen the selection. Omit it instead.`,
      );
    }
  }
  // A repeated request would include newer events, and count only what the first request left.
  return { body, idempotent: body.dry_run === true };
}
