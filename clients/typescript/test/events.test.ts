import assert from "node:assert/strict";
import { test } from "node:test";

import { ConflictError, InvalidError, NotFoundError, RawJson, verify } from "../src/index.js";
import { all, client, flaky, newAccount, serve, thrown } from "./support.js";

test("an event is published, delivered and read back", async (t) => {
  const [account, receiver] = [newAccount(), await serve(t)];
  const { secret } = await client.createWebhook(account, receiver.url);
  const occurred_at = new Date("2026-10-12T07:00:00.000Z");
  const traceparent = `00-${"a".repeat(32)}-${"b".repeat(16)}-01`;
  const fields = { occurred_at, ordering_key: 7, tags: [account], traceparent };
  const receipt = await client.publish(account, "a.b", { name: "Жук" }, fields);

  assert.match(receipt.id, /^[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  assert.deepEqual([receipt.deliveries, receipt.duplicate], [1, false]);
  const { body, headers } = await receiver.waitFor();
  const envelope = verify(body, headers, secret);
  assert.deepEqual(envelope, {
    id: headers["webhook-id"],
    event: "a.b",
    eventId: receipt.id,
    accountId: account,
    occurredAt: occurred_at.toISOString(),
    data: { name: "Жук" },
  });
  const event = await client.getEvent(account, receipt.id);
  assert.deepEqual(
    [event.ordering_key, event.traceparent, event.outcomes[0]?.delivery_id],
    ["7", traceparent, envelope.id],
  );
  assert.equal((await all(client.findEvents({ tag: account, since: occurred_at }))).length, 1);
  assert.equal(await client.erase(account, { tag: account }), 1);
  assert.equal((await client.getEvent(account, receipt.id)).raw_data, "null");
});

test("data keeps its digits and its kinds", async () => {
  const account = newAccount();
  const shared = { n: 1 };
  const cases: [unknown, string][] = [
    [null, "null"],
    [10n ** 30n, `1${"0".repeat(30)}`],
    [new RawJson('{"a": 19.90, "data": "\\"],{:\\\\"}'), '{"a":19.90,"data":"\\"],{:\\\\"}'],
    [
      { a: undefined, b: [undefined], at: new Date(0) },
      '{"b":[null],"at":"1970-01-01T00:00:00.000Z"}',
    ],
    [new Map([[1, new Set([shared, [shared]])]]), '{"1":[{"n":1},[{"n":1}]]}'],
    [{ toJSON: () => "19.90" }, '"19.90"'],
    ['"'.repeat(400_000), JSON.stringify('"'.repeat(400_000))],
  ];
  await client.publishBatch(cases.map(([data]) => ({ account, event: "a", data })));
  const stored = (await all(client.listEvents(account))).map((event) => event.raw_data);
  assert.deepEqual(
    stored.reverse(),
    cases.map(([, json]) => json),
  );
});

test("what JSON cannot say is not sent", async (t) => {
  const way = await flaky(t);
  const cycle: unknown[] = [];
  cycle.push(cycle);
  const values = [NaN, -Infinity, new Date(NaN), Buffer.from("a"), new ArrayBuffer(1), cycle];
  for (const value of [...values, Promise.resolve(), () => 1, Symbol(), new Map([[{}, 1]])]) {
    await assert.rejects(way.client.publish("acme", "a", { value }), /cannot be sent as JSON/);
  }
  await assert.rejects(way.client.editWebhook("id", { rate_limit: NaN }), TypeError);
  assert.throws(() => new RawJson('1,"account":"another"'), SyntaxError);
  assert.deepEqual(way.requests, []);
});

test("lists go through all pages, and fetch no more than is used", async (t) => {
  const [account, way] = [newAccount(), await flaky(t)];
  const numbers = Array.from({ length: 450 }, (_, n) => n);
  await client.publishBatch(numbers.map((data) => ({ account, event: "a", data })));
  const events = await all(client.listEvents(account));
  assert.deepEqual(events.map(({ data }) => data).reverse(), numbers);
  for (const limit of [0, 3, 250, 500]) {
    assert.equal((await all(client.listEvents(account, { limit }))).length, Math.min(limit, 450));
  }
  await thrown(InvalidError, all(client.listEvents(account, { limit: -1 })));
  await way.client.listEvents(account).next();
  assert.equal(way.requests.length, 1);
});

test("the feed misses nothing when an answer is lost, and ends with its signal", async (t) => {
  t.mock.method(Math, "random", () => 0);
  const [account, stop, way] = [
    newAccount(),
    new AbortController(),
    await flaky(t, "pass", "lose"),
  ];
  await client.publish(account, "a", "before");
  const feed = way.client.with({ signal: stop.signal }).followFeed(account, { after: "now" });
  const first = feed.next();
  await way.waitFor(2);
  await client.publish(account, "a", "after");
  assert.equal((await first).value?.data, "after");

  const second = feed.next();
  await way.waitFor(4);
  stop.abort(new Error("Enough"));
  await assert.rejects(second, /Enough/);
  await client.publish(account, "a", "last"); // ends the long poll that the proxy forwarded

  const { next_cursor } = await client.readFeed(account, { limit: 2 });
  const page = await client.readFeed(account, { after: next_cursor, wait: "1s" });
  assert.deepEqual(
    page.data.map(({ data }) => data),
    ["last"],
  );
});

test("event types, whose names may hold slashes", async () => {
  const name = `${newAccount()}/../[created]`;
  const schema = new RawJson('{"properties":{"n":{"maximum":12345678901234567890}}}');
  await client.putEventType(name, { schema, example: { n: 1 } });
  const type = await client.getEventType(name);
  assert.deepEqual([type.name, type.raw_schema, type.raw_example], [name, schema.text, '{"n":1}']);
  assert.deepEqual(
    (await all(client.listEventTypes())).find((one) => one.name === name),
    type,
  );
  assert.ok(name in ((await client.getCatalogue()).webhooks as object));
  assert.match(await client.getRawCatalogue(), /12345678901234567890/);

  const event = { account: newAccount(), event: name, data: { n: 10n ** 20n } };
  const error = await thrown(InvalidError, client.publishBatch([event]));
  assert.deepEqual([error.status, error.code, error.field], [422, "invalid", "events[0].data.n"]);
  await client.deleteEventType(name);
  await thrown(NotFoundError, client.getEventType(name));
});

test("an id of one's own is the idempotency key", async () => {
  const account = newAccount();
  await client.publish(account, "a", 1, { id: 7 });
  assert.ok((await client.publish(account, "a", 1, { id: "7" })).duplicate);
  const error = await thrown(ConflictError, client.publish(account, "a", 2, { id: 7n }));
  assert.deepEqual([error.maybeDone, error.eventIds], [false, ["7"]]);
});
