import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { VerificationError, verify } from "../src/index.js";

interface Case {
  name: string;
  body?: string;
  body_base64?: string;
  headers: Record<string, string>;
  secrets: string[];
  now: number;
  tolerance?: number;
  header?: string;
  expect: "valid" | "refused" | "misuse";
  message?: string;
}

const { cases } = JSON.parse(readFileSync("../signature-vectors.json", "utf8")) as {
  cases: Case[];
};
const ERRORS = { refused: "VerificationError", misuse: "TypeError" };

for (const one of cases) {
  test(one.name, () => {
    const body = one.body ? Buffer.from(one.body) : Buffer.from(one.body_base64 ?? "", "base64");
    const now = new Date(one.now * 1000);
    const options = { now, toleranceSeconds: one.tolerance, header: one.header };
    const check = () => verify(body, one.headers, one.secrets, options);
    if (one.expect === "valid") assert.deepEqual(check(), JSON.parse(body.toString()));
    else assert.throws(check, { name: ERRORS[one.expect], message: RegExp(one.message ?? "") });
  });
}

const { body = "", headers, secrets, now: seconds } = cases[0] as Case;
const now = new Date(seconds * 1000);

test("any framework's headers and body", () => {
  const pairs = Object.entries(headers);
  const lists = Object.fromEntries(pairs.map(([name, value]) => [name, [value]]));
  const bytes = new TextEncoder().encode(body);
  for (const form of [new Headers(headers), new Map(pairs), pairs, pairs.values(), lists]) {
    assert.deepEqual(verify(body, form, secrets, { now }), JSON.parse(body));
  }
  for (const form of [bytes, bytes.buffer, Buffer.from(`.${body}`).subarray(1)]) {
    assert.deepEqual(verify(form, headers, secrets, { now }), JSON.parse(body));
  }
});

test("a parsed body or a secret that was never set is the caller's mistake", () => {
  assert.throws(() => verify({} as never, headers, secrets), /not parsed/);
  for (const secret of [undefined, "", "\n"]) {
    assert.throws(() => verify(body, headers, secret as never), /webhook's secret/);
  }
});

test("a public key never keys the branded signature", () => {
  const key = `whpk_${"A".repeat(43)}=`;
  assert.throws(() => verify(body, { a: "t=1" }, key, { header: "a" }), /needs a secret/);
});

test("NaN lets no age through", () => {
  for (const options of [{ now, toleranceSeconds: NaN }, { now: new Date(NaN) }]) {
    assert.throws(() => verify(body, headers, secrets, options), VerificationError);
  }
});
