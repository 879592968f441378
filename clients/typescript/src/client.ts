/** One method for each thing that the API does. */

import { Api, PAGE_SIZE, parse, type WithRaw } from "./api.js";
import { newEventId } from "./ids.js";
import { type ClientOptions, type Settings, settle } from "./options.js";
import type { Id, Input, Query, Search } from "./routes.js";
import type * as Model from "./schema.js";

const LONGEST_PING_MS = 60_000;
const LONGEST_FEED_WAIT_MS = 30_000;
const EVENT = { raw: ["data"] } as const;
const EVENT_TYPE = { raw: ["schema", "example"] } as const;
const ONCE = { repeatable: false } as const;

type List<T> = AsyncGenerator<T, void>;
type Event = WithRaw<Model.StoredEvent, "data">;
type EventType = WithRaw<Model.EventType, "schema" | "example">;
type FeedQuery = Query<"GET /v1/accounts/{account}/feed">;
interface Limit {
  /** On the total. */
  limit?: number | undefined;
}

/** Hookwell's API. Lists fetch their pages as you go through them with `for await`. */
export class Client {
  // Private at run time too, so that logging a client does not show its key.
  readonly #settings: Settings;
  readonly #api: Api;

  constructor(options: ClientOptions = {}) {
    this.#settings = settle(options);
    this.#api = new Api(this.#settings);
  }

  get url(): string {
    return this.#settings.url;
  }

