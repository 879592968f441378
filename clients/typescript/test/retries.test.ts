import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import { timers } from "../src/exchange.js";
import {
  ApiError,
  CertificateError,
  HookwellError,
  NotFoundError,
  UnavailableError,
  UnreachableError,
} from "../src/index.js";
import { all, client, type Fault, flaky, newAccount, serve, thrown } from "./support.js";

/** Returns the pauses that would have been made. */
function skipPauses(t: TestContext): number[] {
  const pauses: number[] = [];
  t.mock.method(timers, "pause", (ms: number) => pauses.push(ms));
  return pauses;
}

test("retries never publish twice", async (t) => {
  const [account, pauses] = [newAccount(), skipPauses(t)];
  const way = await flaky(t, "lose", "stall", 503, 429);
  const data = { n: 1 };
  const publishing = way.client.with({ timeoutMs: 3000 }).publish(account, "a", data);
  data.n = 2;
  const receipt = await publishing;
  assert.equal(new Set(way.requests.map(({ body }) => body.toString())).size, 1);
  const stored = (await all(client.listEvents(account))).map((event) => [event.id, event.data]);
  assert.deepEqual(stored, [[receipt.id, { n: 1 }]]);
  const inRange = pauses.map((ms, n) => ms >= 250 * 2 ** n && ms <= 500 * 2 ** n);
  assert.deepEqual(inRange, [true, true, true, true]);
});

test("giving up tells the ids to go on with", async (t) => {
  skipPauses(t);
  const way = await flaky(t, "lose", "lose");
  const event = { account: newAccount(), event: "a", data: 1 };
  const publishing = way.client.with({ retries: 1 }).publishBatch([event, event]);
  const { maybeDone, eventIds } = await thrown(UnreachableError, publishing);
  const receipts = await client.publishBatch(eventIds.map((id) => ({ ...event, id })));
  assert.deepEqual([maybeDone, ...receipts.map(({ duplicate }) => duplicate)], [true, true, true]);
  assert.equal((await all(client.listEvents(event.account))).length, 2);
});

test("a lost answer makes no second webhook and fails no deletion", async (t) => {
  skipPauses(t);
  const [account, way] = [newAccount(), await flaky(t, "lose", "pass", "lose")];
  const { id, secret } = await way.client.createWebhook(account, (await serve(t)).url);
  assert.equal((await all(client.listWebhooks(account))).length, 1);
  assert.equal(await client.getSecret(id), secret);
  await way.client.deleteWebhook(id);
  await thrown(NotFoundError, way.client.deleteWebhook(id));
});

test("what is unsafe to repeat is repeated only if it was not done", async (t) => {
  skipPauses(t);
  for (const faults of [
    [408, "lose"],
    [429, 503],
  ] satisfies Fault[][]) {
    const way = await flaky(t, ...faults);
    const error = await thrown(HookwellError, way.client.createToken("publish"));
    assert.deepEqual([way.requests.length, error.maybeDone], [2, true]);
  }
});

test("the calls that are unsafe to repeat", async (t) => {
  const pauses = skipPauses(t);
  const busy = client.with({
    url: (await serve(t, (r) => r.writeHead(503).end())).url,
    retries: 1,
  });
  const calls = [
    () => busy.createToken("publish"),
    () => busy.rotateSecret("id"),
    () => busy.pingWebhook("id"),
    () => busy.testWebhook("id"),
    () => busy.resend("id"),
    () => busy.replay("id"),
    () => busy.retry("id"),
    () => busy.recover("id"),
    () => busy.recoverSelection({ since: new Date() }),
    () => busy.cancel({ account: "acme" }),
    () => busy.placeHold({ account: "acme" }),
    () => busy.holdEverything(),
    () => busy.erase("acme", { tag: "a" }),
    () => busy.retryRejectedRow(1),
  ];
  for (const call of calls) await thrown(UnavailableError, call());
  assert.equal(pauses.length, 0);
  await thrown(UnavailableError, busy.cancel({ account: "acme", dry_run: true }));
  assert.equal(pauses.length, 1);
});

test("Retry-After is honoured, up to 30 seconds", async (t) => {
  const pauses = skipPauses(t);
  const way = await flaky(t, [503, { "Retry-After": "7" }], [503, { "Retry-After": "600" }]);
  const error = await thrown(UnavailableError, way.client.about());
  assert.deepEqual([pauses, error.retryAfter], [[7000], 600]);
});

test("a signal ends the pause between tries", async (t) => {
  const stop = new AbortController();
  const way = await flaky(t, [503, { "Retry-After": "30" }]);
  const pause = timers.pause.bind(timers);
  t.mock.method(timers, "pause", (ms: number, signal: AbortSignal) => {
    const paused = pause(ms, signal);
    stop.abort(new Error("Enough"));
    return paused;
  });
  const started = Date.now();
  await assert.rejects(way.client.with({ signal: stop.signal }).about(), /Enough/);
  assert.ok(Date.now() - started < 25_000);
});

test("a server that is down has done nothing, so any call is tried again", async (t) => {
  const [pauses, gone] = [skipPauses(t), await serve(t)];
  gone.close();
  const error = await thrown(
    UnreachableError,
    client.with({ url: gone.url }).createToken("publish"),
  );
  assert.match(error.message, /ECONNREFUSED/);
  assert.deepEqual([error.maybeDone, pauses.length], [false, 4]);
});

test("a certificate that cannot be trusted is not tried again", async (t) => {
  const pauses = skipPauses(t);
  const untrusted = client.with({ url: process.env.UNTRUSTED_URL });
  const error = await thrown(CertificateError, untrusted.about());
  assert.match(error.message, /NODE_EXTRA_CA_CERTS/);
  assert.deepEqual([error.maybeDone, pauses], [false, []]);
});

test("an answer that is not Hookwell's is no success, no refusal and no redirect", async (t) => {
  const elsewhere = await serve(t);
  for (const status of [200, 302, 307, 404, 500]) {
    const way = await flaky(t, [status, { Location: elsewhere.url }]);
    const error = await thrown(ApiError, way.client.deleteWebhook("id"));
    assert.deepEqual(
      [error.name, error.status, error.code],
      ["ApiError", status, "unexpected_reply"],
    );
  }
  assert.deepEqual(elsewhere.requests, []);
});

test("a failing server is a result of health", async (t) => {
  const health = { status: "failing", checks: { database: "failing" } };
  const { url } = await serve(t, (response) => response.writeHead(503).end(JSON.stringify(health)));
  assert.deepEqual(await client.with({ url }).health(), health);
});
