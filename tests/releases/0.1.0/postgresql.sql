SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.accounts (
    pk bigint NOT NULL,
    id text,
    name text,
    emails json NOT NULL,
    trimmed_pk bigint DEFAULT '0'::bigint NOT NULL,
    probes_since bigint DEFAULT '0'::bigint NOT NULL,
    probes integer DEFAULT 0 NOT NULL,
    created_at bigint NOT NULL
);
CREATE SEQUENCE public.accounts_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.accounts_pk_seq OWNED BY public.accounts.pk;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.attempts (
    delivery_pk bigint NOT NULL,
    ticket bigint NOT NULL,
    attempt integer NOT NULL,
    url text NOT NULL,
    started_at bigint NOT NULL,
    duration_ms integer NOT NULL,
    status_code integer,
    error text,
    response text
);
CREATE TABLE public.compatibility (
    oldest_schema text NOT NULL
);
CREATE TABLE public.counters (
    name text NOT NULL,
    total bigint NOT NULL
);
CREATE TABLE public.deliveries (
    pk bigint NOT NULL,
    id uuid NOT NULL,
    webhook_pk bigint NOT NULL,
    event_pk bigint NOT NULL,
    event_type text NOT NULL,
    generation integer NOT NULL,
    run integer DEFAULT 0 NOT NULL,
    bare_body boolean DEFAULT false NOT NULL,
    erased boolean DEFAULT false NOT NULL,
    status text NOT NULL,
    attempts integer NOT NULL,
    last_status_code integer,
    last_error text,
    created_at bigint NOT NULL,
    finished_at bigint
);
CREATE SEQUENCE public.deliveries_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.deliveries_pk_seq OWNED BY public.deliveries.pk;
CREATE TABLE public.encryption_keys (
    fingerprint text NOT NULL
);
CREATE TABLE public.event_types (
    pk bigint NOT NULL,
    name text NOT NULL,
    revision integer NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    description text,
    schema text,
    example text
);
CREATE SEQUENCE public.event_types_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.event_types_pk_seq OWNED BY public.event_types.pk;
CREATE TABLE public.events (
    pk bigint NOT NULL,
    account_pk bigint NOT NULL,
    id text NOT NULL,
    type text NOT NULL,
    occurred_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    recipients integer NOT NULL,
    newest_webhook_pk bigint,
    ordering_key text,
    size integer NOT NULL,
    data bytea NOT NULL
);
CREATE SEQUENCE public.events_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.events_pk_seq OWNED BY public.events.pk;
CREATE TABLE public.fan_outs (
    event_pk bigint NOT NULL,
    account_pk bigint NOT NULL,
    count integer NOT NULL,
    recipients text NOT NULL
);
CREATE TABLE public.history (
    pk bigint NOT NULL,
    webhook_pk bigint NOT NULL,
    at bigint NOT NULL,
    actor text NOT NULL,
    change json NOT NULL
);
CREATE SEQUENCE public.history_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.history_pk_seq OWNED BY public.history.pk;
CREATE TABLE public.lanes (
    webhook_pk bigint NOT NULL,
    account_pk bigint NOT NULL,
    holder text,
    due_at bigint,
    width integer NOT NULL,
    stalled boolean NOT NULL,
    lags boolean DEFAULT false NOT NULL,
    next_start_at bigint DEFAULT '0'::bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_cost_delay='0');