  /** A client with some other options, as in `client.with({ signal }).followFeed("acme")`. */
  with(options: ClientOptions): Client {
    // An undefined key must not fall back to the environment's, which may be allowed more.
    const given = Object.entries(options).filter(([, value]) => (value ?? null) !== null);
    return new Client({ ...this.#settings, ...Object.fromEntries(given) });
  }

  // Events

  /** Resolves once the event is on disk. Without an `id` it gets one before the first try. */
  publish(
    account: Id,
    event: string,
    data: unknown,
    fields: Omit<Input<Model.NewEvent>, "account" | "event" | "data"> = {},
  ): Promise<Model.Receipt> {
    const body = withId({ ...fields, account, event, data });
    return this.#api.data("POST /v1/events", { body, eventIds: [String(body.id)] });
  }

  /** Up to 1,000 events, all or nothing. */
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

  /** The events of all accounts. */
  findEvents(search?: Search<"GET /v1/events">): List<Event> {
    return this.#api.list("GET /v1/events", search, EVENT);
  }

  getEvent(account: Id, eventId: Id): Promise<WithRaw<Model.EventDetail, "data">> {
    const ids = [account, eventId];
    return this.#api.data("GET /v1/accounts/{account}/events/{event_id}", { ids, ...EVENT });
  }

  /** One page, oldest first. With nothing new it waits for `wait`, such as "10s". */
  async readFeed(
    account: Id,
    query: FeedQuery = {},
  ): Promise<{ data: Event[]; next_cursor: string }> {
    const waitsMs = query.wait ? LONGEST_FEED_WAIT_MS : 0;
    const request = { ids: [account], query, waitsMs, ...EVENT };
    const page = await this.#api.page("GET /v1/accounts/{account}/feed", request);
    return { ...page, next_cursor: page.next_cursor as string };
  }

  /** Events as they come, without end. `after` is a cursor or "now"; else the oldest kept. */
  async *followFeed(account: Id, { after }: Pick<FeedQuery, "after"> = {}): List<Event> {
    // No waiting yet: a retry of a long wait from "now" would skip what came meanwhile.
    let query: FeedQuery = { after, limit: PAGE_SIZE };
    for (;;) {
      const page = await this.readFeed(account, query);
      yield* this.#api.untilAborted(page.data);
      query = { ...query, after: page.next_cursor, wait: `${LONGEST_FEED_WAIT_MS}ms` };
    }
  }

  /** Removes the data of one event, or of all with a tag. Resolves to how many there were. */
  async erase(account: Id, body: Input<Model.Erasure>): Promise<number> {
    const request = { ids: [account], body, ...ONCE };
    return (await this.#api.data("POST /v1/accounts/{account}/erase", request)).erased;
  }

  // Event types

  /** Registers the type, or replaces all that is registered about it. */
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

  /** The event types as an OpenAPI 3.1 document. */
  getCatalogue(): Promise<Record<string, unknown>> {
    return this.#api.bare("GET /v1/catalogue", "openapi");
  }

  /** The same as JSON, in which numbers keep all their digits. */
  getRawCatalogue(): Promise<string> {
    return this.#api.call("GET /v1/catalogue", {}, (text) => {
      parse(text, "openapi");
      return text;
    });
  }

  // Webhooks

  /** With the `id` and fields of an earlier call, resolves to that webhook as it is now. */
  createWebhook(
    account: Id,
    url: string,
    fields: Omit<Input<Model.NewWebhook>, "url" | "id"> & { id?: string | undefined } = {},
  ): Promise<Model.CreatedWebhook> {
    const id = fields.id ?? crypto.randomUUID(); // so that a retry makes no second one
    const body = { ...fields, url, id };
    return this.#api.data("POST /v1/accounts/{account}/webhooks", { ids: [account], body });
  }

  listWebhooks(account: Id, search?: Limit): List<Model.Webhook> {
    return this.#api.list("GET /v1/accounts/{account}/webhooks", search, { ids: [account] });
  }

  /** The webhooks of all accounts. */
  findWebhooks(search?: Search<"GET /v1/webhooks">): List<Model.Webhook> {
    return this.#api.list("GET /v1/webhooks", search);
  }

  /** Webhooks with all their secrets. It is only for `admin`, and each is audited. */
  exportWebhooks(search?: Search<"GET /v1/webhook-secrets">): List<Model.ExportedWebhook> {
    return this.#api.list("GET /v1/webhook-secrets", search);
  }

  getWebhook(webhookId: string): Promise<Model.Webhook> {
    return this.#api.data("GET /v1/webhooks/{webhook_id}", { ids: [webhookId] });
  }

  /** A field that is left out or undefined stays as it is, and null clears one. */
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

  /** Resolves to the new secret. The old one signs too for `grace`, "24h" by default. */
  async rotateSecret(webhookId: string, body: Input<Model.Rotation> = {}): Promise<string> {
    const request = { ids: [webhookId], body, ...ONCE };
    return (await this.#api.data("POST /v1/webhooks/{webhook_id}/rotate-secret", request)).secret;
  }

  /** What the webhook would do with a stored event, or with a type's `data` or example. */
  previewWebhook(webhookId: string, body: Input<Model.Trial> = {}): Promise<Model.Preview> {
    return this.#api.data("POST /v1/webhooks/{webhook_id}/preview", { ids: [webhookId], body });
  }

  /** Sends a test event now, or the example of the type `event`, and resolves to the answer. */
  pingWebhook(webhookId: string, body: Input<Model.Probe> = {}): Promise<Model.Ping> {
    const request = { ids: [webhookId], body, waitsMs: LONGEST_PING_MS, ...ONCE };
    return this.#api.data("POST /v1/webhooks/{webhook_id}/ping", request);
  }

  /** Queues a test event, or the example of the type `event`, as an ordinary delivery. */
  testWebhook(webhookId: string, body: Input<Model.Probe> = {}): Promise<Model.Delivery> {
    const request = { ids: [webhookId], body, ...ONCE };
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

  /** Sends now, and numbers the attempts on. */
  resend(deliveryId: string): Promise<void> {
    const request = { ids: [deliveryId], ...ONCE };
    return this.#api.nothing("POST /v1/webhook-deliveries/{delivery_id}/resend", request);
  }

  /** Runs the whole schedule again. */
  replay(deliveryId: string): Promise<void> {
    const request = { ids: [deliveryId], ...ONCE };
    return this.#api.nothing("POST /v1/webhook-deliveries/{delivery_id}/replay", request);
  }

  /** Gives a delivery that waits for a retry an extra attempt now. It keeps its schedule. */
  retry(deliveryId: string): Promise<void> {
    const request = { ids: [deliveryId], ...ONCE };
    return this.#api.nothing("POST /v1/webhook-deliveries/{delivery_id}/retry", request);
  }

  /** Sends all that the webhook lacks from a span, by default since its latest outage. */
  recover(webhookId: string, body: Input<Model.RecoveryWish> = {}): Promise<Model.Recovery> {
    const request = { ids: [webhookId], body, repeatable: body.dry_run === true };
    return this.#api.data("POST /v1/webhooks/{webhook_id}/recover", request);
  }

  getRecovery(recoveryId: string): Promise<Model.Recovery> {
    return this.#api.data("GET /v1/recoveries/{recovery_id}", { ids: [recoveryId] });
  }

  // Holds and selections

  /** Makes an account's or a webhook's deliveries wait. By default it begins at once. */
  async placeHold(body: Input<Model.NewHold>): Promise<Model.Hold> {
    if ((body.account ?? body.webhook ?? null) === null) {
      throw new TypeError("Give an account or a webhook, or call holdEverything.");
    }
    return this.#api.data("POST /v1/holds", { body, ...ONCE });
  }

  /** Makes the deliveries of all accounts but `_system` wait. */
  holdEverything(
    body: Omit<Input<Model.NewHold>, "account" | "webhook"> = {},
  ): Promise<Model.Hold> {
    return this.#api.data("POST /v1/holds", { body, ...ONCE });
  }

  /** Those in force or yet to begin: all, or all that affect the account or the webhook. */
  listHolds(search?: Search<"GET /v1/holds">): List<Model.Hold> {
    return this.#api.list("GET /v1/holds", search);
  }

  liftHold(holdId: string): Promise<void> {
    return this.#api.nothing("DELETE /v1/holds/{hold_id}", { ids: [holdId] });
  }

  /** Ends the selected events' pending, failed and skipped deliveries as cancelled. */
  async cancel(selection: Input<Model.CancellationWish>): Promise<Model.Cancellation> {
    return this.#api.data("POST /v1/cancel", selecting(selection));
  }

  getCancellation(cancellationId: string): Promise<Model.Cancellation> {
    return this.#api.data("GET /v1/cancellations/{cancellation_id}", { ids: [cancellationId] });
  }

  /** Sends each selected webhook what it lacks. `resume` takes those paused for failures. */
  async recoverSelection(selection: Input<Model.BulkRecoveryWish>): Promise<Model.Recovery> {
    return this.#api.data("POST /v1/recover", selecting(selection));
  }

  // Accounts and access

  /** Creates the account if need be. A field that is left out stays as it is. */
  putAccount(account: Id, body: Input<Model.AccountChanges> = {}): Promise<Model.Account> {
    return this.#api.data("PUT /v1/accounts/{account}", { ids: [account], body });
  }

  getAccount(account: Id): Promise<Model.Account> {
    return this.#api.data("GET /v1/accounts/{account}", { ids: [account] });
  }

  listAccounts(search?: Limit): List<Model.Account> {
    return this.#api.list("GET /v1/accounts", search);
  }

  /** Erases it with its webhooks, events, deliveries and tokens. */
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
    return this.#api.data("POST /v1/tokens", { body: { ...fields, scope }, ...ONCE });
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

  /** The outbox rows that were set aside. */
  listRejectedRows(search?: Limit): List<Model.Rejection> {
    return this.#api.list("GET /v1/outbox/rejected", search);
  }

  retryRejectedRow(seq: Id): Promise<void> {
    return this.#api.nothing("POST /v1/outbox/rejected/{seq}/retry", { ids: [seq], ...ONCE });
  }

  discardRejectedRow(seq: Id): Promise<void> {
    return this.#api.nothing("DELETE /v1/outbox/rejected/{seq}", { ids: [seq] });
  }

  /** The server, and what this key may do there. */
  about(): Promise<Model.About> {
    return this.#api.data("GET /v1/about");
  }

  status(): Promise<Model.Status> {
    return this.#api.data("GET /v1/status");
  }

  /** In Prometheus's text format. */
  metrics(): Promise<string> {
    return this.#api.call("GET /metrics", {}, (text) => text);
  }

  /** A failing server is a result here, and not an error. */
  health(): Promise<Model.Health> {
    return this.#api.bare("GET /healthz", "checks", { alsoRead: 503 });
  }

  /** Like `health`, but without the database. */
  liveness(): Promise<Model.Health> {
    return this.#api.bare("GET /livez", "checks", { alsoRead: 503 });
  }
}

function withId(event: Input<Model.NewEvent>): Input<Model.NewEvent> {
  return { ...event, id: event.id ?? newEventId() };
}

function selecting<T extends { dry_run?: boolean | undefined }>(body: T) {
  for (const [name, value] of Object.entries<unknown>(body)) {
    if ((value ?? null) === null && !["dry_run", "missed", "filtered", "resume"].includes(name)) {
      throw new TypeError(`${name} has no value, which would widen the selection. Leave it out.`);
    }
  }
  // A second one would take in newer events, and count only what the first has left.
  return { body, repeatable: body.dry_run === true };
}
