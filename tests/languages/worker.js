// Run by `workerd test`, with the client's package beside it. See test_typescript.py.
import { Client } from "./client.js";
import { UnreachableError } from "./errors.js";

function expect(found, wanted) {
  if (found !== wanted) throw new Error(`Expected ${wanted}, and found ${found}`);
}

async function rejection(promise) {
  return promise.then(() => expect("no error", "an error"), (error) => error);
}

async function useTheClient({ url, key, closedUrl }) {
  const client = new Client({ url, key });
  const account = crypto.randomUUID();
  const webhook = await client.createWebhook(account, closedUrl, { status: "paused" });
  expect(webhook.account, account);

  const text = "Жук😀".repeat(50_000); // which arrives in several chunks
  const { id } = await client.publish(account, "a.b", { text }, { occurred_at: new Date(0) });
  const event = await client.getEvent(account, id);
  expect(event.data.text === text && event.occurred_at, "1970-01-01T00:00:00.000Z");
  for await (const one of client.listEvents(account, { since: new Date(0) })) expect(one.id, id);

  const away = client.with({ url: closedUrl, retries: 1 });
  expect((await rejection(away.publish(account, "a.b", {}))) instanceof UnreachableError, true);
  const stopped = away.with({ retries: 9, signal: AbortSignal.timeout(100) });
  expect((await rejection(stopped.about())).name, "TimeoutError");
}

async function verifyRequests(requests) {
  const { verify } = await import("./index.js");
  for (const { body, headers, secret } of requests) {
    const bytes = await new Response(body).arrayBuffer();
    expect(verify(bytes, new Headers(headers), secret).data.total, 4200);
  }
}

export default {
  async test(_, { GIVEN }) {
    await useTheClient(GIVEN);
    if (GIVEN.requests) await verifyRequests(GIVEN.requests);
  },
};