CREATE TABLE public.nodes (
    id text NOT NULL,
    expires_at bigint NOT NULL,
    key_fingerprint text NOT NULL,
    busy_lanes integer
);
CREATE TABLE public.notices (
    pk bigint NOT NULL,
    id uuid NOT NULL,
    webhook_pk bigint NOT NULL,
    reason text NOT NULL,
    failures integer NOT NULL,
    last_error text NOT NULL,
    paused_at bigint NOT NULL,
    recipients json,
    tries integer NOT NULL,
    due_at bigint NOT NULL
);
CREATE SEQUENCE public.notices_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.notices_pk_seq OWNED BY public.notices.pk;
CREATE TABLE public.queue (
    delivery_pk bigint NOT NULL,
    webhook_pk bigint NOT NULL,
    generation integer NOT NULL,
    ticket bigint NOT NULL,
    line integer NOT NULL,
    due_at bigint NOT NULL,
    chain text,
    leads boolean,
    "position" bigint
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_cost_delay='0');
CREATE TABLE public.recoveries (
    pk bigint NOT NULL,
    id uuid NOT NULL,
    webhook_pk bigint NOT NULL,
    generation integer NOT NULL,
    since bigint NOT NULL,
    until bigint NOT NULL,
    missed boolean NOT NULL,
    total integer NOT NULL,
    done integer DEFAULT 0 NOT NULL,
    queued integer DEFAULT 0 NOT NULL,
    all_queued boolean DEFAULT false NOT NULL,
    after_at bigint DEFAULT '0'::bigint NOT NULL,
    after_pk bigint DEFAULT '0'::bigint NOT NULL,
    started_at bigint NOT NULL,
    finished_at bigint
);
CREATE SEQUENCE public.recoveries_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.recoveries_pk_seq OWNED BY public.recoveries.pk;
CREATE TABLE public.sign_ins (
    hash text NOT NULL,
    kind text NOT NULL,
    account_pk bigint,
    actor text NOT NULL,
    read_only boolean NOT NULL,
    webhook_id uuid,
    expires_at bigint NOT NULL
);
CREATE TABLE public.skips (
    event_pk bigint NOT NULL,
    webhook_pk bigint NOT NULL,
    accepted_at bigint
);
CREATE TABLE public.system_events (
    pk bigint NOT NULL,
    account_pk bigint NOT NULL,
    type text NOT NULL,
    data text NOT NULL,
    at bigint NOT NULL
);
CREATE SEQUENCE public.system_events_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.system_events_pk_seq OWNED BY public.system_events.pk;
CREATE TABLE public.tags (
    event_pk bigint NOT NULL,
    tag text NOT NULL,
    account_pk bigint NOT NULL,
    accepted_at bigint NOT NULL
);
CREATE TABLE public.tallies (
    webhook_pk bigint NOT NULL,
    period bigint NOT NULL,
    succeeded integer NOT NULL,
    failed integer NOT NULL
);
CREATE TABLE public.tokens (
    pk bigint NOT NULL,
    id uuid NOT NULL,
    hash text NOT NULL,
    scope text NOT NULL,
    account_pk bigint,
    name text,
    created_at bigint NOT NULL
);
CREATE SEQUENCE public.tokens_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tokens_pk_seq OWNED BY public.tokens.pk;
CREATE TABLE public.traffic (
    period bigint NOT NULL,
    holder text NOT NULL,
    succeeded integer NOT NULL,
    failed integer NOT NULL
);
CREATE TABLE public.webhooks (
    pk bigint NOT NULL,
    id uuid NOT NULL,
    account_pk bigint NOT NULL,
    status text NOT NULL,
    generation integer NOT NULL,
    revision integer NOT NULL,
    pause_reason text,
    paused_at bigint,
    deleted_at bigint,
    halted_at bigint,
    failing_since bigint,
    consecutive_failures integer NOT NULL,
    created_at bigint NOT NULL,
    outage_at bigint,
    in_outage boolean DEFAULT false NOT NULL,
    max_in_flight integer DEFAULT 32 NOT NULL,
    rate_limit double precision,
    ordered boolean DEFAULT false NOT NULL,
    unordered_at bigint,
    gathering boolean DEFAULT false NOT NULL,
    retry_schedule json,
    wire json,
    bare_body boolean DEFAULT false NOT NULL,
    url text NOT NULL,
    events json NOT NULL,
    description text,
    header_names json NOT NULL,
    credentials text NOT NULL
);
CREATE SEQUENCE public.webhooks_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.webhooks_pk_seq OWNED BY public.webhooks.pk;
ALTER TABLE ONLY public.accounts ALTER COLUMN pk SET DEFAULT nextval('public.accounts_pk_seq'::regclass);
ALTER TABLE ONLY public.deliveries ALTER COLUMN pk SET DEFAULT nextval('public.deliveries_pk_seq'::regclass);
ALTER TABLE ONLY public.event_types ALTER COLUMN pk SET DEFAULT nextval('public.event_types_pk_seq'::regclass);
ALTER TABLE ONLY public.events ALTER COLUMN pk SET DEFAULT nextval('public.events_pk_seq'::regclass);
ALTER TABLE ONLY public.history ALTER COLUMN pk SET DEFAULT nextval('public.history_pk_seq'::regclass);
ALTER TABLE ONLY public.notices ALTER COLUMN pk SET DEFAULT nextval('public.notices_pk_seq'::regclass);
ALTER TABLE ONLY public.recoveries ALTER COLUMN pk SET DEFAULT nextval('public.recoveries_pk_seq'::regclass);
ALTER TABLE ONLY public.system_events ALTER COLUMN pk SET DEFAULT nextval('public.system_events_pk_seq'::regclass);
ALTER TABLE ONLY public.tokens ALTER COLUMN pk SET DEFAULT nextval('public.tokens_pk_seq'::regclass);
ALTER TABLE ONLY public.webhooks ALTER COLUMN pk SET DEFAULT nextval('public.webhooks_pk_seq'::regclass);
INSERT INTO public.accounts VALUES (2, 'dormant', NULL, '[]', 4, 0, 0, 1789110000000);
INSERT INTO public.accounts VALUES (3, 'globex', NULL, '["ops@globex.example", "cto@globex.example"]', 0, 0, 0, 1791788400000);
INSERT INTO public.accounts VALUES (1, 'acme', 'Ácme & ''Sons''', '["ops@acme.example"]', 2, 1791788401010, 1, 1789110000000);
INSERT INTO public.accounts VALUES (4, NULL, NULL, '[]', 0, 0, 0, 1791788400000);
INSERT INTO public.accounts VALUES (5, 'erased', 'The id is in use again', '[]', 0, 0, 0, 1791788483270);
INSERT INTO public.accounts VALUES (6, 'initech', NULL, '[]', 0, 0, 0, 1791788485300);
INSERT INTO public.accounts VALUES (7, '_system', NULL, '[]', 0, 0, 0, 1791788492430);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.attempts VALUES (1, 1798716227870402, 1, 'https://127.0.0.1:42421/billing', 1791788400010, 26, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (1, 1798716228041564, 2, 'https://127.0.0.1:42421/billing', 1791788401010, 2, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (2, 1798716228134615, 1, 'https://127.0.0.1:42421/billing', 1791788401010, 2, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (4, 1798716228312704, 1, 'https://127.0.0.1:42421/deleted', 1791788402030, 2, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (5, 1798716228443218, 1, 'https://127.0.0.1:42421/paused', 1791788403040, 3, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (6, 1798716228545848, 1, 'https://127.0.0.1:42421/paused', 1791788404050, 9, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.attempts VALUES (3, 1798716228214448, 1, 'https://127.0.0.1:42421/billing', 1791788401020, 1, 400, 'The endpoint answered 400 Bad Request.', NULL);
INSERT INTO public.attempts VALUES (7, 1798716228780933, 1, 'https://127.0.0.1:42421/dead', 1791788405080, 1, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (8, 1798716228864374, 1, 'https://127.0.0.1:42421/dead', 1791788406090, 1, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (9, 1798716228931997, 1, 'https://127.0.0.1:42421/dead', 1791788407100, 1, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (10, 1798716229006689, 1, 'https://127.0.0.1:42421/picky', 1791788408110, 3, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (11, 1798716229085550, 1, 'https://127.0.0.1:42421/picky', 1791788409120, 2, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (12, 1798716229158824, 1, 'https://127.0.0.1:42421/picky', 1791788410130, 1, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (13, 1798716229224663, 1, 'https://127.0.0.1:42421/picky', 1791788411140, 2, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (10, 1798716229273578, 2, 'https://127.0.0.1:42421/picky', 1791788472140, 12, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (7, 1798716229273578, 2, 'https://127.0.0.1:42421/dead', 1791788472140, 18, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (11, 1798716229273578, 2, 'https://127.0.0.1:42421/picky', 1791788472140, 19, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (8, 1798716229273578, 2, 'https://127.0.0.1:42421/dead', 1791788472140, 20, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (12, 1798716229273578, 2, 'https://127.0.0.1:42421/picky', 1791788472140, 21, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (9, 1798716229273578, 2, 'https://127.0.0.1:42421/dead', 1791788472140, 22, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (14, 1798716229468533, 1, 'https://127.0.0.1:42421/flapping', 1791788472150, 2, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (15, 1798716229534054, 1, 'https://127.0.0.1:42421/flapping', 1791788473160, 1, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (16, 1798716229571413, 1, 'https://127.0.0.1:42421/flapping', 1791788474170, 2, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (17, 1798716229659427, 1, 'https://127.0.0.1:42421/half-told', 1791788475180, 1, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.attempts VALUES (18, 1798716229810450, 1, 'https://127.0.0.1:42421/untold', 1791788476190, 6, 503, 'The endpoint answered 503 Service Unavailable.', '');
INSERT INTO public.attempts VALUES (19, 1798716229854604, 1, 'https://127.0.0.1:42421/untold', 1791788477200, 1, 503, 'The endpoint answered 503 Service Unavailable.', '');
INSERT INTO public.attempts VALUES (20, 1798716229889808, 1, 'https://127.0.0.1:42421/untold', 1791788478210, 1, 503, 'The endpoint answered 503 Service Unavailable.', '');
INSERT INTO public.attempts VALUES (22, 1798716229976895, 1, 'https://127.0.0.1:42421/wire', 1791788479210, 4, 503, 'The endpoint answered 503 Service Unavailable.', 'Später');
INSERT INTO public.attempts VALUES (21, 1798716229976895, 1, 'https://127.0.0.1:42421/billing', 1791788479210, 5, 503, 'The endpoint answered 503 Service Unavailable.', 'Später');
INSERT INTO public.attempts VALUES (23, 1798716230122235, 1, 'https://127.0.0.1:42421/limited', 1791788479220, 2, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (24, 1798716230212101, 1, 'https://127.0.0.1:42421/ordered', 1791788480230, 2, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (26, 1798716230260905, 1, 'https://127.0.0.1:42421/ordered', 1791788481250, 2, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (28, 1798716230320198, 1, 'https://127.0.0.1:42421/erased', 1791788482270, 1, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (29, 1798716230456653, 1, 'https://127.0.0.1:42421/unswept', 1791788483280, 1, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (30, 1798716230560011, 1, 'https://127.0.0.1:42421/unordered', 1791788484290, 1, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (32, 1798716230744526, 1, 'https://127.0.0.1:42421/recovering', 1791788485310, 2, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (33, 1798716230826124, 1, 'https://127.0.0.1:42421/recovering', 1791788486320, 2, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.attempts VALUES (34, 1798716230920952, 1, 'https://127.0.0.1:42421/gathering', 1791788487360, 2, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (35, 1798716230979336, 1, 'https://127.0.0.1:42421/gathering', 1791788488370, 1, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (36, 1798716231041518, 1, 'https://127.0.0.1:42421/gathering', 1791788489380, 1, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.attempts VALUES (37, 1798716231128878, 1, 'https://127.0.0.1:42421/catching-up', 1791788490400, 1, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (38, 1798716231193598, 1, 'https://127.0.0.1:42421/catching-up', 1791788491410, 1, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.attempts VALUES (32, 1798716231385398, 1, 'https://127.0.0.1:42421/recovering', 1791788492420, 1, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (33, 1798716231385398, 1, 'https://127.0.0.1:42421/recovering', 1791788492420, 1, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (37, 1798716231649041, 1, 'https://127.0.0.1:42421/catching-up', 1791788492430, 4, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (41, 1798716231738694, 1, 'https://127.0.0.1:42421/noted', 1791788492440, 1, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.compatibility VALUES ('0001');
INSERT INTO public.counters VALUES ('duration 50', 1);
INSERT INTO public.counters VALUES ('duration 25', 6);
INSERT INTO public.counters VALUES ('pauses failures', 1);
INSERT INTO public.counters VALUES ('accounts erased', 1);
INSERT INTO public.counters VALUES ('attempts error_status', 37);
INSERT INTO public.counters VALUES ('attempts success', 9);
INSERT INTO public.counters VALUES ('delay 5', 36);
INSERT INTO public.counters VALUES ('duration 10', 39);
INSERT INTO public.counters VALUES ('duration sum', 217);
INSERT INTO public.counters VALUES ('events accepted', 53);
INSERT INTO public.counters VALUES ('pauses gone', 6);
INSERT INTO public.deliveries VALUES (1, '461d2116-9d8a-5786-8845-7540b8bf4fa2', 1, 5, 'billing.x', 0, 1, false, false, 'delivered', 2, 200, NULL, 1791788400010, 1791788401010);
INSERT INTO public.deliveries VALUES (2, 'e8d111df-666f-5096-9302-ab8cc86826ed', 1, 6, 'webhook.test', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791788401010, 1791788401010);
INSERT INTO public.deliveries VALUES (20, 'ba2b8726-8cc1-5ffa-855e-c208b136d6b7', 8, 26, 'untold.x', 0, 0, false, false, 'failed', 1, 503, 'The endpoint answered 503 Service Unavailable.', 1791788478210, 1791788478210);
INSERT INTO public.deliveries VALUES (4, '1592ef46-3503-5ab8-a39b-5d4e85a981b1', 2, 8, 'deleted.x', 0, 0, false, false, 'failed', 1, 500, 'Webhook is disabled or deleted.', 1791788402030, 1791788403030);
INSERT INTO public.deliveries VALUES (6, 'dad64a14-7794-56c5-91ba-4f44c121c547', 3, 10, 'paused.x', 0, 0, false, false, 'failed', 1, 410, 'The endpoint answered 410 Gone.', 1791788404050, 1791788404050);
INSERT INTO public.deliveries VALUES (5, 'e4325ddc-c1e9-55fa-a30d-f99f262fb3d2', 3, 9, 'paused.x', 0, 0, false, false, 'failed', 1, 500, 'Webhook is disabled or deleted.', 1791788403040, 1791788404050);
INSERT INTO public.deliveries VALUES (22, '16900cfd-5d95-502e-b3b4-d3d8dffe1933', 9, 27, 'both.x', 0, 0, true, false, 'pending', 1, 503, 'The endpoint answered 503 Service Unavailable.', 1791788479210, NULL);
INSERT INTO public.deliveries VALUES (3, '7ab9540e-fdba-5e41-ae84-239c907a3697', 1, 7, 'billing.x', 0, 0, false, true, 'failed', 1, 400, 'The event was erased.', 1791788401020, 1791788405070);
INSERT INTO public.deliveries VALUES (21, '30e78d24-97d2-5332-83b6-2b2f20001a82', 1, 27, 'both.x', 0, 0, false, false, 'pending', 1, 503, 'The endpoint answered 503 Service Unavailable.', 1791788479210, NULL);
INSERT INTO public.deliveries VALUES (23, '2818d812-ff24-5d05-ad79-ca5d4f85678a', 10, 28, 'limited.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791788479220, NULL);
INSERT INTO public.deliveries VALUES (24, '4095ea83-51dc-589a-8482-6d7eb96e7c6c', 11, 29, 'ordered.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791788480230, NULL);
INSERT INTO public.deliveries VALUES (25, '0c4eb56d-9f73-59e6-bcd7-6df6bb6504fe', 11, 30, 'ordered.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791788481240, NULL);
INSERT INTO public.deliveries VALUES (13, '31addf7c-164b-543c-bcd5-0d5cd2db3d07', 5, 19, 'picky.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791788411140, 1791788411140);
INSERT INTO public.deliveries VALUES (10, 'c8ea3b81-f5f5-50b3-8b17-e8fb1c9b1626', 5, 16, 'picky.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791788408110, NULL);
INSERT INTO public.deliveries VALUES (7, '5075cc8a-12a1-517d-a5a6-59c5e2642da9', 4, 13, 'dead.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791788405080, NULL);
INSERT INTO public.deliveries VALUES (11, 'e592a1c6-7c8b-5386-853f-23df31a05e37', 5, 17, 'picky.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791788409120, NULL);
INSERT INTO public.deliveries VALUES (8, '73219d4d-d199-54da-a924-0b2a3f84883a', 4, 14, 'dead.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791788406090, NULL);
INSERT INTO public.deliveries VALUES (12, '03138fd1-fdaf-55d7-8331-99a4b4c2500d', 5, 18, 'picky.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791788410130, NULL);
INSERT INTO public.deliveries VALUES (9, '9f227051-2b22-5d2b-86f8-fcdb3db3f8fd', 4, 15, 'dead.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791788407100, NULL);
INSERT INTO public.deliveries VALUES (14, '32ba86f4-33bc-5ac9-ade7-2240358b1798', 6, 20, 'flapping.x', 0, 0, false, false, 'failed', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791788472150, 1791788472150);
INSERT INTO public.deliveries VALUES (15, 'f6cdcf95-d60b-51c3-a690-125d5d315c47', 6, 21, 'flapping.x', 0, 0, false, false, 'failed', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791788473160, 1791788473160);
INSERT INTO public.deliveries VALUES (16, '2d6351d9-f36f-5d82-bd62-a0b10ec851ae', 6, 22, 'flapping.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791788474170, 1791788474170);
INSERT INTO public.deliveries VALUES (17, '1dbcc8b3-cf26-54f3-ab51-0bf90f0935b6', 7, 23, 'half-told.x', 0, 0, false, false, 'failed', 1, 410, 'The endpoint answered 410 Gone.', 1791788475180, 1791788475180);
INSERT INTO public.deliveries VALUES (18, 'c0383c8f-d7f2-5afd-b190-a6e8f9e5276a', 8, 24, 'untold.x', 0, 0, false, false, 'failed', 1, 503, 'The endpoint answered 503 Service Unavailable.', 1791788476190, 1791788476190);
INSERT INTO public.deliveries VALUES (19, 'fcd05e0c-8b19-575a-ae0a-ac2119ba0012', 8, 25, 'untold.x', 0, 0, false, false, 'failed', 1, 503, 'The endpoint answered 503 Service Unavailable.', 1791788477200, 1791788477200);
INSERT INTO public.deliveries VALUES (26, '07bc0412-8435-51da-931b-8fb0a3fc73a3', 11, 31, 'ordered.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791788481250, 1791788481250);
INSERT INTO public.deliveries VALUES (27, '4ae88263-2786-5292-a5e0-8002742def8d', 11, 32, 'ordered.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791788482260, NULL);
INSERT INTO public.deliveries VALUES (28, 'f099386c-0c70-5eb7-a903-b50813441331', 12, 33, 'erased.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791788482270, NULL);
INSERT INTO public.deliveries VALUES (29, 'c4ae4cb2-e574-555e-bb8e-4b2f2b35993c', 13, 34, 'unswept.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791788483280, NULL);
INSERT INTO public.deliveries VALUES (30, '3d3f6eff-138e-5ea7-b66a-d1b72bc21bde', 14, 35, 'unordered.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791788484290, NULL);
INSERT INTO public.deliveries VALUES (31, '992d41b4-79f3-51da-aca6-9dc8d46087c6', 14, 36, 'unordered.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791788485300, NULL);
INSERT INTO public.deliveries VALUES (36, 'a4a62dd8-fd44-5fa5-b2d6-ee13e9d3c62d', 16, 44, 'gathering.x', 0, 0, false, false, 'failed', 1, 410, 'The endpoint answered 410 Gone.', 1791788489380, 1791788489380);
INSERT INTO public.deliveries VALUES (32, '9468bb31-65a9-565c-a287-3e83a7e1d72f', 15, 37, 'recovering.x', 1, 1, false, false, 'delivered', 1, 200, NULL, 1791788485310, 1791788492420);
INSERT INTO public.deliveries VALUES (33, 'a6d04db5-6c64-50ae-8bcb-4a041152dac0', 15, 38, 'recovering.x', 1, 1, false, false, 'delivered', 1, 200, NULL, 1791788486320, 1791788492420);
INSERT INTO public.deliveries VALUES (34, '28a05bea-6eca-53da-84c5-42acc1896039', 16, 42, 'gathering.x', 1, 1, false, false, 'pending', 0, 500, 'The endpoint answered 500 Internal Server Error.', 1791788487360, NULL);
INSERT INTO public.deliveries VALUES (35, '094550f8-2554-57a3-84e5-568828ed3fed', 16, 43, 'gathering.x', 1, 1, false, false, 'pending', 0, 500, 'The endpoint answered 500 Internal Server Error.', 1791788488370, NULL);
INSERT INTO public.deliveries VALUES (39, 'f68a8be4-9ab9-5db8-9a71-842be5eb0e10', 16, 49, 'gathering.x', 1, 0, false, false, 'pending', 0, NULL, NULL, 1791788492430, NULL);
INSERT INTO public.deliveries VALUES (38, '73142feb-1d76-5c10-94ae-021859e9a4d5', 17, 47, 'catching-up.x', 1, 1, false, false, 'pending', 0, 410, 'The endpoint answered 410 Gone.', 1791788491410, NULL);
INSERT INTO public.deliveries VALUES (40, 'f7848c14-1bc0-5e7d-9f17-59acb7260a5e', 17, 48, 'catching-up.x', 1, 1, false, false, 'pending', 0, NULL, NULL, 1791788492420, NULL);
INSERT INTO public.deliveries VALUES (37, 'ccc4f278-b622-5545-9644-5eb16b3aca79', 17, 46, 'catching-up.x', 1, 1, false, false, 'delivered', 1, 200, NULL, 1791788490400, 1791788492430);
INSERT INTO public.deliveries VALUES (41, '39e95341-dfe8-5685-9c9e-f0e2842120b7', 19, 50, 'noted.x', 0, 0, false, false, 'failed', 1, 410, 'The endpoint answered 410 Gone.', 1791788492440, 1791788492440);
INSERT INTO public.deliveries VALUES (42, '2a619d15-2b91-5d85-a862-62a214ecf24a', 20, 51, 'killed.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791788493450, NULL);
INSERT INTO public.deliveries VALUES (43, 'fdd86dd7-c112-59f8-8d98-05c929ad983c', 15, 39, 'recovering.x', 1, 1, false, false, 'pending', 0, NULL, NULL, 1791788487330, NULL);
INSERT INTO public.deliveries VALUES (44, 'a4254d67-a6d7-5ab6-bbd0-51f94911609f', 15, 40, 'recovering.x', 1, 1, false, false, 'pending', 0, NULL, NULL, 1791788487340, NULL);
INSERT INTO public.deliveries VALUES (45, '42607b7a-2f8b-584e-93a5-0e21befec843', 1, 52, 'billing.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791788493460, NULL);
INSERT INTO public.deliveries VALUES (46, '9a9179e5-9858-52b4-8908-b96048c69b06', 1, 53, 'both.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791788493460, NULL);
INSERT INTO public.deliveries VALUES (47, 'b142d510-9a87-5e72-a907-7309dbc5bfb4', 9, 53, 'both.x', 0, 0, true, false, 'pending', 0, NULL, NULL, 1791788493460, NULL);
INSERT INTO public.encryption_keys VALUES ('5cb8a25793608df4');
INSERT INTO public.event_types VALUES (1, 'billing.x', 0, 1791788400000, 1791788400000, 'Paid', '{"type":"object","properties":{"total":{"type":"number"}}}', '{"total":1.5}');
INSERT INTO public.events VALUES (5, 1, 'billing-1', 'billing.x', 1791788400010, 1791788400010, 1, 1, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (6, 1, '01a12ee9-4172-7328-97ef-ee9fee770f6c', 'webhook.test', 1791788401010, 1791788401010, 1, NULL, NULL, 35, '\x7b226d657373616765223a225468697320697320612074657374206576656e742e227d');
INSERT INTO public.events VALUES (8, 1, 'deleted-1', 'deleted.x', 1791788402030, 1791788402030, 1, 2, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (9, 1, 'paused-1', 'paused.x', 1791788403040, 1791788403040, 1, 3, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (10, 1, 'paused-2', 'paused.x', 1791788404050, 1791788404050, 1, 3, NULL, 7, '\x7b226e223a327d');
INSERT INTO public.events VALUES (11, 1, 'paused-3', 'paused.x', 1791788405060, 1791788405060, 0, 3, NULL, 7, '\x7b226e223a337d');
INSERT INTO public.events VALUES (7, 1, 'billing-2', 'billing.x', 1791788401020, 1791788401020, 1, 1, NULL, 0, '\x');
INSERT INTO public.events VALUES (12, 1, 'paused-4', 'paused.x', 1791788405070, 1791788405070, 0, 3, NULL, 0, '\x');
INSERT INTO public.events VALUES (13, 3, 'dead-1', 'dead.x', 1791788405080, 1791788405080, 1, 5, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (14, 3, 'dead-2', 'dead.x', 1791788406090, 1791788406090, 1, 5, NULL, 7, '\x7b226e223a327d');
INSERT INTO public.events VALUES (15, 3, 'dead-3', 'dead.x', 1791788407100, 1791788407100, 1, 5, NULL, 7, '\x7b226e223a337d');
INSERT INTO public.events VALUES (16, 3, 'picky-1', 'picky.x', 1791788408110, 1791788408110, 1, 5, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (17, 3, 'picky-2', 'picky.x', 1791788409120, 1791788409120, 1, 5, NULL, 7, '\x7b226e223a327d');
INSERT INTO public.events VALUES (18, 3, 'picky-3', 'picky.x', 1791788410130, 1791788410130, 1, 5, NULL, 7, '\x7b226e223a337d');
INSERT INTO public.events VALUES (19, 3, 'picky-4', 'picky.x', 1791788411140, 1791788411140, 1, 5, NULL, 7, '\x7b226e223a347d');
INSERT INTO public.events VALUES (20, 3, 'flapping-1', 'flapping.x', 1791788472150, 1791788472150, 1, 6, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (21, 3, 'flapping-2', 'flapping.x', 1791788473160, 1791788473160, 1, 6, NULL, 7, '\x7b226e223a327d');
INSERT INTO public.events VALUES (22, 3, 'flapping-3', 'flapping.x', 1791788474170, 1791788474170, 1, 6, NULL, 7, '\x7b226e223a337d');
INSERT INTO public.events VALUES (23, 3, 'half-told-1', 'half-told.x', 1791788475180, 1791788475180, 1, 7, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (24, 1, 'untold-1', 'untold.x', 1791788476190, 1791788476190, 1, 8, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (25, 1, 'untold-2', 'untold.x', 1791788477200, 1791788477200, 1, 8, NULL, 7, '\x7b226e223a327d');
INSERT INTO public.events VALUES (26, 1, 'untold-3', 'untold.x', 1791788478210, 1791788478210, 1, 8, NULL, 7, '\x7b226e223a337d');
INSERT INTO public.events VALUES (27, 1, 'both-1', 'both.x', 1583013599500, 1791788479210, 2, 9, NULL, 85, '\x7b22746f74616c223a312e31302c22626967223a31323334353637383930313233343536373839303132332c22c3a9223a225c75303065395c2ff09f98805c7530303030222c227a223a3145332c2261223a5b5d7d');
INSERT INTO public.events VALUES (28, 1, 'limited-1', 'limited.x', 1791788479220, 1791788479220, 1, 10, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (29, 1, 'ordered-1', 'ordered.x', 1791788480230, 1791788480230, 1, 11, 'a', 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (30, 1, 'ordered-2', 'ordered.x', 1791788481240, 1791788481240, 1, 11, 'a', 7, '\x7b226e223a327d');
INSERT INTO public.events VALUES (31, 1, 'ordered-3', 'ordered.x', 1791788481250, 1791788481250, 1, 11, 'b', 7, '\x7b226e223a337d');
INSERT INTO public.events VALUES (32, 1, 'ordered-4', 'ordered.x', 1791788482260, 1791788482260, 1, 11, 'a', 7, '\x7b226e223a347d');
INSERT INTO public.events VALUES (33, 4, 'erased-1', 'erased.x', 1791788482270, 1791788482270, 1, 12, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (34, 1, 'unswept-1', 'unswept.x', 1791788483280, 1791788483280, 1, 13, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (35, 1, 'unordered-1', 'unordered.x', 1791788484290, 1791788484290, 1, 14, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (36, 1, 'unordered-2', 'unordered.x', 1791788485300, 1791788485300, 1, 14, NULL, 7, '\x7b226e223a327d');
INSERT INTO public.events VALUES (37, 6, 'recovering-1', 'recovering.x', 1791788485310, 1791788485310, 1, 17, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (38, 6, 'recovering-2', 'recovering.x', 1791788486320, 1791788486320, 1, 17, NULL, 7, '\x7b226e223a327d');
INSERT INTO public.events VALUES (41, 6, 'recovering-5', 'recovering.x', 1791788487350, 1791788487350, 0, 17, NULL, 7, '\x7b226e223a357d');
INSERT INTO public.events VALUES (42, 6, 'gathering-1', 'gathering.x', 1791788487360, 1791788487360, 1, 17, 'a', 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (43, 6, 'gathering-2', 'gathering.x', 1791788488370, 1791788488370, 1, 17, 'a', 7, '\x7b226e223a327d');
INSERT INTO public.events VALUES (44, 6, 'gathering-3', 'gathering.x', 1791788489380, 1791788489380, 1, 17, 'a', 7, '\x7b226e223a337d');
INSERT INTO public.events VALUES (45, 6, 'gathering-4', 'gathering.x', 1791788490390, 1791788490390, 0, 17, 'a', 7, '\x7b226e223a347d');
INSERT INTO public.events VALUES (46, 6, 'catching-up-1', 'catching-up.x', 1791788490400, 1791788490400, 1, 17, 'a', 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (47, 6, 'catching-up-2', 'catching-up.x', 1791788491410, 1791788491410, 1, 17, 'a', 7, '\x7b226e223a327d');
INSERT INTO public.events VALUES (49, 6, 'gathering-5', 'gathering.x', 1791788492430, 1791788492430, 1, 17, 'a', 7, '\x7b226e223a357d');
INSERT INTO public.events VALUES (48, 6, 'catching-up-3', 'catching-up.x', 1791788492420, 1791788492420, 1, 17, 'a', 7, '\x7b226e223a337d');
INSERT INTO public.events VALUES (50, 6, 'noted-1', 'noted.x', 1791788492440, 1791788492440, 1, 19, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (51, 1, 'killed-1', 'killed.x', 1791788493450, 1791788493450, 1, 20, NULL, 7, '\x7b226e223a317d');
INSERT INTO public.events VALUES (39, 6, 'recovering-3', 'recovering.x', 1791788487330, 1791788487330, 1, 17, NULL, 7, '\x7b226e223a337d');
INSERT INTO public.events VALUES (40, 6, 'recovering-4', 'recovering.x', 1791788487340, 1791788487340, 1, 17, NULL, 7, '\x7b226e223a347d');
INSERT INTO public.events VALUES (52, 1, 'billing-3', 'billing.x', 1791788493460, 1791788493460, 1, 20, NULL, 7, '\x7b226e223a337d');
INSERT INTO public.events VALUES (53, 1, 'both-2', 'both.x', 1791788493460, 1791788493460, 2, 20, NULL, 3, '\x5b325d');
INSERT INTO public.events VALUES (54, 1, 'both-3', 'both.x', 1791788493460, 1791788493460, 2, 20, NULL, 3, '\x5b335d');
INSERT INTO public.fan_outs VALUES (54, 1, 2, '[[1,0,false],[9,0,true]]');
INSERT INTO public.history VALUES (1, 1, 1791788400000, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/billing", "events": ["billing.*"]}');
INSERT INTO public.history VALUES (2, 1, 1791788400000, 'admin', '{"kind": "edited", "fields": {"events": {"from": ["billing.*"], "to": ["billing.*", "both.*"]}, "description": {"from": null, "to": "Invoices"}}}');
INSERT INTO public.history VALUES (3, 1, 1791788400000, 'admin', '{"kind": "secret_rotated", "grace": "1d"}');
INSERT INTO public.history VALUES (4, 2, 1791788402020, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/deleted", "events": ["deleted.*"]}');
INSERT INTO public.history VALUES (5, 2, 1791788403030, 'admin', '{"kind": "deleted"}');
INSERT INTO public.history VALUES (6, 3, 1791788403030, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/paused", "events": ["paused.*"]}');
INSERT INTO public.history VALUES (7, 3, 1791788404050, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (8, 4, 1791788405070, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/dead", "events": ["dead.*"]}');
INSERT INTO public.history VALUES (9, 5, 1791788405070, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/picky", "events": ["picky.*"]}');
INSERT INTO public.history VALUES (10, 6, 1791788472140, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/flapping", "events": ["flapping.*"]}');
INSERT INTO public.history VALUES (11, 7, 1791788475170, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/half-told", "events": ["half-told.*"]}');
INSERT INTO public.history VALUES (12, 7, 1791788475180, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (13, 8, 1791788476180, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/untold", "events": ["untold.*"]}');
INSERT INTO public.history VALUES (14, 8, 1791788478210, 'system', '{"kind": "paused", "reason": "failures"}');
INSERT INTO public.history VALUES (15, 9, 1791788479210, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/wire", "events": ["both.*"]}');
INSERT INTO public.history VALUES (16, 10, 1791788479210, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/limited", "events": ["limited.*"]}');
INSERT INTO public.history VALUES (17, 11, 1791788480220, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/ordered", "events": ["ordered.*"]}');
INSERT INTO public.history VALUES (18, 12, 1791788482260, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/erased", "events": ["erased.*"]}');
INSERT INTO public.history VALUES (19, 13, 1791788483270, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/unswept", "events": ["unswept.*"]}');
INSERT INTO public.history VALUES (20, 13, 1791788484280, 'admin', '{"kind": "paused", "reason": "manual"}');
INSERT INTO public.history VALUES (21, 14, 1791788484280, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/unordered", "events": ["unordered.*"]}');
INSERT INTO public.history VALUES (22, 14, 1791788485300, 'admin', '{"kind": "edited", "fields": {"ordered": {"from": true, "to": false}}}');
INSERT INTO public.history VALUES (23, 15, 1791788485300, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/recovering", "events": ["recovering.*"]}');
INSERT INTO public.history VALUES (24, 16, 1791788485300, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/gathering", "events": ["gathering.*"]}');
INSERT INTO public.history VALUES (25, 17, 1791788485300, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/catching-up", "events": ["catching-up.*"]}');
INSERT INTO public.history VALUES (26, 15, 1791788486320, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (27, 16, 1791788489380, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (28, 17, 1791788491410, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (29, 15, 1791788492420, 'admin', '{"kind": "resumed"}');
INSERT INTO public.history VALUES (30, 16, 1791788492420, 'admin', '{"kind": "resumed"}');
INSERT INTO public.history VALUES (31, 17, 1791788492430, 'admin', '{"kind": "resumed"}');
INSERT INTO public.history VALUES (32, 18, 1791788492430, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/system", "events": ["*"]}');
INSERT INTO public.history VALUES (33, 19, 1791788492430, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/noted", "events": ["noted.*"]}');
INSERT INTO public.history VALUES (34, 19, 1791788492440, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (35, 20, 1791788493440, 'admin', '{"kind": "created", "url": "https://127.0.0.1:42421/killed", "events": ["killed.*"]}');
INSERT INTO public.lanes VALUES (2, 1, NULL, NULL, 32, false, false, 0);
INSERT INTO public.lanes VALUES (3, 1, NULL, NULL, 32, false, false, 0);
INSERT INTO public.lanes VALUES (4, 3, NULL, 1791790272140, 32, false, false, 0);
INSERT INTO public.lanes VALUES (5, 3, NULL, 1791790272140, 32, false, false, 0);
INSERT INTO public.lanes VALUES (7, 3, NULL, NULL, 32, false, false, 0);
INSERT INTO public.lanes VALUES (6, 3, NULL, NULL, 32, false, false, 0);
INSERT INTO public.lanes VALUES (8, 1, NULL, NULL, 32, false, false, 0);
INSERT INTO public.lanes VALUES (10, 1, NULL, 1791789079220, 4, false, false, 1791788479608);
INSERT INTO public.lanes VALUES (11, 1, NULL, 1791788540230, 32, false, false, 0);
INSERT INTO public.lanes VALUES (12, 4, NULL, 1791788542270, 32, false, false, 0);
INSERT INTO public.lanes VALUES (13, 1, NULL, NULL, 32, false, false, 0);
INSERT INTO public.lanes VALUES (14, 1, NULL, 1791788544290, 32, false, false, 0);
INSERT INTO public.lanes VALUES (15, 6, NULL, 1791788493450, 32, false, false, 0);
INSERT INTO public.lanes VALUES (1, 1, NULL, 1791788493460, 32, false, false, 0);
INSERT INTO public.lanes VALUES (16, 6, NULL, NULL, 32, false, false, 0);
INSERT INTO public.lanes VALUES (9, 1, NULL, 1791788493460, 32, false, false, 0);
INSERT INTO public.lanes VALUES (17, 6, '840f9bd0b979498d890e18e5671f9f63', NULL, 32, false, false, 0);
INSERT INTO public.lanes VALUES (18, 7, NULL, NULL, 32, false, false, 0);
INSERT INTO public.lanes VALUES (19, 6, NULL, NULL, 32, false, false, 0);
INSERT INTO public.lanes VALUES (20, 1, '840f9bd0b979498d890e18e5671f9f63', NULL, 32, false, false, 0);
INSERT INTO public.nodes VALUES ('840f9bd0b979498d890e18e5671f9f63', 1798716301126, '5cb8a25793608df4', 0);
INSERT INTO public.notices VALUES (2, '79b9433f-f6b6-46c1-9ce7-b995f1bd96e2', 7, 'gone', 1, 'The endpoint answered 410 Gone.', 1791788475180, '["cto@globex.example"]', 1, 1791788477180);
INSERT INTO public.notices VALUES (3, '1d906540-385c-4b40-9783-180ce05e3138', 8, 'failures', 3, 'The endpoint answered 503 Service Unavailable.', 1791788478210, NULL, 0, 1791788478210);
INSERT INTO public.notices VALUES (4, '31501b62-b951-4706-a163-2fdb5e28ffd9', 15, 'gone', 2, 'The endpoint answered 410 Gone.', 1791788486320, NULL, 0, 1791788486320);
INSERT INTO public.notices VALUES (5, '3079cf90-1609-499d-ba69-a5cfe04f221f', 16, 'gone', 3, 'The endpoint answered 410 Gone.', 1791788489380, NULL, 0, 1791788489380);
INSERT INTO public.notices VALUES (6, '04ca129c-badd-43f9-8420-43bf9c449d35', 17, 'gone', 2, 'The endpoint answered 410 Gone.', 1791788491410, NULL, 0, 1791788491410);
INSERT INTO public.notices VALUES (7, '97cdd404-ef55-47fc-93e3-9544c1fbb8eb', 19, 'gone', 1, 'The endpoint answered 410 Gone.', 1791788492440, NULL, 0, 1791788492440);
INSERT INTO public.queue VALUES (10, 5, 0, 0, 2, 1791790272140, NULL, NULL, 16);
INSERT INTO public.queue VALUES (7, 4, 0, 0, 2, 1791790272140, NULL, NULL, 13);
INSERT INTO public.queue VALUES (11, 5, 0, 0, 2, 1791790272140, NULL, NULL, 17);
INSERT INTO public.queue VALUES (8, 4, 0, 0, 2, 1791790272140, NULL, NULL, 14);
INSERT INTO public.queue VALUES (12, 5, 0, 0, 2, 1791790272140, NULL, NULL, 18);
INSERT INTO public.queue VALUES (9, 4, 0, 0, 2, 1791790272140, NULL, NULL, 15);
INSERT INTO public.queue VALUES (22, 9, 0, 0, 1, 1791788539210, NULL, NULL, 27);
INSERT INTO public.queue VALUES (21, 1, 0, 0, 1, 1791788539210, NULL, NULL, 27);
INSERT INTO public.queue VALUES (23, 10, 0, 0, 1, 1791789079220, NULL, NULL, 28);
INSERT INTO public.queue VALUES (24, 11, 0, 0, 1, 1791788540230, '11 0 a', true, 29);
INSERT INTO public.queue VALUES (25, 11, 0, -1, 0, 1791788481240, '11 0 a', false, 30);
INSERT INTO public.queue VALUES (27, 11, 0, -1, 0, 1791788482260, '11 0 a', false, 32);
INSERT INTO public.queue VALUES (28, 12, 0, 0, 1, 1791788542270, NULL, NULL, 33);
INSERT INTO public.queue VALUES (29, 13, 0, 0, 1, 1791788543280, NULL, NULL, 34);
INSERT INTO public.queue VALUES (30, 14, 0, 0, 1, 1791788544290, '14 0 ', true, 35);
INSERT INTO public.queue VALUES (31, 14, 0, -1, 0, 1791788485300, '14 0 ', false, 36);
INSERT INTO public.queue VALUES (35, 16, 1, -1, 8, 1791788492420, '16 1 a', false, 43);
INSERT INTO public.queue VALUES (34, 16, 1, 0, 8, 1791788492420, '16 1 a', true, 42);
INSERT INTO public.queue VALUES (39, 16, 1, -1, 0, 1791788492430, '16 1 a', false, 49);
INSERT INTO public.queue VALUES (40, 17, 1, -1, 8, 1791788492430, '17 1 a', false, 48);
INSERT INTO public.queue VALUES (38, 17, 1, 1798716231661461, 8, 1791788492430, '17 1 a', true, 47);
INSERT INTO public.queue VALUES (42, 20, 0, 1798716231841460, 0, 1791788493450, NULL, NULL, 51);
INSERT INTO public.queue VALUES (43, 15, 1, 0, 8, 1791788493450, NULL, NULL, 39);
INSERT INTO public.queue VALUES (44, 15, 1, 0, 8, 1791788493450, NULL, NULL, 40);
INSERT INTO public.queue VALUES (45, 1, 0, 0, 0, 1791788493460, NULL, NULL, 52);
INSERT INTO public.queue VALUES (46, 1, 0, 0, 0, 1791788493460, NULL, NULL, 53);
INSERT INTO public.queue VALUES (47, 9, 0, 0, 0, 1791788493460, NULL, NULL, 53);
INSERT INTO public.recoveries VALUES (1, '6495040a-01f4-4fa4-8178-d9d8affb5aef', 1, 0, 1791788400001, 1791788400001, true, 0, 0, 0, false, 0, 0, 1791788400000, 1791788400000);
INSERT INTO public.recoveries VALUES (3, '0a2d7111-a662-4595-88d4-8512365aa666', 16, 1, 1791788487360, 1791788492421, true, 4, 0, 2, false, 1791788488370, 35, 1791788492420, NULL);
INSERT INTO public.recoveries VALUES (4, '983bc0bf-1e77-4120-81c6-d1b035baff57', 17, 1, 1791788490400, 1791788492431, true, 3, 1, 3, true, 1791788492431, 38, 1791788492430, NULL);
INSERT INTO public.recoveries VALUES (2, '97bca7db-5e00-405c-868c-bc29a3a27314', 15, 1, 1791788485310, 1791788492421, true, 5, 0, 4, false, 1791788492421, 33, 1791788492420, NULL);
INSERT INTO public.sign_ins VALUES ('96fcaabafac217b0280e3463cc4ac8fe22b12a1b3c490781eb91c2ac21e64571', 'link', 1, 'portal:ann', false, NULL, 1791789393460);
INSERT INTO public.sign_ins VALUES ('906cedc956489fc36a48c3fd95dd7a1a2246e8f424056a58ea9a833a7015a275', 'portal', 1, 'portal:ann', false, NULL, 1791831693460);
INSERT INTO public.sign_ins VALUES ('76408b0fd09aacfaa424550f676070d177756c1bf1dc959f2a9832c97da7effe', 'console', NULL, 'admin', false, NULL, 1791831693460);
INSERT INTO public.sign_ins VALUES ('a3514a6f4149e2f441143cad344a28bae306950fd08c8a15bd444a1dfdd37f5b', 'link', 1, 'portal:bob', false, '58b0ae39-18e0-4753-9711-df6b518f8cda', 1791789393460);
INSERT INTO public.sign_ins VALUES ('0dee2debcfad7a951cd2374d8c74978b0bd8645a9772641f78857b9825ee0d08', 'link', 1, 'portal', true, NULL, 1791789393460);
INSERT INTO public.skips VALUES (11, 3, 1791788405060);
INSERT INTO public.skips VALUES (12, 3, NULL);
INSERT INTO public.skips VALUES (41, 15, 1791788487350);
INSERT INTO public.skips VALUES (45, 16, 1791788490390);
INSERT INTO public.system_events VALUES (1, 6, 'webhook.paused', '{"account":"initech","webhook_id":"12af2a95-2fc4-42c1-ac68-c9a2abeb3458","reason":"gone"}', 1791788492440);
INSERT INTO public.system_events VALUES (2, 6, 'delivery.failed', '{"account":"initech","webhook_id":"12af2a95-2fc4-42c1-ac68-c9a2abeb3458","delivery_id":"39e95341-dfe8-5685-9c9e-f0e2842120b7","event_id":"noted-1","event":"noted.x","attempts":1,"last_status_code":410,"last_error":"The endpoint answered 410 Gone."}', 1791788492440);
INSERT INTO public.tags VALUES (5, 'user:42', 1, 1791788400010);
INSERT INTO public.tags VALUES (5, 'invoice:7', 1, 1791788400010);
INSERT INTO public.tags VALUES (33, 'user:42', 4, 1791788482270);
INSERT INTO public.tallies VALUES (2, 1791788400000, 0, 1);
INSERT INTO public.tallies VALUES (3, 1791788400000, 0, 2);
INSERT INTO public.tallies VALUES (4, 1791788400000, 0, 6);
INSERT INTO public.tallies VALUES (5, 1791788400000, 1, 6);
INSERT INTO public.tallies VALUES (6, 1791788400000, 1, 2);
INSERT INTO public.tallies VALUES (7, 1791788400000, 0, 1);
INSERT INTO public.tallies VALUES (8, 1791788400000, 0, 3);
INSERT INTO public.tallies VALUES (9, 1791788400000, 0, 1);
INSERT INTO public.tallies VALUES (1, 1791788400000, 3, 2);
INSERT INTO public.tallies VALUES (10, 1791788400000, 0, 1);
INSERT INTO public.tallies VALUES (11, 1791788400000, 1, 1);
INSERT INTO public.tallies VALUES (12, 1791788400000, 0, 1);
INSERT INTO public.tallies VALUES (13, 1791788400000, 0, 1);
INSERT INTO public.tallies VALUES (14, 1791788400000, 0, 1);
INSERT INTO public.tallies VALUES (16, 1791788400000, 0, 3);
INSERT INTO public.tallies VALUES (15, 1791788400000, 2, 2);
INSERT INTO public.tallies VALUES (17, 1791788400000, 1, 2);
INSERT INTO public.tallies VALUES (19, 1791788400000, 0, 1);
INSERT INTO public.tokens VALUES (1, 'db7f9881-4229-44a2-a5fd-6f7fb54bd215', 'b058457b8efcfae9ccc03f8a8ab49b1b00c0603b733affe2cc455f53b0824f5e', 'admin', NULL, 'Deploys', 1791788400000);
INSERT INTO public.tokens VALUES (2, '4e5d98a1-a88d-457f-a6a0-531d39f81930', '81ab65d4d5bb7f84d6ee58e704445179fce6f70940903f0156b198d4480069cf', 'publish', NULL, NULL, 1791788400000);
INSERT INTO public.tokens VALUES (3, 'f75ae167-7752-4e7b-a10b-0fa021fb2d9d', '90385febca1a6c8251de40d7a75bc0127d6cc9e7f23b7ae52d3cca65837d139e', 'account', 1, NULL, 1791788400000);
INSERT INTO public.tokens VALUES (4, 'c64f779d-7735-4070-ab99-f67a4175c002', '0a0598168a5f60d4a29bbfe0cc0ac30df9dabdbd1a45de283c1d49b6a183203d', 'metrics', NULL, NULL, 1791788400000);
INSERT INTO public.traffic VALUES (1791788400000, '840f9bd0b979498d890e18e5671f9f63', 4, 10);
INSERT INTO public.traffic VALUES (1791788460000, '840f9bd0b979498d890e18e5671f9f63', 5, 27);
INSERT INTO public.webhooks VALUES (5, '377b664b-d071-4be5-ab3d-825e67458432', 3, 'active', 0, 0, NULL, NULL, NULL, NULL, 1791788472140, 0, 1791788405070, NULL, false, 32, NULL, false, NULL, false, '[60000, 1800000]', NULL, false, 'https://127.0.0.1:42421/picky', '["picky.*"]', NULL, '[]', 'gAAAAABrNjtE5NXSyg3wKJr0O8oBRcsqyHz7IGKhVwtdySnEAw-4qfq_h9ssSo4scO1yaUHTKFRZ5KS5SpK_EjENPC2YJ1SkrFllPOlxm3TCerUhWvKdG33LiJN3z2LkWBPtstn11WMU_oA-6JhKAHzWHRSOfKowKow8RpbgrCu8GHtObwT3uwbK9bPny-_I54iRpFCeClM6');
INSERT INTO public.webhooks VALUES (2, 'a5917ff0-dae9-484e-b2dd-a25292afbdf1', 1, 'deleted', 1, 1, NULL, NULL, 1791788403030, NULL, 1791788402030, 0, 1791788402020, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:42421/deleted', '["deleted.*"]', NULL, '[]', '');
INSERT INTO public.webhooks VALUES (3, '58b0ae39-18e0-4753-9711-df6b518f8cda', 1, 'paused', 1, 1, 'gone', 1791788404050, NULL, NULL, 1791788403040, 1, 1791788403030, 1791788403040, true, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:42421/paused', '["paused.*"]', NULL, '[]', 'gAAAAABrNjtEoJ8-CKKwB9NhjTGUFB_BXPZCjUikgAHqLSF-yZXpX-erQP3pH-UABSdcsNPqh3Cri3WxgF3_Mtk-8OsDO-l0veCnxpC4RkPtYNwLqcDwyCpDO416TQ4LCi48VoCHNhjtr93tsXjWQHadSmHvEPN521fFYNRg0Uq7fxOS8Mvy_eEQViA-yueeFQaq9EYMZmnp');
INSERT INTO public.webhooks VALUES (1, 'e99c1ad5-eda9-4b5b-8a06-4b65e9376b7e', 1, 'active', 0, 3, NULL, NULL, NULL, NULL, 1791788401020, 0, 1791788400000, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:42421/billing', '["billing.*", "both.*"]', 'Invoices', '["X-Key"]', 'gAAAAABrNjtDG52Ry0cjpim7mVdNm7EVGRiGINj_zcBwioZoQZ7xo-em33yQTwB1fcYg6E_CgxIfhgLDZCxx36KW0reAlGwp3J2sPISTg3UD7NkteEUXuePgk15yvtFDtUByIDn9QlCCyTHR9k8ghjGUSQUUqRv7fVIvR_-LOXrUAKzL1LuX2OOB5NQGVTaYrvXKTva2DlLoxxa4vYeZcWLoVnhKQaEQ0u-4ZuUzNtVCpgxkHGa7k0iNZMgkZz3MPwSxHHSGLZTIHgclnUhpWZ5rWSMBHlG7hnZ0A-c103MMPPHUzWXkxNc=');
INSERT INTO public.webhooks VALUES (4, '8a72f998-700f-49c3-9477-6dceeef895f2', 3, 'active', 0, 0, NULL, NULL, NULL, NULL, 1791788405080, 0, 1791788405070, NULL, false, 32, NULL, false, NULL, false, '[60000, 1800000]', NULL, false, 'https://127.0.0.1:42421/dead', '["dead.*"]', NULL, '[]', 'gAAAAABrNjtEo4w4N-6BKY1ALcHmd46i-j9JQU6fvkZRIf6iPG4JAXzWvcxNhl-bu1RrygTGT98a88AvtJrhBkVISRf9FiWER0pOeo2D2iDsRnxL-Qn4Mwe2rfT-ml2gOA_YkXlaDk7xOdh3Wg9k03EJcK-p5tYGnc-_f_LB2d-vnf59ABhIfFL02kvSch-54E_8Fo2lemjc');
INSERT INTO public.webhooks VALUES (6, 'b9e42956-abf4-45d3-bc92-3dabe60db076', 3, 'active', 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 1791788472140, 1791788472150, false, 32, NULL, false, NULL, false, '[]', NULL, false, 'https://127.0.0.1:42421/flapping', '["flapping.*"]', NULL, '[]', 'gAAAAABrNjtF6hWex4ULzhcUXksE9udlAJOuQa_LscSywUTlUU34dA-l-TPWTEPD9w8R5APMsMbGyY4U4S0sdRIobFR4iwJuHjcKpt-DMRMdra1hlYkbKxQLHAcYQ7sr2A_Xs3L9iNCtjkQROhESGwkZZFbk-tK4YCU0xc_es7_frTULhwBV6Xc4sekgxKmqVIW7gq8baOw4');
INSERT INTO public.webhooks VALUES (11, '7d3d6234-49f7-4ff0-bf55-ab8ba21ee49b', 1, 'active', 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 1791788480220, NULL, false, 32, NULL, true, NULL, false, NULL, NULL, false, 'https://127.0.0.1:42421/ordered', '["ordered.*"]', NULL, '[]', 'gAAAAABrNjtG6l-qCBH9FapaBrjRU5OeretRR1AGcDYI25wIdwz3HfeW41O6H87pre3CbvYMKNATQXnlMyMOtQ9ge8exrhF-U9ys6GDbsYbEZhgYM-hwIPpYqkl9eqOUM7fX6qunSn3sTUuMfCuK4ivqrws9EyHQgWQj5xsrDjnVVaiKPo5gDy8TRSnuSY2LKx1bKXYH8VsP');
INSERT INTO public.webhooks VALUES (7, '2c0be73a-4923-40fc-9078-5a8fa137963f', 3, 'paused', 1, 1, 'gone', 1791788475180, NULL, NULL, 1791788475180, 1, 1791788475170, 1791788475180, true, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:42421/half-told', '["half-told.*"]', NULL, '[]', 'gAAAAABrNjtFZCcTc_sPa0dUBQNZoqIBJxTJsvEta5VWAj2TpORbjYQGCcZ6XGlaM2WSFnd7BhGWoZ29mXj3OwU7Iz3PuqYQOntrAPblXGVWog9VwO_5TC7NNn6R7icWRVWJO84KsWFShU1bM0fumAF82SZxIrWBvmW9vIK37oVr22CxSjGUCOcOneLKYrzu7OTuJMfu8Cnr');
INSERT INTO public.webhooks VALUES (8, '69b55d45-0cf6-4769-bfb5-70354ec12374', 1, 'paused', 1, 1, 'failures', 1791788478210, NULL, NULL, 1791788476190, 3, 1791788476180, 1791788476190, true, 32, NULL, false, NULL, false, '[]', NULL, false, 'https://127.0.0.1:42421/untold', '["untold.*"]', NULL, '[]', 'gAAAAABrNjtFXPnc6wWMUw_fLrTOA2j9iV1xpx5Brz5BZ3aze4akPGM0B7JhIGM-gD1H-0t5btXI3Z6jzyf6vCaXMr4JTigqB7kozQhZwAChadBiwvLDQMtuD1ZKn-PMHkbWxB8RGNnvme-DDLU5c_NHvT3YMTEUn_Xf6D4HRyfse5admkKZCcKqQf1ZezC7QQHcknakFLf6');
INSERT INTO public.webhooks VALUES (9, 'ef6f5abb-17dc-4e5f-9041-3f744ce086af', 1, 'active', 0, 0, NULL, NULL, NULL, NULL, 1791788479210, 0, 1791788479210, NULL, false, 32, NULL, false, NULL, false, NULL, '{"body": "data", "signed": "{timestamp}.{body}", "algorithm": "sha1", "encoding": "base64", "headers": {"X-Acme-Signature": "sha1={signature}", "X-Acme-Topic": "{event}"}}', true, 'https://127.0.0.1:42421/wire', '["both.*"]', NULL, '[]', 'gAAAAABrNjtFOR24xXWo7Zf25Hlv4w9ihmznP-JdMJXds--ahmuuP7J1yGMsrB4T6VYPXtqoX6Rpq83RAoZXwY6teL_kvE-t4fiGcBzh949QWe_aAFuP-JJwDg-xLXGTbLqOY2Bo0DM1_kW4D5eUasoRBWd4_6-MiM4aUs-RZSLvPZjlUMz1KHU=');
INSERT INTO public.webhooks VALUES (10, '65795061-ad1b-498d-8e19-c29d8aa88352', 1, 'active', 0, 0, NULL, NULL, NULL, NULL, 1791788479220, 0, 1791788479210, NULL, false, 4, 2.5, false, NULL, false, '[600000, 7200000]', NULL, false, 'https://127.0.0.1:42421/limited', '["limited.*"]', NULL, '[]', 'gAAAAABrNjtGc7jC-LLYiOta9kMNl2ASzMorimJMhTimRnksT6mnndu-eTLUBJmtuOYj2Z2hEKv2lt9UlkvTMczM2QDHMgg-HHTGE-GDKyDCUZHqL9e1QGi9vCuFVO7seLgP7_03BY1SwtyyennqbYfDd00tELEC3g==');
INSERT INTO public.webhooks VALUES (12, '7aa69849-c0e2-4a7a-83eb-24c0a62002d1', 4, 'deleted', 1, 1, NULL, NULL, 1791788483270, NULL, 1791788482270, 0, 1791788482260, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, '', '["erased.*"]', NULL, '[]', '');
INSERT INTO public.webhooks VALUES (13, '8dc92f45-1913-465b-8ffd-9e5589130188', 1, 'paused', 1, 1, 'manual', 1791788484280, NULL, 1791788484280, 1791788483280, 0, 1791788483270, 1791788483280, true, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:42421/unswept', '["unswept.*"]', NULL, '[]', 'gAAAAABrNjtGdvZ-w2B_XBPawXvHUfZUsPb05ti_qmGdSyv5nM89hY7D4WNKAbDD4e4dUS5vdMS-nY5m_0irBJ5sZJnp2n5G3U-mGjvKbJke1hQ_agoQZjO_9ECgOIvTkRecPcUPVVYrf32aym73gJTnGtLhf_z-CBpzIwvK0_ITaCkaogeykOdfW3lwnsGrfAUrBahHElAR');
INSERT INTO public.webhooks VALUES (14, '1475d472-be31-40c2-b81d-f6f199896e6a', 1, 'active', 0, 1, NULL, NULL, NULL, NULL, 1791788484290, 0, 1791788484280, NULL, false, 32, NULL, false, 1791788485300, false, NULL, NULL, false, 'https://127.0.0.1:42421/unordered', '["unordered.*"]', NULL, '[]', 'gAAAAABrNjtG84gLcnGl90WekDhthVSvY0qqxYXoEfIz7oMWU7GH0I-aa032vVqxOL61j0fvV3x9R1h8sijiguEKU4wH4XmciZVkQ49NM26IkFMvUDrIrPSbE3vC7-IMJUJx-tSmgjqCVSEda55aT1dNnpTuuWB_62ZMqFSI1u5fhhiL7uGhke2aYTTFqkvjL9UaaAT694gu');
INSERT INTO public.webhooks VALUES (15, 'e3a859b0-be79-446b-874a-f4faeda127ff', 6, 'active', 1, 2, NULL, NULL, NULL, NULL, NULL, 0, 1791788485300, 1791788485310, false, 32, NULL, false, NULL, false, '[]', NULL, false, 'https://127.0.0.1:42421/recovering', '["recovering.*"]', NULL, '[]', 'gAAAAABrNjtG2cecUcMVUghTpcZclTdQs_RRsMQJ8i8TTBB3WGMntpWv6wEbijbF2qcDbJpX02AyWbWJ7E1K3VVVVJL7FUpmiDdBP2cKGUwFZpPF02gZQO35xJ1zq5IlOBrCMl2KiAZfqH4I30wQvPyENCjGHwweYEGPm8hIyLTD9HIfrBOCEOUC8FFF668yBFDc5XwzuSGt');
INSERT INTO public.webhooks VALUES (16, '0999ae48-10a0-435e-a775-9e7f45f62218', 6, 'active', 1, 3, NULL, NULL, NULL, NULL, NULL, 0, 1791788485300, 1791788487360, true, 32, NULL, true, NULL, true, '[]', NULL, false, 'https://127.0.0.1:42421/gathering', '["gathering.*"]', NULL, '[]', 'gAAAAABrNjtGbGlP_nrAq1YH9fQWrFxaoG3darPR_l2ExFugxCojQNEjAxycuJiuvEZQiPMkHKX3d0OpUO5hFGKfY_9FrnWtqndr-YNn3UMJIN_pJauP-InxntrQhsBdElPZRfxQCMbBzPL5oPBGHyUNYb8Wr6J_YtSXE-ib-KxUfKyEWIDavhavNkFtmf2YRuIEUgHQ0YJi');
INSERT INTO public.webhooks VALUES (17, '3cc6484c-208e-48d7-9fb1-4bb7136e74ee', 6, 'active', 1, 3, NULL, NULL, NULL, NULL, NULL, 0, 1791788485300, 1791788490400, false, 32, NULL, true, NULL, false, '[]', NULL, false, 'https://127.0.0.1:42421/catching-up', '["catching-up.*"]', NULL, '[]', 'gAAAAABrNjtGJ1_Cg1e1mLlYcY9_g8dNyQg_qzSEpew8pqhvh0E8omNcxv9nqgvsmnTAdnzf8eK_UfSV-J9CAoK10DzHQim8zxC_zZbho1W8JcfzSMdIuan-EgpyfvuM76YXw_IwhncpolaLnv530Jt7XNlyR0Cu4P3ICLiWFicG3_EhVnGyf9zLBoHVH_7QKTj_6YPHoM2-');
INSERT INTO public.webhooks VALUES (18, '64c22956-f491-4473-a6d4-a8897ed2a860', 7, 'active', 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 1791788492430, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:42421/system', '["*"]', NULL, '[]', 'gAAAAABrNjtHPxYFWrpCC1wi2Fydrlnki5d6p_U_uJz35xyJExCLwpKoI88tSBBtu0PaYAEgt_SG3AVymX76x7ldaY5C1G65silYEcJzcn97AFAmQcJiR7EecHN7wRBZoXCO9QuuBMwlx7rFu8KVv_1fxMOI0O7QmYw3L5LVdOSeacbAbIQNEiz7S0psImLWjiLXN6HvpdDi');
INSERT INTO public.webhooks VALUES (20, 'b9236b28-a2fa-4ca2-821b-261d345430e4', 1, 'active', 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 1791788493440, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:42421/killed', '["killed.*"]', NULL, '[]', 'gAAAAABrNjtHKmbf4wC9uyWWMmIAlKAlcYh2oGHbMRNZkddYrdBxtJD9YuT2aOYBtQt_zqvrPobE3ofGFv3gQml_ku_xPY0h9mhT2ZToD-APfGskwLM-zrW5tXE9AD1KPnM79kU_uyftwHwOEP77gvoRvg4ZxmiKBC3-73fQN60fCCIRfPHjQOWRpdN7okVUMl_g6sawAduy');
INSERT INTO public.webhooks VALUES (19, '12af2a95-2fc4-42c1-ac68-c9a2abeb3458', 6, 'paused', 1, 1, 'gone', 1791788492440, NULL, 1791788492440, 1791788492440, 1, 1791788492430, 1791788492440, true, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:42421/noted', '["noted.*"]', NULL, '[]', 'gAAAAABrNjtHu0d9s3buaPcD8rkkjBUKBGLJ-k2Uf7vH8P8FbGe0ixVvpdy1Nv15u2gn_zsmgi9Ztm84S004GZe12tYuQmyu3S_2GhTq3z-RBe4ObIpGB3EI3z-CmQm_lb5nsPmjrvVTWDak7D7fjiRsTUvwDzAOkwGoy7alyxQeOMcVXUeP0TEUfAwaBGNNreDMi8on51Xw');
SELECT pg_catalog.setval('public.accounts_pk_seq', 7, true);
SELECT pg_catalog.setval('public.deliveries_pk_seq', 47, true);
SELECT pg_catalog.setval('public.event_types_pk_seq', 1, true);
SELECT pg_catalog.setval('public.events_pk_seq', 54, true);
SELECT pg_catalog.setval('public.history_pk_seq', 35, true);
SELECT pg_catalog.setval('public.notices_pk_seq', 7, true);
SELECT pg_catalog.setval('public.recoveries_pk_seq', 4, true);
SELECT pg_catalog.setval('public.system_events_pk_seq', 2, true);
SELECT pg_catalog.setval('public.tokens_pk_seq', 6, true);
SELECT pg_catalog.setval('public.webhooks_pk_seq', 20, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (delivery_pk, ticket);
ALTER TABLE ONLY public.compatibility
    ADD CONSTRAINT compatibility_pkey PRIMARY KEY (oldest_schema);
ALTER TABLE ONLY public.counters
    ADD CONSTRAINT counters_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.encryption_keys
    ADD CONSTRAINT encryption_keys_pkey PRIMARY KEY (fingerprint);
ALTER TABLE ONLY public.event_types
    ADD CONSTRAINT event_types_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.fan_outs
    ADD CONSTRAINT fan_outs_pkey PRIMARY KEY (event_pk);
ALTER TABLE ONLY public.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.lanes
    ADD CONSTRAINT lanes_pkey PRIMARY KEY (webhook_pk);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (delivery_pk);
ALTER TABLE ONLY public.recoveries
    ADD CONSTRAINT recoveries_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.skips
    ADD CONSTRAINT skips_pkey PRIMARY KEY (event_pk, webhook_pk);
ALTER TABLE ONLY public.system_events
    ADD CONSTRAINT system_events_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.tags
    ADD CONSTRAINT tags_pkey PRIMARY KEY (event_pk, tag);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (webhook_pk, period);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.traffic
    ADD CONSTRAINT traffic_pkey PRIMARY KEY (period, holder);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (pk);
CREATE UNIQUE INDEX accounts_by_id ON public.accounts USING btree (id);
CREATE INDEX deliveries_by_event ON public.deliveries USING btree (event_pk);
CREATE UNIQUE INDEX deliveries_by_id ON public.deliveries USING btree (id);
CREATE INDEX deliveries_finished ON public.deliveries USING btree (finished_at) WHERE (finished_at IS NOT NULL);
CREATE INDEX deliveries_log ON public.deliveries USING btree (webhook_pk, status, created_at, pk);
CREATE INDEX deliveries_log_by_type ON public.deliveries USING btree (webhook_pk, event_type, status, created_at, pk);
CREATE UNIQUE INDEX event_types_by_name ON public.event_types USING btree (name);
CREATE UNIQUE INDEX events_by_id ON public.events USING btree (account_pk, id);
CREATE INDEX events_feed ON public.events USING btree (account_pk, pk) WHERE (newest_webhook_pk IS NOT NULL);
CREATE INDEX events_log ON public.events USING btree (account_pk, accepted_at, pk) WHERE (newest_webhook_pk IS NOT NULL);
CREATE INDEX events_log_by_type ON public.events USING btree (account_pk, type, accepted_at, pk) WHERE (newest_webhook_pk IS NOT NULL);
CREATE INDEX events_unwanted ON public.events USING btree (accepted_at) WHERE (recipients = 0);
CREATE INDEX history_by_webhook ON public.history USING btree (webhook_pk, pk);
CREATE INDEX lanes_free ON public.lanes USING btree (stalled, due_at) WHERE ((holder IS NULL) AND (due_at IS NOT NULL));
CREATE INDEX lanes_held ON public.lanes USING btree (holder) WHERE (holder IS NOT NULL);
CREATE INDEX notices_by_due ON public.notices USING btree (due_at);
CREATE INDEX notices_by_webhook ON public.notices USING btree (webhook_pk);
CREATE INDEX queue_by_chain ON public.queue USING btree (chain, leads, "position") WHERE (chain IS NOT NULL);
CREATE INDEX queue_by_lane ON public.queue USING btree (webhook_pk, generation, ticket, line, due_at);
CREATE INDEX recoveries_by_end ON public.recoveries USING btree (finished_at);
CREATE UNIQUE INDEX recoveries_by_id ON public.recoveries USING btree (id);
CREATE INDEX recoveries_by_webhook ON public.recoveries USING btree (webhook_pk, pk);
CREATE INDEX sign_ins_by_account ON public.sign_ins USING btree (account_pk);
CREATE INDEX sign_ins_by_expiry ON public.sign_ins USING btree (expires_at);
CREATE INDEX skips_by_webhook ON public.skips USING btree (webhook_pk, accepted_at, event_pk);
CREATE INDEX tags_anywhere ON public.tags USING btree (tag, accepted_at, event_pk);
CREATE INDEX tags_in_account ON public.tags USING btree (tag, account_pk, accepted_at, event_pk);
CREATE INDEX tallies_by_period ON public.tallies USING btree (period);
CREATE INDEX tokens_by_account ON public.tokens USING btree (account_pk);
CREATE UNIQUE INDEX tokens_by_hash ON public.tokens USING btree (hash);
CREATE UNIQUE INDEX tokens_by_id ON public.tokens USING btree (id);
CREATE INDEX webhooks_ailing ON public.webhooks USING btree (pk) WHERE ((deleted_at IS NULL) AND ((paused_at IS NOT NULL) OR (failing_since IS NOT NULL)));
CREATE INDEX webhooks_by_account ON public.webhooks USING btree (account_pk, status);
CREATE UNIQUE INDEX webhooks_by_id ON public.webhooks USING btree (id);
CREATE INDEX webhooks_deleted ON public.webhooks USING btree (deleted_at) WHERE (deleted_at IS NOT NULL);
CREATE INDEX webhooks_halted ON public.webhooks USING btree (halted_at) WHERE (halted_at IS NOT NULL);
CREATE INDEX webhooks_unordered ON public.webhooks USING btree (unordered_at) WHERE (unordered_at IS NOT NULL);
ALTER TABLE ONLY public.history
    ADD CONSTRAINT history_webhook_pk_fkey FOREIGN KEY (webhook_pk) REFERENCES public.webhooks(pk);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_webhook_pk_fkey FOREIGN KEY (webhook_pk) REFERENCES public.webhooks(pk);
ALTER TABLE ONLY public.recoveries
    ADD CONSTRAINT recoveries_webhook_pk_fkey FOREIGN KEY (webhook_pk) REFERENCES public.webhooks(pk);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_account_pk_fkey FOREIGN KEY (account_pk) REFERENCES public.accounts(pk);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_account_pk_fkey FOREIGN KEY (account_pk) REFERENCES public.accounts(pk);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_account_pk_fkey FOREIGN KEY (account_pk) REFERENCES public.accounts(pk);
