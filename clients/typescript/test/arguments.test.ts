import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { inspect } from "node:util";

import { Client, InvalidError, type NewWebhook, type RecoveryWish } from "../src/index.js";
import { client, flaky, thrown } from "./support.js";

test("a URL and a key are taken as they are pasted", async () => {
  const key = `\ufeff${process.env.HOOKWELL_API_KEY ?? ""}\r\n`;
  assert.equal((await new Client({ url: ` ${client.url}/\n`, key }).about()).scope, "admin");
});

test("a bad option is named, and not shown", () => {
  for (const url of ["", "localhost:8470", "http://me:hidden@a", "http://a?b", "http://a:99999"]) {
    assert.throws(() => new Client({ url }), /^TypeError: The URL(?!.*hidden)/);
  }
  assert.throws(() => new Client({ key: "" }), /No API key was given/);
  assert.throws(() => new Client({ key: "Bearer hidden" }), /^TypeError: The key(?!.*hidden)/);
  assert.throws(() => new Client({ timeoutMs: Infinity }), /timeoutMs/);
  assert.throws(() => new Client({ retries: NaN }), /retries/);
  assert.throws(() => new Client({ apiKey: "hidden" } as never), /no option "apiKey"(?!.*hidden)/);
  assert.throws(() => client.with({ timeout: 5 } as never), /no option "timeout". Use url, /);
  assert.throws(() => new Client(client.url as never), /Pass an object of options/);
  assert.doesNotMatch(inspect(new Client({ key: "hidden" }), { showHidden: true }), /hidden/);
});

test("no id reaches another route", async (t) => {
  const way = await flaky(t);
  for (const id of ["", ".", "..", "acme/portal-sessions"]) {
    await thrown(InvalidError, way.client.deleteAccount(id));
  }
  for (const id of [undefined, null, 1.5, 2 ** 53, {}]) {
    await assert.rejects(way.client.deleteAccount(id as never), TypeError);
  }
  assert.deepEqual(way.requests, []);
});

test("a fetch of one's own is used", async (t) => {
  const own = t.mock.fn(fetch);
  await client.with({ fetch: own }).about();
  assert.equal(own.mock.callCount(), 1);
});

test("the types take a minimal body, and refuse what the server refuses", async () => {
  const minimal: [NewWebhook, RecoveryWish] = [{ url: client.url }, {}];
  // @ts-expect-error: there is no such field
  await thrown(InvalidError, client.createWebhook("acme", minimal[0].url, { event: "a" }));
  // @ts-expect-error: there is no such status
  await thrown(InvalidError, client.listDeliveries("id", { status: "lost" }).next());
  // @ts-expect-error: an event needs its type
  await thrown(InvalidError, client.publishBatch([{ account: "acme", data: 1 }]));
  // @ts-expect-error: this recovery needs a beginning
  await thrown(InvalidError, client.recoverSelection({ account: "acme" }));
});

test("a key may be in a file", async (t) => {
  const key = process.env.HOOKWELL_API_KEY ?? "";
  const folder = mkdtempSync(join(tmpdir(), "hookwell-"));
  const file = (process.env.HOOKWELL_API_KEY_FILE = join(folder, "key"));
  t.after(() => {
    process.env.HOOKWELL_API_KEY = key;
    delete process.env.HOOKWELL_API_KEY_FILE;
    rmSync(folder, { recursive: true });
  });
  assert.throws(() => new Client(), /are both set/);
  delete process.env.HOOKWELL_API_KEY;
  assert.throws(() => new Client(), /HOOKWELL_API_KEY_FILE: cannot read that file: ENOENT/);
  writeFileSync(file, "\n");
  assert.throws(() => new Client(), /is empty/);
  writeFileSync(file, `${key}\n`);
  assert.equal((await new Client().about()).scope, "admin");
});
