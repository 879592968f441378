import assert from "node:assert/strict";
import { test } from "node:test";

import { AccessError, NotFoundError, verify, VerificationError } from "../src/index.js";
import { all, client, eventually, newAccount, serve, thrown } from "./support.js";

test("a webhook from its creation to its deletion", async (t) => {
  const [account, receiver] = [newAccount(), await serve(t)];
  const options = { description: "Billing", filter: "data.n > 1", events: ["a.*"] as const };
  const { id, secret } = await client.createWebhook(account, receiver.url, options);
  assert.equal(await client.getSecret(id), secret);
  assert.equal((await all(client.exportWebhooks({ account })))[0]?.secrets.secret, secret);
  assert.equal((await client.previewWebhook(id, { event: "a.b", data: { n: 1 } })).matches, false);

  const edited = await client.editWebhook(id, { filter: null, description: undefined });
  assert.deepEqual([edited.filter, edited.description], [null, "Billing"]);
  assert.deepEqual(await all(client.listWebhooks(account)), [await client.getWebhook(id)]);
  assert.equal((await client.pauseWebhook(id)).status, "paused");
  assert.equal((await all(client.findWebhooks({ account, state: "paused" }))).length, 1);
  assert.equal((await client.resumeWebhook(id)).status, "active");
  assert.deepEqual(await all(client.findWebhooks({ account, state: "lagging" })), []);
  await client.deleteWebhook(id);
  const kinds = (await all(client.listHistory(id))).map(({ change }) => change.kind);
  assert.deepEqual(kinds, ["deleted", "resumed", "paused", "edited", "created"]);
});

test("a real request passes by each of its signatures, during a rotation", async (t) => {
  const receiver = await serve(t);
  const options = { signature: "ed25519", secret: "a supplied secret" } as const;
  const { id, secret, public_key } = await client.createWebhook(
    newAccount(),
    receiver.url,
    options,
  );
  const rotated = await client.rotateSecret(id);
  assert.ok((await client.pingWebhook(id)).success);
  const { body, headers } = await receiver.waitFor();

  for (const key of [secret, rotated, public_key ?? ""]) {
    assert.equal(verify(body, headers, key).event, "webhook.test");
    assert.throws(() => verify(`${body.toString()} `, headers, key), VerificationError);
  }
  for (const key of [secret, rotated]) {
    assert.equal(
      verify(body, headers, key, { header: "X-Hookwell-Signature" }).event,
      "webhook.test",
    );
  }
});

test("a delivery is retried, resent and replayed", async (t) => {
  let status = 500;
  const receiver = await serve(t, (response) => response.writeHead(status).end());
  const webhook = await client.createWebhook(newAccount(), receiver.url);
  const { id } = await client.testWebhook(webhook.id);
  const logged = (count: number) =>
    eventually(async () => (await client.getDelivery(id)).attempt_log.length === count);
  await logged(1);
  status = 200;
  await client.retry(id);
  await logged(2);
  await client.resend(id);
  await logged(3);
  await client.replay(id);
  await logged(4);
  const attempts = receiver.requests.map(({ headers }) => headers["x-hookwell-attempt"]);
  assert.deepEqual(attempts, ["1", "2", "3", "1"]);
  const [delivery] = await all(client.listDeliveries(webhook.id, { status: "delivered" }));
  assert.equal(delivery?.id, id);
});

test("holding, cancelling and recovering", async (t) => {
  const [account, receiver, since] = [newAccount(), await serve(t), new Date(0)];
  const webhook = await client.createWebhook(account, receiver.url);
  const hold = await client.placeHold({ account, until: new Date(Date.now() + 3_600_000) });
  assert.deepEqual(await all(client.listHolds({ account })), [hold]);
  await client.publish(account, "mistake", 1);
  const cancellation = (await client.cancel({ account, event: "mistake" })).id ?? "";
  await eventually(async () => (await client.getCancellation(cancellation)).status === "done");
  await client.liftHold(hold.id);

  await client.pauseWebhook(webhook.id);
  await client.publish(account, "missed", 1);
  await client.resumeWebhook(webhook.id);
  assert.equal((await client.recoverSelection({ account, since, dry_run: true })).missed, 1);
  const recovery = await client.recover(webhook.id, { since });
  assert.equal((await receiver.waitFor()).headers["x-hookwell-event"], "missed");
  assert.equal((await client.getRecovery(recovery.id ?? "")).total, 1);

  const everything = await client.holdEverything({ from: new Date(Date.now() + 3_600_000) });
  await client.liftHold(everything.id);
  assert.equal(everything.account, null);
});

test("each webhook of a batch has its own result", async (t) => {
  const [account, { url }] = [newAccount(), await serve(t)];
  const [made, rejected] = await client.createWebhooks([
    { account, url },
    { account, url: "ftp://x" },
  ]);
  assert.equal(await client.getSecret(made?.id ?? ""), made?.secret);
  assert.deepEqual([made?.status, rejected?.status, rejected?.error?.field], [201, 422, "url"]);
});

test("a value that was never set does not widen a hold or a selection", async () => {
  await assert.rejects(client.placeHold({ account: undefined }), /holdEverything/);
  await assert.rejects(client.cancel({ account: undefined, event: "a" }), /account has no value/);
  await assert.rejects(client.recoverSelection({ since: new Date(), tag: null }), /tag has no/);
});

test("accounts, tokens and the audit log", async () => {
  const account = `${newAccount()}?#%41`;
  assert.deepEqual(
    await client.putAccount(account, { name: "Acme" }),
    await client.getAccount(account),
  );
  assert.deepEqual(await client.putAccounts([{ id: account, emails: [] }]), [
    await client.getAccount(account),
  ]);
  assert.ok((await all(client.listAccounts())).some(({ id }) => id === account));
  assert.match((await client.createPortalLink(account)).url, /\/portal\/enter/);
  await client.endPortalSessions(account);

  const token = await client.createToken("account", { account });
  const customer = client.with({ key: token.token });
  assert.equal((await customer.with({ key: undefined }).about()).account, account);
  assert.equal((await thrown(AccessError, customer.status())).status, 403);
  assert.ok((await all(client.listTokens())).some(({ id }) => id === token.id));
  await client.deleteToken(token.id);
  assert.equal((await thrown(AccessError, customer.about())).status, 401);
  assert.equal((await all(client.listAudit({ account, action: "token.*" }))).length, 2);
  await client.deleteAccount(account);
  await thrown(NotFoundError, client.getAccount(account));
});

test("the outbox's rejected rows", async () => {
  const [first, second] = await all(client.listRejectedRows());
  assert.ok(first && second);
  await client.discardRejectedRow(first.seq);
  await client.retryRejectedRow(second.seq);
  await thrown(NotFoundError, client.retryRejectedRow(first.seq));
});

test("the server's state", async () => {
  assert.equal((await client.status()).workers, 1);
  assert.match(await client.metrics(), /^hookwell_/m);
  assert.equal((await client.health()).checks.database, "ok");
  assert.equal((await client.liveness()).status, "ok");
});
