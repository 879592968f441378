SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.accounts (
    pk bigint NOT NULL,
    id text,
    name text,
    emails json NOT NULL,
    trimmed_pk bigint DEFAULT '0'::bigint NOT NULL,
    probes_since bigint DEFAULT '0'::bigint NOT NULL,
    probes integer DEFAULT 0 NOT NULL,
    created_at bigint NOT NULL,
    trimmed_stamp integer DEFAULT 0 NOT NULL,
    warned_at bigint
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
CREATE TABLE public.audit (
    pk bigint NOT NULL,
    at bigint NOT NULL,
    actor text NOT NULL,
    actor_name text,
    action text NOT NULL,
    account text,
    target text
);
CREATE SEQUENCE public.audit_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_pk_seq OWNED BY public.audit.pk;
CREATE TABLE public.bodies (
    delivery_pk bigint NOT NULL,
    ticket bigint NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE public.bulk_actions (
    pk bigint NOT NULL,
    id uuid NOT NULL,
    kind text NOT NULL,
    actor text NOT NULL,
    account_pk bigint,
    selection text NOT NULL,
    counts text NOT NULL,
    done bigint NOT NULL,
    place text,
    started_at bigint NOT NULL,
    finished_at bigint
);
CREATE SEQUENCE public.bulk_actions_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.bulk_actions_pk_seq OWNED BY public.bulk_actions.pk;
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
    finished_at bigint,
    streak bigint,
    test boolean DEFAULT false NOT NULL,
    unfiltered boolean DEFAULT false NOT NULL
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
    data bytea NOT NULL,
    stamp integer DEFAULT 0 NOT NULL,
    cancelled boolean DEFAULT false NOT NULL,
    filtered text,
    traceparent text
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
CREATE TABLE public.holds (
    pk bigint NOT NULL,
    id uuid NOT NULL,
    account_pk bigint NOT NULL,
    webhook_pk bigint NOT NULL,
    starts_at bigint NOT NULL,
    ends_at bigint NOT NULL,
    reason text,
    actor text NOT NULL,
    by_operator boolean NOT NULL,
    created_at bigint NOT NULL
);
CREATE SEQUENCE public.holds_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.holds_pk_seq OWNED BY public.holds.pk;
CREATE TABLE public.lanes (
    webhook_pk bigint NOT NULL,
    account_pk bigint NOT NULL,
    holder text,
    due_at bigint,
    width integer NOT NULL,
    lags boolean DEFAULT false NOT NULL,
    next_start_at bigint DEFAULT '0'::bigint NOT NULL,
    pushback_rate double precision,
    blocked_until bigint
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_cost_delay='0');
CREATE TABLE public.nodes (
    id text NOT NULL,
    expires_at bigint NOT NULL,
    key_fingerprint text NOT NULL,
    busy_lanes integer,
    clock bigint,
    cannot_send_since bigint,
    cannot_send_reason text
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
    finished_at bigint,
    total_missed integer DEFAULT 0 NOT NULL,
    total_waiting integer DEFAULT 0 NOT NULL,
    queued_missed integer DEFAULT 0 NOT NULL,
    queued_waiting integer DEFAULT 0 NOT NULL,
    earlier integer DEFAULT 0 NOT NULL,
    delivered integer,
    failed_again integer,
    with_failed boolean DEFAULT true NOT NULL,
    event text,
    event_id text,
    tag text,
    bulk_pk bigint,
    skips_after_at bigint DEFAULT '0'::bigint NOT NULL,
    skips_after_pk bigint DEFAULT '0'::bigint NOT NULL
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
    expires_at bigint NOT NULL,
    opened_by text
);
CREATE TABLE public.skips (
    event_pk bigint NOT NULL,
    webhook_pk bigint NOT NULL,
    accepted_at bigint
);
CREATE TABLE public.state (
    name text NOT NULL,
    value bigint NOT NULL
);
CREATE TABLE public.submissions (
    key text NOT NULL,
    at bigint NOT NULL,
    result text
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
    created_at bigint NOT NULL,
    expires_at bigint,
    last_used_at bigint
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
    credentials text NOT NULL,
    streak bigint DEFAULT '0'::bigint NOT NULL,
    mended_at bigint,
    last_error text,
    warned_at bigint,
    filter text,
    template text,
    format text DEFAULT 'envelope'::text NOT NULL,
    auth json,
    tls json,
    signature text DEFAULT 'hmac'::text NOT NULL,
    timeout integer,
    filter_error text,
    filter_failed_at bigint,
    public_key text,
    tls_expires_at bigint,
    former_timeout_until bigint
);
CREATE SEQUENCE public.webhooks_pk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.webhooks_pk_seq OWNED BY public.webhooks.pk;
ALTER TABLE ONLY public.accounts ALTER COLUMN pk SET DEFAULT nextval('public.accounts_pk_seq'::regclass);
ALTER TABLE ONLY public.audit ALTER COLUMN pk SET DEFAULT nextval('public.audit_pk_seq'::regclass);
ALTER TABLE ONLY public.bulk_actions ALTER COLUMN pk SET DEFAULT nextval('public.bulk_actions_pk_seq'::regclass);
ALTER TABLE ONLY public.deliveries ALTER COLUMN pk SET DEFAULT nextval('public.deliveries_pk_seq'::regclass);
ALTER TABLE ONLY public.event_types ALTER COLUMN pk SET DEFAULT nextval('public.event_types_pk_seq'::regclass);
ALTER TABLE ONLY public.events ALTER COLUMN pk SET DEFAULT nextval('public.events_pk_seq'::regclass);
ALTER TABLE ONLY public.history ALTER COLUMN pk SET DEFAULT nextval('public.history_pk_seq'::regclass);
ALTER TABLE ONLY public.holds ALTER COLUMN pk SET DEFAULT nextval('public.holds_pk_seq'::regclass);
ALTER TABLE ONLY public.notices ALTER COLUMN pk SET DEFAULT nextval('public.notices_pk_seq'::regclass);
ALTER TABLE ONLY public.recoveries ALTER COLUMN pk SET DEFAULT nextval('public.recoveries_pk_seq'::regclass);
ALTER TABLE ONLY public.system_events ALTER COLUMN pk SET DEFAULT nextval('public.system_events_pk_seq'::regclass);
ALTER TABLE ONLY public.tokens ALTER COLUMN pk SET DEFAULT nextval('public.tokens_pk_seq'::regclass);
ALTER TABLE ONLY public.webhooks ALTER COLUMN pk SET DEFAULT nextval('public.webhooks_pk_seq'::regclass);
INSERT INTO public.accounts VALUES (2, 'dormant', NULL, '[]', 4, 0, 0, 1789110000000, 287051910, NULL);
INSERT INTO public.accounts VALUES (3, 'globex', NULL, '["ops@globex.example", "cto@globex.example"]', 0, 0, 0, 1791788400000, 0, NULL);
INSERT INTO public.accounts VALUES (5, 'hooli', NULL, '["ops@hooli.example"]', 0, 0, 0, 1791788400000, 0, 1791792001010);
INSERT INTO public.accounts VALUES (1, 'acme', 'Ácme & ''Sons''', '["ops@acme.example"]', 2, 1791792002020, 1, 1789110000000, 99321976, NULL);
INSERT INTO public.accounts VALUES (6, 'sieve', NULL, '[]', 0, 0, 0, 1791792097410, 0, NULL);
INSERT INTO public.accounts VALUES (7, 'wayne', NULL, '[]', 0, 0, 0, 1791792110560, 0, NULL);
INSERT INTO public.accounts VALUES (8, 'vandelay', NULL, '[]', 0, 0, 0, 1791792111570, 0, NULL);
INSERT INTO public.accounts VALUES (9, 'stark', NULL, '[]', 0, 0, 0, 1791792112590, 0, NULL);
INSERT INTO public.accounts VALUES (10, 'umbrella', NULL, '[]', 0, 0, 0, 1791792119670, 0, NULL);
INSERT INTO public.accounts VALUES (4, NULL, NULL, '[]', 0, 0, 0, 1791788400000, 0, NULL);
INSERT INTO public.accounts VALUES (11, 'erased', 'The id is in use again', '[]', 0, 0, 0, 1791792126740, 0, NULL);
INSERT INTO public.accounts VALUES (12, 'initech', NULL, '[]', 0, 0, 0, 1791792128770, 0, NULL);
INSERT INTO public.accounts VALUES (13, '_system', NULL, '[]', 0, 0, 0, 1791792135900, 0, NULL);
INSERT INTO public.alembic_version VALUES ('0007');
INSERT INTO public.attempts VALUES (1, 1798899242981023, 1, 'https://127.0.0.1:44743/warned', 1791788400010, 49, 503, 'The endpoint answered 503 Service Unavailable.', '');
INSERT INTO public.attempts VALUES (2, 1798899245164093, 1, 'https://127.0.0.1:44743/billing', 1791792001020, 3, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (2, 1798899245471911, 2, 'https://127.0.0.1:44743/billing', 1791792002020, 12, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (3, 1798899245817086, 1, 'https://127.0.0.1:44743/billing', 1791792002020, 5, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (5, 1798899246380625, 1, 'https://127.0.0.1:44743/deleted', 1791792003040, 7, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (6, 1798899246823864, 1, 'https://127.0.0.1:44743/paused', 1791792004050, 16, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (7, 1798899247068765, 1, 'https://127.0.0.1:44743/paused', 1791792005060, 3, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.attempts VALUES (4, 1798899246040809, 1, 'https://127.0.0.1:44743/billing', 1791792002030, 12, 400, 'The endpoint answered 400 Bad Request.', NULL);
INSERT INTO public.attempts VALUES (8, 1798899247993778, 1, 'https://127.0.0.1:44743/dead', 1791792006090, 10, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (9, 1798899248209354, 1, 'https://127.0.0.1:44743/dead', 1791792007100, 6, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (10, 1798899248454220, 1, 'https://127.0.0.1:44743/dead', 1791792008110, 8, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (11, 1798899248701421, 1, 'https://127.0.0.1:44743/picky', 1791792009120, 2, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (12, 1798899248916191, 1, 'https://127.0.0.1:44743/picky', 1791792010130, 10, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (13, 1798899249155419, 1, 'https://127.0.0.1:44743/picky', 1791792011140, 11, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (14, 1798899249392821, 1, 'https://127.0.0.1:44743/picky', 1791792012150, 13, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (8, 1798899249657293, 2, 'https://127.0.0.1:44743/dead', 1791792073150, 9, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (11, 1798899249657293, 2, 'https://127.0.0.1:44743/picky', 1791792073150, 63, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (9, 1798899249657293, 2, 'https://127.0.0.1:44743/dead', 1791792073150, 63, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (10, 1798899249657293, 2, 'https://127.0.0.1:44743/dead', 1791792073150, 49, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (12, 1798899249657293, 2, 'https://127.0.0.1:44743/picky', 1791792073150, 84, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (13, 1798899249657293, 2, 'https://127.0.0.1:44743/picky', 1791792073150, 57, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (15, 1798899250695153, 1, 'https://127.0.0.1:44743/flapping', 1791792073160, 10, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (16, 1798899250926101, 1, 'https://127.0.0.1:44743/flapping', 1791792074170, 6, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (17, 1798899251154130, 1, 'https://127.0.0.1:44743/flapping', 1791792075180, 17, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (18, 1798899251549298, 1, 'https://127.0.0.1:44743/half-told', 1791792076190, 19, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.attempts VALUES (19, 1798899252035521, 1, 'https://127.0.0.1:44743/untold', 1791792077200, 6, 503, 'The endpoint answered 503 Service Unavailable.', '');
INSERT INTO public.attempts VALUES (20, 1798899252279578, 1, 'https://127.0.0.1:44743/untold', 1791792078210, 21, 503, 'The endpoint answered 503 Service Unavailable.', '');
INSERT INTO public.attempts VALUES (21, 1798899252543439, 1, 'https://127.0.0.1:44743/untold', 1791792079220, 17, 503, 'The endpoint answered 503 Service Unavailable.', '');
INSERT INTO public.attempts VALUES (23, 1798899252867087, 1, 'https://127.0.0.1:44743/wire', 1791792080220, 6, 503, 'The endpoint answered 503 Service Unavailable.', 'Später');
INSERT INTO public.attempts VALUES (22, 1798899252867087, 1, 'https://127.0.0.1:44743/billing', 1791792080220, 27, 503, 'The endpoint answered 503 Service Unavailable.', 'Später');
INSERT INTO public.attempts VALUES (24, 1798899253379765, 1, 'https://127.0.0.1:44743/limited', 1791792080230, 11, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (25, 1798899253744379, 1, 'https://127.0.0.1:44743/ordered', 1791792081240, 13, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (27, 1798899254099566, 1, 'https://127.0.0.1:44743/ordered', 1791792082260, 7, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (29, 1798899255576834, 1, 'https://127.0.0.1:44743/basic', 1791792083280, 11, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (30, 1798899255956469, 1, 'https://127.0.0.1:44743/oauth2', 1791792084290, 41, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (31, 1798899256236257, 1, 'https://127.0.0.1:36069/mutual', 1791792085300, 40, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (32, 1798899256488573, 1, 'https://127.0.0.1:44743/ed25519', 1791792086310, 13, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (33, 1798899256727785, 1, 'https://127.0.0.1:44743/padded', 1791792087320, 9, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (34, 1798899257600076, 1, 'https://127.0.0.1:44743/template', 1791792088330, 7, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (36, 1798899258144620, 1, 'https://127.0.0.1:44743/template', 1791792090350, 4, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (35, 1798899257843018, 1, 'https://127.0.0.1:44743/template', 1791792089340, 15, 500, 'The endpoint answered 500 Internal Server Error.', NULL);
INSERT INTO public.attempts VALUES (37, 1798899258904270, 1, 'https://127.0.0.1:44743/untemplated', 1791792091360, 16, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (38, 1798899259647470, 1, 'https://127.0.0.1:44743/broken', 1791792092370, 0, NULL, 'The template gave no JSON: invalid character at line 1, column 1 of its output.', NULL);
INSERT INTO public.attempts VALUES (39, 1798899260100722, 1, 'https://127.0.0.1:44743/slack', 1791792093380, 12, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (40, 1798899260398371, 1, 'https://127.0.0.1:44743/teams', 1791792094390, 7, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (41, 1798899260811683, 1, 'https://127.0.0.1:44743/discord', 1791792095400, 7, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (42, 1798899261155933, 1, 'https://127.0.0.1:44743/cloudevents', 1791792096410, 5, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (43, 1798899261455203, 1, 'https://127.0.0.1:44743/filtered', 1791792097430, 4, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (44, 1798899261675569, 1, 'https://127.0.0.1:44743/filtered', 1791792098450, 7, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (45, 1798899261953880, 1, 'https://127.0.0.1:44743/faulty', 1791792099460, 19, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (46, 1798899262924430, 1, 'https://127.0.0.1:44743/traced', 1791792100510, 12, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (47, 1798899263331918, 1, 'https://127.0.0.1:44743/throttled', 1791792101520, 3, 429, 'The endpoint answered 429 Too Many Requests.', '');
INSERT INTO public.attempts VALUES (48, 1798899281767454, 1, 'https://127.0.0.1:44743/resent', 1791792102530, 5, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (48, 1798899282055601, 2, 'https://127.0.0.1:44743/resent', 1791792103530, 11, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (49, 1798899282245221, 1, 'https://127.0.0.1:44743/resent', 1791792104540, 27, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (49, 1798899282605916, 1, 'https://127.0.0.1:44743/resent', 1791792105540, 12, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (50, 1798899282818297, 1, 'https://127.0.0.1:44743/resent', 1791792106550, 10, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (50, 1798899283034054, 2, 'https://127.0.0.1:44743/resent', 1791792107550, 14, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (52, 1798899284559321, 1, 'https://127.0.0.1:44743/recovered', 1791792110570, 7, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (52, 1798899285111668, 1, 'https://127.0.0.1:44743/recovered', 1791792111570, 9, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (57, 1798899287058137, 1, 'https://127.0.0.1:44743/cancelling', 1791792113620, 9, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (60, 1798899287751457, 1, 'https://127.0.0.1:44743/cancelling', 1791792116650, 6, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (65, 1798899289193303, 1, 'https://127.0.0.1:44743/second', 1791792121700, 10, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (77, 1798899293127040, 1, 'https://127.0.0.1:44743/gathering', 1791792132850, 18, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.attempts VALUES (79, 1798899293703326, 1, 'https://127.0.0.1:44743/catching-up', 1791792134880, 7, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.attempts VALUES (82, 1798899295651414, 1, 'https://127.0.0.1:44743/noted', 1791792135910, 4, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.attempts VALUES (51, 1798899283255660, 1, 'https://127.0.0.1:44743/early', 1791792108560, 12, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (51, 1798899283462154, 2, 'https://127.0.0.1:44743/early', 1791792109560, 8, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (53, 1798899285742726, 1, 'https://127.0.0.1:44743/cancelled', 1791792111580, 10, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (58, 1798899287251859, 1, 'https://127.0.0.1:44743/cancelling', 1791792114630, 5, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (62, 1798899288214397, 1, 'https://127.0.0.1:44743/cancelling', 1791792118670, 6, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (63, 1798899288647566, 1, 'https://127.0.0.1:44743/first', 1791792119680, 15, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (69, 1798899290552978, 1, 'https://127.0.0.1:44743/erased', 1791792125740, 14, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (75, 1798899292691901, 1, 'https://127.0.0.1:44743/gathering', 1791792130830, 14, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (78, 1798899295151812, 1, 'https://127.0.0.1:44743/catching-up', 1791792135900, 9, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (51, 1798899284180306, 3, 'https://127.0.0.1:44743/early', 1791792110560, 7, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (55, 1798899286674048, 1, 'https://127.0.0.1:44743/held', 1791792112600, 5, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (59, 1798899287504704, 1, 'https://127.0.0.1:44743/cancelling', 1791792115640, 9, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (61, 1798899288001549, 1, 'https://127.0.0.1:44743/cancelling', 1791792117660, 20, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (64, 1798899288884760, 1, 'https://127.0.0.1:44743/first', 1791792120690, 8, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (66, 1798899289712353, 1, 'https://127.0.0.1:44743/second', 1791792122710, 10, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (67, 1798899290012129, 1, 'https://127.0.0.1:44743/third', 1791792123720, 9, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (68, 1798899290269766, 1, 'https://127.0.0.1:44743/third', 1791792124730, 5, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (70, 1798899291035182, 1, 'https://127.0.0.1:44743/unswept', 1791792126750, 7, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (71, 1798899291534211, 1, 'https://127.0.0.1:44743/unordered', 1791792127760, 3, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (73, 1798899292070056, 1, 'https://127.0.0.1:44743/recovering', 1791792128780, 10, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (74, 1798899292335326, 1, 'https://127.0.0.1:44743/recovering', 1791792129790, 7, 410, 'The endpoint answered 410 Gone.', '');
INSERT INTO public.attempts VALUES (76, 1798899292925362, 1, 'https://127.0.0.1:44743/gathering', 1791792131840, 6, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (78, 1798899293416570, 1, 'https://127.0.0.1:44743/catching-up', 1791792133870, 10, 500, 'The endpoint answered 500 Internal Server Error.', '');
INSERT INTO public.attempts VALUES (73, 1798899294232109, 1, 'https://127.0.0.1:44743/recovering', 1791792135890, 3, 200, NULL, NULL);
INSERT INTO public.attempts VALUES (74, 1798899294232109, 1, 'https://127.0.0.1:44743/recovering', 1791792135890, 3, 200, NULL, NULL);
INSERT INTO public.audit VALUES (1, 1791788400000, 'admin', NULL, 'account.saved', 'acme', NULL);
INSERT INTO public.audit VALUES (2, 1791788400000, 'admin', NULL, 'account.saved', 'globex', NULL);
INSERT INTO public.audit VALUES (3, 1791788400000, 'admin', NULL, 'event_type.saved', NULL, 'billing.x');
INSERT INTO public.audit VALUES (4, 1791788400000, 'admin', NULL, 'token.created', NULL, '096d5c3b-dbe6-43e2-9cd4-d888c17e79a9');
INSERT INTO public.audit VALUES (5, 1791788400000, 'admin', NULL, 'token.created', NULL, '60115df3-99fd-4572-b737-ecc75c160328');
INSERT INTO public.audit VALUES (6, 1791788400000, 'admin', NULL, 'token.created', 'acme', '58d2d5b5-4d4f-42f2-82cc-8a3997241905');
INSERT INTO public.audit VALUES (7, 1791788400000, 'admin', NULL, 'token.created', NULL, '807f1113-85d7-419f-af18-2d2affbc8b4a');
INSERT INTO public.audit VALUES (8, 1791788400000, 'admin', NULL, 'token.created', 'erased', '8cd076ec-b6e7-427e-ba52-5a85883408cf');
INSERT INTO public.audit VALUES (9, 1791788400000, 'admin', NULL, 'token.created', NULL, '61f08173-df37-4d01-ac9e-2fd46e641c4a');
INSERT INTO public.audit VALUES (10, 1791788400000, 'admin', NULL, 'token.created', NULL, 'dfe71880-449a-46fa-83bc-0268a195887f');
INSERT INTO public.audit VALUES (11, 1791788400000, 'admin', NULL, 'token.created', NULL, '26aab8a2-5862-43ce-8175-718cc4e4b539');
INSERT INTO public.audit VALUES (12, 1791788400000, 'admin', NULL, 'token.created', 'globex', 'cd4c9568-9a31-4fb5-b9ab-83493c9fef91');
INSERT INTO public.audit VALUES (13, 1791788400000, 'admin', NULL, 'token.created', NULL, '5716f22a-01de-4f5d-8b1f-af2fd7ebe7e4');
INSERT INTO public.audit VALUES (14, 1791788400000, 'admin', NULL, 'token.revoked', NULL, '61f08173-df37-4d01-ac9e-2fd46e641c4a');
INSERT INTO public.audit VALUES (15, 1791788400000, 'admin', NULL, 'account.saved', 'hooli', NULL);
INSERT INTO public.audit VALUES (16, 1791788400000, 'admin', NULL, 'webhook.created', 'hooli', 'b67f7f6a-71d7-4d8c-a4ec-f12a94750cda');
INSERT INTO public.audit VALUES (17, 1791788400000, 'admin', NULL, 'webhook.edited', 'hooli', 'b67f7f6a-71d7-4d8c-a4ec-f12a94750cda');
INSERT INTO public.audit VALUES (18, 1791792001010, 'admin', NULL, 'webhook.created', 'acme', 'd7f91d59-90ca-412d-a083-23e371343fbc');
INSERT INTO public.audit VALUES (19, 1791792001010, 'admin', NULL, 'webhook.edited', 'acme', 'd7f91d59-90ca-412d-a083-23e371343fbc');
INSERT INTO public.audit VALUES (20, 1791792001010, 'admin', NULL, 'secret.rotated', 'acme', 'd7f91d59-90ca-412d-a083-23e371343fbc');
INSERT INTO public.audit VALUES (21, 1791792001010, 'admin', NULL, 'recovery.started', 'acme', '6fb9700c-649b-4be0-af87-3db6554945de');
INSERT INTO public.audit VALUES (22, 1791792002020, 'admin', NULL, 'delivery.resent', 'acme', 'fee4ee80-86ad-51f1-9d49-f215bc426bff');
INSERT INTO public.audit VALUES (23, 1791792002020, 'admin', NULL, 'webhook.tested', 'acme', 'd7f91d59-90ca-412d-a083-23e371343fbc');
INSERT INTO public.audit VALUES (24, 1791792003030, 'admin', NULL, 'webhook.created', 'acme', '33c0f469-89db-49b1-8ea1-6a5290475a9b');
INSERT INTO public.audit VALUES (25, 1791792004040, 'admin', NULL, 'webhook.deleted', 'acme', '33c0f469-89db-49b1-8ea1-6a5290475a9b');
INSERT INTO public.audit VALUES (26, 1791792004040, 'admin', NULL, 'webhook.created', 'acme', '0deb9729-085f-417e-8bfa-b1319bbbabe5');
INSERT INTO public.audit VALUES (27, 1791792006080, 'admin', NULL, 'events.erased', 'acme', NULL);
INSERT INTO public.audit VALUES (28, 1791792006080, 'admin', NULL, 'webhook.created', 'globex', '39422001-aa7d-4381-a807-b59dc6688cc8');
INSERT INTO public.audit VALUES (29, 1791792006080, 'admin', NULL, 'webhook.created', 'globex', 'f6a138c7-59b3-408a-a71f-9b9c694e50c6');
INSERT INTO public.audit VALUES (30, 1791792073150, 'admin', NULL, 'webhook.created', 'globex', '7286f9ea-02a8-4462-9095-43c2c134ace5');
INSERT INTO public.audit VALUES (31, 1791792076180, 'admin', NULL, 'webhook.created', 'globex', '4ab39873-eb04-4bb2-a405-6948f964ce62');
INSERT INTO public.audit VALUES (32, 1791792077190, 'admin', NULL, 'webhook.created', 'acme', 'ffa5abea-03eb-4ff2-a5c8-c9c7d7053577');
INSERT INTO public.audit VALUES (33, 1791792080220, 'admin', NULL, 'webhook.created', 'acme', 'ffc76074-c877-40f3-a211-db3b19d18525');
INSERT INTO public.audit VALUES (34, 1791792080220, 'admin', NULL, 'webhook.created', 'acme', '05479714-4def-44d9-822b-0d245f724cac');
INSERT INTO public.audit VALUES (35, 1791792081230, 'admin', NULL, 'webhook.created', 'acme', '2ca2fd10-032d-4ffc-83de-4166893fe712');
INSERT INTO public.audit VALUES (36, 1791792083270, 'admin', NULL, 'webhook.created', 'hooli', 'e20f8853-947e-4d1e-91df-a9e6e22dad85');
INSERT INTO public.audit VALUES (37, 1791792083270, 'admin', NULL, 'webhook.created', 'hooli', '0e060af0-ee14-4bff-a726-7c1b4c02ec91');
INSERT INTO public.audit VALUES (38, 1791792083270, 'admin', NULL, 'webhook.created', 'hooli', 'e7eabb90-104c-4dc2-a275-cf7db9f316ed');
INSERT INTO public.audit VALUES (39, 1791792083270, 'admin', NULL, 'webhook.created', 'hooli', '80f2daab-4b86-4f36-8544-e05f246d5ad2');
INSERT INTO public.audit VALUES (40, 1791792083270, 'admin', NULL, 'webhook.created', 'hooli', '0f8dcd58-5849-41a2-8cd1-a9eeb9f3a369');
INSERT INTO public.audit VALUES (41, 1791792083270, 'admin', NULL, 'webhook.edited', 'hooli', '0e060af0-ee14-4bff-a726-7c1b4c02ec91');
INSERT INTO public.audit VALUES (42, 1791792088320, 'admin', NULL, 'webhook.created', 'hooli', '5bbce906-c5c5-4266-85b5-0a60a3a9217c');
INSERT INTO public.audit VALUES (43, 1791792091350, 'admin', NULL, 'events.erased', 'hooli', NULL);
INSERT INTO public.audit VALUES (44, 1791792091350, 'admin', NULL, 'webhook.edited', 'hooli', '5bbce906-c5c5-4266-85b5-0a60a3a9217c');
INSERT INTO public.audit VALUES (45, 1791792091350, 'admin', NULL, 'webhook.created', 'hooli', 'ebd3c4a4-386a-4fe7-b5cc-18408dd598f2');
INSERT INTO public.audit VALUES (46, 1791792092360, 'admin', NULL, 'webhook.edited', 'hooli', 'ebd3c4a4-386a-4fe7-b5cc-18408dd598f2');
INSERT INTO public.audit VALUES (47, 1791792092360, 'admin', NULL, 'webhook.created', 'hooli', '9253e7bf-4fda-4469-a52b-e76ee57b91a5');
INSERT INTO public.audit VALUES (48, 1791792093370, 'admin', NULL, 'webhook.created', 'hooli', '79ba326b-f7e0-4149-bbef-df05e99f3db4');
INSERT INTO public.audit VALUES (49, 1791792094380, 'admin', NULL, 'webhook.created', 'hooli', '0d83b213-b16a-49ff-8dd3-f4405b9b104a');
INSERT INTO public.audit VALUES (50, 1791792095390, 'admin', NULL, 'webhook.created', 'hooli', 'e2fe423a-684a-4e29-bba1-c5459e3780bf');
INSERT INTO public.audit VALUES (51, 1791792096400, 'admin', NULL, 'webhook.created', 'hooli', 'd247d26f-d8f9-483b-931d-871282491e21');
INSERT INTO public.audit VALUES (52, 1791792097410, 'admin', NULL, 'webhook.created', 'sieve', '09628b3b-4f52-4192-a85a-f8c1127e7e73');
INSERT INTO public.audit VALUES (53, 1791792099450, 'admin', NULL, 'webhook.created', 'sieve', '20564bf9-ca21-405d-8c3c-0805090f901a');
INSERT INTO public.audit VALUES (54, 1791792100460, 'admin', NULL, 'webhook.created', 'sieve', '09bdd957-fb4b-4782-ba70-b37485b196a6');
INSERT INTO public.audit VALUES (55, 1791792100460, 'admin', NULL, 'webhook.paused', 'sieve', '09bdd957-fb4b-4782-ba70-b37485b196a6');
INSERT INTO public.audit VALUES (56, 1791792100500, 'admin', NULL, 'webhook.edited', 'sieve', '09bdd957-fb4b-4782-ba70-b37485b196a6');
INSERT INTO public.audit VALUES (57, 1791792100500, 'admin', NULL, 'webhook.created', 'hooli', '20db4c5d-f11a-4b63-9c44-035296b96686');
INSERT INTO public.audit VALUES (58, 1791792101510, 'admin', NULL, 'webhook.created', 'hooli', '4b9afc5c-799e-4e9a-9298-14e848866b66');
INSERT INTO public.audit VALUES (59, 1791792102520, 'admin', NULL, 'webhook.created', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (60, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (61, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (62, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (63, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (64, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (65, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (66, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (67, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (68, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (69, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (70, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (71, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (72, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (73, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (74, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (75, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (76, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (78, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (80, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (85, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (87, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (92, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (95, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (112, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (113, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (114, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (77, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (83, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (96, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (98, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (101, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (103, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (104, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (106, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (108, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (110, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (79, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (84, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (86, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (88, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (89, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (97, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (102, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (109, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (81, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (82, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (90, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (91, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (93, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (94, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (99, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (100, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (105, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (107, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (111, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (115, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (116, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (117, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (118, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (119, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (120, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (121, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (122, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (123, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (124, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (125, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (126, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (127, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (128, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (129, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (130, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (131, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (132, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (133, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (134, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (135, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (136, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (137, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (138, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (139, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (140, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (141, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (142, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (143, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (144, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (145, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (146, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (147, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (148, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (149, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (150, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (151, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (152, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (153, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (154, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (155, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (156, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (157, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (158, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (159, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (160, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (161, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (162, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (163, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (164, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (165, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (166, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (167, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (168, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (169, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (170, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (171, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (172, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (173, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (174, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (175, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (176, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (177, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (178, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (179, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (181, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (182, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (184, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (187, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (190, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (197, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (201, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (205, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (207, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (218, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (222, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (228, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (235, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (238, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (240, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (243, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (248, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (254, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (255, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (271, 1791792110560, 'admin', NULL, 'recovery.started', 'hooli', '334b1109-18f0-4d7e-9f4e-da17d2b7365b');
INSERT INTO public.audit VALUES (272, 1791792110560, 'admin', NULL, 'webhook.created', 'wayne', '2f35c7bd-5e82-42a0-90de-345d94c17b72');
INSERT INTO public.audit VALUES (273, 1791792111570, 'admin', NULL, 'recovery.started', 'wayne', 'd4ddc576-323d-4846-9d0d-6d8a41732300');
INSERT INTO public.audit VALUES (276, 1791792112580, 'admin', NULL, 'hold.placed', NULL, '32450001-4814-4827-8b58-7308b9047f85');
INSERT INTO public.audit VALUES (291, 1791792126740, 'admin', NULL, 'webhook.created', 'acme', '6f17591c-3a25-428b-b33b-1cc5cdf5f987');
INSERT INTO public.audit VALUES (293, 1791792127750, 'admin', NULL, 'webhook.created', 'acme', '7062d116-a628-4924-b190-270379b276d9');
INSERT INTO public.audit VALUES (294, 1791792128770, 'admin', NULL, 'webhook.edited', 'acme', '7062d116-a628-4924-b190-270379b276d9');
INSERT INTO public.audit VALUES (295, 1791792128770, 'admin', NULL, 'webhook.created', 'initech', '9c43e523-9d7f-41cb-8055-29a2becf642e');
INSERT INTO public.audit VALUES (298, 1791792135890, 'admin', NULL, 'recovery.started', 'initech', '201fdac8-8dce-4e13-b1b0-2401f782830d');
INSERT INTO public.audit VALUES (299, 1791792135890, 'admin', NULL, 'recovery.started', 'initech', '8cc05089-dbb8-460c-bedd-98409da7ec7b');
INSERT INTO public.audit VALUES (301, 1791792135900, 'admin', NULL, 'recovery.started', 'umbrella', 'd72f020a-3e37-4f55-9cf0-928a1cf6e44c');
INSERT INTO public.audit VALUES (309, 1791792136970, 'admin', NULL, 'webhook.created', 'sieve', '4cc773fd-75d1-47fc-a01c-e49c4694fa4f');
INSERT INTO public.audit VALUES (313, 1791792137010, 'admin', NULL, 'portal.link_created', 'acme', 'portal:ann');
INSERT INTO public.audit VALUES (315, 1791792137010, 'admin', NULL, 'console.signed_in', NULL, NULL);
INSERT INTO public.audit VALUES (322, 1791792137010, 'admin', NULL, 'secret.read', 'acme', '05479714-4def-44d9-822b-0d245f724cac');
INSERT INTO public.audit VALUES (180, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (195, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (198, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (210, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (213, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (216, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (219, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (223, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (224, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (230, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (234, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (242, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (245, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (250, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (256, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (261, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (263, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (264, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (269, 1791792108550, 'admin', NULL, 'webhook.created', 'hooli', '6802a502-daaa-410d-b7ad-d63e07f69e8e');
INSERT INTO public.audit VALUES (274, 1791792111570, 'admin', NULL, 'webhook.created', 'vandelay', 'f7868b2e-e379-4581-ba00-efc0a7509c59');
INSERT INTO public.audit VALUES (280, 1791792112580, 'token:58d2d5b5-4d4f-42f2-82cc-8a3997241905', NULL, 'hold.placed', 'acme', '2702e0de-1c7c-42c7-a00d-5cc8608304f4');
INSERT INTO public.audit VALUES (283, 1791792113610, 'admin', NULL, 'webhook.created', 'vandelay', '4a527274-0ba7-4244-9557-46d1aea69324');
INSERT INTO public.audit VALUES (285, 1791792119670, 'admin', NULL, 'webhook.created', 'umbrella', '5aa6ed66-1d1f-4059-8772-9189bd4535fe');
INSERT INTO public.audit VALUES (287, 1791792123710, 'admin', NULL, 'webhook.created', 'umbrella', '37506c89-b6c2-4c9c-800b-69e16e97b835');
INSERT INTO public.audit VALUES (288, 1791792125730, 'admin', NULL, 'webhook.created', 'erased', '36a05ca3-e550-4d83-b0a1-769c7589e521');
INSERT INTO public.audit VALUES (290, 1791792126740, 'admin', NULL, 'account.saved', 'erased', NULL);
INSERT INTO public.audit VALUES (296, 1791792128770, 'admin', NULL, 'webhook.created', 'initech', '00325b45-e805-4eb6-aaf5-32b4f5c4d227');
INSERT INTO public.audit VALUES (303, 1791792135900, 'admin', NULL, 'webhook.created', 'initech', '933fd6bc-9cd2-46f3-9b87-2dd12521a215');
INSERT INTO public.audit VALUES (304, 1791792136910, 'admin', NULL, 'webhook.created', 'acme', '4aad651b-aa4c-4e0c-8620-d2c8ea46a10e');
INSERT INTO public.audit VALUES (306, 1791792136970, 'admin', NULL, 'webhook.created', 'sieve', '71ff0123-d438-4a14-aae8-1691010ba659');
INSERT INTO public.audit VALUES (311, 1791792136990, 'admin', NULL, 'webhook.edited', 'sieve', '4cc773fd-75d1-47fc-a01c-e49c4694fa4f');
INSERT INTO public.audit VALUES (312, 1791792137010, 'admin', NULL, 'recovery.started', 'sieve', '80e84143-fb2d-4d93-95d5-25ce0aabbba1');
INSERT INTO public.audit VALUES (314, 1791792137010, 'portal:ann', NULL, 'portal.signed_in', 'acme', NULL);
INSERT INTO public.audit VALUES (319, 1791792137010, 'admin', NULL, 'portal.link_created', 'acme', 'portal');
INSERT INTO public.audit VALUES (321, 1791792137010, 'admin', NULL, 'secret.read', 'acme', 'ffc76074-c877-40f3-a211-db3b19d18525');
INSERT INTO public.audit VALUES (183, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (191, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (199, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (202, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (209, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (212, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (221, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (225, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (226, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (227, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (229, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (232, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (233, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (236, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (239, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (241, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (247, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (249, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (252, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (253, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (259, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (262, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (266, 1791792103530, 'admin', NULL, 'delivery.resent', 'hooli', '7ec2bc60-daee-50bb-9127-62fa6b9cb8c9');
INSERT INTO public.audit VALUES (268, 1791792107550, 'admin', NULL, 'delivery.retried', 'hooli', '9b015b57-734b-52ea-bdfe-369c6f7a9237');
INSERT INTO public.audit VALUES (275, 1791792112580, 'admin', NULL, 'cancellation.started', 'vandelay', '682bb2aa-a7a0-4a30-ab41-bc674874533d');
INSERT INTO public.audit VALUES (278, 1791792112580, 'admin', NULL, 'hold.placed', NULL, '10ef88d7-1e1c-408d-a21c-cfeadbe4c335');
INSERT INTO public.audit VALUES (282, 1791792113600, 'admin', NULL, 'hold.placed', 'stark', '9140c471-1535-4fcc-8fff-ef9f6cc686b3');
INSERT INTO public.audit VALUES (284, 1791792119670, 'admin', NULL, 'cancellation.started', 'vandelay', '3e8f4a51-4f77-4e31-95da-2adb75e60e49');
INSERT INTO public.audit VALUES (286, 1791792121690, 'admin', NULL, 'webhook.created', 'umbrella', 'a130080f-f691-4553-bbec-7fd59f9c8095');
INSERT INTO public.audit VALUES (289, 1791792126740, 'admin', NULL, 'account.deleted', 'erased', NULL);
INSERT INTO public.audit VALUES (297, 1791792128770, 'admin', NULL, 'webhook.created', 'initech', 'a532e40c-454d-4478-ad37-c8431438a9de');
INSERT INTO public.audit VALUES (300, 1791792135900, 'admin', NULL, 'recovery.started', 'initech', 'f93028b4-88c2-4b5c-9419-6b2792811ed6');
INSERT INTO public.audit VALUES (307, 1791792136970, 'admin', NULL, 'webhook.created', 'sieve', '836af612-422c-460a-a146-9c48318fa4d4');
INSERT INTO public.audit VALUES (317, 1791792137010, 'portal:ann', NULL, 'webhook.edited', 'acme', '2ca2fd10-032d-4ffc-83de-4166893fe712');
INSERT INTO public.audit VALUES (318, 1791792137010, 'admin', NULL, 'portal.link_created', 'acme', 'portal:bob');
INSERT INTO public.audit VALUES (320, 1791792137010, 'admin', NULL, 'secret.read', 'acme', 'd7f91d59-90ca-412d-a083-23e371343fbc');
INSERT INTO public.audit VALUES (185, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (186, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (188, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (189, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (192, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (193, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (194, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (196, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (200, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (203, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (204, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (206, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (208, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (211, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (214, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (215, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (217, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (220, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (231, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (237, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (244, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (246, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (251, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (257, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (258, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (260, 1791792102520, 'admin', NULL, 'webhook.edited', 'hooli', '7d963cd8-8c49-42fb-a6f7-00b41f27e073');
INSERT INTO public.audit VALUES (265, 1791792102520, 'admin', NULL, 'webhook.created', 'hooli', 'a031846a-b5d3-40d1-a7d7-da9bb3147549');
INSERT INTO public.audit VALUES (267, 1791792105540, 'admin', NULL, 'delivery.replayed', 'hooli', '417c87c8-07b3-5cbf-883d-20e929491c63');
INSERT INTO public.audit VALUES (270, 1791792109560, 'admin', NULL, 'delivery.retried', 'hooli', '7ff4eda3-dd17-564f-b9fe-1d65ca43c4a8');
INSERT INTO public.audit VALUES (277, 1791792112580, 'admin', NULL, 'hold.lifted', NULL, '32450001-4814-4827-8b58-7308b9047f85');
INSERT INTO public.audit VALUES (279, 1791792112580, 'admin', NULL, 'webhook.created', 'acme', '13383a05-f980-470d-9802-8d03b65ce658');
INSERT INTO public.audit VALUES (281, 1791792112590, 'admin', NULL, 'webhook.created', 'stark', 'c0fceff3-3910-4bbe-996c-36d271baf362');
INSERT INTO public.audit VALUES (292, 1791792127750, 'admin', NULL, 'webhook.paused', 'acme', '6f17591c-3a25-428b-b33b-1cc5cdf5f987');
INSERT INTO public.audit VALUES (302, 1791792135900, 'admin', NULL, 'webhook.created', '_system', '39488c0f-6f22-4691-9093-280708fc7db2');
INSERT INTO public.audit VALUES (305, 1791792136930, 'admin', NULL, 'webhook.created', 'sieve', '33158ca2-2747-4920-8b8a-4691974935c4');
INSERT INTO public.audit VALUES (308, 1791792136970, 'admin', NULL, 'webhook.paused', 'sieve', '836af612-422c-460a-a146-9c48318fa4d4');
INSERT INTO public.audit VALUES (310, 1791792136970, 'admin', NULL, 'hold.placed', 'sieve', '481bfc63-074a-4520-a483-9e8ef5c06a9d');
INSERT INTO public.audit VALUES (316, 1791792137010, 'token:26aab8a2-5862-43ce-8175-718cc4e4b539', 'ann@example.com', 'console.signed_in', NULL, NULL);
INSERT INTO public.bodies VALUES (34, 1798899257600076, '\x7b226b6579223a20227468652d666f726d65722d6b6579222c20226e223a20312c202274657874223a20224e756d6265722031206f6620686f6f6c69227d');
INSERT INTO public.bodies VALUES (36, 1798899258144620, '\x7b226b6579223a20227468652d666f726d65722d6b6579222c20226e223a20332c202274657874223a20224e756d6265722033206f6620686f6f6c69227d');
INSERT INTO public.bodies VALUES (37, 1798899258904270, '\x7b226b6579223a20227468652d72656d6f7665642d6b6579222c20226e223a20312c202274657874223a20224e756d6265722031206f6620686f6f6c69227d');
INSERT INTO public.bodies VALUES (38, 1798899259647470, '\x');
INSERT INTO public.bodies VALUES (39, 1798899260100722, '\x7b2274657874223a224576656e7420736c61636b2ee2808b78222c226d726b64776e223a66616c73652c22756e6675726c5f6c696e6b73223a66616c73652c22756e6675726c5f6d65646961223a66616c73652c22626c6f636b73223a5b7b2274797065223a22726963685f74657874222c22656c656d656e7473223a5b7b2274797065223a22726963685f746578745f73656374696f6e222c22656c656d656e7473223a5b7b2274797065223a2274657874222c2274657874223a22736c61636b2e78222c227374796c65223a7b22626f6c64223a747275657d7d5d7d5d7d2c7b2274797065223a22726963685f74657874222c22656c656d656e7473223a5b7b2274797065223a22726963685f746578745f71756f7465222c22656c656d656e7473223a5b7b2274797065223a2274657874222c2274657874223a226e3a222c227374796c65223a7b22626f6c64223a747275657d7d2c7b2274797065223a2274657874222c2274657874223a222031227d5d7d5d7d2c7b2274797065223a22726963685f74657874222c22656c656d656e7473223a5b7b2274797065223a22726963685f746578745f73656374696f6e222c22656c656d656e7473223a5b7b2274797065223a2274657874222c2274657874223a2254696d653a222c227374796c65223a7b226974616c6963223a747275657d7d2c7b2274797065223a2274657874222c2274657874223a2220323032362d31302d31322030383a30313a3333205554435c6e227d2c7b2274797065223a2274657874222c2274657874223a224163636f756e743a222c227374796c65223a7b226974616c6963223a747275657d7d2c7b2274797065223a2274657874222c2274657874223a2220686f6f6c695c6e227d2c7b2274797065223a2274657874222c2274657874223a224576656e742049443a222c227374796c65223a7b226974616c6963223a747275657d7d2c7b2274797065223a2274657874222c2274657874223a2220736c61636b2d315c6e227d2c7b2274797065223a2274657874222c2274657874223a2244656c69766572792049443a222c227374796c65223a7b226974616c6963223a747275657d7d2c7b2274797065223a2274657874222c2274657874223a222031356432303666662d313137642d356162342d393732622d3837623535386566376666375c6e227d2c7b2274797065223a2274657874222c2274657874223a2246726f6d3a222c227374796c65223a7b226974616c6963223a747275657d7d2c7b2274797065223a2274657874222c2274657874223a2220486f6f6b77656c6c227d5d7d5d7d5d7d');
INSERT INTO public.bodies VALUES (40, 1798899260398371, '\x7b2274797065223a226d657373616765222c226174746163686d656e7473223a5b7b22636f6e74656e7454797065223a226170706c69636174696f6e2f766e642e6d6963726f736f66742e636172642e6164617074697665222c22636f6e74656e7455726c223a6e756c6c2c22636f6e74656e74223a7b2224736368656d61223a22687474703a2f2f616461707469766563617264732e696f2f736368656d61732f61646170746976652d636172642e6a736f6e222c2274797065223a22416461707469766543617264222c2276657273696f6e223a22312e32222c22626f6479223a5b7b2274797065223a225269636854657874426c6f636b222c2273706163696e67223a226e6f6e65222c22696e6c696e6573223a5b7b2274797065223a225465787452756e222c2274657874223a227465616d732e78222c2273697a65223a226d656469756d222c22776569676874223a22626f6c646572227d5d7d2c7b2274797065223a22436f6e7461696e6572222c22736570617261746f72223a747275652c226974656d73223a5b7b2274797065223a225269636854657874426c6f636b222c2273706163696e67223a226e6f6e65222c22696e6c696e6573223a5b7b2274797065223a225465787452756e222c2274657874223a226e3a20222c22776569676874223a22626f6c646572227d2c7b2274797065223a225465787452756e222c2274657874223a2231227d5d7d5d7d2c7b2274797065223a22436f6e7461696e6572222c22736570617261746f72223a747275652c226974656d73223a5b7b2274797065223a225269636854657874426c6f636b222c2273706163696e67223a226e6f6e65222c22696e6c696e6573223a5b7b2274797065223a225465787452756e222c2274657874223a2254696d653a20323032362d31302d31322030383a30313a333420555443222c2273697a65223a22736d616c6c222c226973537562746c65223a747275657d5d7d2c7b2274797065223a225269636854657874426c6f636b222c2273706163696e67223a226e6f6e65222c22696e6c696e6573223a5b7b2274797065223a225465787452756e222c2274657874223a224163636f756e743a20686f6f6c69222c2273697a65223a22736d616c6c222c226973537562746c65223a747275657d5d7d2c7b2274797065223a225269636854657874426c6f636b222c2273706163696e67223a226e6f6e65222c22696e6c696e6573223a5b7b2274797065223a225465787452756e222c2274657874223a224576656e742049443a207465616d732d31222c2273697a65223a22736d616c6c222c226973537562746c65223a747275657d5d7d2c7b2274797065223a225269636854657874426c6f636b222c2273706163696e67223a226e6f6e65222c22696e6c696e6573223a5b7b2274797065223a225465787452756e222c2274657874223a2244656c69766572792049443a2032376639313939632d356537632d356161392d383961652d616136636564356137366265222c2273697a65223a22736d616c6c222c226973537562746c65223a747275657d5d7d2c7b2274797065223a225269636854657874426c6f636b222c2273706163696e67223a226e6f6e65222c22696e6c696e6573223a5b7b2274797065223a225465787452756e222c2274657874223a2246726f6d3a20486f6f6b77656c6c222c2273697a65223a22736d616c6c222c226973537562746c65223a747275657d5d7d5d7d5d7d7d5d7d');
INSERT INTO public.bodies VALUES (41, 1798899260811683, '\x7b22656d62656473223a5b7b227469746c65223a2260646973636f72642e7860222c226465736372697074696f6e223a2254696d653a2060323032362d31302d31322030383a30313a333520555443605c6e4163636f756e743a2060686f6f6c69605c6e4576656e742049443a2060646973636f72642d31605c6e44656c69766572792049443a206034363939386464612d663638352d353134352d393833612d616130663465623661643030605c6e46726f6d3a2060486f6f6b77656c6c60222c226669656c6473223a5b7b226e616d65223a22606e60222c2276616c7565223a22603160222c22696e6c696e65223a747275657d5d7d5d2c22616c6c6f7765645f6d656e74696f6e73223a7b227061727365223a5b5d7d7d');
INSERT INTO public.bodies VALUES (42, 1798899261155933, '\x7b227370656376657273696f6e223a22312e30222c226964223a22636c6f75646576656e74732d31222c22736f75726365223a222f6163636f756e74732f686f6f6c69222c2274797065223a22636c6f75646576656e74732e78222c2274696d65223a22323032362d31302d31325430383a30313a33362e3431305a222c2264617461636f6e74656e7474797065223a226170706c69636174696f6e2f6a736f6e222c226163636f756e746964223a22686f6f6c69222c2264656c69766572796964223a2230623832613533312d666564372d356530612d393361332d383234303062636465353966222c2264617461223a7b226e223a317d7d');
INSERT INTO public.bulk_actions VALUES (1, 'd4ddc576-323d-4846-9d0d-6d8a41732300', 'recover', 'admin', 7, '{"account_pk":7,"webhook_pk":null,"span":{"since":1791788511570,"until":1791792111571,"missed":true,"with_failed":true,"event":null,"event_id":null,"tag":null},"newest_event_pk":63,"resume":false}', '{"counts":[1,0,0],"exact":true,"earlier":0,"delivered":1,"failed_again":0}', 1, NULL, 1791792111570, 1791792111570);
INSERT INTO public.bulk_actions VALUES (2, '682bb2aa-a7a0-4a30-ab41-bc674874533d', 'cancel', 'admin', 8, '{"account_pk":8,"webhook_pk":null,"span":{"since":0,"until":4503599627370496,"missed":true,"with_failed":true,"event":null,"event_id":null,"tag":null},"newest_event_pk":64,"resume":false}', '{"counts":[0,0,1],"exact":true,"earlier":0,"delivered":0,"failed_again":0}', 1, NULL, 1791792112580, 1791792112580);
INSERT INTO public.bulk_actions VALUES (3, '3e8f4a51-4f77-4e31-95da-2adb75e60e49', 'cancel', 'admin', 8, '{"account_pk":8,"webhook_pk":null,"span":{"since":0,"until":4503599627370496,"missed":true,"with_failed":true,"event":null,"event_id":null,"tag":"bad"},"newest_event_pk":73,"resume":false}', '{"counts":[0,0,5],"exact":true,"earlier":0,"delivered":0,"failed_again":0}', 2, '[8,1791792114630,69]', 1791792119670, NULL);
INSERT INTO public.bulk_actions VALUES (4, 'd72f020a-3e37-4f55-9cf0-928a1cf6e44c', 'recover', 'admin', 10, '{"account_pk":10,"webhook_pk":null,"span":{"since":1791788535900,"until":1791792135901,"missed":true,"with_failed":true,"event":null,"event_id":null,"tag":"order:1"},"newest_event_pk":96,"resume":false}', '{"counts":[3,0,0],"exact":true,"earlier":0,"delivered":0,"failed_again":0}', 0, '[39,-1,0]', 1791792135900, NULL);
INSERT INTO public.compatibility VALUES ('0006');
INSERT INTO public.counters VALUES ('tokens revoked', 1);
INSERT INTO public.counters VALUES ('duration 50', 6);
INSERT INTO public.counters VALUES ('duration 100', 4);
INSERT INTO public.counters VALUES ('pauses failures', 1);
INSERT INTO public.counters VALUES ('accounts erased', 1);
INSERT INTO public.counters VALUES ('duration 25', 27);
INSERT INTO public.counters VALUES ('attempts no_answer', 1);
INSERT INTO public.counters VALUES ('attempts success', 19);
INSERT INTO public.counters VALUES ('attempts error_status', 71);
INSERT INTO public.counters VALUES ('delay 5', 75);
INSERT INTO public.counters VALUES ('duration 10', 54);
INSERT INTO public.counters VALUES ('duration sum', 1248);
INSERT INTO public.counters VALUES ('pauses gone', 6);
INSERT INTO public.counters VALUES ('events accepted', 110);
INSERT INTO public.deliveries VALUES (1, '46964b8a-2d3d-548e-ae86-a750a580a840', 1, 5, 'warned.x', 0, 0, false, false, 'pending', 1, 503, 'The endpoint answered 503 Service Unavailable.', 1791788400010, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (2, 'fee4ee80-86ad-51f1-9d49-f215bc426bff', 2, 6, 'billing.x', 0, 1, false, false, 'delivered', 2, 200, NULL, 1791792001020, 1791792002020, NULL, false, false);
INSERT INTO public.deliveries VALUES (3, '329bcc4c-6d09-526c-bcf3-b44e1c2e929e', 2, 7, 'webhook.test', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791792002020, 1791792002020, NULL, true, false);
INSERT INTO public.deliveries VALUES (15, 'd87cd9f0-5be3-5851-a4cb-f361242aea70', 7, 21, 'flapping.x', 0, 0, false, false, 'failed', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792073160, 1791792073160, NULL, false, false);
INSERT INTO public.deliveries VALUES (16, '6d0071d6-44c4-55bf-b15b-eac0ddf5ef94', 7, 22, 'flapping.x', 0, 0, false, false, 'failed', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792074170, 1791792074170, NULL, false, false);
INSERT INTO public.deliveries VALUES (5, 'd0a58596-273f-595e-8b4d-5e242fa3d638', 3, 9, 'deleted.x', 0, 0, false, false, 'failed', 1, 500, 'Webhook is disabled or deleted.', 1791792003040, 1791792004040, 0, false, false);
INSERT INTO public.deliveries VALUES (18, '9f5cb94c-a8b0-51b8-84ae-4c50a656e9ab', 8, 24, 'half-told.x', 0, 0, false, false, 'failed', 1, 410, 'The endpoint answered 410 Gone.', 1791792076190, 1791792076190, NULL, false, false);
INSERT INTO public.deliveries VALUES (7, '385d87d6-9db8-53bd-874b-69b5cb0908fa', 4, 11, 'paused.x', 0, 0, false, false, 'failed', 1, 410, 'The endpoint answered 410 Gone.', 1791792005060, 1791792005060, NULL, false, false);
INSERT INTO public.deliveries VALUES (6, '2ce49272-392d-5a73-a30d-f2ff2463cb72', 4, 10, 'paused.x', 0, 0, false, false, 'failed', 1, 500, 'Webhook is disabled or deleted.', 1791792004050, 1791792005060, 0, false, false);
INSERT INTO public.deliveries VALUES (20, '4acf0323-73b0-52a9-95cf-4b427877e458', 9, 26, 'untold.x', 0, 0, false, false, 'failed', 1, 503, 'The endpoint answered 503 Service Unavailable.', 1791792078210, 1791792078210, NULL, false, false);
INSERT INTO public.deliveries VALUES (4, '94949299-fe26-5bc5-bc09-dd657bf59608', 2, 8, 'billing.x', 0, 0, false, true, 'failed', 1, 400, 'The event was erased.', 1791792002030, 1791792006080, 0, false, false);
INSERT INTO public.deliveries VALUES (23, '4725e56f-15b8-52f5-9b5d-86187221857c', 10, 28, 'both.x', 0, 0, true, false, 'pending', 1, 503, 'The endpoint answered 503 Service Unavailable.', 1791792080220, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (22, 'd7205716-5e96-565b-850d-8aca45ae8409', 2, 28, 'both.x', 0, 0, false, false, 'pending', 1, 503, 'The endpoint answered 503 Service Unavailable.', 1791792080220, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (33, '887f99a4-a97a-52ad-9963-0610cc8dfae6', 17, 38, 'padded.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792087320, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (24, 'e476f618-7c19-5960-8508-782225e8db06', 11, 29, 'limited.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792080230, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (26, '9c8e2906-73f1-50de-b01f-3e8b7805c29a', 12, 31, 'ordered.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792082250, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (28, '57ee8f2c-904d-5c74-b5f6-ad9a63521e9c', 12, 33, 'ordered.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792083270, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (14, 'a2424472-1989-5300-964d-8980c707d697', 6, 20, 'picky.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791792012150, 1791792012150, NULL, false, false);
INSERT INTO public.deliveries VALUES (8, 'ef222f93-cc33-55ad-ada5-8b179e8f77fe', 5, 14, 'dead.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791792006090, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (11, '46b9f2b0-a8f0-5d6b-9441-16c3b413ebe9', 6, 17, 'picky.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791792009120, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (9, '31c39dd2-4370-50c0-aeca-9df5b4bea67a', 5, 15, 'dead.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791792007100, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (10, 'fa568505-86fd-5dbb-937e-88d4d48ff1ff', 5, 16, 'dead.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791792008110, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (12, '6c55f37d-ef57-57bb-8f27-7bc337d96871', 6, 18, 'picky.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791792010130, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (29, '2a6a8798-4a80-54da-96a4-8e4b29904772', 13, 34, 'basic.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792083280, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (34, 'de91961e-f75b-5750-8d65-e58a5536535f', 18, 39, 'template.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791792088330, 1791792088330, NULL, false, false);
INSERT INTO public.deliveries VALUES (30, '9373360b-f628-5e9d-ac25-61f9c2bc7458', 14, 35, 'oauth2.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792084290, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (31, 'c9b7d5a2-d47e-5775-9bb9-83dd0c767c65', 15, 36, 'mutual.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792085300, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (39, '15d206ff-117d-5ab4-972b-87b558ef7ff7', 21, 44, 'slack.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791792093380, 1791792093380, NULL, false, false);
INSERT INTO public.deliveries VALUES (32, 'e268158f-b955-56af-b3e1-d1fe3692d906', 16, 37, 'ed25519.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792086310, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (40, '27f9199c-5e7c-5aa9-89ae-aa6ced5a76be', 22, 45, 'teams.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791792094390, 1791792094390, NULL, false, false);
INSERT INTO public.deliveries VALUES (36, 'ed2b6103-ab4b-56df-8c53-353274158fae', 18, 41, 'template.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792090350, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (35, 'd81a1c8f-8f6c-5b93-b7c4-53be34a3e813', 18, 40, 'template.x', 0, 0, false, true, 'failed', 1, 500, 'The event was erased.', 1791792089340, 1791792091350, 0, false, false);
INSERT INTO public.deliveries VALUES (37, 'a6064487-3fb3-5abd-a3a6-60f9ff90a668', 19, 42, 'untemplated.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791792091360, 1791792091360, NULL, false, false);
INSERT INTO public.deliveries VALUES (38, '9b6ccaba-1a24-5c93-9dcf-0115d04d7271', 20, 43, 'broken.x', 0, 0, false, false, 'failed', 1, NULL, 'The template gave no JSON: invalid character at line 1, column 1 of its output.', 1791792092370, 1791792092370, NULL, false, false);
INSERT INTO public.deliveries VALUES (41, '46998dda-f685-5145-983a-aa0f4eb6ad00', 23, 46, 'discord.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791792095400, 1791792095400, NULL, false, false);
INSERT INTO public.deliveries VALUES (42, '0b82a531-fed7-5e0a-93a3-82400bcde59f', 24, 47, 'cloudevents.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792096410, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (43, '21a3346a-56bc-59b7-bc80-2aa7ea93b56a', 25, 49, 'filtered.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791792097430, 1791792097430, NULL, false, false);
INSERT INTO public.deliveries VALUES (45, '40c418b5-1801-58c3-aad8-c31d7089bbd9', 26, 52, 'faulty.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791792099460, 1791792099460, NULL, false, false);
INSERT INTO public.deliveries VALUES (46, '940052eb-a123-5294-a841-c4d910d62acc', 28, 57, 'traced.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792100510, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (87, 'bc696a69-dc33-5abf-a88b-6110b7b70c36', 2, 99, 'billing.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792136930, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (47, '0324b1ed-c75d-5f3d-b2e0-56d2bf2e14cd', 29, 58, 'throttled.x', 0, 0, false, false, 'pending', 1, 429, 'The endpoint answered 429 Too Many Requests.', 1791792101520, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (88, 'f86d83e4-b054-5744-aa52-41efcdcae94e', 50, 100, 'undecided.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792136940, NULL, NULL, false, true);
INSERT INTO public.deliveries VALUES (89, '32ec69c7-f444-5b63-8e8f-645ed7315a0f', 50, 101, 'undecided.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792136950, NULL, NULL, false, true);
INSERT INTO public.deliveries VALUES (90, '544d0543-e851-5ff9-955b-55772555cfdd', 50, 102, 'undecided.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792136960, NULL, NULL, false, true);
INSERT INTO public.deliveries VALUES (91, 'a3ce82a4-2cc0-50d7-919d-8c9903ec7f32', 50, 103, 'undecided.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792136970, NULL, NULL, false, true);
INSERT INTO public.deliveries VALUES (92, '81b4e769-be70-5db5-ac08-ced5fe137bf7', 53, 104, 'refiltered.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792136980, NULL, NULL, false, true);
INSERT INTO public.deliveries VALUES (93, 'f23fc399-c7de-54a6-ad52-bd80c22a82c9', 53, 105, 'refiltered.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792136990, NULL, NULL, false, true);
INSERT INTO public.deliveries VALUES (94, 'e8a3dce2-906d-5ef8-b408-3be2aeaf90d9', 53, 106, 'refiltered.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792137000, NULL, NULL, false, true);
INSERT INTO public.deliveries VALUES (13, '7359ea49-f272-5ba6-bc7e-5b492566497c', 6, 19, 'picky.x', 0, 0, false, false, 'pending', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791792011140, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (17, 'e1879c62-4ce2-5ebc-8312-4f5731caa9a4', 7, 23, 'flapping.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791792075180, 1791792075180, NULL, false, false);
INSERT INTO public.deliveries VALUES (19, 'e4c727a2-6094-58dc-9e2e-0c58bc6b8893', 9, 25, 'untold.x', 0, 0, false, false, 'failed', 1, 503, 'The endpoint answered 503 Service Unavailable.', 1791792077200, 1791792077200, NULL, false, false);
INSERT INTO public.deliveries VALUES (21, '4757ba54-942c-555b-9a14-121dc8826366', 9, 27, 'untold.x', 0, 0, false, false, 'failed', 1, 503, 'The endpoint answered 503 Service Unavailable.', 1791792079220, 1791792079220, NULL, false, false);
INSERT INTO public.deliveries VALUES (56, '6518c7ee-2ec8-56b8-b7ce-6fb1cebcf21d', 36, 67, 'held.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792113610, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (25, 'd623b058-6317-5f65-89ae-cf0b6638ef41', 12, 30, 'ordered.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792081240, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (27, '2c3fa73b-c86d-5837-b7f5-f86c68dc05cd', 12, 32, 'ordered.x', 0, 0, false, false, 'delivered', 1, 200, NULL, 1791792082260, 1791792082260, NULL, false, false);
INSERT INTO public.deliveries VALUES (44, '0cee6acb-d0b0-5964-837e-27038d1d3082', 25, 51, 'filtered.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792098450, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (48, '7ec2bc60-daee-50bb-9127-62fa6b9cb8c9', 31, 59, 'resent.x', 0, 1, false, false, 'failed', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791792102530, 1791792103530, NULL, false, false);
INSERT INTO public.deliveries VALUES (66, 'd9ecd77b-0d7c-5f5b-a811-ecc55ed5808d', 39, 77, 'second.x', 0, 0, false, false, 'failed', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792122710, 1791792122710, NULL, false, false);
INSERT INTO public.deliveries VALUES (49, '417c87c8-07b3-5cbf-883d-20e929491c63', 31, 60, 'resent.x', 0, 1, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792104540, NULL, 1, false, false);
INSERT INTO public.deliveries VALUES (50, '9b015b57-734b-52ea-bdfe-369c6f7a9237', 31, 61, 'resent.x', 0, 0, false, false, 'failed', 2, 500, 'The endpoint answered 500 Internal Server Error.', 1791792106550, 1791792107550, 1, false, false);
INSERT INTO public.deliveries VALUES (67, '9698ea16-2e34-5b0a-b8c5-70a5f83d2b94', 40, 78, 'third.x', 0, 0, false, false, 'failed', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792123720, 1791792123720, NULL, false, false);
INSERT INTO public.deliveries VALUES (51, '7ff4eda3-dd17-564f-b9fe-1d65ca43c4a8', 32, 62, 'early.x', 0, 0, false, false, 'pending', 3, 500, 'The endpoint answered 500 Internal Server Error.', 1791792108560, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (52, 'e13f7f75-ecd6-5bf4-ad7d-80b6d9be9474', 33, 63, 'recovered.x', 0, 1, false, false, 'delivered', 1, 200, NULL, 1791792110570, 1791792111570, NULL, false, false);
INSERT INTO public.deliveries VALUES (68, '3911e99a-b23f-5fb9-8e51-c541e5c86d83', 40, 79, 'third.x', 0, 0, false, false, 'failed', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792124730, 1791792124730, NULL, false, false);
INSERT INTO public.deliveries VALUES (59, '1bf6d588-e91c-5b38-92ae-52b02729411a', 37, 70, 'cancelling.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792115640, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (53, 'd2faee3a-5696-5870-899e-74740db1c881', 34, 64, 'cancelled.x', 0, 0, false, false, 'cancelled', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792111580, 1791792112580, 0, false, false);
INSERT INTO public.deliveries VALUES (54, '57151567-f1fa-5530-81e7-4ba1a65bc6b1', 35, 65, 'maintained.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792112590, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (55, '81afcae3-2dc7-55f6-bac2-d5cef4b5aae1', 36, 66, 'held.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792112600, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (60, 'c41a3b69-b863-524f-b611-9697529fdb53', 37, 71, 'cancelling.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792116650, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (61, '99b0c262-970f-5c1b-b3b1-1b49f55e740f', 37, 72, 'cancelling.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792117660, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (69, '09eeaf13-cd56-58fe-a2c5-bf221089bbdd', 41, 80, 'erased.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792125740, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (62, 'd396de75-1c04-564c-9993-7db45f110958', 37, 73, 'cancelling.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792118670, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (57, '1bbd6ec7-68e3-5604-ae35-f34ae17a14f3', 37, 68, 'cancelling.x', 0, 0, false, false, 'cancelled', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792113620, 1791792119670, 0, false, false);
INSERT INTO public.deliveries VALUES (58, 'dd468560-0983-56a2-8f4a-b7fdd59af2ad', 37, 69, 'cancelling.x', 0, 0, false, false, 'cancelled', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792114630, 1791792119670, 0, false, false);
INSERT INTO public.deliveries VALUES (63, '29551c2b-da24-5a8b-8901-11416ce795c5', 38, 74, 'first.x', 0, 0, false, false, 'failed', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792119680, 1791792119680, NULL, false, false);
INSERT INTO public.deliveries VALUES (64, 'acf40674-ecee-5c4e-bfd5-0e5be174b686', 38, 75, 'first.x', 0, 0, false, false, 'failed', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792120690, 1791792120690, NULL, false, false);
INSERT INTO public.deliveries VALUES (65, 'ceef2a9d-d394-5057-aca1-7b4150b20615', 39, 76, 'second.x', 0, 0, false, false, 'failed', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792121700, 1791792121700, NULL, false, false);
INSERT INTO public.deliveries VALUES (70, '3c8fffe1-51ce-5cae-820b-3a298745050b', 42, 81, 'unswept.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792126750, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (71, 'af204b6e-7667-52f8-8ed2-35f7e89e0e81', 43, 82, 'unordered.x', 0, 0, false, false, 'pending', 1, 500, 'The endpoint answered 500 Internal Server Error.', 1791792127760, NULL, 0, false, false);
INSERT INTO public.deliveries VALUES (72, 'e4502523-919a-5db0-9e6b-e4a27a89315e', 43, 83, 'unordered.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792128770, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (73, '13067531-1f45-5e6a-8ac2-aeabfa642d30', 44, 84, 'recovering.x', 1, 1, false, false, 'delivered', 1, 200, NULL, 1791792128780, 1791792135890, NULL, false, false);
INSERT INTO public.deliveries VALUES (74, '37f1e86e-dba4-57dc-ad60-0d8a6e915c4a', 44, 85, 'recovering.x', 1, 1, false, false, 'delivered', 1, 200, NULL, 1791792129790, 1791792135890, NULL, false, false);
INSERT INTO public.deliveries VALUES (75, '4788c8da-6fae-56fc-96e4-99c6a41e38fb', 45, 89, 'gathering.x', 1, 1, false, false, 'pending', 0, 500, 'The endpoint answered 500 Internal Server Error.', 1791792130830, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (76, 'a44193a1-620a-57fb-bc19-83e470f57e0f', 45, 90, 'gathering.x', 1, 1, false, false, 'pending', 0, 500, 'The endpoint answered 500 Internal Server Error.', 1791792131840, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (77, '5eb9c99d-a60c-5170-8afe-be677ac862f0', 45, 91, 'gathering.x', 1, 1, false, false, 'pending', 0, 410, 'The endpoint answered 410 Gone.', 1791792132850, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (80, '0dd2a305-9e3a-5bc3-90d6-0a5efa380354', 45, 96, 'gathering.x', 1, 0, false, false, 'pending', 0, NULL, NULL, 1791792135900, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (79, '8d53bcbb-dea3-593f-b084-68545a9f5017', 46, 94, 'catching-up.x', 1, 1, false, false, 'pending', 0, 410, 'The endpoint answered 410 Gone.', 1791792134880, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (81, '3b980fcc-62cb-5ca4-b309-71e5bffd7f9f', 46, 95, 'catching-up.x', 1, 1, false, false, 'pending', 0, NULL, NULL, 1791792135890, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (78, '0091e32a-8698-5d03-b31d-9af8898c69d2', 46, 93, 'catching-up.x', 1, 1, false, false, 'delivered', 1, 200, NULL, 1791792133870, 1791792135900, NULL, false, false);
INSERT INTO public.deliveries VALUES (82, '363295ff-ec97-5698-915d-1e0fdadf2fbf', 48, 97, 'noted.x', 0, 0, false, false, 'failed', 1, 410, 'The endpoint answered 410 Gone.', 1791792135910, 1791792135910, NULL, false, false);
INSERT INTO public.deliveries VALUES (83, '343437ce-c03c-5983-bb5c-62ef3814ec04', 49, 98, 'killed.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792136920, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (84, '0030715a-c969-55e9-85cb-a202c3b15d94', 44, 86, 'recovering.x', 1, 1, false, false, 'pending', 0, NULL, NULL, 1791792130800, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (85, '49973992-e113-5a93-9ac7-c3f74f724d05', 44, 87, 'recovering.x', 1, 1, false, false, 'pending', 0, NULL, NULL, 1791792130810, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (86, 'e208f933-acdc-55df-9d8d-8ca95511b9a1', 44, 88, 'recovering.x', 1, 1, false, false, 'pending', 0, NULL, NULL, 1791792130820, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (95, 'efee64cd-3ea5-5e10-9e84-5132827b3963', 53, 107, 'refiltered.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792137010, NULL, NULL, false, true);
INSERT INTO public.deliveries VALUES (96, '4c9b72e6-05d4-58d1-85a1-e28b9c845905', 27, 54, 'skipped.x', 1, 1, false, false, 'pending', 0, NULL, NULL, 1791792100480, NULL, NULL, false, true);
INSERT INTO public.deliveries VALUES (97, '99fa0054-1ade-58da-a4e1-2496d2b18f88', 27, 55, 'skipped.x', 1, 1, false, false, 'pending', 0, NULL, NULL, 1791792100490, NULL, NULL, false, true);
INSERT INTO public.deliveries VALUES (98, 'cc9b9ead-5988-54a7-9dfe-95d01c2693a9', 27, 56, 'skipped.x', 1, 1, false, false, 'pending', 0, NULL, NULL, 1791792100500, NULL, NULL, false, true);
INSERT INTO public.deliveries VALUES (99, '92099ca2-7d3c-596d-9817-2a6b5ab134c0', 2, 108, 'both.x', 0, 0, false, false, 'pending', 0, NULL, NULL, 1791792137010, NULL, NULL, false, false);
INSERT INTO public.deliveries VALUES (100, '23107218-2b3f-5257-9615-cdddd8b2c02f', 10, 108, 'both.x', 0, 0, true, false, 'pending', 0, NULL, NULL, 1791792137010, NULL, NULL, false, false);
INSERT INTO public.encryption_keys VALUES ('5cb8a25793608df4');
INSERT INTO public.event_types VALUES (1, 'billing.x', 0, 1791788400000, 1791788400000, 'Paid', '{"type":"object","properties":{"total":{"type":"number"}}}', '{"total":1.5}');
INSERT INTO public.events VALUES (5, 5, 'warned-1', 'warned.x', 1791788400010, 1791788400010, 1, 1, NULL, 7, '\x7b226e223a317d', 1602516030, false, NULL, NULL);
INSERT INTO public.events VALUES (6, 1, 'billing-1', 'billing.x', 1791792001020, 1791792001020, 1, 2, NULL, 7, '\x7b226e223a317d', 1617519622, false, NULL, NULL);
INSERT INTO public.events VALUES (7, 1, '01a12f20-33e4-7cc6-b795-f4444a02e83a', 'webhook.test', 1791792002020, 1791792002020, 1, NULL, NULL, 35, '\x7b226d657373616765223a225468697320697320612074657374206576656e742e227d', 1382729123, false, NULL, NULL);
INSERT INTO public.events VALUES (9, 1, 'deleted-1', 'deleted.x', 1791792003040, 1791792003040, 1, 3, NULL, 7, '\x7b226e223a317d', 1568677502, false, NULL, NULL);
INSERT INTO public.events VALUES (10, 1, 'paused-1', 'paused.x', 1791792004050, 1791792004050, 1, 4, NULL, 7, '\x7b226e223a317d', 2111287621, false, NULL, NULL);
INSERT INTO public.events VALUES (11, 1, 'paused-2', 'paused.x', 1791792005060, 1791792005060, 1, 4, NULL, 7, '\x7b226e223a327d', 1542352585, false, NULL, NULL);
INSERT INTO public.events VALUES (12, 1, 'paused-3', 'paused.x', 1791792006070, 1791792006070, 0, 4, NULL, 7, '\x7b226e223a337d', 1447196528, false, NULL, NULL);
INSERT INTO public.events VALUES (8, 1, 'billing-2', 'billing.x', 1791792002030, 1791792002030, 1, 2, NULL, 0, '\x', 1481374237, false, NULL, NULL);
INSERT INTO public.events VALUES (13, 1, 'paused-4', 'paused.x', 1791792006080, 1791792006080, 0, 4, NULL, 0, '\x', 1565235644, false, NULL, NULL);
INSERT INTO public.events VALUES (14, 3, 'dead-1', 'dead.x', 1791792006090, 1791792006090, 1, 6, NULL, 7, '\x7b226e223a317d', 1001615403, false, NULL, NULL);
INSERT INTO public.events VALUES (15, 3, 'dead-2', 'dead.x', 1791792007100, 1791792007100, 1, 6, NULL, 7, '\x7b226e223a327d', 550975828, false, NULL, NULL);
INSERT INTO public.events VALUES (16, 3, 'dead-3', 'dead.x', 1791792008110, 1791792008110, 1, 6, NULL, 7, '\x7b226e223a337d', 2017665479, false, NULL, NULL);
INSERT INTO public.events VALUES (17, 3, 'picky-1', 'picky.x', 1791792009120, 1791792009120, 1, 6, NULL, 7, '\x7b226e223a317d', 606818401, false, NULL, NULL);
INSERT INTO public.events VALUES (18, 3, 'picky-2', 'picky.x', 1791792010130, 1791792010130, 1, 6, NULL, 7, '\x7b226e223a327d', 584583875, false, NULL, NULL);
INSERT INTO public.events VALUES (19, 3, 'picky-3', 'picky.x', 1791792011140, 1791792011140, 1, 6, NULL, 7, '\x7b226e223a337d', 1306588260, false, NULL, NULL);
INSERT INTO public.events VALUES (20, 3, 'picky-4', 'picky.x', 1791792012150, 1791792012150, 1, 6, NULL, 7, '\x7b226e223a347d', 388762791, false, NULL, NULL);
INSERT INTO public.events VALUES (21, 3, 'flapping-1', 'flapping.x', 1791792073160, 1791792073160, 1, 7, NULL, 7, '\x7b226e223a317d', 1179789046, false, NULL, NULL);
INSERT INTO public.events VALUES (22, 3, 'flapping-2', 'flapping.x', 1791792074170, 1791792074170, 1, 7, NULL, 7, '\x7b226e223a327d', 1528336573, false, NULL, NULL);
INSERT INTO public.events VALUES (23, 3, 'flapping-3', 'flapping.x', 1791792075180, 1791792075180, 1, 7, NULL, 7, '\x7b226e223a337d', 200936968, false, NULL, NULL);
INSERT INTO public.events VALUES (24, 3, 'half-told-1', 'half-told.x', 1791792076190, 1791792076190, 1, 8, NULL, 7, '\x7b226e223a317d', 1779982822, false, NULL, NULL);
INSERT INTO public.events VALUES (25, 1, 'untold-1', 'untold.x', 1791792077200, 1791792077200, 1, 9, NULL, 7, '\x7b226e223a317d', 1850177616, false, NULL, NULL);
INSERT INTO public.events VALUES (26, 1, 'untold-2', 'untold.x', 1791792078210, 1791792078210, 1, 9, NULL, 7, '\x7b226e223a327d', 810548510, false, NULL, NULL);
INSERT INTO public.events VALUES (27, 1, 'untold-3', 'untold.x', 1791792079220, 1791792079220, 1, 9, NULL, 7, '\x7b226e223a337d', 1151508370, false, NULL, NULL);
INSERT INTO public.events VALUES (28, 1, 'both-1', 'both.x', 1583013599500, 1791792080220, 2, 10, NULL, 85, '\x7b22746f74616c223a312e31302c22626967223a31323334353637383930313233343536373839303132332c22c3a9223a225c75303065395c2ff09f98805c7530303030222c227a223a3145332c2261223a5b5d7d', 895455963, false, NULL, NULL);
INSERT INTO public.events VALUES (29, 1, 'limited-1', 'limited.x', 1791792080230, 1791792080230, 1, 11, NULL, 7, '\x7b226e223a317d', 1946437684, false, NULL, NULL);
INSERT INTO public.events VALUES (30, 1, 'ordered-1', 'ordered.x', 1791792081240, 1791792081240, 1, 12, 'a', 7, '\x7b226e223a317d', 560707179, false, NULL, NULL);
INSERT INTO public.events VALUES (31, 1, 'ordered-2', 'ordered.x', 1791792082250, 1791792082250, 1, 12, 'a', 7, '\x7b226e223a327d', 1464460783, false, NULL, NULL);
INSERT INTO public.events VALUES (32, 1, 'ordered-3', 'ordered.x', 1791792082260, 1791792082260, 1, 12, 'b', 7, '\x7b226e223a337d', 1248876807, false, NULL, NULL);
INSERT INTO public.events VALUES (33, 1, 'ordered-4', 'ordered.x', 1791792083270, 1791792083270, 1, 12, 'a', 7, '\x7b226e223a347d', 1719129671, false, NULL, NULL);
INSERT INTO public.events VALUES (34, 5, 'basic-1', 'basic.x', 1791792083280, 1791792083280, 1, 17, NULL, 7, '\x7b226e223a317d', 1009536010, false, NULL, NULL);
INSERT INTO public.events VALUES (35, 5, 'oauth2-1', 'oauth2.x', 1791792084290, 1791792084290, 1, 17, NULL, 7, '\x7b226e223a317d', 2142357507, false, NULL, NULL);
INSERT INTO public.events VALUES (36, 5, 'mutual-1', 'mutual.x', 1791792085300, 1791792085300, 1, 17, NULL, 7, '\x7b226e223a317d', 1629354811, false, NULL, NULL);
INSERT INTO public.events VALUES (37, 5, 'ed25519-1', 'ed25519.x', 1791792086310, 1791792086310, 1, 17, NULL, 7, '\x7b226e223a317d', 715609642, false, NULL, NULL);
INSERT INTO public.events VALUES (38, 5, 'padded-1', 'padded.x', 1791792087320, 1791792087320, 1, 17, NULL, 7, '\x7b226e223a317d', 1283625770, false, NULL, NULL);
INSERT INTO public.events VALUES (39, 5, 'template-1', 'template.x', 1791792088330, 1791792088330, 1, 18, NULL, 7, '\x7b226e223a317d', 2006397826, false, NULL, NULL);
INSERT INTO public.events VALUES (41, 5, 'template-3', 'template.x', 1791792090350, 1791792090350, 1, 18, NULL, 7, '\x7b226e223a337d', 826169141, false, NULL, NULL);
INSERT INTO public.events VALUES (40, 5, 'template-2', 'template.x', 1791792089340, 1791792089340, 1, 18, NULL, 0, '\x', 1046184552, false, NULL, NULL);
INSERT INTO public.events VALUES (42, 5, 'untemplated-1', 'untemplated.x', 1791792091360, 1791792091360, 1, 19, NULL, 7, '\x7b226e223a317d', 1238028141, false, NULL, NULL);
INSERT INTO public.events VALUES (43, 5, 'broken-1', 'broken.x', 1791792092370, 1791792092370, 1, 20, NULL, 7, '\x7b226e223a317d', 487302596, false, NULL, NULL);
INSERT INTO public.events VALUES (44, 5, 'slack-1', 'slack.x', 1791792093380, 1791792093380, 1, 21, NULL, 7, '\x7b226e223a317d', 30842897, false, NULL, NULL);
INSERT INTO public.events VALUES (45, 5, 'teams-1', 'teams.x', 1791792094390, 1791792094390, 1, 22, NULL, 7, '\x7b226e223a317d', 2048054387, false, NULL, NULL);
INSERT INTO public.events VALUES (46, 5, 'discord-1', 'discord.x', 1791792095400, 1791792095400, 1, 23, NULL, 7, '\x7b226e223a317d', 137299507, false, NULL, NULL);
INSERT INTO public.events VALUES (47, 5, 'cloudevents-1', 'cloudevents.x', 1791792096410, 1791792096410, 1, 24, NULL, 7, '\x7b226e223a317d', 771821503, false, NULL, NULL);
INSERT INTO public.events VALUES (48, 6, 'filtered-1', 'filtered.x', 1791792097420, 1791792097420, 0, 25, NULL, 7, '\x7b226e223a317d', 2020601717, false, '[25]', NULL);
INSERT INTO public.events VALUES (49, 6, 'filtered-2', 'filtered.x', 1791792097430, 1791792097430, 1, 25, NULL, 7, '\x7b226e223a327d', 2057080034, false, NULL, NULL);
INSERT INTO public.events VALUES (50, 6, 'filtered-3', 'filtered.x', 1791792098440, 1791792098440, 0, 25, NULL, 7, '\x7b226e223a337d', 1160747400, false, '[25]', NULL);
INSERT INTO public.events VALUES (51, 6, 'filtered-4', 'filtered.x', 1791792098450, 1791792098450, 1, 25, NULL, 7, '\x7b226e223a347d', 1728436943, false, NULL, NULL);
INSERT INTO public.events VALUES (52, 6, 'faulty-1', 'faulty.x', 1791792099460, 1791792099460, 1, 26, NULL, 7, '\x7b226e223a317d', 1086502692, false, NULL, NULL);
INSERT INTO public.events VALUES (53, 6, 'skipped-1', 'skipped.x', 1791792100470, 1791792100470, 0, 27, NULL, 7, '\x7b226e223a317d', 912985842, false, '[27]', NULL);
INSERT INTO public.events VALUES (57, 5, 'traced-1', 'traced.x', 1791792100510, 1791792100510, 1, 28, NULL, 7, '\x7b226e223a317d', 595878934, false, NULL, '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01');
INSERT INTO public.events VALUES (58, 5, 'throttled-1', 'throttled.x', 1791792101520, 1791792101520, 1, 29, NULL, 7, '\x7b226e223a317d', 1007569888, false, NULL, NULL);
INSERT INTO public.events VALUES (59, 5, 'resent-1', 'resent.x', 1791792102530, 1791792102530, 1, 31, NULL, 7, '\x7b226e223a317d', 1744945587, false, NULL, NULL);
INSERT INTO public.events VALUES (60, 5, 'resent-2', 'resent.x', 1791792104540, 1791792104540, 1, 31, NULL, 7, '\x7b226e223a327d', 855632759, false, NULL, NULL);
INSERT INTO public.events VALUES (61, 5, 'resent-3', 'resent.x', 1791792106550, 1791792106550, 1, 31, NULL, 7, '\x7b226e223a337d', 2015033889, false, NULL, NULL);
INSERT INTO public.events VALUES (62, 5, 'early-1', 'early.x', 1791792108560, 1791792108560, 1, 32, NULL, 7, '\x7b226e223a317d', 587948930, false, NULL, NULL);
INSERT INTO public.events VALUES (63, 7, 'recovered-1', 'recovered.x', 1791792110570, 1791792110570, 1, 33, NULL, 7, '\x7b226e223a317d', 1356398373, false, NULL, NULL);
INSERT INTO public.events VALUES (64, 8, 'cancelled-1', 'cancelled.x', 1791792111580, 1791792111580, 1, 34, NULL, 7, '\x7b226e223a317d', 1412264356, true, NULL, NULL);
INSERT INTO public.events VALUES (54, 6, 'skipped-2', 'skipped.x', 1791792100480, 1791792100480, 1, 27, NULL, 7, '\x7b226e223a327d', 148939484, false, NULL, NULL);
INSERT INTO public.events VALUES (65, 1, 'maintained-1', 'maintained.x', 1791792112590, 1791792112590, 1, 35, NULL, 7, '\x7b226e223a317d', 619497752, false, NULL, NULL);
INSERT INTO public.events VALUES (67, 9, 'held-2', 'held.x', 1791792113610, 1791792113610, 1, 36, NULL, 7, '\x7b226e223a327d', 1979581151, false, NULL, NULL);
INSERT INTO public.events VALUES (71, 8, 'cancelling-4', 'cancelling.x', 1791792116650, 1791792116650, 1, 37, NULL, 7, '\x7b226e223a347d', 1020374459, false, NULL, NULL);
INSERT INTO public.events VALUES (68, 8, 'cancelling-1', 'cancelling.x', 1791792113620, 1791792113620, 1, 37, NULL, 7, '\x7b226e223a317d', 1181508297, true, NULL, NULL);
INSERT INTO public.events VALUES (74, 10, 'first-1', 'first.x', 1791792119680, 1791792119680, 1, 38, NULL, 7, '\x7b226e223a317d', 1274033946, false, NULL, NULL);
INSERT INTO public.events VALUES (75, 10, 'first-2', 'first.x', 1791792120690, 1791792120690, 1, 38, NULL, 7, '\x7b226e223a327d', 2062291174, false, NULL, NULL);
INSERT INTO public.events VALUES (80, 4, 'erased-1', 'erased.x', 1791792125740, 1791792125740, 1, 41, NULL, 7, '\x7b226e223a317d', 1614413025, false, NULL, NULL);
INSERT INTO public.events VALUES (91, 12, 'gathering-3', 'gathering.x', 1791792132850, 1791792132850, 1, 46, 'a', 7, '\x7b226e223a337d', 223660709, false, NULL, NULL);
INSERT INTO public.events VALUES (92, 12, 'gathering-4', 'gathering.x', 1791792133860, 1791792133860, 0, 46, 'a', 7, '\x7b226e223a347d', 1052295123, false, NULL, NULL);
INSERT INTO public.events VALUES (95, 12, 'catching-up-3', 'catching-up.x', 1791792135890, 1791792135890, 1, 46, 'a', 7, '\x7b226e223a337d', 386271767, false, NULL, NULL);
INSERT INTO public.events VALUES (97, 12, 'noted-1', 'noted.x', 1791792135910, 1791792135910, 1, 48, NULL, 7, '\x7b226e223a317d', 1405274551, false, NULL, NULL);
INSERT INTO public.events VALUES (87, 12, 'recovering-4', 'recovering.x', 1791792130810, 1791792130810, 1, 46, NULL, 7, '\x7b226e223a347d', 886680615, false, NULL, NULL);
INSERT INTO public.events VALUES (99, 1, 'billing-3', 'billing.x', 1791792136930, 1791792136930, 1, 49, NULL, 7, '\x7b226e223a337d', 1339659533, false, NULL, NULL);
INSERT INTO public.events VALUES (101, 6, 'undecided-2', 'undecided.x', 1791792136950, 1791792136950, 1, 50, NULL, 7, '\x7b226e223a327d', 1871558864, false, NULL, NULL);
INSERT INTO public.events VALUES (55, 6, 'skipped-3', 'skipped.x', 1791792100490, 1791792100490, 1, 27, NULL, 7, '\x7b226e223a337d', 1672857813, false, NULL, NULL);
INSERT INTO public.events VALUES (56, 6, 'skipped-4', 'skipped.x', 1791792100500, 1791792100500, 1, 27, NULL, 7, '\x7b226e223a347d', 178114707, false, NULL, NULL);
INSERT INTO public.events VALUES (66, 9, 'held-1', 'held.x', 1791792112600, 1791792112600, 1, 36, NULL, 7, '\x7b226e223a317d', 1396091785, false, NULL, NULL);
INSERT INTO public.events VALUES (72, 8, 'cancelling-5', 'cancelling.x', 1791792117660, 1791792117660, 1, 37, NULL, 7, '\x7b226e223a357d', 1421301457, false, NULL, NULL);
INSERT INTO public.events VALUES (77, 10, 'second-2', 'second.x', 1791792122710, 1791792122710, 1, 39, NULL, 7, '\x7b226e223a327d', 360789395, false, NULL, NULL);
INSERT INTO public.events VALUES (82, 1, 'unordered-1', 'unordered.x', 1791792127760, 1791792127760, 1, 43, NULL, 7, '\x7b226e223a317d', 629491973, false, NULL, NULL);
INSERT INTO public.events VALUES (83, 1, 'unordered-2', 'unordered.x', 1791792128770, 1791792128770, 1, 43, NULL, 7, '\x7b226e223a327d', 1273499562, false, NULL, NULL);
INSERT INTO public.events VALUES (85, 12, 'recovering-2', 'recovering.x', 1791792129790, 1791792129790, 1, 46, NULL, 7, '\x7b226e223a327d', 1283722895, false, NULL, NULL);
INSERT INTO public.events VALUES (93, 12, 'catching-up-1', 'catching-up.x', 1791792133870, 1791792133870, 1, 46, 'a', 7, '\x7b226e223a317d', 1077860153, false, NULL, NULL);
INSERT INTO public.events VALUES (96, 12, 'gathering-5', 'gathering.x', 1791792135900, 1791792135900, 1, 46, 'a', 7, '\x7b226e223a357d', 842315195, false, NULL, NULL);
INSERT INTO public.events VALUES (88, 12, 'recovering-5', 'recovering.x', 1791792130820, 1791792130820, 1, 46, NULL, 7, '\x7b226e223a357d', 1505666260, false, NULL, NULL);
INSERT INTO public.events VALUES (100, 6, 'undecided-1', 'undecided.x', 1791792136940, 1791792136940, 1, 50, NULL, 7, '\x7b226e223a317d', 1846304543, false, NULL, NULL);
INSERT INTO public.events VALUES (108, 1, 'both-2', 'both.x', 1791792137010, 1791792137010, 2, 49, NULL, 3, '\x5b325d', 80598697, false, NULL, NULL);
INSERT INTO public.events VALUES (109, 1, 'both-3', 'both.x', 1791792137010, 1791792137010, 2, 49, NULL, 3, '\x5b335d', 80598697, false, NULL, NULL);
INSERT INTO public.events VALUES (110, 6, 'undecided-5', 'undecided.x', 1791792137010, 1791792137010, 2, 53, NULL, 7, '\x7b226e223a357d', 80598697, false, NULL, NULL);
INSERT INTO public.events VALUES (111, 6, 'undecided-6', 'undecided.x', 1791792137010, 1791792137010, 2, 53, NULL, 7, '\x7b226e223a367d', 80598697, false, NULL, NULL);
INSERT INTO public.events VALUES (69, 8, 'cancelling-2', 'cancelling.x', 1791792114630, 1791792114630, 1, 37, NULL, 7, '\x7b226e223a327d', 947744711, true, NULL, NULL);
INSERT INTO public.events VALUES (79, 10, 'third-2', 'third.x', 1791792124730, 1791792124730, 1, 40, NULL, 7, '\x7b226e223a327d', 749689169, false, NULL, NULL);
INSERT INTO public.events VALUES (81, 1, 'unswept-1', 'unswept.x', 1791792126750, 1791792126750, 1, 42, NULL, 7, '\x7b226e223a317d', 739467907, false, NULL, NULL);
INSERT INTO public.events VALUES (94, 12, 'catching-up-2', 'catching-up.x', 1791792134880, 1791792134880, 1, 46, 'a', 7, '\x7b226e223a327d', 999971726, false, NULL, NULL);
INSERT INTO public.events VALUES (98, 1, 'killed-1', 'killed.x', 1791792136920, 1791792136920, 1, 49, NULL, 7, '\x7b226e223a317d', 1188014661, false, NULL, NULL);
INSERT INTO public.events VALUES (86, 12, 'recovering-3', 'recovering.x', 1791792130800, 1791792130800, 1, 46, NULL, 7, '\x7b226e223a337d', 1697548123, false, NULL, NULL);
INSERT INTO public.events VALUES (102, 6, 'undecided-3', 'undecided.x', 1791792136960, 1791792136960, 1, 50, NULL, 7, '\x7b226e223a337d', 1593083538, false, NULL, NULL);
INSERT INTO public.events VALUES (104, 6, 'refiltered-1', 'refiltered.x', 1791792136980, 1791792136980, 1, 53, NULL, 7, '\x7b226e223a317d', 100378747, false, NULL, NULL);
INSERT INTO public.events VALUES (106, 6, 'refiltered-3', 'refiltered.x', 1791792137000, 1791792137000, 1, 53, NULL, 7, '\x7b226e223a337d', 54761149, false, NULL, NULL);
INSERT INTO public.events VALUES (70, 8, 'cancelling-3', 'cancelling.x', 1791792115640, 1791792115640, 1, 37, NULL, 7, '\x7b226e223a337d', 357211656, false, NULL, NULL);
INSERT INTO public.events VALUES (73, 8, 'cancelling-6', 'cancelling.x', 1791792118670, 1791792118670, 1, 37, NULL, 7, '\x7b226e223a367d', 886995407, false, NULL, NULL);
INSERT INTO public.events VALUES (76, 10, 'second-1', 'second.x', 1791792121700, 1791792121700, 1, 39, NULL, 7, '\x7b226e223a317d', 171152044, false, NULL, NULL);
INSERT INTO public.events VALUES (78, 10, 'third-1', 'third.x', 1791792123720, 1791792123720, 1, 40, NULL, 7, '\x7b226e223a317d', 751742998, false, NULL, NULL);
INSERT INTO public.events VALUES (84, 12, 'recovering-1', 'recovering.x', 1791792128780, 1791792128780, 1, 46, NULL, 7, '\x7b226e223a317d', 446739932, false, NULL, NULL);
INSERT INTO public.events VALUES (89, 12, 'gathering-1', 'gathering.x', 1791792130830, 1791792130830, 1, 46, 'a', 7, '\x7b226e223a317d', 1784669815, false, NULL, NULL);
INSERT INTO public.events VALUES (90, 12, 'gathering-2', 'gathering.x', 1791792131840, 1791792131840, 1, 46, 'a', 7, '\x7b226e223a327d', 295017009, false, NULL, NULL);
INSERT INTO public.events VALUES (103, 6, 'undecided-4', 'undecided.x', 1791792136970, 1791792136970, 1, 50, NULL, 7, '\x7b226e223a347d', 1929698973, false, NULL, NULL);
INSERT INTO public.events VALUES (105, 6, 'refiltered-2', 'refiltered.x', 1791792136990, 1791792136990, 1, 53, NULL, 7, '\x7b226e223a327d', 183226368, false, NULL, NULL);
INSERT INTO public.events VALUES (107, 6, 'refiltered-4', 'refiltered.x', 1791792137010, 1791792137010, 1, 53, NULL, 7, '\x7b226e223a347d', 1759086205, false, NULL, NULL);
INSERT INTO public.fan_outs VALUES (109, 1, 2, '{"recipients":[[2,0,false,false],[10,0,true,false]]}');
INSERT INTO public.fan_outs VALUES (110, 6, 3, '{"recipients":[[51,0,false,true],[50,0,false,true]],"paused":[52],"tags":["order:7","user:7"]}');
INSERT INTO public.fan_outs VALUES (111, 6, 3, '{"recipients":[[51,0,false,true],[50,0,false,true]],"paused":[52],"tags":["order:7","user:7"]}');
INSERT INTO public.history VALUES (1, 1, 1791788400000, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/warned", "events": ["warned.*"]}');
INSERT INTO public.history VALUES (2, 1, 1791788400000, 'admin', '{"kind": "edited", "fields": {"timeout": {"from": "30s", "to": "5s"}}}');
INSERT INTO public.history VALUES (3, 2, 1791792001010, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/billing", "events": ["billing.*"]}');
INSERT INTO public.history VALUES (4, 2, 1791792001010, 'admin', '{"kind": "edited", "fields": {"events": {"from": ["billing.*"], "to": ["billing.*", "both.*"]}, "description": {"from": null, "to": "Invoices"}}}');
INSERT INTO public.history VALUES (5, 2, 1791792001010, 'admin', '{"kind": "secret_rotated", "grace": "1d"}');
INSERT INTO public.history VALUES (6, 3, 1791792003030, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/deleted", "events": ["deleted.*"]}');
INSERT INTO public.history VALUES (7, 3, 1791792004040, 'admin', '{"kind": "deleted"}');
INSERT INTO public.history VALUES (8, 4, 1791792004040, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/paused", "events": ["paused.*"]}');
INSERT INTO public.history VALUES (9, 4, 1791792005060, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (10, 5, 1791792006080, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/dead", "events": ["dead.*"]}');
INSERT INTO public.history VALUES (11, 6, 1791792006080, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/picky", "events": ["picky.*"]}');
INSERT INTO public.history VALUES (12, 7, 1791792073150, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/flapping", "events": ["flapping.*"]}');
INSERT INTO public.history VALUES (13, 8, 1791792076180, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/half-told", "events": ["half-told.*"]}');
INSERT INTO public.history VALUES (14, 8, 1791792076190, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (15, 9, 1791792077190, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/untold", "events": ["untold.*"]}');
INSERT INTO public.history VALUES (16, 9, 1791792079220, 'system', '{"kind": "paused", "reason": "failures"}');
INSERT INTO public.history VALUES (17, 10, 1791792080220, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/wire", "events": ["both.*"]}');
INSERT INTO public.history VALUES (18, 11, 1791792080220, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/limited", "events": ["limited.*"]}');
INSERT INTO public.history VALUES (19, 12, 1791792081230, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/ordered", "events": ["ordered.*"]}');
INSERT INTO public.history VALUES (20, 13, 1791792083270, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/basic", "events": ["basic.*"]}');
INSERT INTO public.history VALUES (21, 14, 1791792083270, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/oauth2", "events": ["oauth2.*"]}');
INSERT INTO public.history VALUES (22, 15, 1791792083270, 'admin', '{"kind": "created", "url": "https://127.0.0.1:36069/mutual", "events": ["mutual.*"]}');
INSERT INTO public.history VALUES (23, 16, 1791792083270, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/ed25519", "events": ["ed25519.*"]}');
INSERT INTO public.history VALUES (24, 17, 1791792083270, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/padded", "events": ["padded.*"]}');
INSERT INTO public.history VALUES (25, 14, 1791792083270, 'admin', '{"kind": "edited", "fields": {"auth": {"from": {"type": "oauth2", "token_url": "https://127.0.0.1:39101/token", "client_id": "hooks", "scope": "write", "audience": "https://api.example.com"}, "to": {"type": "oauth2", "token_url": "https://127.0.0.1:39101/token", "client_id": "hooks", "scope": "write", "audience": "https://api.example.com"}, "replaced": ["client_secret"]}}}');
INSERT INTO public.history VALUES (26, 18, 1791792088320, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/template", "events": ["template.*"]}');
INSERT INTO public.history VALUES (27, 18, 1791792091350, 'admin', '{"kind": "edited", "fields": {"template": {"from": "{\"key\": \"the-former-key\", \"n\": {{ data.n }}, \"text\": \"Number {{ data.n }} of {{ account }}\"}", "to": "{\"key\": \"the-current-key\", \"n\": {{ data.n }}, \"text\": \"Number {{ data.n }} of {{ account }}\"}"}}}');
INSERT INTO public.history VALUES (28, 19, 1791792091350, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/untemplated", "events": ["untemplated.*"]}');
INSERT INTO public.history VALUES (29, 19, 1791792092360, 'admin', '{"kind": "edited", "fields": {"template": {"from": "{\"key\": \"the-removed-key\", \"n\": {{ data.n }}, \"text\": \"Number {{ data.n }} of {{ account }}\"}", "to": null}}}');
INSERT INTO public.history VALUES (30, 20, 1791792092360, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/broken", "events": ["broken.*"]}');
INSERT INTO public.history VALUES (31, 21, 1791792093370, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/slack", "events": ["slack.*"]}');
INSERT INTO public.history VALUES (32, 22, 1791792094380, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/teams", "events": ["teams.*"]}');
INSERT INTO public.history VALUES (33, 23, 1791792095390, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/discord", "events": ["discord.*"]}');
INSERT INTO public.history VALUES (34, 24, 1791792096400, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/cloudevents", "events": ["cloudevents.*"]}');
INSERT INTO public.history VALUES (35, 25, 1791792097410, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/filtered", "events": ["filtered.*"]}');
INSERT INTO public.history VALUES (36, 26, 1791792099450, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/faulty", "events": ["faulty.*"]}');
INSERT INTO public.history VALUES (37, 27, 1791792100460, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/skipped", "events": ["skipped.*"]}');
INSERT INTO public.history VALUES (38, 27, 1791792100460, 'admin', '{"kind": "paused", "reason": "manual"}');
INSERT INTO public.history VALUES (39, 27, 1791792100500, 'admin', '{"kind": "edited", "fields": {"filter": {"from": "data.n > 1", "to": "data.n % 2 == 0"}}}');
INSERT INTO public.history VALUES (40, 28, 1791792100500, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/traced", "events": ["traced.*"]}');
INSERT INTO public.history VALUES (41, 29, 1791792101510, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/throttled", "events": ["throttled.*"]}');
INSERT INTO public.history VALUES (42, 30, 1791792102520, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/edited", "events": ["edited.*"]}');
INSERT INTO public.history VALUES (43, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": null, "to": "0"}}}');
INSERT INTO public.history VALUES (44, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "0", "to": "1"}}}');
INSERT INTO public.history VALUES (45, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "1", "to": "2"}}}');
INSERT INTO public.history VALUES (46, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "2", "to": "3"}}}');
INSERT INTO public.history VALUES (47, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "3", "to": "4"}}}');
INSERT INTO public.history VALUES (48, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "4", "to": "5"}}}');
INSERT INTO public.history VALUES (49, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "5", "to": "6"}}}');
INSERT INTO public.history VALUES (50, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "6", "to": "7"}}}');
INSERT INTO public.history VALUES (51, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "7", "to": "8"}}}');
INSERT INTO public.history VALUES (52, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "8", "to": "9"}}}');
INSERT INTO public.history VALUES (53, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "9", "to": "10"}}}');
INSERT INTO public.history VALUES (54, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "10", "to": "11"}}}');
INSERT INTO public.history VALUES (55, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "11", "to": "12"}}}');
INSERT INTO public.history VALUES (58, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "14", "to": "15"}}}');
INSERT INTO public.history VALUES (60, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "16", "to": "17"}}}');
INSERT INTO public.history VALUES (66, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "22", "to": "23"}}}');
INSERT INTO public.history VALUES (79, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "35", "to": "36"}}}');
INSERT INTO public.history VALUES (81, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "37", "to": "38"}}}');
INSERT INTO public.history VALUES (84, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "40", "to": "41"}}}');
INSERT INTO public.history VALUES (86, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "42", "to": "43"}}}');
INSERT INTO public.history VALUES (87, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "43", "to": "44"}}}');
INSERT INTO public.history VALUES (89, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "45", "to": "46"}}}');
INSERT INTO public.history VALUES (91, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "47", "to": "48"}}}');
INSERT INTO public.history VALUES (93, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "49", "to": "50"}}}');
INSERT INTO public.history VALUES (56, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "12", "to": "13"}}}');
INSERT INTO public.history VALUES (57, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "13", "to": "14"}}}');
INSERT INTO public.history VALUES (64, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "20", "to": "21"}}}');
INSERT INTO public.history VALUES (65, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "21", "to": "22"}}}');
INSERT INTO public.history VALUES (73, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "29", "to": "30"}}}');
INSERT INTO public.history VALUES (74, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "30", "to": "31"}}}');
INSERT INTO public.history VALUES (76, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "32", "to": "33"}}}');
INSERT INTO public.history VALUES (77, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "33", "to": "34"}}}');
INSERT INTO public.history VALUES (82, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "38", "to": "39"}}}');
INSERT INTO public.history VALUES (83, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "39", "to": "40"}}}');
INSERT INTO public.history VALUES (88, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "44", "to": "45"}}}');
INSERT INTO public.history VALUES (90, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "46", "to": "47"}}}');
INSERT INTO public.history VALUES (94, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "50", "to": "51"}}}');
INSERT INTO public.history VALUES (59, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "15", "to": "16"}}}');
INSERT INTO public.history VALUES (61, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "17", "to": "18"}}}');
INSERT INTO public.history VALUES (63, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "19", "to": "20"}}}');
INSERT INTO public.history VALUES (68, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "24", "to": "25"}}}');
INSERT INTO public.history VALUES (70, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "26", "to": "27"}}}');
INSERT INTO public.history VALUES (75, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "31", "to": "32"}}}');
INSERT INTO public.history VALUES (78, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "34", "to": "35"}}}');
INSERT INTO public.history VALUES (95, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "51", "to": "52"}}}');
INSERT INTO public.history VALUES (96, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "52", "to": "53"}}}');
INSERT INTO public.history VALUES (62, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "18", "to": "19"}}}');
INSERT INTO public.history VALUES (67, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "23", "to": "24"}}}');
INSERT INTO public.history VALUES (69, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "25", "to": "26"}}}');
INSERT INTO public.history VALUES (71, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "27", "to": "28"}}}');
INSERT INTO public.history VALUES (72, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "28", "to": "29"}}}');
INSERT INTO public.history VALUES (80, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "36", "to": "37"}}}');
INSERT INTO public.history VALUES (85, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "41", "to": "42"}}}');
INSERT INTO public.history VALUES (92, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "48", "to": "49"}}}');
INSERT INTO public.history VALUES (97, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "53", "to": "54"}}}');
INSERT INTO public.history VALUES (98, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "54", "to": "55"}}}');
INSERT INTO public.history VALUES (99, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "55", "to": "56"}}}');
INSERT INTO public.history VALUES (100, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "56", "to": "57"}}}');
INSERT INTO public.history VALUES (101, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "57", "to": "58"}}}');
INSERT INTO public.history VALUES (102, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "58", "to": "59"}}}');
INSERT INTO public.history VALUES (103, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "59", "to": "60"}}}');
INSERT INTO public.history VALUES (104, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "60", "to": "61"}}}');
INSERT INTO public.history VALUES (105, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "61", "to": "62"}}}');
INSERT INTO public.history VALUES (106, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "62", "to": "63"}}}');
INSERT INTO public.history VALUES (107, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "63", "to": "64"}}}');
INSERT INTO public.history VALUES (108, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "64", "to": "65"}}}');
INSERT INTO public.history VALUES (109, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "65", "to": "66"}}}');
INSERT INTO public.history VALUES (110, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "66", "to": "67"}}}');
INSERT INTO public.history VALUES (111, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "67", "to": "68"}}}');
INSERT INTO public.history VALUES (112, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "68", "to": "69"}}}');
INSERT INTO public.history VALUES (113, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "69", "to": "70"}}}');
INSERT INTO public.history VALUES (114, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "70", "to": "71"}}}');
INSERT INTO public.history VALUES (115, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "71", "to": "72"}}}');
INSERT INTO public.history VALUES (116, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "72", "to": "73"}}}');
INSERT INTO public.history VALUES (117, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "73", "to": "74"}}}');
INSERT INTO public.history VALUES (118, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "74", "to": "75"}}}');
INSERT INTO public.history VALUES (119, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "75", "to": "76"}}}');
INSERT INTO public.history VALUES (120, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "76", "to": "77"}}}');
INSERT INTO public.history VALUES (121, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "77", "to": "78"}}}');
INSERT INTO public.history VALUES (122, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "78", "to": "79"}}}');
INSERT INTO public.history VALUES (123, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "79", "to": "80"}}}');
INSERT INTO public.history VALUES (124, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "80", "to": "81"}}}');
INSERT INTO public.history VALUES (125, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "81", "to": "82"}}}');
INSERT INTO public.history VALUES (126, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "82", "to": "83"}}}');
INSERT INTO public.history VALUES (127, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "83", "to": "84"}}}');
INSERT INTO public.history VALUES (128, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "84", "to": "85"}}}');
INSERT INTO public.history VALUES (129, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "85", "to": "86"}}}');
INSERT INTO public.history VALUES (130, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "86", "to": "87"}}}');
INSERT INTO public.history VALUES (131, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "87", "to": "88"}}}');
INSERT INTO public.history VALUES (132, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "88", "to": "89"}}}');
INSERT INTO public.history VALUES (133, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "89", "to": "90"}}}');
INSERT INTO public.history VALUES (134, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "90", "to": "91"}}}');
INSERT INTO public.history VALUES (135, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "91", "to": "92"}}}');
INSERT INTO public.history VALUES (136, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "92", "to": "93"}}}');
INSERT INTO public.history VALUES (137, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "93", "to": "94"}}}');
INSERT INTO public.history VALUES (138, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "94", "to": "95"}}}');
INSERT INTO public.history VALUES (139, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "95", "to": "96"}}}');
INSERT INTO public.history VALUES (140, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "96", "to": "97"}}}');
INSERT INTO public.history VALUES (141, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "97", "to": "98"}}}');
INSERT INTO public.history VALUES (142, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "98", "to": "99"}}}');
INSERT INTO public.history VALUES (143, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "99", "to": "100"}}}');
INSERT INTO public.history VALUES (144, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "100", "to": "101"}}}');
INSERT INTO public.history VALUES (145, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "101", "to": "102"}}}');
INSERT INTO public.history VALUES (146, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "102", "to": "103"}}}');
INSERT INTO public.history VALUES (147, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "103", "to": "104"}}}');
INSERT INTO public.history VALUES (148, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "104", "to": "105"}}}');
INSERT INTO public.history VALUES (149, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "105", "to": "106"}}}');
INSERT INTO public.history VALUES (150, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "106", "to": "107"}}}');
INSERT INTO public.history VALUES (161, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "117", "to": "118"}}}');
INSERT INTO public.history VALUES (163, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "119", "to": "120"}}}');
INSERT INTO public.history VALUES (178, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "134", "to": "135"}}}');
INSERT INTO public.history VALUES (181, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "137", "to": "138"}}}');
INSERT INTO public.history VALUES (193, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "149", "to": "150"}}}');
INSERT INTO public.history VALUES (196, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "152", "to": "153"}}}');
INSERT INTO public.history VALUES (199, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "155", "to": "156"}}}');
INSERT INTO public.history VALUES (202, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "158", "to": "159"}}}');
INSERT INTO public.history VALUES (206, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "162", "to": "163"}}}');
INSERT INTO public.history VALUES (207, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "163", "to": "164"}}}');
INSERT INTO public.history VALUES (213, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "169", "to": "170"}}}');
INSERT INTO public.history VALUES (217, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "173", "to": "174"}}}');
INSERT INTO public.history VALUES (225, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "181", "to": "182"}}}');
INSERT INTO public.history VALUES (228, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "184", "to": "185"}}}');
INSERT INTO public.history VALUES (233, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "189", "to": "190"}}}');
INSERT INTO public.history VALUES (239, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "195", "to": "196"}}}');
INSERT INTO public.history VALUES (244, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "200", "to": "201"}}}');
INSERT INTO public.history VALUES (246, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "202", "to": "203"}}}');
INSERT INTO public.history VALUES (247, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "203", "to": "204"}}}');
INSERT INTO public.history VALUES (249, 32, 1791792108550, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/early", "events": ["early.*"]}');
INSERT INTO public.history VALUES (251, 34, 1791792111570, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/cancelled", "events": ["cancelled.*"]}');
INSERT INTO public.history VALUES (254, 37, 1791792113610, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/cancelling", "events": ["cancelling.*"]}');
INSERT INTO public.history VALUES (255, 38, 1791792119670, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/first", "events": ["first.*"]}');
INSERT INTO public.history VALUES (257, 40, 1791792123710, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/third", "events": ["third.*"]}');
INSERT INTO public.history VALUES (258, 41, 1791792125730, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/erased", "events": ["erased.*"]}');
INSERT INTO public.history VALUES (264, 45, 1791792128770, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/gathering", "events": ["gathering.*"]}');
INSERT INTO public.history VALUES (273, 48, 1791792135900, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/noted", "events": ["noted.*"]}');
INSERT INTO public.history VALUES (275, 49, 1791792136910, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/killed", "events": ["killed.*"]}');
INSERT INTO public.history VALUES (277, 51, 1791792136970, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/odd", "events": ["undecided.*"]}');
INSERT INTO public.history VALUES (281, 53, 1791792136990, 'admin', '{"kind": "edited", "fields": {"filter": {"from": "data.n % 2 == 0", "to": "data.n % 2 == 1"}}}');
INSERT INTO public.history VALUES (282, 27, 1791792137010, 'admin', '{"kind": "resumed"}');
INSERT INTO public.history VALUES (151, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "107", "to": "108"}}}');
INSERT INTO public.history VALUES (157, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "113", "to": "114"}}}');
INSERT INTO public.history VALUES (158, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "114", "to": "115"}}}');
INSERT INTO public.history VALUES (160, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "116", "to": "117"}}}');
INSERT INTO public.history VALUES (168, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "124", "to": "125"}}}');
INSERT INTO public.history VALUES (169, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "125", "to": "126"}}}');
INSERT INTO public.history VALUES (171, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "127", "to": "128"}}}');
INSERT INTO public.history VALUES (172, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "128", "to": "129"}}}');
INSERT INTO public.history VALUES (175, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "131", "to": "132"}}}');
INSERT INTO public.history VALUES (176, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "132", "to": "133"}}}');
INSERT INTO public.history VALUES (177, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "133", "to": "134"}}}');
INSERT INTO public.history VALUES (179, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "135", "to": "136"}}}');
INSERT INTO public.history VALUES (183, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "139", "to": "140"}}}');
INSERT INTO public.history VALUES (186, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "142", "to": "143"}}}');
INSERT INTO public.history VALUES (187, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "143", "to": "144"}}}');
INSERT INTO public.history VALUES (189, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "145", "to": "146"}}}');
INSERT INTO public.history VALUES (191, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "147", "to": "148"}}}');
INSERT INTO public.history VALUES (194, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "150", "to": "151"}}}');
INSERT INTO public.history VALUES (197, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "153", "to": "154"}}}');
INSERT INTO public.history VALUES (198, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "154", "to": "155"}}}');
INSERT INTO public.history VALUES (200, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "156", "to": "157"}}}');
INSERT INTO public.history VALUES (203, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "159", "to": "160"}}}');
INSERT INTO public.history VALUES (214, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "170", "to": "171"}}}');
INSERT INTO public.history VALUES (220, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "176", "to": "177"}}}');
INSERT INTO public.history VALUES (227, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "183", "to": "184"}}}');
INSERT INTO public.history VALUES (229, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "185", "to": "186"}}}');
INSERT INTO public.history VALUES (234, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "190", "to": "191"}}}');
INSERT INTO public.history VALUES (240, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "196", "to": "197"}}}');
INSERT INTO public.history VALUES (241, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "197", "to": "198"}}}');
INSERT INTO public.history VALUES (243, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "199", "to": "200"}}}');
INSERT INTO public.history VALUES (248, 31, 1791792102520, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/resent", "events": ["resent.*"]}');
INSERT INTO public.history VALUES (252, 35, 1791792112580, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/maintained", "events": ["maintained.*"]}');
INSERT INTO public.history VALUES (253, 36, 1791792112590, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/held", "events": ["held.*"]}');
INSERT INTO public.history VALUES (260, 42, 1791792127750, 'admin', '{"kind": "paused", "reason": "manual"}');
INSERT INTO public.history VALUES (272, 47, 1791792135900, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/system", "events": ["delivery.failed", "webhook.*"]}');
INSERT INTO public.history VALUES (276, 50, 1791792136930, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/undecided", "events": ["undecided.*"]}');
INSERT INTO public.history VALUES (279, 52, 1791792136970, 'admin', '{"kind": "paused", "reason": "manual"}');
INSERT INTO public.history VALUES (152, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "108", "to": "109"}}}');
INSERT INTO public.history VALUES (155, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "111", "to": "112"}}}');
INSERT INTO public.history VALUES (159, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "115", "to": "116"}}}');
INSERT INTO public.history VALUES (162, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "118", "to": "119"}}}');
INSERT INTO public.history VALUES (164, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "120", "to": "121"}}}');
INSERT INTO public.history VALUES (165, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "121", "to": "122"}}}');
INSERT INTO public.history VALUES (167, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "123", "to": "124"}}}');
INSERT INTO public.history VALUES (170, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "126", "to": "127"}}}');
INSERT INTO public.history VALUES (173, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "129", "to": "130"}}}');
INSERT INTO public.history VALUES (180, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "136", "to": "137"}}}');
INSERT INTO public.history VALUES (184, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "140", "to": "141"}}}');
INSERT INTO public.history VALUES (188, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "144", "to": "145"}}}');
INSERT INTO public.history VALUES (190, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "146", "to": "147"}}}');
INSERT INTO public.history VALUES (201, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "157", "to": "158"}}}');
INSERT INTO public.history VALUES (205, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "161", "to": "162"}}}');
INSERT INTO public.history VALUES (211, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "167", "to": "168"}}}');
INSERT INTO public.history VALUES (218, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "174", "to": "175"}}}');
INSERT INTO public.history VALUES (221, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "177", "to": "178"}}}');
INSERT INTO public.history VALUES (223, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "179", "to": "180"}}}');
INSERT INTO public.history VALUES (226, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "182", "to": "183"}}}');
INSERT INTO public.history VALUES (231, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "187", "to": "188"}}}');
INSERT INTO public.history VALUES (237, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "193", "to": "194"}}}');
INSERT INTO public.history VALUES (238, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "194", "to": "195"}}}');
INSERT INTO public.history VALUES (250, 33, 1791792110560, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/recovered", "events": ["recovered.*"]}');
INSERT INTO public.history VALUES (259, 42, 1791792126740, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/unswept", "events": ["unswept.*"]}');
INSERT INTO public.history VALUES (261, 43, 1791792127750, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/unordered", "events": ["unordered.*"]}');
INSERT INTO public.history VALUES (262, 43, 1791792128770, 'admin', '{"kind": "edited", "fields": {"ordered": {"from": true, "to": false}}}');
INSERT INTO public.history VALUES (263, 44, 1791792128770, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/recovering", "events": ["recovering.*"]}');
INSERT INTO public.history VALUES (267, 45, 1791792132850, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (268, 46, 1791792134880, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (269, 44, 1791792135890, 'admin', '{"kind": "resumed"}');
INSERT INTO public.history VALUES (270, 45, 1791792135890, 'admin', '{"kind": "resumed"}');
INSERT INTO public.history VALUES (274, 48, 1791792135910, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (280, 53, 1791792136970, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/refiltered", "events": ["refiltered.*"]}');
INSERT INTO public.history VALUES (153, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "109", "to": "110"}}}');
INSERT INTO public.history VALUES (154, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "110", "to": "111"}}}');
INSERT INTO public.history VALUES (156, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "112", "to": "113"}}}');
INSERT INTO public.history VALUES (166, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "122", "to": "123"}}}');
INSERT INTO public.history VALUES (174, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "130", "to": "131"}}}');
INSERT INTO public.history VALUES (182, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "138", "to": "139"}}}');
INSERT INTO public.history VALUES (185, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "141", "to": "142"}}}');
INSERT INTO public.history VALUES (192, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "148", "to": "149"}}}');
INSERT INTO public.history VALUES (195, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "151", "to": "152"}}}');
INSERT INTO public.history VALUES (204, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "160", "to": "161"}}}');
INSERT INTO public.history VALUES (208, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "164", "to": "165"}}}');
INSERT INTO public.history VALUES (209, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "165", "to": "166"}}}');
INSERT INTO public.history VALUES (210, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "166", "to": "167"}}}');
INSERT INTO public.history VALUES (212, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "168", "to": "169"}}}');
INSERT INTO public.history VALUES (215, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "171", "to": "172"}}}');
INSERT INTO public.history VALUES (216, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "172", "to": "173"}}}');
INSERT INTO public.history VALUES (219, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "175", "to": "176"}}}');
INSERT INTO public.history VALUES (222, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "178", "to": "179"}}}');
INSERT INTO public.history VALUES (224, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "180", "to": "181"}}}');
INSERT INTO public.history VALUES (230, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "186", "to": "187"}}}');
INSERT INTO public.history VALUES (232, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "188", "to": "189"}}}');
INSERT INTO public.history VALUES (235, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "191", "to": "192"}}}');
INSERT INTO public.history VALUES (236, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "192", "to": "193"}}}');
INSERT INTO public.history VALUES (242, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "198", "to": "199"}}}');
INSERT INTO public.history VALUES (245, 30, 1791792102520, 'admin', '{"kind": "edited", "fields": {"description": {"from": "201", "to": "202"}}}');
INSERT INTO public.history VALUES (256, 39, 1791792121690, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/second", "events": ["second.*"]}');
INSERT INTO public.history VALUES (265, 46, 1791792128770, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/catching-up", "events": ["catching-up.*"]}');
INSERT INTO public.history VALUES (266, 44, 1791792129790, 'system', '{"kind": "paused", "reason": "gone"}');
INSERT INTO public.history VALUES (271, 46, 1791792135900, 'admin', '{"kind": "resumed"}');
INSERT INTO public.history VALUES (278, 52, 1791792136970, 'admin', '{"kind": "created", "url": "https://127.0.0.1:44743/dozing", "events": ["undecided.*"]}');
INSERT INTO public.history VALUES (283, 12, 1791792137010, 'portal:ann', '{"kind": "edited", "fields": {"description": {"from": null, "to": "Edited in the portal"}}}');
INSERT INTO public.holds VALUES (1, '32450001-4814-4827-8b58-7308b9047f85', 0, 0, 4503599627370496, 1791792112580, 'A deploy', 'admin', true, 1791792112580);
INSERT INTO public.holds VALUES (2, '10ef88d7-1e1c-408d-a21c-cfeadbe4c335', 0, 0, 1791964912580, 1792051312580, 'An upgrade', 'admin', true, 1791792112580);
INSERT INTO public.holds VALUES (3, '2702e0de-1c7c-42c7-a00d-5cc8608304f4', 1, 35, 0, 1791793912580, 'Maintenance', 'token:58d2d5b5-4d4f-42f2-82cc-8a3997241905', false, 1791792112580);
INSERT INTO public.holds VALUES (4, '9140c471-1535-4fcc-8fff-ef9f6cc686b3', 9, 0, 0, 4503599627370496, 'An unpaid bill', 'admin', true, 1791792113600);
INSERT INTO public.holds VALUES (5, '481bfc63-074a-4520-a483-9e8ef5c06a9d', 6, 53, 0, 4503599627370496, NULL, 'admin', true, 1791792136970);
INSERT INTO public.lanes VALUES (1, 5, NULL, 1791795600010, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (3, 1, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (4, 1, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (5, 3, NULL, 1791793873150, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (6, 3, NULL, 1791793873150, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (7, 3, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (8, 3, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (9, 1, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (11, 1, NULL, 1791792680230, 4, false, 1791792080618, NULL, NULL);
INSERT INTO public.lanes VALUES (13, 5, NULL, 1791792143280, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (14, 5, NULL, 1791792144290, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (15, 5, NULL, 1791792145300, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (16, 5, NULL, 1791792146310, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (17, 5, NULL, 1791792147320, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (18, 5, NULL, 1791792150350, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (19, 5, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (20, 5, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (21, 5, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (22, 5, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (23, 5, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (24, 5, NULL, 1791792156410, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (25, 6, NULL, 1791792158450, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (26, 6, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (28, 5, NULL, 1791792160510, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (29, 5, NULL, 1791792161520, 32, false, 1791792102520, 1, NULL);
INSERT INTO public.lanes VALUES (30, 5, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (31, 5, NULL, 1791792705540, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (32, 5, NULL, 1791793910560, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (33, 7, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (35, 1, NULL, 4503599627370496, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (34, 8, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (36, 9, NULL, 4503599627370496, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (37, 8, NULL, 1791792175640, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (40, 10, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (41, 4, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (42, 1, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (43, 1, NULL, 1791792187760, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (46, 12, '9105eda470384f6e9cd9aeafa8d47f3d', NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (38, 10, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (39, 10, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (48, 12, '9105eda470384f6e9cd9aeafa8d47f3d', NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (49, 1, '9105eda470384f6e9cd9aeafa8d47f3d', NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (51, 6, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (27, 6, NULL, 1791792137010, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (10, 1, NULL, 1791792137010, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (44, 12, NULL, 1791792136920, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (53, 6, NULL, 1791792136980, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (45, 12, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (2, 1, NULL, 1791792136930, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (52, 6, NULL, 1791792136970, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (12, 1, NULL, 1791792137010, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (47, 13, NULL, NULL, 32, false, 0, NULL, NULL);
INSERT INTO public.lanes VALUES (50, 6, NULL, 1791792136940, 32, false, 0, NULL, NULL);
INSERT INTO public.nodes VALUES ('9105eda470384f6e9cd9aeafa8d47f3d', 1798899365801, '5cb8a25793608df4', 0, 1791792135910, NULL, NULL);
INSERT INTO public.notices VALUES (3, 'f7bf3861-0bde-4478-8aea-cd96259083bd', 8, 'gone', 1, 'The endpoint answered 410 Gone.', 1791792076190, '["cto@globex.example"]', 1, 1791792078190);
INSERT INTO public.notices VALUES (4, 'e154075c-0a12-41b2-bd53-0a6035001b20', 9, 'failures', 3, 'The endpoint answered 503 Service Unavailable.', 1791792079220, NULL, 0, 1791792079220);
INSERT INTO public.notices VALUES (5, '6a52dc94-2dc7-46d2-b63e-1947b2a05ac9', 44, 'gone', 2, 'The endpoint answered 410 Gone.', 1791792129790, NULL, 0, 1791792129790);
INSERT INTO public.notices VALUES (6, '7eab9d20-a9ab-4821-a657-9156aa8eb890', 45, 'gone', 3, 'The endpoint answered 410 Gone.', 1791792132850, NULL, 0, 1791792132850);
INSERT INTO public.notices VALUES (7, 'c9a40ef6-b783-4bf4-8a12-5785292a9343', 46, 'gone', 2, 'The endpoint answered 410 Gone.', 1791792134880, NULL, 0, 1791792134880);
INSERT INTO public.notices VALUES (8, 'ed0bafaf-3934-458a-bd76-3644465cf56c', 48, 'gone', 1, 'The endpoint answered 410 Gone.', 1791792135910, NULL, 0, 1791792135910);
INSERT INTO public.queue VALUES (1, 1, 0, 0, 1, 1791795600010, NULL, NULL, 5);
INSERT INTO public.queue VALUES (49, 31, 0, 0, 1, 1791792705540, NULL, NULL, 60);
INSERT INTO public.queue VALUES (51, 32, 0, 0, 3, 1791793910560, NULL, NULL, 62);
INSERT INTO public.queue VALUES (54, 35, 0, 0, 0, 1791792112590, NULL, NULL, 65);
INSERT INTO public.queue VALUES (55, 36, 0, 0, 1, 1791792172600, NULL, NULL, 66);
INSERT INTO public.queue VALUES (56, 36, 0, 0, 0, 1791792113610, NULL, NULL, 67);
INSERT INTO public.queue VALUES (8, 5, 0, 0, 2, 1791793873150, NULL, NULL, 14);
INSERT INTO public.queue VALUES (11, 6, 0, 0, 2, 1791793873150, NULL, NULL, 17);
INSERT INTO public.queue VALUES (9, 5, 0, 0, 2, 1791793873150, NULL, NULL, 15);
INSERT INTO public.queue VALUES (10, 5, 0, 0, 2, 1791793873150, NULL, NULL, 16);
INSERT INTO public.queue VALUES (12, 6, 0, 0, 2, 1791793873150, NULL, NULL, 18);
INSERT INTO public.queue VALUES (13, 6, 0, 0, 2, 1791793873150, NULL, NULL, 19);
INSERT INTO public.queue VALUES (59, 37, 0, 0, 1, 1791792175640, NULL, NULL, 70);
INSERT INTO public.queue VALUES (60, 37, 0, 0, 1, 1791792176650, NULL, NULL, 71);
INSERT INTO public.queue VALUES (61, 37, 0, 0, 1, 1791792177660, NULL, NULL, 72);
INSERT INTO public.queue VALUES (62, 37, 0, 0, 1, 1791792178670, NULL, NULL, 73);
INSERT INTO public.queue VALUES (23, 10, 0, 0, 1, 1791792140220, NULL, NULL, 28);
INSERT INTO public.queue VALUES (22, 2, 0, 0, 1, 1791792140220, NULL, NULL, 28);
INSERT INTO public.queue VALUES (24, 11, 0, 0, 1, 1791792680230, NULL, NULL, 29);
INSERT INTO public.queue VALUES (25, 12, 0, 0, 1, 1791792141240, '12 0 a', true, 30);
INSERT INTO public.queue VALUES (26, 12, 0, -1, 0, 1791792082250, '12 0 a', false, 31);
INSERT INTO public.queue VALUES (69, 41, 0, 0, 1, 1791792185740, NULL, NULL, 80);
INSERT INTO public.queue VALUES (28, 12, 0, -1, 0, 1791792083270, '12 0 a', false, 33);
INSERT INTO public.queue VALUES (29, 13, 0, 0, 1, 1791792143280, NULL, NULL, 34);
INSERT INTO public.queue VALUES (70, 42, 0, 0, 1, 1791792186750, NULL, NULL, 81);
INSERT INTO public.queue VALUES (30, 14, 0, 0, 1, 1791792144290, NULL, NULL, 35);
INSERT INTO public.queue VALUES (31, 15, 0, 0, 1, 1791792145300, NULL, NULL, 36);
INSERT INTO public.queue VALUES (71, 43, 0, 0, 1, 1791792187760, '43 0 ', true, 82);
INSERT INTO public.queue VALUES (32, 16, 0, 0, 1, 1791792146310, NULL, NULL, 37);
INSERT INTO public.queue VALUES (72, 43, 0, -1, 0, 1791792128770, '43 0 ', false, 83);
INSERT INTO public.queue VALUES (33, 17, 0, 0, 1, 1791792147320, NULL, NULL, 38);
INSERT INTO public.queue VALUES (36, 18, 0, 0, 1, 1791792150350, NULL, NULL, 41);
INSERT INTO public.queue VALUES (42, 24, 0, 0, 1, 1791792156410, NULL, NULL, 47);
INSERT INTO public.queue VALUES (44, 25, 0, 0, 1, 1791792158450, NULL, NULL, 51);
INSERT INTO public.queue VALUES (76, 45, 1, -1, 8, 1791792135890, '45 1 a', false, 90);
INSERT INTO public.queue VALUES (46, 28, 0, 0, 1, 1791792160510, NULL, NULL, 57);
INSERT INTO public.queue VALUES (77, 45, 1, -1, 8, 1791792135890, '45 1 a', false, 91);
INSERT INTO public.queue VALUES (75, 45, 1, 0, 8, 1791792135890, '45 1 a', true, 89);
INSERT INTO public.queue VALUES (47, 29, 0, 0, 1, 1791792161520, NULL, NULL, 58);
INSERT INTO public.queue VALUES (80, 45, 1, -1, 0, 1791792135900, '45 1 a', false, 96);
INSERT INTO public.queue VALUES (81, 46, 1, -1, 8, 1791792135900, '46 1 a', false, 95);
INSERT INTO public.queue VALUES (79, 46, 1, 1798899295189698, 8, 1791792135900, '46 1 a', true, 94);
INSERT INTO public.queue VALUES (83, 49, 0, 1798899295923172, 0, 1791792136920, NULL, NULL, 98);
INSERT INTO public.queue VALUES (84, 44, 1, 0, 8, 1791792136920, NULL, NULL, 86);
INSERT INTO public.queue VALUES (85, 44, 1, 0, 8, 1791792136920, NULL, NULL, 87);
INSERT INTO public.queue VALUES (86, 44, 1, 0, 8, 1791792136920, NULL, NULL, 88);
INSERT INTO public.queue VALUES (87, 2, 0, 0, 0, 1791792136930, NULL, NULL, 99);
INSERT INTO public.queue VALUES (88, 50, 0, 0, 0, 1791792136940, NULL, NULL, 100);
INSERT INTO public.queue VALUES (89, 50, 0, 0, 0, 1791792136950, NULL, NULL, 101);
INSERT INTO public.queue VALUES (90, 50, 0, 0, 0, 1791792136960, NULL, NULL, 102);
INSERT INTO public.queue VALUES (91, 50, 0, 0, 0, 1791792136970, NULL, NULL, 103);
INSERT INTO public.queue VALUES (92, 53, 0, 0, 0, 1791792136980, NULL, NULL, 104);
INSERT INTO public.queue VALUES (93, 53, 0, 0, 0, 1791792136990, NULL, NULL, 105);
INSERT INTO public.queue VALUES (94, 53, 0, 0, 0, 1791792137000, NULL, NULL, 106);
INSERT INTO public.queue VALUES (95, 53, 0, 0, 0, 1791792137010, NULL, NULL, 107);
INSERT INTO public.queue VALUES (96, 27, 1, 0, 8, 1791792137010, NULL, NULL, 54);
INSERT INTO public.queue VALUES (97, 27, 1, 0, 8, 1791792137010, NULL, NULL, 55);
INSERT INTO public.queue VALUES (98, 27, 1, 0, 8, 1791792137010, NULL, NULL, 56);
INSERT INTO public.queue VALUES (99, 2, 0, 0, 0, 1791792137010, NULL, NULL, 108);
INSERT INTO public.queue VALUES (100, 10, 0, 0, 0, 1791792137010, NULL, NULL, 108);
INSERT INTO public.recoveries VALUES (1, '6fb9700c-649b-4be0-af87-3db6554945de', 2, 0, 1791792001011, 1791792001011, true, 0, 0, 0, false, 0, 0, 1791792001010, 1791792001010, 0, 0, 0, 0, 0, 0, 0, true, NULL, NULL, NULL, NULL, 0, 0);
INSERT INTO public.recoveries VALUES (2, '334b1109-18f0-4d7e-9f4e-da17d2b7365b', 32, 0, 1791792108560, 1791792110561, true, 1, 1, 1, true, 1791792108560, 51, 1791792110560, 1791792110560, 0, 1, 0, 1, 0, 0, 1, true, 'early.*', NULL, NULL, NULL, 0, 0);
INSERT INTO public.recoveries VALUES (3, 'e71a5ff0-1c42-431d-a220-2c4f4d5bb082', 33, 0, 1791788511570, 1791792111571, true, 1, 1, 1, true, 1791792110570, 52, 1791792111570, 1791792111570, 0, 0, 0, 0, 0, 1, 0, true, NULL, NULL, NULL, 1, 0, 0);
INSERT INTO public.recoveries VALUES (5, '8cc05089-dbb8-460c-bedd-98409da7ec7b', 45, 1, 1791792130830, 1791792135891, true, 4, 0, 3, false, 1791792132850, 77, 1791792135890, NULL, 1, 0, 0, 0, 0, 0, 0, true, NULL, NULL, NULL, NULL, 0, 0);
INSERT INTO public.recoveries VALUES (6, 'f93028b4-88c2-4b5c-9419-6b2792811ed6', 46, 1, 1791792133870, 1791792135901, true, 3, 1, 3, true, 1791792135901, 79, 1791792135900, NULL, 1, 0, 1, 0, 0, 1, 0, true, NULL, NULL, NULL, NULL, 1791792135890, 95);
INSERT INTO public.recoveries VALUES (7, 'c0e6fbaf-ba81-46a0-8eaf-7b6c380f468a', 38, 0, 1791788535900, 1791792135901, true, 1, 0, 0, false, 0, 0, 1791792135900, NULL, 0, 0, 0, 0, 0, 0, 0, true, NULL, NULL, 'order:1', 4, 0, 0);
INSERT INTO public.recoveries VALUES (8, 'fbfa0009-941c-4599-979b-7b022db366ae', 39, 0, 1791788535900, 1791792135901, true, 1, 0, 0, false, 0, 0, 1791792135900, NULL, 0, 0, 0, 0, 0, 0, 0, true, NULL, NULL, 'order:1', 4, 0, 0);
INSERT INTO public.recoveries VALUES (4, '201fdac8-8dce-4e13-b1b0-2401f782830d', 44, 1, 1791792128780, 1791792135891, true, 5, 0, 5, false, 1791792135891, 74, 1791792135890, NULL, 3, 0, 3, 0, 0, 2, 0, true, NULL, NULL, NULL, NULL, 1791792130820, 88);
INSERT INTO public.recoveries VALUES (9, '80e84143-fb2d-4d93-95d5-25ce0aabbba1', 27, 1, 1791792100460, 1791792137011, true, 3, 0, 3, true, 1791792137011, 0, 1791792137010, NULL, 3, 0, 3, 0, 0, 0, 0, true, NULL, NULL, NULL, NULL, 1791792100500, 56);
INSERT INTO public.sign_ins VALUES ('00a87817c988ad200c4dc9bd99384f9f6806e79472176d4c09d6e4a17e9b5c18', 'portal', 1, 'portal:ann', false, NULL, 1791835337010, 'admin key');
INSERT INTO public.sign_ins VALUES ('19194502542c729eb6df667c59b4fe431d9b9aff1fbd73258591e8e5021360d3', 'used_link', 1, 'portal:ann', false, NULL, 1791793037010, 'admin key');
INSERT INTO public.sign_ins VALUES ('b857fe977dae49082e03f706adbfb2c5c83be7d3964e0fc33fabcde2b306ffef', 'console', NULL, 'admin', false, NULL, 1791835337010, NULL);
INSERT INTO public.sign_ins VALUES ('0c786a7bfa9f31ebadfe32cd179f730e26535133f60e37201c4f2fd07aa61da6', 'console', NULL, 'token:26aab8a2-5862-43ce-8175-718cc4e4b539', true, NULL, 1791835337010, 'token:5db37af22d8e7e0a5a2641952cf2a20cac4cdf0a50bb65e5008c93b41b7a40d6');
INSERT INTO public.sign_ins VALUES ('e045b26bd9675291410106c52ac963d0d68c34e75a1921aeb1b2b5af11ab8121', 'link', 1, 'portal:bob', false, '0deb9729-085f-417e-8bfa-b1319bbbabe5', 1791793037010, 'admin key');
INSERT INTO public.sign_ins VALUES ('117186122d0b8a5e5f033f356221d3c3df2c00accf0a7760fcc43deeeeae6c9f', 'link', 1, 'portal', true, NULL, 1791793037010, 'admin key');
INSERT INTO public.skips VALUES (12, 4, 1791792006070);
INSERT INTO public.skips VALUES (13, 4, NULL);
INSERT INTO public.skips VALUES (92, 45, 1791792133860);
INSERT INTO public.state VALUES ('clock', 1791792133870);
INSERT INTO public.state VALUES ('retention clock', 1791792133870);
INSERT INTO public.state VALUES ('failures watched at', 1791792136970);
INSERT INTO public.submissions VALUES ('2e41fb6ff3389ec302b8e5686d1299c8', 1791792137010, 'gAAAAABrOQZkf785K1TOKa8N8dn-n7rKsFKFXMDA2l04ZLSbD42Q79eYf0WpZ9SQhlD5IBMDCP92AUDjW6vX8EpIgW5hwNBOhHPwOygVcPVMSkGWpfOdtPzGUSDHv77QkQxnmzkqrgBh8J7jizVHWYH5_O-ok4t1jpt7EBoP2gf61dmFgzJiI-YA5FRceX0cMtwfQGaWlDo9DUQogYlxQWdsYO2kUK1QzKiKRMqKoY-BzLpubpv02HzhVmCyjlmJRVz_bn2ihWSpGItmZvQuuqYBn3-jGOoqfQ==');
INSERT INTO public.system_events VALUES (1, 12, 'webhook.paused', '{"account":"initech","webhook_id":"933fd6bc-9cd2-46f3-9b87-2dd12521a215","reason":"gone"}', 1791792135910);
INSERT INTO public.system_events VALUES (2, 12, 'delivery.failed', '{"account":"initech","webhook_id":"933fd6bc-9cd2-46f3-9b87-2dd12521a215","delivery_id":"363295ff-ec97-5698-915d-1e0fdadf2fbf","event_id":"noted-1","event":"noted.x","attempts":1,"last_status_code":410,"last_error":"The endpoint answered 410 Gone."}', 1791792135910);
INSERT INTO public.system_events VALUES (3, 6, 'webhook.paused', '{"account":"sieve","webhook_id":"836af612-422c-460a-a146-9c48318fa4d4","reason":"manual"}', 1791792136970);
INSERT INTO public.tags VALUES (6, 'invoice:7', 1, 1791792001020);
INSERT INTO public.tags VALUES (6, 'user:42', 1, 1791792001020);
INSERT INTO public.tags VALUES (68, 'bad', 8, 1791792113620);
INSERT INTO public.tags VALUES (69, 'bad', 8, 1791792114630);
INSERT INTO public.tags VALUES (70, 'bad', 8, 1791792115640);
INSERT INTO public.tags VALUES (71, 'bad', 8, 1791792116650);
INSERT INTO public.tags VALUES (72, 'bad', 8, 1791792117660);
INSERT INTO public.tags VALUES (73, 'good', 8, 1791792118670);
INSERT INTO public.tags VALUES (74, 'order:1', 10, 1791792119680);
INSERT INTO public.tags VALUES (76, 'order:1', 10, 1791792121700);
INSERT INTO public.tags VALUES (78, 'order:1', 10, 1791792123720);
INSERT INTO public.tags VALUES (80, 'user:42', 4, 1791792125740);
INSERT INTO public.tallies VALUES (1, 1791788400000, 0, 1);
INSERT INTO public.tallies VALUES (3, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (4, 1791792000000, 0, 2);
INSERT INTO public.tallies VALUES (6, 1791792000000, 1, 6);
INSERT INTO public.tallies VALUES (5, 1791792000000, 0, 6);
INSERT INTO public.tallies VALUES (7, 1791792000000, 1, 2);
INSERT INTO public.tallies VALUES (8, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (9, 1791792000000, 0, 3);
INSERT INTO public.tallies VALUES (10, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (2, 1791792000000, 3, 2);
INSERT INTO public.tallies VALUES (11, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (12, 1791792000000, 1, 1);
INSERT INTO public.tallies VALUES (13, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (14, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (15, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (16, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (17, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (18, 1791792000000, 1, 2);
INSERT INTO public.tallies VALUES (19, 1791792000000, 1, 0);
INSERT INTO public.tallies VALUES (20, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (21, 1791792000000, 1, 0);
INSERT INTO public.tallies VALUES (22, 1791792000000, 1, 0);
INSERT INTO public.tallies VALUES (23, 1791792000000, 1, 0);
INSERT INTO public.tallies VALUES (24, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (25, 1791792000000, 1, 1);
INSERT INTO public.tallies VALUES (26, 1791792000000, 1, 0);
INSERT INTO public.tallies VALUES (28, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (29, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (31, 1791792000000, 2, 4);
INSERT INTO public.tallies VALUES (32, 1791792000000, 0, 3);
INSERT INTO public.tallies VALUES (33, 1791792000000, 1, 1);
INSERT INTO public.tallies VALUES (34, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (36, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (37, 1791792000000, 0, 6);
INSERT INTO public.tallies VALUES (38, 1791792000000, 0, 2);
INSERT INTO public.tallies VALUES (39, 1791792000000, 0, 2);
INSERT INTO public.tallies VALUES (40, 1791792000000, 0, 2);
INSERT INTO public.tallies VALUES (41, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (42, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (43, 1791792000000, 0, 1);
INSERT INTO public.tallies VALUES (45, 1791792000000, 0, 3);
INSERT INTO public.tallies VALUES (44, 1791792000000, 2, 2);
INSERT INTO public.tallies VALUES (46, 1791792000000, 1, 2);
INSERT INTO public.tallies VALUES (48, 1791792000000, 0, 1);
INSERT INTO public.tokens VALUES (1, '096d5c3b-dbe6-43e2-9cd4-d888c17e79a9', '3fe29f742ed9d92470365d9b1d076f91f9d4b77d28e64e2c6d85f7027babcb26', 'admin', NULL, 'Deploys', 1791788400000, NULL, NULL);
INSERT INTO public.tokens VALUES (2, '60115df3-99fd-4572-b737-ecc75c160328', 'b88cb55954dbf5a1d59e38185bd0a6d64cdf34b85e73ef5fcfcd93ef659b9277', 'publish', NULL, NULL, 1791788400000, NULL, NULL);
INSERT INTO public.tokens VALUES (4, '807f1113-85d7-419f-af18-2d2affbc8b4a', '28bb289045e9bd3c68696ca398b9b1c9206b2d6dc098deadf488a0dca1d93013', 'metrics', NULL, NULL, 1791788400000, NULL, NULL);
INSERT INTO public.tokens VALUES (7, 'dfe71880-449a-46fa-83bc-0268a195887f', '1a434b736a51a5a0562a1915efcca2c6555ac8be8e163f7f7fc2985cf08cdb78', 'application', NULL, 'Billing', 1791788400000, 1799564400000, NULL);
INSERT INTO public.tokens VALUES (9, 'cd4c9568-9a31-4fb5-b9ab-83493c9fef91', '2e453f9e5e66305c69a4caa181f442674af63b67470f3f706ed23af7fba6ab9b', 'publish', 3, NULL, 1791788400000, NULL, NULL);
INSERT INTO public.tokens VALUES (10, '5716f22a-01de-4f5d-8b1f-af2fd7ebe7e4', '747331dca66d4ebb456b7a825308893461da7714468de71fdafd290b14ce821a', 'admin', NULL, NULL, 1791788400000, 1791790200000, NULL);
INSERT INTO public.tokens VALUES (3, '58d2d5b5-4d4f-42f2-82cc-8a3997241905', 'c7e54571ebcd97e0565bde87f0c5916e8dd53ffa43c04854bf810eca2d616816', 'account', 1, NULL, 1791788400000, NULL, 1791792112580);
INSERT INTO public.tokens VALUES (8, '26aab8a2-5862-43ce-8175-718cc4e4b539', '5db37af22d8e7e0a5a2641952cf2a20cac4cdf0a50bb65e5008c93b41b7a40d6', 'support', NULL, 'ann@example.com', 1791788400000, NULL, 1791792137010);
INSERT INTO public.traffic VALUES (1791788400000, '9105eda470384f6e9cd9aeafa8d47f3d', 0, 1);
INSERT INTO public.traffic VALUES (1791792000000, '9105eda470384f6e9cd9aeafa8d47f3d', 4, 10);
INSERT INTO public.traffic VALUES (1791792060000, '9105eda470384f6e9cd9aeafa8d47f3d', 12, 45);
INSERT INTO public.traffic VALUES (1791792120000, '9105eda470384f6e9cd9aeafa8d47f3d', 3, 16);
INSERT INTO public.webhooks VALUES (6, 'f6a138c7-59b3-408a-a71f-9b9c694e50c6', 3, 'active', 0, 596797358, NULL, NULL, NULL, NULL, 1791792073150, 0, 1791792006080, NULL, false, 32, NULL, false, NULL, false, '[60000, 1800000]', NULL, false, 'https://127.0.0.1:44743/picky', '["picky.*"]', NULL, '[]', 'gAAAAABrOQYvOgkAJ0gxosWNfQK5sOLWCMLs2eJ8C3aMDzz1XMtzOG9c88JtskLAcF2gdX1Ki_Bl2fpAjeYHR5YwxGZjYjBbk4pRLJLuTy1eDWmmsDDrEZlYW-QR8CRBxL3q5Y2h3mfHzj70Bi0bduM-R0P_V90Xwr0qkR5uWtSGdxhVrV6xI5ij7TWv6MINYOQbES_cqYjDeWwCkOVVdtl0C9RoU_ZLbJAf9nHdI3d4S2mXfkHwnGTVBhi8nGqMrkqFEqRAtgNN', 1, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (35, '13383a05-f980-470d-9802-8d03b65ce658', 1, 'active', 0, 716748908, NULL, NULL, NULL, NULL, NULL, 0, 1791792112580, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/maintained', '["maintained.*"]', NULL, '[]', 'gAAAAABrOQZWSCVymq2igLpxw4iuO_vakuPohtrgdNhX4qW0-DhTLYN4loJbEiE4I8A6_g_qiUGGFYEeDORmpaVrEwHdHCJ-jVpHtARGTB68uCnu20T2BoszdVXzW7dgbnrOfJgVi2TffUq9_MwoydfoIVyiB53gId7ZvQqMKGTRYCBLJDFxtc5p8CI8QylKkDhAbrPHijywSgckGDuPk4a32bLYVA61uB1ZAzjR4sStspsz6Y1kxAj9JR3PLX2tu9fsZxBY-MKp', 0, NULL, NULL, NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (1, 'b67f7f6a-71d7-4d8c-a4ec-f12a94750cda', 5, 'active', 0, 1003290703, NULL, NULL, NULL, NULL, 1791788400010, 0, 1791788400000, NULL, false, 32, NULL, false, NULL, false, '[7200000]', NULL, false, 'https://127.0.0.1:44743/warned', '["warned.*"]', NULL, '[]', 'gAAAAABrOQYqHeyGfjv9bnOtbMqjV2sdGPl_e0cMei1_WIHKa4qcC-VciGPOoYTLPGrex6KaMS7XxcSlik1m2mGKUveChjRTp-YqOLJ09sqFb7oo0J8yUrIaqESCQnKn29cDZgfHQLUDiwZF4sO0fZui5fUkv2bmZaLBjqpbN7Sbf7ndNBg2ztgc7qM2RdCFZTDquBOO2DM1TX2eHlrGBtar2qmCtP4PS-ylp2Qq8eK0dvbU2FcPlXYm8rVcA6xiJWw9MjPINWqT', 0, NULL, 'The endpoint answered 503 Service Unavailable.', 1791788400010, NULL, NULL, 'envelope', NULL, NULL, 'hmac', 5000, NULL, NULL, NULL, NULL, 1791788431000);
INSERT INTO public.webhooks VALUES (4, '0deb9729-085f-417e-8bfa-b1319bbbabe5', 1, 'paused', 1, 410342251, 'gone', 1791792005060, NULL, NULL, 1791792004050, 1, 1791792004040, 1791792004050, true, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/paused', '["paused.*"]', NULL, '[]', 'gAAAAABrOQYuXET7NIrJEM0JcPkS00qq1DyHp86P5BNR-rAPXNOwHSl5mRtzGtkFnVCrMt6DQygj8u-mbJLAn9XEWhmlGU8jSnp3MYKXxB7s0QkeYQTumfbs7_O2eha9bKV5Nn5kJOE5ASAOEftwFfxh0CnK_qmI-B7LsIJHW9ujICvu03bM_7f8xqNqObmMSl2q-CLFCIaLstY2GxuCdHeBh3zX5pOFRAeKSjib04BcldY1QMvu1xLccoIVKMqIeEqpNJT-Zjn_', 0, NULL, 'The endpoint answered 410 Gone.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (3, '33c0f469-89db-49b1-8ea1-6a5290475a9b', 1, 'deleted', 1, 269254964, NULL, NULL, 1791792004040, NULL, 1791792003040, 0, 1791792003030, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/deleted', '["deleted.*"]', NULL, '[]', '', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (5, '39422001-aa7d-4381-a807-b59dc6688cc8', 3, 'active', 0, 836002398, NULL, NULL, NULL, NULL, 1791792006090, 0, 1791792006080, NULL, false, 32, NULL, false, NULL, false, '[60000, 1800000]', NULL, false, 'https://127.0.0.1:44743/dead', '["dead.*"]', NULL, '[]', 'gAAAAABrOQYvL9XlHdzZjuLYPKjV0QVxxXSzDrLuwatUoap-VdUF5E0ONBY2e_Jh_ObpscaspWSuyfiDmXsGSHZ-4WfT0TCkgxgL08a75dNvU2XAXQo9nTOGxCJ2iIFYjoZlreWCSP5OTuQsC1EuO9cPbAxHFx7vecM9hGkva6g7uwiJqe2Z-15cQOX2W8pIY8ELPd6WgwvZXPbFM7Z3MrBCZmx5ay9FSKGW678aWhAPXULT5EQqjVWnvw9ucsbloneo96tUOr3A', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (7, '7286f9ea-02a8-4462-9095-43c2c134ace5', 3, 'active', 0, 400204893, NULL, NULL, NULL, NULL, NULL, 0, 1791792073150, 1791792073160, false, 32, NULL, false, NULL, false, '[]', NULL, false, 'https://127.0.0.1:44743/flapping', '["flapping.*"]', NULL, '[]', 'gAAAAABrOQYy105XVZvHEU5Q8zz9ErjGNNlvAVcAN6uFJW179tkpgRq_O-3WSECjVFmQRZVXjIqwpEPArzsJpWIoUkAPdh8XIbj4gZYB5aWi1VtxogSh9CVVrUOvxzvSgBESVlgqV34ACCoMOts98OQks6pemA1qksSUIZUtOKryYmZ6-IpO_0Zjjdd1Yuc-BOpl8-fs309UWoqW_bRiTCjE418fuV2dUE25NItNhWamEneOwujgcY1WJxCubASuOyBOEIR7Wy6g', 1, 1791792075180, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (10, 'ffc76074-c877-40f3-a211-db3b19d18525', 1, 'active', 0, 453953718, NULL, NULL, NULL, NULL, 1791792080220, 0, 1791792080220, NULL, false, 32, NULL, false, NULL, false, NULL, '{"body": "data", "signed": "{timestamp}.{body}", "algorithm": "sha1", "encoding": "base64", "headers": {"X-Acme-Signature": "sha1={signature}", "X-Acme-Topic": "{event}"}, "key": "text"}', true, 'https://127.0.0.1:44743/wire', '["both.*"]', NULL, '[]', 'gAAAAABrOQY0kqFs0eEIdK2XT46ui0i4g7QyNx8gkxuNa6ACxQ6UBBJMqwb-jEPLEKPV86E_LmS9HQIh-rs0d5_TUWHiRAHSCijANLxGvqWN5Xtm7-MSvbV-2AlO3ncaMf9UwNiaEwMDkNikAOIJDVHS_TmcjBLHTJWJaRfou9suT5ppVrWt_ie56tLLrEca0qYsG1fUdPY-q_g-D0hPBoRfgk3CQB_dzQ==', 0, NULL, 'The endpoint answered 503 Service Unavailable.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (8, '4ab39873-eb04-4bb2-a405-6948f964ce62', 3, 'paused', 1, 999395544, 'gone', 1791792076190, NULL, NULL, 1791792076190, 1, 1791792076180, 1791792076190, true, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/half-told', '["half-told.*"]', NULL, '[]', 'gAAAAABrOQYzJrlVlLZ_Q7MMz8KkqOwROniFKc1Cz3OCJcRgVTZyWdNcQBGEy8SpXXQNaW2g-z6lrJDVKQNMtjIEVAxMp1pTg9t2pxBGwZftzBfpiUzFsXr8sDidbGch7gW7kO77lSuJ90gf-cbxxoM6FFFXrFns7HQ5miks_DzD7afwOvBtzrEnqe0ytlv_d-guJ4tBjSXanNar5CM8JvRfV7e1JPtxwC1D6Bw4-UPmRdbCo52HWEdHgkxcPGw34_koIE30uqEt', 0, NULL, 'The endpoint answered 410 Gone.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (9, 'ffa5abea-03eb-4ff2-a5c8-c9c7d7053577', 1, 'paused', 1, 444078025, 'failures', 1791792079220, NULL, NULL, 1791792077200, 3, 1791792077190, 1791792077200, true, 32, NULL, false, NULL, false, '[]', NULL, false, 'https://127.0.0.1:44743/untold', '["untold.*"]', NULL, '[]', 'gAAAAABrOQYzHE-xLerFoVpyrgnGEru5bXfoeN8bAbB8Rk86RSzne1YKRRj-iBzpAlm-IG8Mvmmh7pgn7tsUewaWljL_C_9Cas0jrM9ufEGerOt2Y9-RkBWOATYfEwSzZ1pm9XN3QkBjt_HE_jIL4-D22CUghrc3vov2Dv3lZrGUB1EvW59BAKBSCaaKeMfwocTV8acdpCxjoiF4mLEL_GmEiCFBJMm_haWBL_KMqxyrX3PZFImBnL7QlVRq_6ZnLtq-sR5UgUh_', 0, NULL, 'The endpoint answered 503 Service Unavailable.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (2, 'd7f91d59-90ca-412d-a083-23e371343fbc', 1, 'active', 0, 372923208, NULL, NULL, NULL, NULL, 1791792002030, 0, 1791792001010, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/billing', '["billing.*", "both.*"]', 'Invoices', '["X-Key"]', 'gAAAAABrOQYslu06xezkz3i3ffdKHHIBBjqlgyzDl0MsjeaAR1rn9VMC_hPxzVgq1bpUHutRrsTkE9xs2ryO1a305ZRIBjix_gB6QFmKNmHLYpDu2K6eECO-Bm7HhbnUgpeox63-dNUiqHtPme4sMbYiJ9kDazHRTjmbIhyazC9T_YgflroMDqRUM6pAoyqiPLm_ViPPSkgDS2tutfMuxWZq0uVWoRbxMoyLfKjSXAZyx1qGnUVGknh3xdFgFlchIZ0Q3vJHZXbxxgA8GwvtXylU45CEcIhAra7Bd4Al5oS3xzBQP2BiLvP5Ad0WLJg5J_7D3aAZdDMHTy5GvlGVwpiQggyYaeo1wH--XLNiKeUcZm3c_aZk5Vg=', 0, NULL, 'The endpoint answered 503 Service Unavailable.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (11, '05479714-4def-44d9-822b-0d245f724cac', 1, 'active', 0, 860561771, NULL, NULL, NULL, NULL, 1791792080230, 0, 1791792080220, NULL, false, 4, 2.5, false, NULL, false, '[600000, 7200000]', NULL, false, 'https://127.0.0.1:44743/limited', '["limited.*"]', NULL, '[]', 'gAAAAABrOQY1jJk_oxVoxypUZbGJadJfsuApTyYwgqaD2dWVCrgKiVFdJ-Uc9cEjSMutfV9fVnsVCPlBYdWeQscfe2JHcoGlVPWjb-qZ3wj1F9BD2bBiwZwVO3DZFOkrh0Fc8MxEqND3REPVh5zZRfjeu0yoc9HaSCcaG_AL7itFtXy8MHOWuwQ2oickMV-rFuEeZhqXvLklngUHEnC2oy7aaeDlX9Bh-A==', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (13, 'e20f8853-947e-4d1e-91df-a9e6e22dad85', 5, 'active', 0, 313410224, NULL, NULL, NULL, NULL, 1791792083280, 0, 1791792083270, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/basic', '["basic.*"]', NULL, '[]', 'gAAAAABrOQY2OXWADJ2a5QOaO1W1I6yL2hEXJMdUGfCXZrBO2iyt7MhJOanSAzZ9JYMUV16ja-SYbXaifsMP22LuacKE3n-e7xErTE1GajRU9GeG8um5wx8p14Je-mK_Si2h125_xVP3k3hyrhe93Xq3l-dy6IvRbCvfGf_XAKBtnL28MZloqvHd-afZonALDJFX3TOpHPUVsEPFVyTCbzuPPEQtyQ0nVsSPlF4h9uhhnpAGyqgHO0avXFqmKiIQlGiQHikOXOzsSmnQ2Apgt2qadYIzLad7e2Vr9axC8CYQrxM7UolEZ51cCvlKLjUQ35EJFQHsvQEA', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', '{"type": "basic", "username": "\u00e1cme"}', NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (23, 'e2fe423a-684a-4e29-bba1-c5459e3780bf', 5, 'active', 0, 643140593, NULL, NULL, NULL, NULL, NULL, 0, 1791792095390, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/discord', '["discord.*"]', NULL, '[]', 'gAAAAABrOQY8jk_khOZOiLk-2dpJqB2h5KnR14MCvYwMWXFi1ooaQqqlkfa-8gnzAApGYeRAAnYJztrWqYs4msl1SDp6FvlfxV3IwrkKbtlYqJwexc2PefddpW-lyiJ97pvrdLiejXIFcOEe1q16Md7kWpD89IjalLLKNGVIt8GClWyfIspzsL2rpqji3RXoG2LYf-022LsIe9-_h9R-XFO5GH8--Y56rjleIPT_gr2wQnxiDjMrAmo8AtgBhGat9zhpl8MnFM0B', 0, NULL, NULL, NULL, NULL, NULL, 'discord', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (15, 'e7eabb90-104c-4dc2-a275-cf7db9f316ed', 5, 'active', 0, 399403433, NULL, NULL, NULL, NULL, 1791792085300, 0, 1791792083270, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:36069/mutual', '["mutual.*"]', NULL, '[]', 'gAAAAABrOQY2wP2dgk4GaTH9WBbOA7PKHVKyBXsgnsBfHJXDYrpr14wwhQmF7KuKGI5Gw8xCG2FExDkZdrD2mcoWcpbO95ZiarEhH_AfiqKy5RihZnR1xjSc7DuDhDzA_9xgArwHWpA8sVi0KP86DuIvCx6W58GNfQXEhTbf9OjBHAqbIlrlvpnIXSI-2EL6KsoH9tGDB4FupgHydyfyMKk9I6ozQhcIOEsBN5nLyk8Ky1uFCZ71OHGBJFv9qeGSz1x7JjZdkHbjKBe5e9l9Tg5RxjU7USKq041Zn6dVFTvtkPZdpK3CfFMLANTIW_3crkUxDmrcJma5mWfRjYu0hP7Jhxd8KmIjr7X55s-ppS_RQ9j9LSU83fwZ9sIjQpjg0MfdE0BQy-rktlJxw7QyOGd-d7SssQMNWvktU-Qv0vEZTRU6A0TVIm_0NmvKqb5G8JVgdafYSByEWweghJgiEpGqKcW7LHcTVjWiBXQgFz4JwvB5uGLE3mWzoFnW6wsdWEoBrFxbGLihUEANSEwG0nn38LpawzkWUQbpmF1jxKUWo1gufrDHQD2gC-DBZ48L0iznKWz1cw6yZ-bC55DJMWIB7axVYm0plUKmOy-1coYf3jEF6P7Dn-rlCSbsXHrtf1IoH45LK1GNYKMAAZfLiXL-yKftHXQ5ycilK5cl3oJe2tXQocNqBNcZ4aROdwvTlU0pE-igK258o0It5LoiHy42F-PlxFlT_jGFQiPstcxsZUN8RK9IdQvC2cjf3k_RHCvGzzWIGzpbfrmJYj0X9LZdprMEyvRrLFv-4tdgdcxZsGUuJRV6Pul98c_-ANtLrjvY594AGgRKD_KiUzOy5QIOPoZKBGGeTw_a-Ahw5NbOvJIqeFsWfYhzb9Qpr_1b2_3Dt5sZfTcly5cVhZArCg63yL3uFUjy-AVx-ZBzLU2wP9QQcaAVO0Vd0DPjll7g855OZjM73wmgM0YN1ZZQSs7QNmyR8d0E0EhsmGnmvaneaOIKr5zd3rzVHysNJ-u9vfyJeMP9tNW_0mspkWx9VK86Z2cNBrYnEq_CIjfU6Lt8LuDBUiXFLRwAzE3TQhdK5eJYmpse_K6a65KQ0npG-0xpOezcwsB4qqmFFrvyGiIbXopv96wQDrARo-qL77xxFVTXySYd8Yrd1anrucWAelssrSeIA5SLG1vvjd9QxyTIfdGXLaWw3Glmp8Kt682_Z4khCKuRHb47ep9zLaGccboKcBFVwostKSNqnkRELsFMel7lqi0RiAhWPy10mq1TLzXDmKiBsWwcQbhOmRhH46vU5A6Uc6K6pav5jm9Vc2cXc9GyPTfIc3tguUYx_MoaH2O7aJdGz-u_Mdck2TKPywRVCh42Vjk8VFVp30NCvaCmk8HIV7ScizUxOVHFXzmaAsC50koSN-hkXXm07NGBMBS1IsjMuy-B9OvyKveJV_VSsmfrvI-QXvQPu_2IL5E5-b-OMxu7beAox7_hs6TkJCyM11WloGHg3UfeekbCA_7nNmqF18RyOUZAa0XqWcwXu4hFxXhSgUDK4l-QfZKBuvoylCDFc3Bi3vKaQaSU0yK4IRWnxv1MsRA-9LA2LAaPxkykfYAk_Qqu1Mcz8mB49zZBSqezREto1tx8nGA83QdAZ9AgeNbFErwv_KdpG4N75PIt1z3Eo7CX3tezto6iwys6JdJ2K3au5VhZLmeqbaykdvkPc9tcUf476R6Og9pT__7OZ3oeiw5hpDTM6bxAsp436oDDz5XPsJS6R9175lQS6fOf1Qhr3KA_yB2QGodbx607WiDytrDaySVxQjxL9H3U4fmN28jYE49-hGWjQIBPSg9y70ZUB3rDieASsKyznGz1xp6sb0Q5FGqDm1NrGKcsQb-lwfzpaf1o4u793OcMQZx6nJkWtKEUpaYkmnLUOxTJYuoCOj4VNzMWMQytjFuJ-QsuNawi8lpxYCkVxdfvssO7aYmsZCh9JLFqhSZqjgwK7Rp-IdJ3PwS22x7hNkek5zV08QvxFXepqyO3OC-rdI0t5DgCPONEUEHi5dmfSvRba-yLcbX4qnwqgxCkNVFrx4S8ufOoL4oRA1hsW8h0otr1Gqe5QPS68NHZ4RmITj6S1KUkm9dIFYQuc-dfjmGpgVyt_Hg68MMmlhZvwfIrecZ9Bpbv_DcxafqDofdsTvbJqMT_S--XMmTOU0gkx2sEqBVtT2_nGuC8VtRghw0NVrZN0zhmpIFcbsSt8FxMiu37G245Lqa8ff8XGrkcMfrvrVOMEceKNSxI4qX7tWm148cH0GzVQQsyIvDPUMkLznaNE_mBQOI_WBTm5LRyT--wFNEoGlEEEAbnZUyOVsypGz4UlJ4a3W_jd29HWBWmU0UnJ4xB6y1vlXns2symfxg1sfWQS4UACb47rHyEJKGb7V-ivMOnWDzuPx4p4arHPwTD5uZ-PPTPS6RWw-QdQAHkjcxbTBCWovq4hZj8Py5q5Mt9W4Jk-Mwzhx7BDYtjKN0HZjHG-AaaFEjLPL5kVp0bQFo2WHaMk8IHbGV-dh-7yYZHXeG3rSIHJBVYE8uA6oqJVkfOL4k3FX4A4w3OF17bfyLtJR3U-2cCbCh97mJCam7YlPG-SW169yU7o9BGhEGaw7tnE2QqpXkGZmk2zei2Iu49mFR_gw==', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, '{"client_certificate": "-----BEGIN CERTIFICATE-----\nMIICMzCCAdmgAwIBAgIUdrkYVTTJqkcjaIOY0WCPN5XHOiQwCgYIKoZIzj0EAwIw\nNzEOMAwGA1UECgwFSG9vbGkxJTAjBgNVBAsMHFRlc3RpbmcgQ0EgI1lnQl92NHEx\nd2F0N2dYVUgwIBcNMDAwMTAxMDAwMDAwWhgPMzAwMDAxMDEwMDAwMDBaMFExFzAV\nBgNVBAoMDnRydXN0bWUgdjEuMi4xMScwJQYDVQQLDB5UZXN0aW5nIGNlcnQgI3Vm\nTmRYa0tPeE1kWVdpUjcxDTALBgNVBAMMBGFjbWUwWTATBgcqhkjOPQIBBggqhkjO\nPQMBBwNCAAQ0ipGBYQAAfDgUznsojQuXS7xSxiNqPreLCFODq9zVTYS6lLD9iQpY\nITX/rH1txgDFzTewN4A97MVACORcz42go4GmMIGjMB0GA1UdDgQWBBRPCLCZCXay\na8aMJf16cxsjV1+DZTAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFPhOKzdu1uRf\nlvOwpSELGWQxsteVMBcGA1UdEQEB/wQNMAuCCWFjbWUudGVzdDAOBgNVHQ8BAf8E\nBAMCBaAwKgYDVR0lAQH/BCAwHgYIKwYBBQUHAwIGCCsGAQUFBwMBBggrBgEFBQcD\nAzAKBggqhkjOPQQDAgNIADBFAiBjQENhNT7MFLrB2sWvmvVjOmrwBq+LUxdC1HKw\nV/ErOQIhAKsW0UqkSzKEBkIm/sTTASCwfF2L5FhN8i1y7RBweJ2t\n-----END CERTIFICATE-----\n", "ca": "-----BEGIN CERTIFICATE-----\nMIIBtjCCAV2gAwIBAgIUVMjRf9lfU0xabMbYUIxt0Hmbe9YwCgYIKoZIzj0EAwIw\nNzEOMAwGA1UECgwFSG9vbGkxJTAjBgNVBAsMHFRlc3RpbmcgQ0EgI1lnQl92NHEx\nd2F0N2dYVUgwIBcNMDAwMTAxMDAwMDAwWhgPMzAwMDAxMDEwMDAwMDBaMDcxDjAM\nBgNVBAoMBUhvb2xpMSUwIwYDVQQLDBxUZXN0aW5nIENBICNZZ0JfdjRxMXdhdDdn\nWFVIMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEzcYOfMEiPGlcfn4F2Ogbt/+J\n27XQdoI66K4xK74UxMIQYXmCiMfFgOa8L7IOl3sjMilWwkYcxetAdfYK+kJZB6NF\nMEMwHQYDVR0OBBYEFPhOKzdu1uRflvOwpSELGWQxsteVMBIGA1UdEwEB/wQIMAYB\nAf8CAQkwDgYDVR0PAQH/BAQDAgGGMAoGCCqGSM49BAMCA0cAMEQCIGq8utXx5Xvh\nFxz+IujdaAHs1kBKZX21Fve7jqyJWb20AiAcQEBLH2sP4LgSmWuYbgmPJbIB8lKp\n6FVyWsXFfNwYMA==\n-----END CERTIFICATE-----\n"}', 'hmac', NULL, NULL, NULL, NULL, 32503680000000, NULL);
INSERT INTO public.webhooks VALUES (22, '0d83b213-b16a-49ff-8dd3-f4405b9b104a', 5, 'active', 0, 470160249, NULL, NULL, NULL, NULL, NULL, 0, 1791792094380, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/teams', '["teams.*"]', NULL, '[]', 'gAAAAABrOQY8rO-zneCAEXV0E-Wn7zEuTjr84-WdBYl7txlxdoAGWqCyWITKeLzH4v2dhx0hZA9l56nZNfaFcgfY-AZEcFd8abwyRR495ABLTmVNN_ATJUlBNOe8Ft4SjGuXYai275CmyB-6E2gC5M2J9ZZJ8tM8PvnHfAa-JACEOZy-fxRfOR6QW3_mu62j3cpehiQFV5N4iedh3Ai6daZbCm4OKo6uhdM6AHeU_cLuezCmjNjIdRghKt87SkU63M7jffVDskXS', 0, NULL, NULL, NULL, NULL, NULL, 'teams', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (25, '09628b3b-4f52-4192-a85a-f8c1127e7e73', 6, 'active', 0, 418976679, NULL, NULL, NULL, NULL, 1791792098450, 0, 1791792097410, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/filtered', '["filtered.*"]', NULL, '[]', 'gAAAAABrOQY9Klq6x1URv8B1vhEpmYpn3pJxjdHUYhpKopRm2XnbznVdCoOR-WN-qK2IU6QMb3yFBmik2CDKSZ-wYjbrNpjMA4-1SWMXgDh8IzjbEdqZcVB1qtqeXyRIYdoAh7jEQu5_xASqar96cetGLn5ljI1QRp5Y8VfnB4XpuQK9T5W6A4ih7v_TAuc-zlge_Tnvbo6yREK-CAXrsWOUQud9-37P1XlUJ1p2H-xHLOScqgW88yXBJkuJ3iJJbrjgPpL1wurk', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, 'data.n % 2 == 0', NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (28, '20db4c5d-f11a-4b63-9c44-035296b96686', 5, 'active', 0, 37280342, NULL, NULL, NULL, NULL, 1791792100510, 0, 1791792100500, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/traced', '["traced.*"]', NULL, '["X-Item"]', 'gAAAAABrOQY-APiWDndKwfBbH8kN50W4FzuJkO5suURS9K-H-0zu1F4OzLy39yQUP6SKLKlnZ5i--obpspfBk5zAw1lbUqPJEzTv7B5v3Tlh6UuxRkJAgdXGw0x2dNHzgfjmQArQjYOJkqKjo7vIlDq9fFDe56PC2vR8LUaRXxVwt_0Gb3LzzCmyqMGUtOa1ERct4ZHYTNsOTSkjV4hNEftRAY9OXc8ebSdnZ4YBb94KA5azqAcaeu5ViFIJfXt0FhFmOK9_z7CVlvnzfY_bs1UPA8_9GlMEMw==', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (31, 'a031846a-b5d3-40d1-a7d7-da9bb3147549', 5, 'active', 0, 577948722, NULL, NULL, NULL, NULL, 1791792105540, 1, 1791792102520, 1791792102530, true, 32, NULL, false, NULL, false, '[600000]', NULL, false, 'https://127.0.0.1:44743/resent', '["resent.*"]', NULL, '[]', 'gAAAAABrOQZRq10CwYb-gM-8gl89QcldDONRuLe98ORyCLuohEfRU03_tiX0jcNgnd-wacfE3IYFRcyQyKNZNVbyOPuGDg9z9d2NrCWEYkxDVUCEVzkZqX6xeayocI_MPiPV_hPhTrNqLg9EtcTINJF-U3QXHT_F1ymYQLt1FwecOJmCn9gpnBMuMpv0ythA_AJEYJtse5eFxZ1unLdYWhayaGHJQQg1tFtykLBARWE0xjDvV72YHEstiIy6hyxWUeBoXRj3jky6', 1, 1791792104540, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (39, 'a130080f-f691-4553-bbec-7fd59f9c8095', 10, 'active', 0, 378923958, NULL, NULL, NULL, NULL, 1791792121700, 2, 1791792121690, 1791792121700, true, 32, NULL, false, NULL, false, '[]', NULL, false, 'https://127.0.0.1:44743/second', '["second.*"]', NULL, '[]', 'gAAAAABrOQZZiGA3RuQsTq2SRova-tYbnpGCUkXc0iklhDfIhmhFuFqmBVS5JgseV6Zm-nWFQrY31poJJ6NVHqipfxMtsmuIK0wAGGgr9ahpsaDu4q_MH141zSX9nJiO2tCie0kaIqVQa5Ucetf9_jxZguCtUP1LKNdAXj8qC_kVG0I9WoJfrJEYexqa-zAQM_-8vs6UqnqrRdVIopY9bcHqHFOCr3NWasUjkY5yui0RCCQQG3DKR5LJhZ_58Sv2wzriOSGpIgrD', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (52, '836af612-422c-460a-a146-9c48318fa4d4', 6, 'paused', 1, 176798713, 'manual', 1791792136970, NULL, 1791792136970, NULL, 0, 1791792136970, 1791792136970, true, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/dozing', '["undecided.*"]', NULL, '[]', 'gAAAAABrOQZggMGOcwYWOz5K_6AEl2Kh6EFCd4fUr1Qx20m0SB_hMrUn-WrzIfsYfZgwD0u17t7sOW-6yb3emuYeopLiSwGIbhJNhvz4fKdaOAqbxTa2CesDWgexCltFgB65PVh3RCwhjjiKIFJkf8i6UjebH2fzbuK5FnZQMbGi3jYXZ9YGsnHi07Rz6TsbqnWC306qcNZ45-0JNqakpedSYqN73vYUBtHXKmR-8Bysc4RcuissaKgKFp3HG0bDRso9r1IdWzuJ', 0, NULL, NULL, NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (12, '2ca2fd10-032d-4ffc-83de-4166893fe712', 1, 'active', 0, 857589078, NULL, NULL, NULL, NULL, NULL, 0, 1791792081230, NULL, false, 32, NULL, true, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/ordered', '["ordered.*"]', 'Edited in the portal', '[]', 'gAAAAABrOQY1pL6FtbRCR6zkZezxJZ25rPCgf__cUoVpwuzZbIM6ashGb1EgmDxIafsM2DbSq16rN168VKWlCdn2lDSfvSkGhPYtBbC10sCiefgmRWUgWs017fs9ZBw0Hr3iQ87PwoUI6plB6M80zOqL45mJzYEO7DH3FGCiqGXsFpsnDBdIKhLyPJ82hV4K_f1YWRGQ5WCiQ9XlXOb7Z_Amc8lYA5nr3RiYkQ09CnUvYczNKIapeYMMoYirRNzrhIzurTa90gQD', 1, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (46, 'a532e40c-454d-4478-ad37-c8431438a9de', 12, 'active', 1, 728385647, NULL, NULL, NULL, NULL, NULL, 0, 1791792128770, 1791792133870, false, 32, NULL, true, NULL, false, '[]', NULL, false, 'https://127.0.0.1:44743/catching-up', '["catching-up.*"]', NULL, '[]', 'gAAAAABrOQZbestqL8hhEUzHJZNwoFAAHcKUWbDZoP85a24oMohb9u3evrH2_0rXehcdKnYFGZC7qWD6SxDPJIrHQD5lTGl-AS66g-EmT4oKBK4aJxMxzMsP-qrX2tPUYXEBQFHUAegB2X0UmRhGem8DfGEoh30nraPQL-8ODvl2lNPRSAjTegdFng1jJHxBir44vAMR7BjPiuuzSxKkRSKZlV6IfNQcRo6nG4TQO_w9PuBFMo559NzZa1yOXMp2k9jf5zSOTY0U', 0, 1791792135900, 'The endpoint answered 410 Gone.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (34, 'f7868b2e-e379-4581-ba00-efc0a7509c59', 8, 'active', 0, 501486018, NULL, NULL, NULL, NULL, 1791792111580, 0, 1791792111570, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/cancelled', '["cancelled.*"]', NULL, '[]', 'gAAAAABrOQZVo0BIAYaICVXBsaz-9YmVAn1nSJfMFJRH3V55tq5LAbwZOMpU_PKajiRezVqj_KRqtKtXYcs4tOXmutVKAHhWKow_6LVJaNSJ6_VrQcO5k98aK8eMKuz4dfANJeaxPefnFGV3uyVNBiR2WPuENXHOa63gFRj7OTDNB0q-OrjZo4oBlHd3aTsvw75YVxqjuNj3YLMA6Ak1um5_qcRLlYjTKZkiuXYvQwiit6tdzNURYsHD_OGobi7jdlx7M1kl6u7f', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (16, '80f2daab-4b86-4f36-8544-e05f246d5ad2', 5, 'active', 0, 206653750, NULL, NULL, NULL, NULL, 1791792086310, 0, 1791792083270, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/ed25519', '["ed25519.*"]', NULL, '[]', 'gAAAAABrOQY2gmnixGFjy5eC5vEJCNIqq4gOMOb8pPltegWMX01wzdiWbahyF6rtymIM0GbUrxuEp3BiA_3ptBBzS7xsrwG35iUD1kN3B0A-f6mdem8AXa3A2I88oCaUSdMEqfUJ0JXHrNxb9d3SCpl-3hXSR9_iOe0RMhycX8LwslHrJYlOpKZWucLN_7WuXWxuWwI-rY25k-l0IqlpGWQAJY7arEbKlvZC_BbY71m0gy6_lkVflmPGv05n3M11KwjfidoTHXVvLnCdAF9zxIqmJFm7nJkwlSl61JE18eqmb1BwGwZl0p4=', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'ed25519', NULL, NULL, NULL, 'whpk_CUB73yt5K5ZINr7v3vCvAVBcfknrhD8DIcNPZ4dQXI0=', NULL, NULL);
INSERT INTO public.webhooks VALUES (20, '9253e7bf-4fda-4469-a52b-e76ee57b91a5', 5, 'active', 0, 448050850, NULL, NULL, NULL, NULL, 1791792092370, 1, 1791792092360, 1791792092370, true, 32, NULL, false, NULL, false, '[]', NULL, false, 'https://127.0.0.1:44743/broken', '["broken.*"]', NULL, '[]', 'gAAAAABrOQY7ZrpG4p6ZWKkkxENRrSp1WKdUGIC7zhLFR5wUzxI_1n5oB1NmxXaUxRk5lvJEuAEdgLtLJzSjT0v3kVqksB_LabcI919NCN3ZQvzz4az2UvlwwvjdAzWefyWlfAv-MczTk9o_Ls2FjWa1E8gcXWN-YZAWqULLkuXY6YRkKmE2dqZqypOjtsb2aG-919wZ-7-fYo_CZ9HXZRGIJ5CNdVJMFx7iGm3XGA91cePeBx0uUCO-7OufZYI2dFJtxmOqvMrH', 0, NULL, 'The template gave no JSON: invalid character at line 1, column 1 of its output.', NULL, NULL, 'a={{ data.n }}&b=1', 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (26, '20564bf9-ca21-405d-8c3c-0805090f901a', 6, 'active', 0, 801120062, NULL, NULL, NULL, NULL, NULL, 0, 1791792099450, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/faulty', '["faulty.*"]', NULL, '[]', 'gAAAAABrOQY9qsKGp-d6Q7frFCwAVQLDyFkchXwtpzG4UK3MC73mY7DRSNFJuO4i3U_LXuqsSU0zh2JUlPMMBidT3Q8okXuVpxcGEdRG0EemNslxizTydh955TBEDlB1CojuLtDpoMEHb1iKPyYNPLB_wq97jG36QtO_ppCiHEPm3FusTxPFA-ZfR7P5bu5ddquaVW4u3kxq3TcxBSW2hw5xhjQfG6QPXo11BCcGCu3N1_V-i4LKjmZQxGqRMtSDXsNLeFfU-jKI', 0, NULL, NULL, NULL, 'data.n + "x" > 1', NULL, 'envelope', NULL, NULL, 'hmac', NULL, 'The filter has an error at line 1, column 1: tried to use + operator on unsupported types number and string.', 1791792099460, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (37, '4a527274-0ba7-4244-9557-46d1aea69324', 8, 'active', 0, 574594632, NULL, NULL, NULL, NULL, 1791792113620, 0, 1791792113610, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/cancelling', '["cancelling.*"]', NULL, '[]', 'gAAAAABrOQZWMZzQiP8VcKAs5V89t_sEtz-domamR5ZTzVjueCiEN1K83R1TW7XNQ9K_JvW8YXWRKjvwKb8f9dAcEBRPZcZ5V87LP37qz9xcW_bpzNmCH85fxzFsHKapI3VdkVmvLUNliNx9nvIkYs0LKG9f0TTvzJSqw6S7_Ul6rWDA1s6tva7OSK-oRm_BfpIIPl_2kBgCtiv-WEOX-Kab9WcWOW3VHxjtxXWnDrQsuqaalsJblTHtk3g38NVdwA3FkOEyx4hI', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (30, '7d963cd8-8c49-42fb-a6f7-00b41f27e073', 5, 'active', 0, 1037293337, NULL, NULL, NULL, NULL, NULL, 0, 1791792102520, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/edited', '["edited.*"]', '204', '[]', 'gAAAAABrOQY_KIBgdPQRN5i4DjMh9iPDd3_BGOsZXO4aWHWHOSKP0TYUrqgfSemr2h-l5qoRMKEhLJ6uMwvKdI9IHh_7IaxKAegiEXkNmHBQrxVMARRR46dUK_DKlg6otkpDU7PbjRZ64ZQBz3-6b3Z5gs3s8E_otiEeI_-1fWguCXNHgyrrOpX-vkKFciEFle5t5YhAPXJcUuXaJrOrC9jENyUAVMNevNU1HH7e6no1GinejGr9slFbH9xxynbwcs9pjVMGzQtg', 0, NULL, NULL, NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (32, '6802a502-daaa-410d-b7ad-d63e07f69e8e', 5, 'active', 0, 150507942, NULL, NULL, NULL, NULL, 1791792108560, 0, 1791792108550, NULL, false, 32, NULL, false, NULL, false, '[600000, 1200000, 1800000, 7200000]', NULL, false, 'https://127.0.0.1:44743/early', '["early.*"]', NULL, '[]', 'gAAAAABrOQZTxROffXut6vqvC8aWCCzuU1pcyc8uv0ACc_BfTkYS3X5gRKCE2YpvyGK2nAZkqJuIxXBIHVcJ2ncLgWr7ewanhzpS0P3Nlbg5nZ50NPYWBMeEYS0tapESCwnJSjcKO6ePMgVFzUK715LkkspzK2mF9CYomA5Ezf0T21Z8c7AB0FTbXl2-Ouu6_RHLu0nCHM6CJ8NhnDrS1OwtOMmIMxKFHJsz-jiWt3uzo1JztTEsZsKwVYj50qO_0L0PVCnFlal8', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (38, '5aa6ed66-1d1f-4059-8772-9189bd4535fe', 10, 'active', 0, 407200399, NULL, NULL, NULL, NULL, 1791792119680, 2, 1791792119670, 1791792119680, true, 32, NULL, false, NULL, false, '[]', NULL, false, 'https://127.0.0.1:44743/first', '["first.*"]', NULL, '[]', 'gAAAAABrOQZYVv2rJTAac1H9Y0W9EUuIK8C_vFeAosK971ouR338TYVMpR_qOqyrVk37bskEdZXVebnvOiCCK9oOzaPHLt97Rur9ic1L8iX54EZhrZugwh4gFWHB8sqXkhV7erUmkrSGqR5-8MP6ubxxCjujL1xZjEuEtIHACQHCZLNRn9FZLNtqDZ9g33iUPIT-FdRWDP00iAawdUMc29ixuOscxLlfGvJF81xWcdX17Cg0CIygF7Z1SDCk6pNJ8LrAQ4xj2AeU', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (40, '37506c89-b6c2-4c9c-800b-69e16e97b835', 10, 'active', 0, 328315744, NULL, NULL, NULL, NULL, 1791792123720, 2, 1791792123710, 1791792123720, true, 32, NULL, false, NULL, false, '[]', NULL, false, 'https://127.0.0.1:44743/third', '["third.*"]', NULL, '[]', 'gAAAAABrOQZZBwsVfWhaSqZuYm46SjVy5E1mELmR-xnp7MXLMNS9O_Gmom7JwGcC6mPt4ZCi6BOfxqlu486kRn7ZIc-U-RxNHGS2GhE5Aku_3HxNu7-Zt2vhoLKv3KmaFCgK04xs2W5VgHla84oFQye7Hayc3YFBQuzsZZdzfimzF0qwK0aPYtuB5aZMm4hbJnrGwtJkDo9Fmi3vkZkcqxHNXOjVsDdfabk9OTzvEawiTJbg57hNcqem5HP0am6hgLWdKHpEdzkq', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (41, '36a05ca3-e550-4d83-b0a1-769c7589e521', 4, 'deleted', 1, 268679817, NULL, NULL, 1791792126740, NULL, 1791792125740, 0, 1791792125730, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, '', '["erased.*"]', NULL, '[]', '', 0, NULL, NULL, NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (49, '4aad651b-aa4c-4e0c-8620-d2c8ea46a10e', 1, 'active', 0, 220071289, NULL, NULL, NULL, NULL, NULL, 0, 1791792136910, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/killed', '["killed.*"]', NULL, '[]', 'gAAAAABrOQZfMFy0q5TPcvCcuzj4_JqmKOYt78u9mK2psaoe5a7RPHQHPCdAqwKX2oNoPBSJOY1UHW70L4jP8mihdwR7mBZGB1xdUmfQQtC68x-reVrt5nZg1jcEe4eRAbBcOKjHMRcg-QuuCy6pW9s8QG0Xs1f9yNg0qNmE1g8FyTHxOFAwymxe7z3gR8KAz4jXU0XoTYYIzsK3W4AOfIlG5kW92rJ4hfgRBRrHd2rVP10gQc00xBb-HoYAX5xmIjcd8CwU9KgF', 0, NULL, NULL, NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (45, '00325b45-e805-4eb6-aaf5-32b4f5c4d227', 12, 'active', 1, 363232268, NULL, NULL, NULL, NULL, NULL, 0, 1791792128770, 1791792130830, true, 32, NULL, true, NULL, true, '[]', NULL, false, 'https://127.0.0.1:44743/gathering', '["gathering.*"]', NULL, '[]', 'gAAAAABrOQZbfOt7gT2CPTFJ2gyVFu1ZHhh8ke-Xw8IrdMICn-puf7Fr2rZKlc5kwCv0CRWLm8SFSZyzCIxGA6-FDB8a9d6j3NTk-VET1aDTKtnIo_WusUsOwEazNJzziz-yGjOW4SpM0ip_iipzbjlj4Oe1vGD3x1oMNrxqBAnigAI8dyYHo9t9uIBtkZMOVojmosRY81-mLbUotLoMhomfcCIb9Rv-j-QJS8nC7BNcYVJH_JAUUUwG3OZ9hrOmqvbmM4Ms4JtC', 0, NULL, 'The endpoint answered 410 Gone.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (51, '71ff0123-d438-4a14-aae8-1691010ba659', 6, 'active', 0, 900840787, NULL, NULL, NULL, NULL, NULL, 0, 1791792136970, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/odd', '["undecided.*"]', NULL, '[]', 'gAAAAABrOQZg1xk0OXacX371RPye_kz3tGU4SapV7Kq4PhfNarPTWubHFoB9PvRa896Jkxl_30ntnc0AtWo1YmOnqxRe41F23PuEQza1XQE702gQiJYH9228lVmqWV5_rHSBH99vDfRAmMNXKfja-vFAlnmEwG6CDA4ZOwYnaH5ptWi3yAYimp-Tmfo6kOuadiUzkDS7at3yqZim0NiPP4bzS2p_NSYcBpP2lqTfNezARGbrStNjBZ05bpijBCn2SXZ2eiQ0s_AP', 0, NULL, NULL, NULL, 'data.n % 2 == 1', NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (48, '933fd6bc-9cd2-46f3-9b87-2dd12521a215', 12, 'paused', 1, 211191424, 'gone', 1791792135910, NULL, 1791792135910, 1791792135910, 1, 1791792135900, 1791792135910, true, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/noted', '["noted.*"]', NULL, '[]', 'gAAAAABrOQZffJSoKS8Plss6fLGXnPKmrre7wyiI7NsUB-2pUA9edKs4Gpc--10jRpLaiQSya8GoY9FNIFUloNWrmOXUamaaoB6P-wFJTft277dtSYR0rVrcJm2DChB2B0cbCEcxSSWs2GXM9Bs9L_yKi0Z92EV1_BAeOP8B0hxPLoJci6cwnFAvPBihEheLIWqCyr08tJFo3dTn0_70UP97Ceqg6BbTQVR8cW0jgV_RsSGcqOX1rXu_XqQs75tIbGHCd61MmPql', 0, NULL, 'The endpoint answered 410 Gone.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (43, '7062d116-a628-4924-b190-270379b276d9', 1, 'active', 0, 203450562, NULL, NULL, NULL, NULL, 1791792127760, 0, 1791792127750, NULL, false, 32, NULL, false, 1791792128770, false, NULL, NULL, false, 'https://127.0.0.1:44743/unordered', '["unordered.*"]', NULL, '[]', 'gAAAAABrOQZbkzJiGlhVY9VuEXpi06a69TnTRF1LuUTKstNL3qmPb19QD5jMQJQ18wA7eyRjuSBamMn0gcw1LCPNrnb13Y4QFEzmYJv6ciBAXJaE9wP8I78V2tF9p7mc2oa_dhwftumj8bk4NNXbAUJrn-3HE1Mxzb5T9twmiCDmBkR59WdebMXl7ReGZL9laa4Wka2tjsOR2ux9z1mJFLxz-hHgdzIEE-J-B2Cb0k-ac26eqKX61i-GVFoOhalf_ZjmPitgeaSG', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (14, '0e060af0-ee14-4bff-a726-7c1b4c02ec91', 5, 'active', 0, 5228520, NULL, NULL, NULL, NULL, 1791792084290, 0, 1791792083270, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/oauth2', '["oauth2.*"]', NULL, '[]', 'gAAAAABrOQY2syoaiiARUQq-6gUahOruU6s77-Gg8azJ_EvjVa8RTmzwcyVdhvLtB9pbK9qdtxCXkg8o16Y-8L7qTKkVz-Fg_YduDwpGZf8pJHeBG_OP2IX_PV0ci3EtmNPYZowGksaJ5l3IRo2-rCtPsAzZCKCBVGG-mmCzBcp63RZ8lZrLHTpydrKUR9scmxR4XmvTptPto9-jL9Xo_fThzdTYKeRuSepq0UvuHLqnvkyLFZHAhaPXDojPNVp6AAZa_KRAvNhEVDFbCytMPdE9RLNSd0sgQ6fUshAR2Jl4SpMX3eB1d1Sl9x-_SIuUoJ6m1ut145jgIYy3eOgUIY_vSpPIMhqE4jGhYuEWh4hsDkAXmKBwPPeeUmBKgSDUNz42PVhJ11wB5IMfeeIJY4-zxxj8Vt5HMhejyT2E4_ZchLE6zflggNM7FawB2yUTXkv2HS-8LPGizqKvhl8bXpBtqoDm6jT1aQ==', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', '{"type": "oauth2", "token_url": "https://127.0.0.1:39101/token", "client_id": "hooks", "scope": "write", "audience": "https://api.example.com"}', NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (17, '0f8dcd58-5849-41a2-8cd1-a9eeb9f3a369', 5, 'active', 0, 936203116, NULL, NULL, NULL, NULL, 1791792087320, 0, 1791792083270, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/padded', '["padded.*"]', NULL, '[]', 'gAAAAABrOQY24ZToqlNcFd5ht-_ydu-BcToko27j-or689oxEHe4dViSmepL1_9xzL3IxFShFUWZvBL4tuty5LytTeNNO2rqUFNhyVhD62Gi5ZiuvooYXMvDbwESKZdEosoctzxGtVOho2C9xuX_7dK8b3o6U0SwYyOlU2hjHeboQTiNH0DZzZ1Maji2Jk3Rukrpqp6U4YhIkV_A1cjL2pDifSNOysNcwQ==', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (18, '5bbce906-c5c5-4266-85b5-0a60a3a9217c', 5, 'active', 0, 452104026, NULL, NULL, NULL, NULL, 1791792089340, 0, 1791792088320, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/template', '["template.*"]', NULL, '[]', 'gAAAAABrOQY5Wf7Oxor6By3MTnT9Vt9vxFnpR4KwPa23lTXUolqcY9B6Hhx4p1U4yVML7jozHeZV2az11KXrmJtsAlwmrjedyd62wq5XIv7UvBwF_PdsldvcKY1KXe-ht_8Sbuql7fpLRJ12XS38i3jE2Sr7fGsj0Ltgewho3VSqLt7AAgW6Hi38G4acMziLeTqWCr4L94BQtdVyV0pE1aZtjGxMn96AjcWpVcvFogTNuUK3ca_GiqBaUSuwMRrZV7UEQO2h8n2I', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, '{"key": "the-current-key", "n": {{ data.n }}, "text": "Number {{ data.n }} of {{ account }}"}', 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (19, 'ebd3c4a4-386a-4fe7-b5cc-18408dd598f2', 5, 'active', 0, 573724576, NULL, NULL, NULL, NULL, NULL, 0, 1791792091350, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/untemplated', '["untemplated.*"]', NULL, '[]', 'gAAAAABrOQY6zMGdU4yd2MKcOa8ujl19YR-0s6OZP7r9J0YQfeOjJtImBXDyKDlCk4wD09wKYakUPMh2p0jVgzRFbYy_acTj3_NHzCl9Oh2Y3ajy1udtTzQ-5O0FLXgxhdA7b5WXEXtW-HWCj5z4EWeU_ka9_ZU6bfclO5OAlUYsONV_FK1uyRljWbeokfA-Nfhj7Osp1Ll7bFVCITU8rJS_EUwOQS6zOH4q-atTlDSXUw_WIVK8pKCYtnFg666fnhO7In6amVOC', 0, NULL, NULL, NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (21, '79ba326b-f7e0-4149-bbef-df05e99f3db4', 5, 'active', 0, 344669792, NULL, NULL, NULL, NULL, NULL, 0, 1791792093370, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/slack', '["slack.*"]', NULL, '[]', 'gAAAAABrOQY8bHwpuOf566IfBS-g2d6u3Tev7yk4Xpx1SMTqE-OmtF8IvZDGQNomQ2-I5ofYSyd0VFllX5oP2p5yHO0fRc3YjhJ3qM8EBVdFEDteQe6nMg_IQkL3jLOxCuCdy3TZZOeh2aRSKTlbTARVjY7WOVKA72cUYLI5zHUwzMRuigvI2xcKWDIa1-wtA3o9qNN41Fv0b4ddltCmEBw8nuBDP8_fKAN2GPQLr4aXkzyzhO17Rvxgh4X4vGIzZa-NHEXDd9gH', 0, NULL, NULL, NULL, NULL, NULL, 'slack', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (42, '6f17591c-3a25-428b-b33b-1cc5cdf5f987', 1, 'paused', 1, 654818734, 'manual', 1791792127750, NULL, 1791792127750, 1791792126750, 0, 1791792126740, 1791792126750, true, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/unswept', '["unswept.*"]', NULL, '[]', 'gAAAAABrOQZajSKPLcP33edxUC8jRRmDagoL-AykzCQEFIlsp3EDHvGx5bjYXoubyWIEi1AZPA_sA7wKndrN5D026dayAHaJLgxxcX63scl6gRv45i5Uou7NCUBEO4dJKCHfquqv_KgjQBMONPEtr4BBGvYjCow9hYxOcZ-hG9WbNIcDvkeBJqhkxBhUuc0tW8PuRVwgKo3a2jgFbnhdi8NEOz_cML6fwZjkXWBf2ZrQj62dYAXwN1ciG9jsAupJTHzBpKCrRZ4w', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (24, 'd247d26f-d8f9-483b-931d-871282491e21', 5, 'active', 0, 383649037, NULL, NULL, NULL, NULL, 1791792096410, 0, 1791792096400, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/cloudevents', '["cloudevents.*"]', NULL, '[]', 'gAAAAABrOQY9mkYp5IQcyzzZ0oPYZL3y63LDOiONtEccOV4WPbAA9ikZDmDe3eL8x9Mbsgm5gv3RsC3Sdqeo0uXUfs5xqdLxIfLodqAWLLGlgmpY7lHcfwvif6FIv7i_UPu1v_PkVMegvRR-hTE0SjnDTuGsSFKucCSyZ7b9f6d9JhzeqkKio8oQvtoquO-Rgpf5Y55IKJjJyESNCwYGlOviDsz3qNmMi3dnp_4WBnzTxCDWtLd2DhuMF2ptw6Q3gyxATUnje2v4', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'cloudevents', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (33, '2f35c7bd-5e82-42a0-90de-345d94c17b72', 7, 'active', 0, 930110372, NULL, NULL, NULL, NULL, NULL, 0, 1791792110560, 1791792110570, false, 32, NULL, false, NULL, false, '[]', NULL, false, 'https://127.0.0.1:44743/recovered', '["recovered.*"]', NULL, '[]', 'gAAAAABrOQZUq9fd3k-tFy1Apd8N0qB7NpCMc-fM1N6ntNfrKdIH5Mf_nb3ntM2AkOIo-KfwKlfTBiOhOJarvlGUvIh0uY5bdxSNqTjH1_JQxkkpZzOHm_vUwVWAii98DtwaqeDfulRPjE527tUVac5WqRpM4jrFO8Ejs3s7iJeC0KlU2It2680VfKQp5U7bQBh1HWfsjIwxDqaTtIgWgk0WCGtmFe22qiuzoprEJWQ9-cVEc9X8yn1henonp4JgJf-n8XRV02QZ', 1, 1791792111570, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (44, '9c43e523-9d7f-41cb-8055-29a2becf642e', 12, 'active', 1, 647861962, NULL, NULL, NULL, NULL, NULL, 0, 1791792128770, 1791792128780, false, 32, NULL, false, NULL, false, '[]', NULL, false, 'https://127.0.0.1:44743/recovering', '["recovering.*"]', NULL, '[]', 'gAAAAABrOQZbAaDEI0fuTCu_OJC06GaWZtawCjjJmc-1Bu4NArD-219XwEhmi5Xiqo7FHIctHvWn0W8T36W7WbTXf2ShEyYmRS9zLdQXNlcXOR6ja8iCmHeROIh6tyuoZZJt_HlML9AyPAeg0IiWVCb3fqDjxC3D4-B60KMef84WyQeWe-m-LbMdG0iCkCI06dZz4cguQ8Pd_PjwGKCtNflWm_D0GF1gRimTr0QGWz8ibX5pFHYy06Ig7gfp41fLPM20216G99js', 0, 1791792135890, 'The endpoint answered 410 Gone.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (53, '4cc773fd-75d1-47fc-a01c-e49c4694fa4f', 6, 'active', 0, 849645572, NULL, NULL, NULL, NULL, NULL, 0, 1791792136970, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/refiltered', '["refiltered.*"]', NULL, '[]', 'gAAAAABrOQZg5psmYgB4I0MQoqy3taopJ-im7KQtxFwiEoq663mOk_79FkL220p7MxizvD8bz6KYuXY1G0ljFTWKaJMa5IkR-CGisraz86DrmABfLDH82BVLDknZjSEjFdcxROICBGR64yWy903jVpaelRoKWIZOR3XmGInPjeo5RtgKKCps_Xy8ifGasA1AvJ9F7M4sJ-d2x7qP-8JHOypa6gvNoA4IiQpOzwHS2z1XVr6ODCY6nfuwraKaBEO64ac3c_7Z26pW', 0, NULL, NULL, NULL, 'data.n % 2 == 1', NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (27, '09bdd957-fb4b-4782-ba70-b37485b196a6', 6, 'active', 1, 354691690, NULL, NULL, NULL, NULL, NULL, 0, 1791792100460, 1791792100460, true, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/skipped', '["skipped.*"]', NULL, '[]', 'gAAAAABrOQY-1qS07Re9k7pl2wQM2dUn9ZJxfGzs7Fa3qR3iQ5-Zk8Np_OQMzMdFykO1WSvUoiScFvPO2JlcBmPab6vBLt4k7gcC6os-H3MABrR60cwBZLqoF-3UT5qPsGmdBpg9y3x6X43fYlh0uTiOUOyFWTxkNogXRdsoLS00bJDLnpFPVRsBIwckeX4Vc1c6T3z0DNxLBv8RSxgY_nwiJfelEQeyY35Sy-YhkQUU14C4Pexw1IoiI3y9AFPotzdstjcMOF7D', 0, NULL, NULL, NULL, 'data.n % 2 == 0', NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (29, '4b9afc5c-799e-4e9a-9298-14e848866b66', 5, 'active', 0, 597806556, NULL, NULL, NULL, NULL, 1791792101520, 0, 1791792101510, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/throttled', '["throttled.*"]', NULL, '[]', 'gAAAAABrOQY_2y1JoOFQEvd-mDYC-bmXOTVvqXBpYfgd7JrLV8wWBSxhfXenn8j1kDzMB5OCGVrFsetbe5oR2bC7XszzIDCbqRGwsvnTYR2MIMhXVqC3XacpzT_ze1jIPoyK78jMKFHF5YtUBqdvuqhLwKGdJRFP9lsSvbV_QnvqOS4X0GZXeDmx8I3Z8kvWLv44zeK8691H1bzRdkt88J7UsHnwi-Bq7H3mxaqA8KGQOWgPbGxzLAVcZ_z6HATZDcw2-kUuCgVz', 0, NULL, 'The endpoint answered 429 Too Many Requests.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (36, 'c0fceff3-3910-4bbe-996c-36d271baf362', 9, 'active', 0, 583460490, NULL, NULL, NULL, NULL, 1791792112600, 0, 1791792112590, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/held', '["held.*"]', NULL, '[]', 'gAAAAABrOQZWlNbIRwD9UD1SEtUvYvHUxB71b3wpHSHb7XGEXc0UQDAmnvs46Hge9zMp4jIhcYyoQ_7sN7Wbd1i2pi03X_9ORpcCmIXGiZzqwaVTik4OjmMO5kp4vltlUeQd8bPuF9ehnUBUmCUrA0aLzSoJ20m3dUAOFrSvM4gKhOybzDIRNdhINBo63SV9SseNc41JUjMYqRvnDVLl9AVAjBmwmwJuWHCPHWnePeUshkOovTB93Ff0zuA7jZmn8oFToTX_nkiA', 0, NULL, 'The endpoint answered 500 Internal Server Error.', NULL, NULL, NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (47, '39488c0f-6f22-4691-9093-280708fc7db2', 13, 'active', 0, 178991996, NULL, NULL, NULL, NULL, NULL, 0, 1791792135900, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/system', '["delivery.failed", "webhook.*"]', NULL, '[]', 'gAAAAABrOQZfKCAJeTHOouTFM7-VzeSBgk8SCVluGwWlVD-vbg5c8pAUtTVL-fhVuZYTQvPDoNl-sulSXRuEk8xvyBK-onI4rfK73ebluKLyrzag4QevCZ2QLyPm6n0_pThySbEf4Gx-NZk4S_Fz_uxunSH4RcXQfO3zhLhJ7y1pP7rsmIMvcp3HbpeO3_EYjlXqoy9YmkTmvePZAPeMSndEDXd6xnZY8AB2cuNWU4583FVNWLiBo7ZN9_5QrZWOeJbk5VpJAZoy', 0, NULL, NULL, NULL, 'data.account == "initech" or data.webhook_id == "b67f7f6a-71d7-4d8c-a4ec-f12a94750cda"', NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES (50, '33158ca2-2747-4920-8b8a-4691974935c4', 6, 'active', 0, 769308908, NULL, NULL, NULL, NULL, NULL, 0, 1791792136930, NULL, false, 32, NULL, false, NULL, false, NULL, NULL, false, 'https://127.0.0.1:44743/undecided', '["undecided.*"]', NULL, '[]', 'gAAAAABrOQZgBKg9uysikmJDgk3WpzxykUyzIJgY9lNc5NCd6uV3A81TZBUwvkDAgLOulxbiL5kTHJ2RF4L86Yu8xmVTKVATjpB2ICky7JKx7KIjaskWVESa_lhCTXyVZJ2SIJgdu1ABti2rmcUdB04xtjX1_Mwl4bA8FqOXU4QYioT_Se45c1_ZV9V6e1LWlIl1-PawanD9h8recY9vJXRhNV3YY1keyR6MGV5LZw-pO2BT12JGm3n_kjCxSa2nTzBpt4dDdLCC', 0, NULL, NULL, NULL, 'data.n % 2 == 0', NULL, 'envelope', NULL, NULL, 'hmac', NULL, NULL, NULL, NULL, NULL, NULL);
SELECT pg_catalog.setval('public.accounts_pk_seq', 13, true);
SELECT pg_catalog.setval('public.audit_pk_seq', 322, true);
SELECT pg_catalog.setval('public.bulk_actions_pk_seq', 4, true);
SELECT pg_catalog.setval('public.deliveries_pk_seq', 100, true);
SELECT pg_catalog.setval('public.event_types_pk_seq', 1, true);
SELECT pg_catalog.setval('public.events_pk_seq', 111, true);
SELECT pg_catalog.setval('public.history_pk_seq', 283, true);
SELECT pg_catalog.setval('public.holds_pk_seq', 5, true);
SELECT pg_catalog.setval('public.notices_pk_seq', 8, true);
SELECT pg_catalog.setval('public.recoveries_pk_seq', 9, true);
SELECT pg_catalog.setval('public.system_events_pk_seq', 3, true);
SELECT pg_catalog.setval('public.tokens_pk_seq', 10, true);
SELECT pg_catalog.setval('public.webhooks_pk_seq', 53, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (delivery_pk, ticket);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.bodies
    ADD CONSTRAINT bodies_pkey PRIMARY KEY (delivery_pk, ticket);
ALTER TABLE ONLY public.bulk_actions
    ADD CONSTRAINT bulk_actions_pkey PRIMARY KEY (pk);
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
ALTER TABLE ONLY public.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (pk);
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
ALTER TABLE ONLY public.state
    ADD CONSTRAINT state_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT submissions_pkey PRIMARY KEY (key);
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
CREATE INDEX audit_by_account ON public.audit USING btree (account, at, pk);
CREATE INDEX audit_by_action ON public.audit USING btree (action, at, pk);
CREATE INDEX audit_by_actor ON public.audit USING btree (actor, at, pk);
CREATE INDEX audit_by_time ON public.audit USING btree (at, pk);
CREATE INDEX bulk_actions_by_account ON public.bulk_actions USING btree (account_pk) WHERE (account_pk IS NOT NULL);
CREATE INDEX bulk_actions_by_end ON public.bulk_actions USING btree (finished_at, kind);
CREATE UNIQUE INDEX bulk_actions_by_id ON public.bulk_actions USING btree (id);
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
CREATE INDEX holds_by_account ON public.holds USING btree (account_pk, ends_at);
CREATE INDEX holds_by_end ON public.holds USING btree (ends_at);
CREATE UNIQUE INDEX holds_by_id ON public.holds USING btree (id);
CREATE INDEX lanes_free ON public.lanes USING btree (due_at) WHERE ((holder IS NULL) AND (due_at IS NOT NULL));
CREATE INDEX lanes_held ON public.lanes USING btree (holder, due_at) WHERE (holder IS NOT NULL);
CREATE INDEX notices_by_due ON public.notices USING btree (due_at);
CREATE INDEX notices_by_webhook ON public.notices USING btree (webhook_pk);
CREATE INDEX queue_by_chain ON public.queue USING btree (chain, leads, "position") WHERE (chain IS NOT NULL);
CREATE INDEX queue_by_lane ON public.queue USING btree (webhook_pk, generation, ticket, line, due_at);
CREATE INDEX recoveries_by_bulk ON public.recoveries USING btree (bulk_pk) WHERE (bulk_pk IS NOT NULL);
CREATE INDEX recoveries_by_end ON public.recoveries USING btree (finished_at);
CREATE UNIQUE INDEX recoveries_by_id ON public.recoveries USING btree (id);
CREATE INDEX recoveries_by_webhook ON public.recoveries USING btree (webhook_pk, pk);
CREATE INDEX sign_ins_by_account ON public.sign_ins USING btree (account_pk);
CREATE INDEX sign_ins_by_expiry ON public.sign_ins USING btree (expires_at);
CREATE INDEX sign_ins_by_opener ON public.sign_ins USING btree (opened_by);
CREATE INDEX skips_by_webhook ON public.skips USING btree (webhook_pk, accepted_at, event_pk);
CREATE INDEX submissions_by_age ON public.submissions USING btree (at);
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
CREATE INDEX webhooks_warned ON public.webhooks USING btree (pk) WHERE (warned_at IS NOT NULL);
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
