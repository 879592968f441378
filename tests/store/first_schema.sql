-- Rows as the first schema holds them. Never edit these: users' databases do not change either.
INSERT INTO encryption_keys (fingerprint) VALUES ('5cb8a25793608df4');
INSERT INTO accounts (id, name, emails, created_at) VALUES ('acme', 'Acme', '["ops@example.com"]', 1791788400000);
INSERT INTO tokens (id, hash, scope, account_pk, name, created_at)
VALUES ('33333333-3333-4333-8333-333333333333', '5814277c4a7f424bbc1805c45e3070da148d666c4b3decc06c58641cf64d9f19', 'account', 1, 'Portal', 1791788400000);
INSERT INTO webhooks (id, account_pk, status, generation, revision, failing_since, consecutive_failures, created_at, url, events, description, header_names, credentials)
VALUES ('11111111-1111-4111-8111-111111111111', 1, 'active', 0, 0, 1791788400000, 0, 1791788400000, '{url}', '["invoice.*"]', 'Billing', '["X-Key"]',
'gAAAAABrNeI_hy5XSje-TocoExdMHO5pctGupFzJUNLzw9f8qaYo0_Lx3zB_j49aYz31p1s-sQzANI4fXNmug3Ec9pLLL5-ME7WUrwy6s84qEV7hVMrc7lBHYO24UE9o3rbo_vHAiV-YDPKVR4HNxUjR8xNUwZ1agg==');
INSERT INTO history (webhook_pk, at, actor, change) VALUES (1, 1791788400000, 'admin', '{"kind": "resumed"}');
INSERT INTO lanes (webhook_pk, account_pk, due_at, width, stalled) VALUES (1, 1, 1791788460000, 32, false);
INSERT INTO events (account_pk, id, type, occurred_at, accepted_at, recipients, newest_webhook_pk, size, data)
VALUES (1, 'e1', 'invoice.paid', 1791788400000, 1791788400000, 1, 1, 10, CAST('{"a":1.10}' AS {binary}));
INSERT INTO deliveries (id, webhook_pk, event_pk, event_type, generation, status, attempts, last_status_code, last_error, created_at)
VALUES ('22222222-2222-5222-8222-222222222222', 1, 1, 'invoice.paid', 0, 'pending', 1, 503, 'Busy.', 1791788400000);
INSERT INTO attempts (delivery_pk, ticket, attempt, url, started_at, duration_ms, status_code, error, response)
VALUES (1, 1, 1, 'https://example.com', 1791788400000, 12, 503, 'Busy.', 'busy');
INSERT INTO queue (delivery_pk, webhook_pk, generation, ticket, line, due_at) VALUES (1, 1, 0, 0, 1, 1791788460000);
INSERT INTO tags (event_pk, tag, account_pk, accepted_at) VALUES (1, 'user:42', 1, 1791788400000);
INSERT INTO event_types (name, revision, created_at, updated_at, description, schema, example)
VALUES ('invoice.paid', 0, 1791788400000, 1791788400000, 'Paid', '{"type":"object"}', '{"a":1}');
UPDATE webhooks SET wire = '{"body": "envelope", "signed": "{body}", "algorithm": "sha256", "encoding": "hex", "headers": {"X-Topic": "{event}"}}';
