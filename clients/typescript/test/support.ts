/** Real servers on loopback. tests/languages/test_typescript.py starts Hookwell itself. */

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Client } from "../src/index.js";

export const client = new Client();

export interface Received {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export async function serve(
  t: TestContext,
  answer: (response: ServerResponse, request: Received) => unknown = (response) => response.end(),
) {
  const requests: Received[] = [];
  const arrivals = new EventEmitter();
  const server = createServer((incoming, response) => {
    void buffer(incoming).then((body) => {
      const { method = "", url: path = "", headers } = incoming;
      const request = { method, path, headers, body };
      requests.push(request);
      arrivals.emit("request");
      return answer(response, request);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close().closeAllConnections();
  };
  t.after(close);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close,
    async waitFor(count = 1): Promise<Received> {
      while (requests.length < count) await once(arrivals, "request");
      return requests[count - 1] as Received;
    },
  };
}

/** "lose" and "stall" forward the request but withhold the response. A number is a status. */
export type Fault = "pass" | "lose" | "stall" | number | [number, Record<string, string>];

/** Starts a proxy to the server that applies one fault to each of the first requests. */
export async function flaky(t: TestContext, ...faults: Fault[]) {
  const way = await serve(t, async (response, { method, path, headers, body }) => {
    const fault = faults.shift() ?? "pass";
    if (typeof fault !== "string") {
      const [status, fields] = typeof fault === "number" ? [fault, {}] : fault;
      response.writeHead(status, fields).end("<p>A proxy's page");
      return;
    }
    const real = await fetch(client.url + path, {
      method,
      headers: { authorization: headers.authorization ?? "" },
      body: body.length ? body : null,
    });
    const text = await real.text();
    if (fault === "lose") response.destroy();
    if (fault === "pass") response.writeHead(real.status).end(text);
  });
  return { ...way, client: client.with({ url: way.url }) };
}

export function newAccount(): string {
  return `acme-${randomUUID()}`;
}

export async function all<T>(list: AsyncIterable<T>): Promise<T[]> {
  const items = [];
  for await (const item of list) items.push(item);
  return items;
}

export async function eventually(holds: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + 60_000;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, `This never held: ${holds.toString()}`);
    await sleep(20);
  }
}

export async function thrown<E>(Kind: new () => E, call: Promise<unknown>): Promise<E> {
  const error = await call.then(
    () => assert.fail("Nothing was thrown"),
    (reason: unknown) => reason,
  );
  assert.ok(error instanceof Kind, error as Error);
  return error;
}
