PRAGMA page_size = 4096;
PRAGMA auto_vacuum = 2;
PRAGMA journal_mode = wal;
BEGIN TRANSACTION;
CREATE TABLE accounts (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT, 
	name TEXT, 
	emails JSON NOT NULL, 
	trimmed_pk BIGINT DEFAULT '0' NOT NULL, 
	probes_since BIGINT DEFAULT '0' NOT NULL, 
	probes INTEGER DEFAULT '0' NOT NULL, 
	created_at BIGINT NOT NULL
, trimmed_stamp INTEGER DEFAULT '0' NOT NULL, warned_at BIGINT);
INSERT INTO "accounts" VALUES(1,'acme','Ácme & ''Sons''','["ops@acme.example"]',2,1791792002020,1,1789110000000,443371134,NULL);
INSERT INTO "accounts" VALUES(2,'dormant',NULL,'[]',4,0,0,1789110000000,947909696,NULL);
INSERT INTO "accounts" VALUES(3,'globex',NULL,'["ops@globex.example", "cto@globex.example"]',0,0,0,1791788400000,0,NULL);
INSERT INTO "accounts" VALUES(4,NULL,NULL,'[]',0,0,0,1791788400000,0,NULL);
INSERT INTO "accounts" VALUES(5,'hooli',NULL,'["ops@hooli.example"]',0,0,0,1791788400000,0,1791792001010);
INSERT INTO "accounts" VALUES(6,'sieve',NULL,'[]',0,0,0,1791792097410,0,NULL);
INSERT INTO "accounts" VALUES(7,'wayne',NULL,'[]',0,0,0,1791792110560,0,NULL);
INSERT INTO "accounts" VALUES(8,'vandelay',NULL,'[]',0,0,0,1791792111570,0,NULL);
INSERT INTO "accounts" VALUES(9,'stark',NULL,'[]',0,0,0,1791792112590,0,NULL);
INSERT INTO "accounts" VALUES(10,'umbrella',NULL,'[]',0,0,0,1791792119670,0,NULL);
INSERT INTO "accounts" VALUES(11,'erased','The id is in use again','[]',0,0,0,1791792126740,0,NULL);
INSERT INTO "accounts" VALUES(12,'initech',NULL,'[]',0,0,0,1791792128770,0,NULL);
INSERT INTO "accounts" VALUES(13,'_system',NULL,'[]',0,0,0,1791792135900,0,NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE attempts (
	delivery_pk BIGINT NOT NULL, 
	ticket BIGINT NOT NULL, 
	attempt INTEGER NOT NULL, 
	url TEXT NOT NULL, 
	started_at BIGINT NOT NULL, 
	duration_ms INTEGER NOT NULL, 
	status_code INTEGER, 
	error TEXT, 
	response TEXT, 
	PRIMARY KEY (delivery_pk, ticket)
)
 WITHOUT ROWID

;
INSERT INTO "attempts" VALUES(1,1798899185265273,1,'https://127.0.0.1:41601/warned',1791788400010,38,503,'The endpoint answered 503 Service Unavailable.','');
INSERT INTO "attempts" VALUES(2,1798899186044233,1,'https://127.0.0.1:41601/billing',1791792001020,4,200,NULL,NULL);
INSERT INTO "attempts" VALUES(2,1798899186135850,2,'https://127.0.0.1:41601/billing',1791792002020,8,200,NULL,NULL);
INSERT INTO "attempts" VALUES(3,1798899186228073,1,'https://127.0.0.1:41601/billing',1791792002020,1,200,NULL,NULL);
INSERT INTO "attempts" VALUES(4,1798899186317172,1,'https://127.0.0.1:41601/billing',1791792002030,2,400,'The endpoint answered 400 Bad Request.',NULL);
INSERT INTO "attempts" VALUES(5,1798899186415644,1,'https://127.0.0.1:41601/deleted',1791792003040,3,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(6,1798899186635373,1,'https://127.0.0.1:41601/paused',1791792004050,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(7,1798899186693205,1,'https://127.0.0.1:41601/paused',1791792005060,5,410,'The endpoint answered 410 Gone.','');
INSERT INTO "attempts" VALUES(8,1798899187005996,1,'https://127.0.0.1:41601/dead',1791792006090,13,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(8,1798899187818553,2,'https://127.0.0.1:41601/dead',1791792073150,5,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(9,1798899187147900,1,'https://127.0.0.1:41601/dead',1791792007100,5,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(9,1798899187818553,2,'https://127.0.0.1:41601/dead',1791792073150,27,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(10,1798899187222923,1,'https://127.0.0.1:41601/dead',1791792008110,13,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(10,1798899187818553,2,'https://127.0.0.1:41601/dead',1791792073150,40,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(11,1798899187331778,1,'https://127.0.0.1:41601/picky',1791792009120,10,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(11,1798899187818553,2,'https://127.0.0.1:41601/picky',1791792073150,20,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(12,1798899187428884,1,'https://127.0.0.1:41601/picky',1791792010130,8,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(12,1798899187818553,2,'https://127.0.0.1:41601/picky',1791792073150,27,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(13,1798899187521873,1,'https://127.0.0.1:41601/picky',1791792011140,11,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(13,1798899187818553,2,'https://127.0.0.1:41601/picky',1791792073150,7,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(14,1798899187688060,1,'https://127.0.0.1:41601/picky',1791792012150,6,200,NULL,NULL);
INSERT INTO "attempts" VALUES(15,1798899188065623,1,'https://127.0.0.1:41601/flapping',1791792073160,9,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(16,1798899188179003,1,'https://127.0.0.1:41601/flapping',1791792074170,11,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(17,1798899188288220,1,'https://127.0.0.1:41601/flapping',1791792075180,15,200,NULL,NULL);
INSERT INTO "attempts" VALUES(18,1798899188409343,1,'https://127.0.0.1:41601/half-told',1791792076190,10,410,'The endpoint answered 410 Gone.','');
INSERT INTO "attempts" VALUES(19,1798899188599695,1,'https://127.0.0.1:41601/untold',1791792077200,11,503,'The endpoint answered 503 Service Unavailable.','');
INSERT INTO "attempts" VALUES(20,1798899188712312,1,'https://127.0.0.1:41601/untold',1791792078210,5,503,'The endpoint answered 503 Service Unavailable.','');
INSERT INTO "attempts" VALUES(21,1798899188814612,1,'https://127.0.0.1:41601/untold',1791792079220,5,503,'The endpoint answered 503 Service Unavailable.','');
INSERT INTO "attempts" VALUES(22,1798899188990519,1,'https://127.0.0.1:41601/billing',1791792080220,7,503,'The endpoint answered 503 Service Unavailable.','Später');
INSERT INTO "attempts" VALUES(23,1798899188990519,1,'https://127.0.0.1:41601/wire',1791792080220,23,503,'The endpoint answered 503 Service Unavailable.','Später');
INSERT INTO "attempts" VALUES(24,1798899189149804,1,'https://127.0.0.1:41601/limited',1791792080230,31,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(25,1798899189362745,1,'https://127.0.0.1:41601/ordered',1791792081240,10,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(27,1798899189548313,1,'https://127.0.0.1:41601/ordered',1791792082260,6,200,NULL,NULL);
INSERT INTO "attempts" VALUES(29,1798899189993013,1,'https://127.0.0.1:41601/basic',1791792083280,17,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(30,1798899190157609,1,'https://127.0.0.1:41601/oauth2',1791792084290,25,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(31,1798899190266311,1,'https://127.0.0.1:43519/mutual',1791792085300,61,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(32,1798899190489956,1,'https://127.0.0.1:41601/ed25519',1791792086310,15,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(33,1798899190631596,1,'https://127.0.0.1:41601/padded',1791792087320,11,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(34,1798899191163667,1,'https://127.0.0.1:41601/template',1791792088330,8,200,NULL,NULL);
INSERT INTO "attempts" VALUES(35,1798899191300428,1,'https://127.0.0.1:41601/template',1791792089340,8,500,'The endpoint answered 500 Internal Server Error.',NULL);
INSERT INTO "attempts" VALUES(36,1798899191428927,1,'https://127.0.0.1:41601/template',1791792090350,9,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(37,1798899191761525,1,'https://127.0.0.1:41601/untemplated',1791792091360,5,200,NULL,NULL);
INSERT INTO "attempts" VALUES(38,1798899191992670,1,'https://127.0.0.1:41601/broken',1791792092370,0,NULL,'The template gave no JSON: invalid character at line 1, column 1 of its output.',NULL);
INSERT INTO "attempts" VALUES(39,1798899192131874,1,'https://127.0.0.1:41601/slack',1791792093380,2,200,NULL,NULL);
INSERT INTO "attempts" VALUES(40,1798899192260893,1,'https://127.0.0.1:41601/teams',1791792094390,6,200,NULL,NULL);
INSERT INTO "attempts" VALUES(41,1798899192393937,1,'https://127.0.0.1:41601/discord',1791792095400,9,200,NULL,NULL);
INSERT INTO "attempts" VALUES(42,1798899192562604,1,'https://127.0.0.1:41601/cloudevents',1791792096410,11,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(43,1798899192714293,1,'https://127.0.0.1:41601/filtered',1791792097430,9,200,NULL,NULL);
INSERT INTO "attempts" VALUES(44,1798899192822540,1,'https://127.0.0.1:41601/filtered',1791792098450,14,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(45,1798899193019894,1,'https://127.0.0.1:41601/faulty',1791792099460,8,200,NULL,NULL);
INSERT INTO "attempts" VALUES(46,1798899193339823,1,'https://127.0.0.1:41601/traced',1791792100510,7,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(47,1798899193443599,1,'https://127.0.0.1:41601/throttled',1791792101520,6,429,'The endpoint answered 429 Too Many Requests.','');
INSERT INTO "attempts" VALUES(48,1798899200195374,1,'https://127.0.0.1:41601/resent',1791792102530,11,200,NULL,NULL);
INSERT INTO "attempts" VALUES(48,1798899200266471,2,'https://127.0.0.1:41601/resent',1791792103530,10,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(49,1798899200407190,1,'https://127.0.0.1:41601/resent',1791792104540,10,200,NULL,NULL);
INSERT INTO "attempts" VALUES(49,1798899200489035,1,'https://127.0.0.1:41601/resent',1791792105540,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(50,1798899200570528,1,'https://127.0.0.1:41601/resent',1791792106550,4,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(50,1798899200692120,2,'https://127.0.0.1:41601/resent',1791792107550,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(51,1798899200828903,1,'https://127.0.0.1:41601/early',1791792108560,4,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(51,1798899200911184,2,'https://127.0.0.1:41601/early',1791792109560,12,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(51,1798899201144987,3,'https://127.0.0.1:41601/early',1791792110560,5,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(52,1798899201197114,1,'https://127.0.0.1:41601/recovered',1791792110570,3,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(52,1798899201330071,1,'https://127.0.0.1:41601/recovered',1791792111570,1,200,NULL,NULL);
INSERT INTO "attempts" VALUES(53,1798899202396913,1,'https://127.0.0.1:41601/cancelled',1791792111580,3,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(55,1798899202621371,1,'https://127.0.0.1:41601/held',1791792112600,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(57,1798899202732422,1,'https://127.0.0.1:41601/cancelling',1791792113620,4,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(58,1798899202804432,1,'https://127.0.0.1:41601/cancelling',1791792114630,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(59,1798899202863696,1,'https://127.0.0.1:41601/cancelling',1791792115640,3,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(60,1798899202918390,1,'https://127.0.0.1:41601/cancelling',1791792116650,3,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(61,1798899202944213,1,'https://127.0.0.1:41601/cancelling',1791792117660,6,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(62,1798899203021311,1,'https://127.0.0.1:41601/cancelling',1791792118670,7,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(63,1798899203130522,1,'https://127.0.0.1:41601/first',1791792119680,7,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(64,1798899203229258,1,'https://127.0.0.1:41601/first',1791792120690,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(65,1798899203269328,1,'https://127.0.0.1:41601/second',1791792121700,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(66,1798899203327827,1,'https://127.0.0.1:41601/second',1791792122710,3,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(67,1798899203413744,1,'https://127.0.0.1:41601/third',1791792123720,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(68,1798899203483311,1,'https://127.0.0.1:41601/third',1791792124730,6,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(69,1798899203566822,1,'https://127.0.0.1:41601/erased',1791792125740,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(70,1798899203690320,1,'https://127.0.0.1:41601/unswept',1791792126750,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(71,1798899203862679,1,'https://127.0.0.1:41601/unordered',1791792127760,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(73,1798899203978183,1,'https://127.0.0.1:41601/recovering',1791792128780,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(73,1798899204540452,1,'https://127.0.0.1:41601/recovering',1791792135890,3,200,NULL,NULL);
INSERT INTO "attempts" VALUES(74,1798899204022373,1,'https://127.0.0.1:41601/recovering',1791792129790,1,410,'The endpoint answered 410 Gone.','');
INSERT INTO "attempts" VALUES(74,1798899204540452,1,'https://127.0.0.1:41601/recovering',1791792135890,5,200,NULL,NULL);
INSERT INTO "attempts" VALUES(75,1798899204067215,1,'https://127.0.0.1:41601/gathering',1791792130830,4,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(76,1798899204136687,1,'https://127.0.0.1:41601/gathering',1791792131840,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(77,1798899204174883,1,'https://127.0.0.1:41601/gathering',1791792132850,1,410,'The endpoint answered 410 Gone.','');
INSERT INTO "attempts" VALUES(78,1798899204244168,1,'https://127.0.0.1:41601/catching-up',1791792133870,3,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(78,1798899204827283,1,'https://127.0.0.1:41601/catching-up',1791792135900,7,200,NULL,NULL);
INSERT INTO "attempts" VALUES(79,1798899204308150,1,'https://127.0.0.1:41601/catching-up',1791792134880,3,410,'The endpoint answered 410 Gone.','');
INSERT INTO "attempts" VALUES(82,1798899205010188,1,'https://127.0.0.1:41601/noted',1791792135910,2,410,'The endpoint answered 410 Gone.','');
CREATE TABLE audit (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at BIGINT NOT NULL, 
	actor TEXT NOT NULL, 
	actor_name TEXT, 
	action TEXT NOT NULL, 
	account TEXT, 
	target TEXT
);
INSERT INTO "audit" VALUES(1,1791788400000,'admin',NULL,'account.saved','acme',NULL);
INSERT INTO "audit" VALUES(2,1791788400000,'admin',NULL,'account.saved','globex',NULL);
INSERT INTO "audit" VALUES(3,1791788400000,'admin',NULL,'event_type.saved',NULL,'billing.x');
INSERT INTO "audit" VALUES(4,1791788400000,'admin',NULL,'token.created',NULL,'44e3d59e-4957-4bce-9bb1-178de77dce08');
INSERT INTO "audit" VALUES(5,1791788400000,'admin',NULL,'token.created',NULL,'ebb97a11-1b1a-4ba3-99bb-74456c0dbccb');
INSERT INTO "audit" VALUES(6,1791788400000,'admin',NULL,'token.created','acme','246a338b-4939-412f-aa6c-6cc71e5db152');
INSERT INTO "audit" VALUES(7,1791788400000,'admin',NULL,'token.created',NULL,'2fbb3abe-6396-4147-8c92-2bfab7f0dae0');
INSERT INTO "audit" VALUES(8,1791788400000,'admin',NULL,'token.created','erased','f1024dcf-d03a-404a-9bc6-e0f9c5067809');
INSERT INTO "audit" VALUES(9,1791788400000,'admin',NULL,'token.created',NULL,'c7407861-dbf2-45b5-b95f-6096be40293e');
INSERT INTO "audit" VALUES(10,1791788400000,'admin',NULL,'token.created',NULL,'14a37c3a-f105-43cb-b07a-c3372189b0c6');
INSERT INTO "audit" VALUES(11,1791788400000,'admin',NULL,'token.created',NULL,'326433c1-2f8c-43c6-8cbf-06aa0f3c8f15');
INSERT INTO "audit" VALUES(12,1791788400000,'admin',NULL,'token.created','globex','0a220d75-a23a-43cc-9352-75fb6d1b4779');
INSERT INTO "audit" VALUES(13,1791788400000,'admin',NULL,'token.created',NULL,'6a2661ea-baf7-40ea-9251-9c09a751f5fe');
INSERT INTO "audit" VALUES(14,1791788400000,'admin',NULL,'token.revoked',NULL,'c7407861-dbf2-45b5-b95f-6096be40293e');
INSERT INTO "audit" VALUES(15,1791788400000,'admin',NULL,'account.saved','hooli',NULL);
INSERT INTO "audit" VALUES(16,1791788400000,'admin',NULL,'webhook.created','hooli','4e4af27d-5105-4456-a952-24613801416e');
INSERT INTO "audit" VALUES(17,1791788400000,'admin',NULL,'webhook.edited','hooli','4e4af27d-5105-4456-a952-24613801416e');
INSERT INTO "audit" VALUES(18,1791792001010,'admin',NULL,'webhook.created','acme','ede68a3c-9b13-499e-ba12-fca687f88f8b');
INSERT INTO "audit" VALUES(19,1791792001010,'admin',NULL,'webhook.edited','acme','ede68a3c-9b13-499e-ba12-fca687f88f8b');
INSERT INTO "audit" VALUES(20,1791792001010,'admin',NULL,'secret.rotated','acme','ede68a3c-9b13-499e-ba12-fca687f88f8b');
INSERT INTO "audit" VALUES(21,1791792001010,'admin',NULL,'recovery.started','acme','7cb71571-365b-4551-8476-97b6dd89d80c');
INSERT INTO "audit" VALUES(22,1791792002020,'admin',NULL,'delivery.resent','acme','12f131a1-ebf4-52e9-832a-174016eb70db');
INSERT INTO "audit" VALUES(23,1791792002020,'admin',NULL,'webhook.tested','acme','ede68a3c-9b13-499e-ba12-fca687f88f8b');
INSERT INTO "audit" VALUES(24,1791792003030,'admin',NULL,'webhook.created','acme','a89cabef-fae4-4438-9fb9-de9ab976d9d5');
INSERT INTO "audit" VALUES(25,1791792004040,'admin',NULL,'webhook.deleted','acme','a89cabef-fae4-4438-9fb9-de9ab976d9d5');
INSERT INTO "audit" VALUES(26,1791792004040,'admin',NULL,'webhook.created','acme','0ed8addf-7f1e-48c9-9d7c-5916e3eb9a61');
INSERT INTO "audit" VALUES(27,1791792006080,'admin',NULL,'events.erased','acme',NULL);
INSERT INTO "audit" VALUES(28,1791792006080,'admin',NULL,'webhook.created','globex','079878e9-6edd-4add-bae4-445e9f575a32');
INSERT INTO "audit" VALUES(29,1791792006080,'admin',NULL,'webhook.created','globex','21874ffc-66cd-4e03-9dda-c8491c6fa469');
INSERT INTO "audit" VALUES(30,1791792073150,'admin',NULL,'webhook.created','globex','0f7cfdb3-baad-42c1-8491-0e39b9b273ec');
INSERT INTO "audit" VALUES(31,1791792076180,'admin',NULL,'webhook.created','globex','37e97c07-c15b-47bc-9348-a6732b65e6f6');
INSERT INTO "audit" VALUES(32,1791792077190,'admin',NULL,'webhook.created','acme','e8989355-81f6-44a8-9e82-b4beb60c00fc');
INSERT INTO "audit" VALUES(33,1791792080220,'admin',NULL,'webhook.created','acme','2951e45d-69ff-49e7-8408-d68e6890962a');
INSERT INTO "audit" VALUES(34,1791792080220,'admin',NULL,'webhook.created','acme','0b4cbc3b-5c1b-4522-a14e-31a658edfb76');
INSERT INTO "audit" VALUES(35,1791792081230,'admin',NULL,'webhook.created','acme','a83ea525-0491-4451-a3bb-de65f645de9b');
INSERT INTO "audit" VALUES(36,1791792083270,'admin',NULL,'webhook.created','hooli','06251043-e8b7-4b80-820e-8b61c9771f38');
INSERT INTO "audit" VALUES(37,1791792083270,'admin',NULL,'webhook.created','hooli','ec4ccabe-d1af-4fbb-b5a4-3a8e549502cc');
INSERT INTO "audit" VALUES(38,1791792083270,'admin',NULL,'webhook.created','hooli','c397b90c-e543-412a-bf69-8461712b81ec');
INSERT INTO "audit" VALUES(39,1791792083270,'admin',NULL,'webhook.created','hooli','0ad52c4f-fd8b-4cd3-aa9f-3d8ca999c0c4');
INSERT INTO "audit" VALUES(40,1791792083270,'admin',NULL,'webhook.created','hooli','b63cb4f6-82f4-4084-ac2e-f815addd2c27');
INSERT INTO "audit" VALUES(41,1791792083270,'admin',NULL,'webhook.edited','hooli','ec4ccabe-d1af-4fbb-b5a4-3a8e549502cc');
INSERT INTO "audit" VALUES(42,1791792088320,'admin',NULL,'webhook.created','hooli','c363e23b-5bea-450e-bc24-5a39fe623c10');
INSERT INTO "audit" VALUES(43,1791792091350,'admin',NULL,'events.erased','hooli',NULL);
INSERT INTO "audit" VALUES(44,1791792091350,'admin',NULL,'webhook.edited','hooli','c363e23b-5bea-450e-bc24-5a39fe623c10');
INSERT INTO "audit" VALUES(45,1791792091350,'admin',NULL,'webhook.created','hooli','3e4f6c6a-3e5f-4b00-a84a-917e566fcbac');
INSERT INTO "audit" VALUES(46,1791792092360,'admin',NULL,'webhook.edited','hooli','3e4f6c6a-3e5f-4b00-a84a-917e566fcbac');
INSERT INTO "audit" VALUES(47,1791792092360,'admin',NULL,'webhook.created','hooli','78803102-97ba-4b3e-80dc-4d2ce5cd87c4');
INSERT INTO "audit" VALUES(48,1791792093370,'admin',NULL,'webhook.created','hooli','db5873cf-4488-4783-9bb1-11334003fd3f');
INSERT INTO "audit" VALUES(49,1791792094380,'admin',NULL,'webhook.created','hooli','0a985dc0-3eee-4c92-9582-05b6ca0f0506');
INSERT INTO "audit" VALUES(50,1791792095390,'admin',NULL,'webhook.created','hooli','edd87108-52e4-4b2f-88c0-00c19512d768');
INSERT INTO "audit" VALUES(51,1791792096400,'admin',NULL,'webhook.created','hooli','44b45f7b-1576-4d86-b8ec-35c7289bfa06');
INSERT INTO "audit" VALUES(52,1791792097410,'admin',NULL,'webhook.created','sieve','e90ef3fe-01a5-41a0-b602-68619890aa54');
INSERT INTO "audit" VALUES(53,1791792099450,'admin',NULL,'webhook.created','sieve','018e44be-4fc3-460a-80e4-c438b402d89d');
INSERT INTO "audit" VALUES(54,1791792100460,'admin',NULL,'webhook.created','sieve','a03b2e82-0f8f-4a9b-9e50-b7098f4f750a');
INSERT INTO "audit" VALUES(55,1791792100460,'admin',NULL,'webhook.paused','sieve','a03b2e82-0f8f-4a9b-9e50-b7098f4f750a');
INSERT INTO "audit" VALUES(56,1791792100500,'admin',NULL,'webhook.edited','sieve','a03b2e82-0f8f-4a9b-9e50-b7098f4f750a');
INSERT INTO "audit" VALUES(57,1791792100500,'admin',NULL,'webhook.created','hooli','66c7e6fc-49ff-4aeb-8874-ae85590594da');
INSERT INTO "audit" VALUES(58,1791792101510,'admin',NULL,'webhook.created','hooli','8896735f-d26c-45b4-9417-b892809d80b8');
INSERT INTO "audit" VALUES(59,1791792102520,'admin',NULL,'webhook.created','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(60,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(61,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(62,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(63,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(64,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(65,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(66,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(67,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(68,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(69,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(70,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(71,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(72,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(73,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(74,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(75,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(76,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(77,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(78,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(79,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(80,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(81,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(82,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(83,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(84,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(85,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(86,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(87,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(88,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(89,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(90,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(91,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(92,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(93,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(94,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(95,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(96,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(97,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(98,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(99,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(100,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(101,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(102,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(103,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(104,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(105,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(106,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(107,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(108,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(109,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(110,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(111,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(112,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(113,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(114,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(115,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(116,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(117,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(118,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(119,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(120,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(121,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(122,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(123,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(124,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(125,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(126,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(127,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(128,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(129,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(130,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(131,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(132,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(133,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(134,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(135,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(136,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(137,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(138,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(139,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(140,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(141,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(142,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(143,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(144,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(145,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(146,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(147,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(148,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(149,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(150,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(151,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(152,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(153,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(154,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(155,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(156,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(157,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(158,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(159,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(160,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(161,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(162,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(163,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(164,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(165,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(166,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(167,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(168,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(169,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(170,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(171,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(172,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(173,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(174,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(175,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(176,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(177,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(178,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(179,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(180,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(181,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(182,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(183,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(184,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(185,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(186,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(187,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(188,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(189,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(190,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(191,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(192,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(193,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(194,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(195,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(196,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(197,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(198,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(199,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(200,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(201,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(202,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(203,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(204,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(205,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(206,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(207,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(208,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(209,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(210,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(211,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(212,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(213,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(214,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(215,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(216,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(217,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(218,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(219,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(220,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(221,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(222,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(223,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(224,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(225,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(226,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(227,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(228,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(229,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(230,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(231,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(232,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(233,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(234,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(235,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(236,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(237,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(238,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(239,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(240,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(241,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(242,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(243,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(244,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(245,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(246,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(247,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(248,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(249,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(250,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(251,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(252,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(253,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(254,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(255,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(256,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(257,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(258,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(259,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(260,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(261,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(262,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(263,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(264,1791792102520,'admin',NULL,'webhook.edited','hooli','f80d2b77-85c4-42e6-a6e7-d59cbd7d2382');
INSERT INTO "audit" VALUES(265,1791792102520,'admin',NULL,'webhook.created','hooli','45f9a2d5-5f31-4540-b6a9-ba1dfe20750e');
INSERT INTO "audit" VALUES(266,1791792103530,'admin',NULL,'delivery.resent','hooli','2a11ad6e-b0a5-52c1-b3b7-13a9e976de71');
INSERT INTO "audit" VALUES(267,1791792105540,'admin',NULL,'delivery.replayed','hooli','276935f0-8211-53dc-8bcd-17119333350a');
INSERT INTO "audit" VALUES(268,1791792107550,'admin',NULL,'delivery.retried','hooli','7728688b-b814-5ab1-bfdf-dc88ec561e45');
INSERT INTO "audit" VALUES(269,1791792108550,'admin',NULL,'webhook.created','hooli','d8070025-3e4c-4df7-bcdf-ae953f4d8f57');
INSERT INTO "audit" VALUES(270,1791792109560,'admin',NULL,'delivery.retried','hooli','c17c5034-de74-5fbd-8d8d-195d436eff9d');
INSERT INTO "audit" VALUES(271,1791792110560,'admin',NULL,'recovery.started','hooli','059d3d87-1827-4eab-8bd6-e993ac722575');
INSERT INTO "audit" VALUES(272,1791792110560,'admin',NULL,'webhook.created','wayne','36ebbf2d-eb7e-4c17-ab13-f3d66348eefd');
INSERT INTO "audit" VALUES(273,1791792111570,'admin',NULL,'recovery.started','wayne','73b83256-4ce6-4325-9d1e-82fc935eafa3');
INSERT INTO "audit" VALUES(274,1791792111570,'admin',NULL,'webhook.created','vandelay','7df6a895-8fdd-4a7f-a315-70b735be7e6a');
INSERT INTO "audit" VALUES(275,1791792112580,'admin',NULL,'cancellation.started','vandelay','502a0882-8d03-471c-a311-dfa0541c258e');
INSERT INTO "audit" VALUES(276,1791792112580,'admin',NULL,'hold.placed',NULL,'24065ad4-cf20-4ca9-a74a-b015524955a2');
INSERT INTO "audit" VALUES(277,1791792112580,'admin',NULL,'hold.lifted',NULL,'24065ad4-cf20-4ca9-a74a-b015524955a2');
INSERT INTO "audit" VALUES(278,1791792112580,'admin',NULL,'hold.placed',NULL,'c9e50af3-0fcd-4036-a2b9-fefa6622b875');
INSERT INTO "audit" VALUES(279,1791792112580,'admin',NULL,'webhook.created','acme','61ddc509-08d9-4379-b89e-b11cbfa4ffb1');
INSERT INTO "audit" VALUES(280,1791792112580,'token:246a338b-4939-412f-aa6c-6cc71e5db152',NULL,'hold.placed','acme','94a77276-4cd5-4b2e-b6f9-b74c5fd49847');
INSERT INTO "audit" VALUES(281,1791792112590,'admin',NULL,'webhook.created','stark','773a0245-0c37-4d99-8f5f-e014670c43af');
INSERT INTO "audit" VALUES(282,1791792113600,'admin',NULL,'hold.placed','stark','f61f058b-efa3-4e3c-84ab-67d50d5d4fca');
INSERT INTO "audit" VALUES(283,1791792113610,'admin',NULL,'webhook.created','vandelay','12677536-99e8-4aca-9d89-0ef3f2cb8f60');
INSERT INTO "audit" VALUES(284,1791792119670,'admin',NULL,'cancellation.started','vandelay','557a7109-775c-4e8d-bad5-bf5705237323');
INSERT INTO "audit" VALUES(285,1791792119670,'admin',NULL,'webhook.created','umbrella','7ce50861-ab2e-4c29-8558-c7005f1f4838');
INSERT INTO "audit" VALUES(286,1791792121690,'admin',NULL,'webhook.created','umbrella','bb339ac4-3052-4186-93e2-2a0f6ddf1541');
INSERT INTO "audit" VALUES(287,1791792123710,'admin',NULL,'webhook.created','umbrella','b60db4e2-1611-4346-b69f-7e3d35b52b8d');
INSERT INTO "audit" VALUES(288,1791792125730,'admin',NULL,'webhook.created','erased','5f7a1712-e271-4acf-bfaa-b0ac96c510f8');
INSERT INTO "audit" VALUES(289,1791792126740,'admin',NULL,'account.deleted','erased',NULL);
INSERT INTO "audit" VALUES(290,1791792126740,'admin',NULL,'account.saved','erased',NULL);
INSERT INTO "audit" VALUES(291,1791792126740,'admin',NULL,'webhook.created','acme','c21f027a-82c9-49cc-8f2d-9b0277cdd687');
INSERT INTO "audit" VALUES(292,1791792127750,'admin',NULL,'webhook.paused','acme','c21f027a-82c9-49cc-8f2d-9b0277cdd687');
INSERT INTO "audit" VALUES(293,1791792127750,'admin',NULL,'webhook.created','acme','4bf645af-7f89-4075-aabf-0e7c566d4505');
INSERT INTO "audit" VALUES(294,1791792128770,'admin',NULL,'webhook.edited','acme','4bf645af-7f89-4075-aabf-0e7c566d4505');
INSERT INTO "audit" VALUES(295,1791792128770,'admin',NULL,'webhook.created','initech','707341de-627b-41bf-a7d4-9e66c3d92735');
INSERT INTO "audit" VALUES(296,1791792128770,'admin',NULL,'webhook.created','initech','21be7a81-82d5-4d4c-89d5-426175473587');
INSERT INTO "audit" VALUES(297,1791792128770,'admin',NULL,'webhook.created','initech','4255facb-60ef-4cdc-b345-43f0e517e54f');
INSERT INTO "audit" VALUES(298,1791792135890,'admin',NULL,'recovery.started','initech','da1c2274-8db2-47bd-bac9-9524f68a1127');
INSERT INTO "audit" VALUES(299,1791792135890,'admin',NULL,'recovery.started','initech','f50cbbd4-76c0-4f7f-8f80-91f69c365f51');
INSERT INTO "audit" VALUES(300,1791792135900,'admin',NULL,'recovery.started','initech','011633b3-b099-4272-851f-f0ef9c4f907d');
INSERT INTO "audit" VALUES(301,1791792135900,'admin',NULL,'recovery.started','umbrella','3f8cfd93-87e6-4992-9d43-2de7c34ae83b');
INSERT INTO "audit" VALUES(302,1791792135900,'admin',NULL,'webhook.created','_system','1aa324c3-c146-453f-a1ab-d907f76a8ac3');
INSERT INTO "audit" VALUES(303,1791792135900,'admin',NULL,'webhook.created','initech','3e478ec2-c786-40b3-be14-75de88fb779e');
INSERT INTO "audit" VALUES(304,1791792136910,'admin',NULL,'webhook.created','acme','67e15e2a-0df5-49b8-a05a-cf7110b927f5');
INSERT INTO "audit" VALUES(305,1791792136930,'admin',NULL,'webhook.created','sieve','5f6f0e9d-efc9-44a2-9cca-389a6674f2af');
INSERT INTO "audit" VALUES(306,1791792136970,'admin',NULL,'webhook.created','sieve','9b23e78f-5489-4aca-bd15-15d18a74ba20');
INSERT INTO "audit" VALUES(307,1791792136970,'admin',NULL,'webhook.created','sieve','ee4a788c-29bf-4ad6-b83b-6b9972d9bb29');
INSERT INTO "audit" VALUES(308,1791792136970,'admin',NULL,'webhook.paused','sieve','ee4a788c-29bf-4ad6-b83b-6b9972d9bb29');
INSERT INTO "audit" VALUES(309,1791792136970,'admin',NULL,'webhook.created','sieve','2cc6bc4c-6458-4888-890e-898c22c80735');
INSERT INTO "audit" VALUES(310,1791792136970,'admin',NULL,'hold.placed','sieve','6d8c8d48-71bf-4df4-86f0-069af0d8ba88');
INSERT INTO "audit" VALUES(311,1791792136990,'admin',NULL,'webhook.edited','sieve','2cc6bc4c-6458-4888-890e-898c22c80735');
INSERT INTO "audit" VALUES(312,1791792137010,'admin',NULL,'recovery.started','sieve','3ea60d01-6cb2-4a9a-9c5b-061f0f1e7279');
INSERT INTO "audit" VALUES(313,1791792137010,'admin',NULL,'portal.link_created','acme','portal:ann');
INSERT INTO "audit" VALUES(314,1791792137010,'portal:ann',NULL,'portal.signed_in','acme',NULL);
INSERT INTO "audit" VALUES(315,1791792137010,'admin',NULL,'console.signed_in',NULL,NULL);
INSERT INTO "audit" VALUES(316,1791792137010,'token:326433c1-2f8c-43c6-8cbf-06aa0f3c8f15','ann@example.com','console.signed_in',NULL,NULL);
INSERT INTO "audit" VALUES(317,1791792137010,'portal:ann',NULL,'webhook.edited','acme','a83ea525-0491-4451-a3bb-de65f645de9b');
INSERT INTO "audit" VALUES(318,1791792137010,'admin',NULL,'portal.link_created','acme','portal:bob');
INSERT INTO "audit" VALUES(319,1791792137010,'admin',NULL,'portal.link_created','acme','portal');
INSERT INTO "audit" VALUES(320,1791792137010,'admin',NULL,'secret.read','acme','ede68a3c-9b13-499e-ba12-fca687f88f8b');
INSERT INTO "audit" VALUES(321,1791792137010,'admin',NULL,'secret.read','acme','2951e45d-69ff-49e7-8408-d68e6890962a');
INSERT INTO "audit" VALUES(322,1791792137010,'admin',NULL,'secret.read','acme','0b4cbc3b-5c1b-4522-a14e-31a658edfb76');
CREATE TABLE bodies (
	delivery_pk BIGINT NOT NULL, 
	ticket BIGINT NOT NULL, 
	body BLOB NOT NULL, 
	PRIMARY KEY (delivery_pk, ticket)
);
INSERT INTO "bodies" VALUES(34,1798899191163667,X'7B226B6579223A20227468652D666F726D65722D6B6579222C20226E223A20312C202274657874223A20224E756D6265722031206F6620686F6F6C69227D');
INSERT INTO "bodies" VALUES(36,1798899191428927,X'7B226B6579223A20227468652D666F726D65722D6B6579222C20226E223A20332C202274657874223A20224E756D6265722033206F6620686F6F6C69227D');
INSERT INTO "bodies" VALUES(37,1798899191761525,X'7B226B6579223A20227468652D72656D6F7665642D6B6579222C20226E223A20312C202274657874223A20224E756D6265722031206F6620686F6F6C69227D');
INSERT INTO "bodies" VALUES(38,1798899191992670,X'');
INSERT INTO "bodies" VALUES(39,1798899192131874,X'7B2274657874223A224576656E7420736C61636B2EE2808B78222C226D726B64776E223A66616C73652C22756E6675726C5F6C696E6B73223A66616C73652C22756E6675726C5F6D65646961223A66616C73652C22626C6F636B73223A5B7B2274797065223A22726963685F74657874222C22656C656D656E7473223A5B7B2274797065223A22726963685F746578745F73656374696F6E222C22656C656D656E7473223A5B7B2274797065223A2274657874222C2274657874223A22736C61636B2E78222C227374796C65223A7B22626F6C64223A747275657D7D5D7D5D7D2C7B2274797065223A22726963685F74657874222C22656C656D656E7473223A5B7B2274797065223A22726963685F746578745F71756F7465222C22656C656D656E7473223A5B7B2274797065223A2274657874222C2274657874223A226E3A222C227374796C65223A7B22626F6C64223A747275657D7D2C7B2274797065223A2274657874222C2274657874223A222031227D5D7D5D7D2C7B2274797065223A22726963685F74657874222C22656C656D656E7473223A5B7B2274797065223A22726963685F746578745F73656374696F6E222C22656C656D656E7473223A5B7B2274797065223A2274657874222C2274657874223A2254696D653A222C227374796C65223A7B226974616C6963223A747275657D7D2C7B2274797065223A2274657874222C2274657874223A2220323032362D31302D31322030383A30313A3333205554435C6E227D2C7B2274797065223A2274657874222C2274657874223A224163636F756E743A222C227374796C65223A7B226974616C6963223A747275657D7D2C7B2274797065223A2274657874222C2274657874223A2220686F6F6C695C6E227D2C7B2274797065223A2274657874222C2274657874223A224576656E742049443A222C227374796C65223A7B226974616C6963223A747275657D7D2C7B2274797065223A2274657874222C2274657874223A2220736C61636B2D315C6E227D2C7B2274797065223A2274657874222C2274657874223A2244656C69766572792049443A222C227374796C65223A7B226974616C6963223A747275657D7D2C7B2274797065223A2274657874222C2274657874223A222034653237653766382D313032622D353335382D626165312D3036363231643037373866665C6E227D2C7B2274797065223A2274657874222C2274657874223A2246726F6D3A222C227374796C65223A7B226974616C6963223A747275657D7D2C7B2274797065223A2274657874222C2274657874223A2220486F6F6B77656C6C227D5D7D5D7D5D7D');
INSERT INTO "bodies" VALUES(40,1798899192260893,X'7B2274797065223A226D657373616765222C226174746163686D656E7473223A5B7B22636F6E74656E7454797065223A226170706C69636174696F6E2F766E642E6D6963726F736F66742E636172642E6164617074697665222C22636F6E74656E7455726C223A6E756C6C2C22636F6E74656E74223A7B2224736368656D61223A22687474703A2F2F616461707469766563617264732E696F2F736368656D61732F61646170746976652D636172642E6A736F6E222C2274797065223A22416461707469766543617264222C2276657273696F6E223A22312E32222C22626F6479223A5B7B2274797065223A225269636854657874426C6F636B222C2273706163696E67223A226E6F6E65222C22696E6C696E6573223A5B7B2274797065223A225465787452756E222C2274657874223A227465616D732E78222C2273697A65223A226D656469756D222C22776569676874223A22626F6C646572227D5D7D2C7B2274797065223A22436F6E7461696E6572222C22736570617261746F72223A747275652C226974656D73223A5B7B2274797065223A225269636854657874426C6F636B222C2273706163696E67223A226E6F6E65222C22696E6C696E6573223A5B7B2274797065223A225465787452756E222C2274657874223A226E3A20222C22776569676874223A22626F6C646572227D2C7B2274797065223A225465787452756E222C2274657874223A2231227D5D7D5D7D2C7B2274797065223A22436F6E7461696E6572222C22736570617261746F72223A747275652C226974656D73223A5B7B2274797065223A225269636854657874426C6F636B222C2273706163696E67223A226E6F6E65222C22696E6C696E6573223A5B7B2274797065223A225465787452756E222C2274657874223A2254696D653A20323032362D31302D31322030383A30313A333420555443222C2273697A65223A22736D616C6C222C226973537562746C65223A747275657D5D7D2C7B2274797065223A225269636854657874426C6F636B222C2273706163696E67223A226E6F6E65222C22696E6C696E6573223A5B7B2274797065223A225465787452756E222C2274657874223A224163636F756E743A20686F6F6C69222C2273697A65223A22736D616C6C222C226973537562746C65223A747275657D5D7D2C7B2274797065223A225269636854657874426C6F636B222C2273706163696E67223A226E6F6E65222C22696E6C696E6573223A5B7B2274797065223A225465787452756E222C2274657874223A224576656E742049443A207465616D732D31222C2273697A65223A22736D616C6C222C226973537562746C65223A747275657D5D7D2C7B2274797065223A225269636854657874426C6F636B222C2273706163696E67223A226E6F6E65222C22696E6C696E6573223A5B7B2274797065223A225465787452756E222C2274657874223A2244656C69766572792049443A2063333338623863392D373166642D353939322D626334312D386264613833386538303338222C2273697A65223A22736D616C6C222C226973537562746C65223A747275657D5D7D2C7B2274797065223A225269636854657874426C6F636B222C2273706163696E67223A226E6F6E65222C22696E6C696E6573223A5B7B2274797065223A225465787452756E222C2274657874223A2246726F6D3A20486F6F6B77656C6C222C2273697A65223A22736D616C6C222C226973537562746C65223A747275657D5D7D5D7D5D7D7D5D7D');
INSERT INTO "bodies" VALUES(41,1798899192393937,X'7B22656D62656473223A5B7B227469746C65223A2260646973636F72642E7860222C226465736372697074696F6E223A2254696D653A2060323032362D31302D31322030383A30313A333520555443605C6E4163636F756E743A2060686F6F6C69605C6E4576656E742049443A2060646973636F72642D31605C6E44656C69766572792049443A206032333337616664642D366562612D356131632D383435622D353435303764623030353334605C6E46726F6D3A2060486F6F6B77656C6C60222C226669656C6473223A5B7B226E616D65223A22606E60222C2276616C7565223A22603160222C22696E6C696E65223A747275657D5D7D5D2C22616C6C6F7765645F6D656E74696F6E73223A7B227061727365223A5B5D7D7D');
INSERT INTO "bodies" VALUES(42,1798899192562604,X'7B227370656376657273696F6E223A22312E30222C226964223A22636C6F75646576656E74732D31222C22736F75726365223A222F6163636F756E74732F686F6F6C69222C2274797065223A22636C6F75646576656E74732E78222C2274696D65223A22323032362D31302D31325430383A30313A33362E3431305A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C226163636F756E746964223A22686F6F6C69222C2264656C69766572796964223A2239353766613639642D316331642D353330382D626531342D316465306364663130373431222C2264617461223A7B226E223A317D7D');
CREATE TABLE bulk_actions (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	actor TEXT NOT NULL, 
	account_pk BIGINT, 
	selection TEXT NOT NULL, 
	counts TEXT NOT NULL, 
	done BIGINT NOT NULL, 
	place TEXT, 
	started_at BIGINT NOT NULL, 
	finished_at BIGINT
);
INSERT INTO "bulk_actions" VALUES(1,'73b83256-4ce6-4325-9d1e-82fc935eafa3','recover','admin',7,'{"account_pk":7,"webhook_pk":null,"span":{"since":1791788511570,"until":1791792111571,"missed":true,"with_failed":true,"event":null,"event_id":null,"tag":null},"newest_event_pk":63,"resume":false}','{"counts":[1,0,0],"exact":true,"earlier":0,"delivered":1,"failed_again":0}',1,NULL,1791792111570,1791792111570);
INSERT INTO "bulk_actions" VALUES(2,'502a0882-8d03-471c-a311-dfa0541c258e','cancel','admin',8,'{"account_pk":8,"webhook_pk":null,"span":{"since":0,"until":4503599627370496,"missed":true,"with_failed":true,"event":null,"event_id":null,"tag":null},"newest_event_pk":64,"resume":false}','{"counts":[0,0,1],"exact":true,"earlier":0,"delivered":0,"failed_again":0}',1,NULL,1791792112580,1791792112580);
INSERT INTO "bulk_actions" VALUES(3,'557a7109-775c-4e8d-bad5-bf5705237323','cancel','admin',8,'{"account_pk":8,"webhook_pk":null,"span":{"since":0,"until":4503599627370496,"missed":true,"with_failed":true,"event":null,"event_id":null,"tag":"bad"},"newest_event_pk":73,"resume":false}','{"counts":[0,0,5],"exact":true,"earlier":0,"delivered":0,"failed_again":0}',2,'[8,1791792114630,69]',1791792119670,NULL);
INSERT INTO "bulk_actions" VALUES(4,'3f8cfd93-87e6-4992-9d43-2de7c34ae83b','recover','admin',10,'{"account_pk":10,"webhook_pk":null,"span":{"since":1791788535900,"until":1791792135901,"missed":true,"with_failed":true,"event":null,"event_id":null,"tag":"order:1"},"newest_event_pk":96,"resume":false}','{"counts":[3,0,0],"exact":true,"earlier":0,"delivered":0,"failed_again":0}',0,'[39,-1,0]',1791792135900,NULL);
CREATE TABLE compatibility (
	oldest_schema TEXT NOT NULL, 
	PRIMARY KEY (oldest_schema)
);
INSERT INTO "compatibility" VALUES('0006');
CREATE TABLE counters (
	name TEXT NOT NULL, 
	total BIGINT NOT NULL, 
	PRIMARY KEY (name)
)
 WITHOUT ROWID

;
INSERT INTO "counters" VALUES('accounts erased',1);
INSERT INTO "counters" VALUES('attempts error_status',71);
INSERT INTO "counters" VALUES('attempts no_answer',1);
INSERT INTO "counters" VALUES('attempts success',19);
INSERT INTO "counters" VALUES('delay 5',75);
INSERT INTO "counters" VALUES('duration 10',69);
INSERT INTO "counters" VALUES('duration 100',1);
INSERT INTO "counters" VALUES('duration 25',16);
INSERT INTO "counters" VALUES('duration 50',5);
INSERT INTO "counters" VALUES('duration sum',777);
INSERT INTO "counters" VALUES('events accepted',110);
INSERT INTO "counters" VALUES('pauses failures',1);
INSERT INTO "counters" VALUES('pauses gone',6);
INSERT INTO "counters" VALUES('tokens revoked',1);
CREATE TABLE deliveries (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	webhook_pk BIGINT NOT NULL, 
	event_pk BIGINT NOT NULL, 
	event_type TEXT NOT NULL, 
	generation INTEGER NOT NULL, 
	run INTEGER DEFAULT '0' NOT NULL, 
	bare_body BOOLEAN DEFAULT 0 NOT NULL, 
	erased BOOLEAN DEFAULT 0 NOT NULL, 
	status TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	last_status_code INTEGER, 
	last_error TEXT, 
	created_at BIGINT NOT NULL, 
	finished_at BIGINT
, streak BIGINT, test BOOLEAN DEFAULT 0 NOT NULL, unfiltered BOOLEAN DEFAULT 0 NOT NULL);
INSERT INTO "deliveries" VALUES(1,'d14edd35-faec-5d0a-b50c-e46355be044f',1,5,'warned.x',0,0,0,0,'pending',1,503,'The endpoint answered 503 Service Unavailable.',1791788400010,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(2,'12f131a1-ebf4-52e9-832a-174016eb70db',2,6,'billing.x',0,1,0,0,'delivered',2,200,NULL,1791792001020,1791792002020,NULL,0,0);
INSERT INTO "deliveries" VALUES(3,'2ff9c5bc-c2e4-5fdf-ad65-10a3310104df',2,7,'webhook.test',0,0,0,0,'delivered',1,200,NULL,1791792002020,1791792002020,NULL,1,0);
INSERT INTO "deliveries" VALUES(4,'553274a5-e4ec-5812-a2fb-a4d7d5f55d87',2,8,'billing.x',0,0,0,1,'failed',1,400,'The event was erased.',1791792002030,1791792006080,0,0,0);
INSERT INTO "deliveries" VALUES(5,'02fc4ecc-7d9e-51e0-8286-725207da0d48',3,9,'deleted.x',0,0,0,0,'failed',1,500,'Webhook is disabled or deleted.',1791792003040,1791792004040,0,0,0);
INSERT INTO "deliveries" VALUES(6,'d8e83428-88ad-58d1-ab0a-807daa1e143e',4,10,'paused.x',0,0,0,0,'failed',1,500,'Webhook is disabled or deleted.',1791792004050,1791792005060,0,0,0);
INSERT INTO "deliveries" VALUES(7,'8622176e-1980-543b-8227-d23fb1950ab2',4,11,'paused.x',0,0,0,0,'failed',1,410,'The endpoint answered 410 Gone.',1791792005060,1791792005060,NULL,0,0);
INSERT INTO "deliveries" VALUES(8,'889c19fd-2118-53d0-a40a-e2a80f0e5080',5,14,'dead.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791792006090,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(9,'6a8290f6-cf8a-54a6-973c-e8eadd2ca48b',5,15,'dead.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791792007100,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(10,'5857f33d-72a8-55da-836f-7c06b55d80f9',5,16,'dead.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791792008110,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(11,'12b889b3-c734-59d0-ac03-f646c2159c1e',6,17,'picky.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791792009120,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(12,'8fb0f2fb-d852-5f93-8841-7646aa26f92a',6,18,'picky.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791792010130,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(13,'ed202d11-aa62-5070-a849-95583380d0ac',6,19,'picky.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791792011140,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(14,'434d4600-7ff5-5f9e-8cc7-a44534128c89',6,20,'picky.x',0,0,0,0,'delivered',1,200,NULL,1791792012150,1791792012150,NULL,0,0);
INSERT INTO "deliveries" VALUES(15,'2b987063-e508-5cd7-b6a8-7c2126f9d7c5',7,21,'flapping.x',0,0,0,0,'failed',1,500,'The endpoint answered 500 Internal Server Error.',1791792073160,1791792073160,NULL,0,0);
INSERT INTO "deliveries" VALUES(16,'d55acc8b-18b6-57b4-806a-6209522199c3',7,22,'flapping.x',0,0,0,0,'failed',1,500,'The endpoint answered 500 Internal Server Error.',1791792074170,1791792074170,NULL,0,0);
INSERT INTO "deliveries" VALUES(17,'75119dea-9618-52c5-91f2-bcfa6ae1ea91',7,23,'flapping.x',0,0,0,0,'delivered',1,200,NULL,1791792075180,1791792075180,NULL,0,0);
INSERT INTO "deliveries" VALUES(18,'a6ccf23b-71d6-5b27-b9ea-2fb47133f1dc',8,24,'half-told.x',0,0,0,0,'failed',1,410,'The endpoint answered 410 Gone.',1791792076190,1791792076190,NULL,0,0);
INSERT INTO "deliveries" VALUES(19,'15158d0a-7dd2-506c-a702-ef1783231eb7',9,25,'untold.x',0,0,0,0,'failed',1,503,'The endpoint answered 503 Service Unavailable.',1791792077200,1791792077200,NULL,0,0);
INSERT INTO "deliveries" VALUES(20,'c1fc4f88-f080-5c54-b877-ab605bada5ac',9,26,'untold.x',0,0,0,0,'failed',1,503,'The endpoint answered 503 Service Unavailable.',1791792078210,1791792078210,NULL,0,0);
INSERT INTO "deliveries" VALUES(21,'beb808c1-f97f-50fb-87bd-acbeafd685f0',9,27,'untold.x',0,0,0,0,'failed',1,503,'The endpoint answered 503 Service Unavailable.',1791792079220,1791792079220,NULL,0,0);
INSERT INTO "deliveries" VALUES(22,'420b7da6-a71d-5859-af19-4decca62dcc7',2,28,'both.x',0,0,0,0,'pending',1,503,'The endpoint answered 503 Service Unavailable.',1791792080220,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(23,'d3c7684b-cc6c-53e8-9886-af9f51444ee8',10,28,'both.x',0,0,1,0,'pending',1,503,'The endpoint answered 503 Service Unavailable.',1791792080220,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(24,'e0d434b0-ad77-509c-92dd-a53457da1469',11,29,'limited.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792080230,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(25,'1fbba58b-84f4-5713-952e-5caf63bf31a8',12,30,'ordered.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792081240,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(26,'f1fd4488-8252-57e8-87c6-15a7f3c24d6a',12,31,'ordered.x',0,0,0,0,'pending',0,NULL,NULL,1791792082250,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(27,'c0050e04-5a57-5359-b57c-1ab5b9fc6667',12,32,'ordered.x',0,0,0,0,'delivered',1,200,NULL,1791792082260,1791792082260,NULL,0,0);
INSERT INTO "deliveries" VALUES(28,'a33c1c98-d2a8-5ea0-a0d6-d3b3fc9ff838',12,33,'ordered.x',0,0,0,0,'pending',0,NULL,NULL,1791792083270,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(29,'a1245ebf-1e68-5027-b793-413318e0c3b2',13,34,'basic.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792083280,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(30,'61cc3f23-1985-5ce7-ad69-82a8e45b94b8',14,35,'oauth2.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792084290,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(31,'e324452b-4f36-547d-8481-7f3f79be00a8',15,36,'mutual.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792085300,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(32,'5c4d5f72-2c6e-5da7-80e0-948963eab8cc',16,37,'ed25519.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792086310,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(33,'9156c51e-6b61-5805-acc6-5df959afa75a',17,38,'padded.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792087320,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(34,'ddba27c7-7ee2-55cb-9acf-123205f91f20',18,39,'template.x',0,0,0,0,'delivered',1,200,NULL,1791792088330,1791792088330,NULL,0,0);
INSERT INTO "deliveries" VALUES(35,'835a7799-7571-5ea1-93b9-bc05a4448f02',18,40,'template.x',0,0,0,1,'failed',1,500,'The event was erased.',1791792089340,1791792091350,0,0,0);
INSERT INTO "deliveries" VALUES(36,'b6c0ebd2-6f34-5ca4-9910-1e43b97e0e5d',18,41,'template.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792090350,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(37,'a885655c-287a-5227-87b1-af608791ad48',19,42,'untemplated.x',0,0,0,0,'delivered',1,200,NULL,1791792091360,1791792091360,NULL,0,0);
INSERT INTO "deliveries" VALUES(38,'71b0ba22-c1c8-537b-babc-dd9cefe67e96',20,43,'broken.x',0,0,0,0,'failed',1,NULL,'The template gave no JSON: invalid character at line 1, column 1 of its output.',1791792092370,1791792092370,NULL,0,0);
INSERT INTO "deliveries" VALUES(39,'4e27e7f8-102b-5358-bae1-06621d0778ff',21,44,'slack.x',0,0,0,0,'delivered',1,200,NULL,1791792093380,1791792093380,NULL,0,0);
INSERT INTO "deliveries" VALUES(40,'c338b8c9-71fd-5992-bc41-8bda838e8038',22,45,'teams.x',0,0,0,0,'delivered',1,200,NULL,1791792094390,1791792094390,NULL,0,0);
INSERT INTO "deliveries" VALUES(41,'2337afdd-6eba-5a1c-845b-54507db00534',23,46,'discord.x',0,0,0,0,'delivered',1,200,NULL,1791792095400,1791792095400,NULL,0,0);
INSERT INTO "deliveries" VALUES(42,'957fa69d-1c1d-5308-be14-1de0cdf10741',24,47,'cloudevents.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792096410,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(43,'f7d30008-d4be-5736-b08d-2e46e8d3a1d8',25,49,'filtered.x',0,0,0,0,'delivered',1,200,NULL,1791792097430,1791792097430,NULL,0,0);
INSERT INTO "deliveries" VALUES(44,'99a3e521-2b3e-535f-b822-06a14544a844',25,51,'filtered.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792098450,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(45,'3e23eff2-5631-5afa-84af-a02d772a7c8c',26,52,'faulty.x',0,0,0,0,'delivered',1,200,NULL,1791792099460,1791792099460,NULL,0,0);
INSERT INTO "deliveries" VALUES(46,'9b7cef57-0b35-5d68-b452-05176c534ea7',28,57,'traced.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792100510,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(47,'0ca35f9f-7e15-54d8-a31b-8594170cb79b',29,58,'throttled.x',0,0,0,0,'pending',1,429,'The endpoint answered 429 Too Many Requests.',1791792101520,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(48,'2a11ad6e-b0a5-52c1-b3b7-13a9e976de71',31,59,'resent.x',0,1,0,0,'failed',2,500,'The endpoint answered 500 Internal Server Error.',1791792102530,1791792103530,NULL,0,0);
INSERT INTO "deliveries" VALUES(49,'276935f0-8211-53dc-8bcd-17119333350a',31,60,'resent.x',0,1,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792104540,NULL,1,0,0);
INSERT INTO "deliveries" VALUES(50,'7728688b-b814-5ab1-bfdf-dc88ec561e45',31,61,'resent.x',0,0,0,0,'failed',2,500,'The endpoint answered 500 Internal Server Error.',1791792106550,1791792107550,1,0,0);
INSERT INTO "deliveries" VALUES(51,'c17c5034-de74-5fbd-8d8d-195d436eff9d',32,62,'early.x',0,0,0,0,'pending',3,500,'The endpoint answered 500 Internal Server Error.',1791792108560,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(52,'2afea010-fae9-5f8c-8053-aa9a90b12714',33,63,'recovered.x',0,1,0,0,'delivered',1,200,NULL,1791792110570,1791792111570,NULL,0,0);
INSERT INTO "deliveries" VALUES(53,'4f09a4f5-c8c9-5cc3-b96c-360f1f966481',34,64,'cancelled.x',0,0,0,0,'cancelled',1,500,'The endpoint answered 500 Internal Server Error.',1791792111580,1791792112580,0,0,0);
INSERT INTO "deliveries" VALUES(54,'24b6db07-1f08-559f-a814-9ea8c7d4b6bf',35,65,'maintained.x',0,0,0,0,'pending',0,NULL,NULL,1791792112590,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(55,'8a68171d-2101-5394-b7e3-f24a2d7c6222',36,66,'held.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792112600,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(56,'0c4a1b7a-1f28-5f26-93e2-29c6b7ffc536',36,67,'held.x',0,0,0,0,'pending',0,NULL,NULL,1791792113610,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(57,'b5d712f7-00c7-5db9-aa8e-3dfd7f6d95ee',37,68,'cancelling.x',0,0,0,0,'cancelled',1,500,'The endpoint answered 500 Internal Server Error.',1791792113620,1791792119670,0,0,0);
INSERT INTO "deliveries" VALUES(58,'3dfe1bdd-be66-517f-9beb-abcff9d29519',37,69,'cancelling.x',0,0,0,0,'cancelled',1,500,'The endpoint answered 500 Internal Server Error.',1791792114630,1791792119670,0,0,0);
INSERT INTO "deliveries" VALUES(59,'43903751-230c-5704-b31b-e77f0d8806c1',37,70,'cancelling.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792115640,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(60,'a99d5a9e-0fff-5981-a8e7-9b3b7a7199ca',37,71,'cancelling.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792116650,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(61,'e5f25956-0ad2-58d2-8780-beebdf000b57',37,72,'cancelling.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792117660,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(62,'5aa41f3a-bec3-5326-a744-550f0732a6b3',37,73,'cancelling.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792118670,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(63,'9c74578f-0597-552c-83c7-dfc7354e5320',38,74,'first.x',0,0,0,0,'failed',1,500,'The endpoint answered 500 Internal Server Error.',1791792119680,1791792119680,NULL,0,0);
INSERT INTO "deliveries" VALUES(64,'91094542-71d5-5b82-9f4f-c202daf19cf1',38,75,'first.x',0,0,0,0,'failed',1,500,'The endpoint answered 500 Internal Server Error.',1791792120690,1791792120690,NULL,0,0);
INSERT INTO "deliveries" VALUES(65,'851d39ba-bacd-5c27-b3be-17edf633f35c',39,76,'second.x',0,0,0,0,'failed',1,500,'The endpoint answered 500 Internal Server Error.',1791792121700,1791792121700,NULL,0,0);
INSERT INTO "deliveries" VALUES(66,'2b714961-2418-50cb-9243-44d1d4c50564',39,77,'second.x',0,0,0,0,'failed',1,500,'The endpoint answered 500 Internal Server Error.',1791792122710,1791792122710,NULL,0,0);
INSERT INTO "deliveries" VALUES(67,'eaf6f194-04ca-5a19-8fb8-95fc12cfd083',40,78,'third.x',0,0,0,0,'failed',1,500,'The endpoint answered 500 Internal Server Error.',1791792123720,1791792123720,NULL,0,0);
INSERT INTO "deliveries" VALUES(68,'a1b9af74-561f-57ba-9af1-06a04761821d',40,79,'third.x',0,0,0,0,'failed',1,500,'The endpoint answered 500 Internal Server Error.',1791792124730,1791792124730,NULL,0,0);
INSERT INTO "deliveries" VALUES(69,'3744dbe2-6015-534e-8611-3c49a0973dc1',41,80,'erased.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792125740,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(70,'611e316c-ca9f-53d3-b510-266ac1f78bc9',42,81,'unswept.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792126750,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(71,'fd6c44f2-4aa5-5f55-83ad-0b3c67bd3e73',43,82,'unordered.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791792127760,NULL,0,0,0);
INSERT INTO "deliveries" VALUES(72,'365d7978-4fdd-5bf0-a082-4eac91f5e350',43,83,'unordered.x',0,0,0,0,'pending',0,NULL,NULL,1791792128770,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(73,'2ede6f5e-d481-530b-aa10-3a24b9cb29e2',44,84,'recovering.x',1,1,0,0,'delivered',1,200,NULL,1791792128780,1791792135890,NULL,0,0);
INSERT INTO "deliveries" VALUES(74,'6dc596ff-53a6-5757-8f73-bf0527f7f6bf',44,85,'recovering.x',1,1,0,0,'delivered',1,200,NULL,1791792129790,1791792135890,NULL,0,0);
INSERT INTO "deliveries" VALUES(75,'f4209376-f493-5431-91a4-c57f61ac9215',45,89,'gathering.x',1,1,0,0,'pending',0,500,'The endpoint answered 500 Internal Server Error.',1791792130830,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(76,'707c02b2-79d6-51ed-b7dd-12c153618b0a',45,90,'gathering.x',1,1,0,0,'pending',0,500,'The endpoint answered 500 Internal Server Error.',1791792131840,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(77,'a7c4dd4b-bc4f-55f4-8016-e57ccd95cfaf',45,91,'gathering.x',1,1,0,0,'pending',0,410,'The endpoint answered 410 Gone.',1791792132850,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(78,'5947e374-f075-5492-9170-e7311926aeb8',46,93,'catching-up.x',1,1,0,0,'delivered',1,200,NULL,1791792133870,1791792135900,NULL,0,0);
INSERT INTO "deliveries" VALUES(79,'1e74df4f-d7b3-5681-a0f0-f0b19294e7dc',46,94,'catching-up.x',1,1,0,0,'pending',0,410,'The endpoint answered 410 Gone.',1791792134880,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(80,'1b26e0bb-4caf-5fa6-962a-44954f757294',45,96,'gathering.x',1,0,0,0,'pending',0,NULL,NULL,1791792135900,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(81,'839c82b7-83ae-5275-a203-a2eda86bddac',46,95,'catching-up.x',1,1,0,0,'pending',0,NULL,NULL,1791792135890,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(82,'43af50d5-7f4d-5037-90a8-23048622d3f4',48,97,'noted.x',0,0,0,0,'failed',1,410,'The endpoint answered 410 Gone.',1791792135910,1791792135910,NULL,0,0);
INSERT INTO "deliveries" VALUES(83,'ea58f369-2dbd-5dc8-9a3b-4484f636e73f',49,98,'killed.x',0,0,0,0,'pending',0,NULL,NULL,1791792136920,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(84,'d7588aaf-3af9-592f-ad48-ceeaaea16396',44,86,'recovering.x',1,1,0,0,'pending',0,NULL,NULL,1791792130800,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(85,'8e3722f7-0ce5-5500-913b-162dabbc44bd',44,87,'recovering.x',1,1,0,0,'pending',0,NULL,NULL,1791792130810,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(86,'8eddb247-3c20-5694-b027-fe4453ab8d38',44,88,'recovering.x',1,1,0,0,'pending',0,NULL,NULL,1791792130820,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(87,'9197ed29-9f15-5c01-adbc-f5aa6c33b4b2',2,99,'billing.x',0,0,0,0,'pending',0,NULL,NULL,1791792136930,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(88,'b84c83bd-6222-5f2d-8217-ba0174fabca0',50,100,'undecided.x',0,0,0,0,'pending',0,NULL,NULL,1791792136940,NULL,NULL,0,1);
INSERT INTO "deliveries" VALUES(89,'1e93a56a-3a23-5c5a-93cf-91b78aae06f0',50,101,'undecided.x',0,0,0,0,'pending',0,NULL,NULL,1791792136950,NULL,NULL,0,1);
INSERT INTO "deliveries" VALUES(90,'ba4431fb-ff53-590f-ba65-e34b47f12d88',50,102,'undecided.x',0,0,0,0,'pending',0,NULL,NULL,1791792136960,NULL,NULL,0,1);
INSERT INTO "deliveries" VALUES(91,'a4f85a05-5b14-5313-9e9d-7b53641438f6',50,103,'undecided.x',0,0,0,0,'pending',0,NULL,NULL,1791792136970,NULL,NULL,0,1);
INSERT INTO "deliveries" VALUES(92,'4d9aca51-76ee-5f5c-8576-32f247d8b8dc',53,104,'refiltered.x',0,0,0,0,'pending',0,NULL,NULL,1791792136980,NULL,NULL,0,1);
INSERT INTO "deliveries" VALUES(93,'2f071b2e-d862-58e6-bb09-b904c3ac3de7',53,105,'refiltered.x',0,0,0,0,'pending',0,NULL,NULL,1791792136990,NULL,NULL,0,1);
INSERT INTO "deliveries" VALUES(94,'d4edde79-14a8-53f1-89a1-ccdaf4dbd5fd',53,106,'refiltered.x',0,0,0,0,'pending',0,NULL,NULL,1791792137000,NULL,NULL,0,1);
INSERT INTO "deliveries" VALUES(95,'3f6d6655-41c6-507e-ad82-9cef31bcec02',53,107,'refiltered.x',0,0,0,0,'pending',0,NULL,NULL,1791792137010,NULL,NULL,0,1);
INSERT INTO "deliveries" VALUES(96,'6d294edb-e2e1-5c61-abee-7aab15a62862',27,54,'skipped.x',1,1,0,0,'pending',0,NULL,NULL,1791792100480,NULL,NULL,0,1);
INSERT INTO "deliveries" VALUES(97,'f786db37-c6c4-5605-96f2-484373ab0cf6',27,55,'skipped.x',1,1,0,0,'pending',0,NULL,NULL,1791792100490,NULL,NULL,0,1);
INSERT INTO "deliveries" VALUES(98,'32245876-b4d6-542a-9f20-98cd444ce6c3',27,56,'skipped.x',1,1,0,0,'pending',0,NULL,NULL,1791792100500,NULL,NULL,0,1);
INSERT INTO "deliveries" VALUES(99,'adf51df4-09d5-52d9-998a-29c97dad9140',2,108,'both.x',0,0,0,0,'pending',0,NULL,NULL,1791792137010,NULL,NULL,0,0);
INSERT INTO "deliveries" VALUES(100,'081ac969-e533-57aa-9f7b-349e32be1b58',10,108,'both.x',0,0,1,0,'pending',0,NULL,NULL,1791792137010,NULL,NULL,0,0);
CREATE TABLE encryption_keys (
	fingerprint TEXT NOT NULL, 
	PRIMARY KEY (fingerprint)
);
INSERT INTO "encryption_keys" VALUES('63e802d0ff03e6ce');
CREATE TABLE event_types (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	updated_at BIGINT NOT NULL, 
	description TEXT, 
	schema TEXT, 
	example TEXT
);
INSERT INTO "event_types" VALUES(1,'billing.x',0,1791788400000,1791788400000,'Paid','{"type":"object","properties":{"total":{"type":"number"}}}','{"total":1.5}');
CREATE TABLE events (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_pk BIGINT NOT NULL, 
	id TEXT NOT NULL, 
	type TEXT NOT NULL, 
	occurred_at BIGINT NOT NULL, 
	accepted_at BIGINT NOT NULL, 
	recipients INTEGER NOT NULL, 
	newest_webhook_pk BIGINT, 
	ordering_key TEXT, 
	size INTEGER NOT NULL, 
	data BLOB NOT NULL
, stamp INTEGER DEFAULT '0' NOT NULL, cancelled BOOLEAN DEFAULT 0 NOT NULL, filtered TEXT, traceparent TEXT);
INSERT INTO "events" VALUES(5,5,'warned-1','warned.x',1791788400010,1791788400010,1,1,NULL,7,X'7B226E223A317D',2015495190,0,NULL,NULL);
INSERT INTO "events" VALUES(6,1,'billing-1','billing.x',1791792001020,1791792001020,1,2,NULL,7,X'7B226E223A317D',639361284,0,NULL,NULL);
INSERT INTO "events" VALUES(7,1,'01a12f20-33e4-70c6-822e-c07dfd083f03','webhook.test',1791792002020,1791792002020,1,NULL,NULL,35,X'7B226D657373616765223A225468697320697320612074657374206576656E742E227D',1993942640,0,NULL,NULL);
INSERT INTO "events" VALUES(8,1,'billing-2','billing.x',1791792002030,1791792002030,1,2,NULL,0,X'',634707531,0,NULL,NULL);
INSERT INTO "events" VALUES(9,1,'deleted-1','deleted.x',1791792003040,1791792003040,1,3,NULL,7,X'7B226E223A317D',2124142100,0,NULL,NULL);
INSERT INTO "events" VALUES(10,1,'paused-1','paused.x',1791792004050,1791792004050,1,4,NULL,7,X'7B226E223A317D',1393865892,0,NULL,NULL);
INSERT INTO "events" VALUES(11,1,'paused-2','paused.x',1791792005060,1791792005060,1,4,NULL,7,X'7B226E223A327D',1858732563,0,NULL,NULL);
INSERT INTO "events" VALUES(12,1,'paused-3','paused.x',1791792006070,1791792006070,0,4,NULL,7,X'7B226E223A337D',724725007,0,NULL,NULL);
INSERT INTO "events" VALUES(13,1,'paused-4','paused.x',1791792006080,1791792006080,0,4,NULL,0,X'',1808522570,0,NULL,NULL);
INSERT INTO "events" VALUES(14,3,'dead-1','dead.x',1791792006090,1791792006090,1,6,NULL,7,X'7B226E223A317D',1254930836,0,NULL,NULL);
INSERT INTO "events" VALUES(15,3,'dead-2','dead.x',1791792007100,1791792007100,1,6,NULL,7,X'7B226E223A327D',373153192,0,NULL,NULL);
INSERT INTO "events" VALUES(16,3,'dead-3','dead.x',1791792008110,1791792008110,1,6,NULL,7,X'7B226E223A337D',1460516777,0,NULL,NULL);
INSERT INTO "events" VALUES(17,3,'picky-1','picky.x',1791792009120,1791792009120,1,6,NULL,7,X'7B226E223A317D',1821681251,0,NULL,NULL);
INSERT INTO "events" VALUES(18,3,'picky-2','picky.x',1791792010130,1791792010130,1,6,NULL,7,X'7B226E223A327D',1750435249,0,NULL,NULL);
INSERT INTO "events" VALUES(19,3,'picky-3','picky.x',1791792011140,1791792011140,1,6,NULL,7,X'7B226E223A337D',912780118,0,NULL,NULL);
INSERT INTO "events" VALUES(20,3,'picky-4','picky.x',1791792012150,1791792012150,1,6,NULL,7,X'7B226E223A347D',1914169779,0,NULL,NULL);
INSERT INTO "events" VALUES(21,3,'flapping-1','flapping.x',1791792073160,1791792073160,1,7,NULL,7,X'7B226E223A317D',1030558610,0,NULL,NULL);
INSERT INTO "events" VALUES(22,3,'flapping-2','flapping.x',1791792074170,1791792074170,1,7,NULL,7,X'7B226E223A327D',1385489018,0,NULL,NULL);
INSERT INTO "events" VALUES(23,3,'flapping-3','flapping.x',1791792075180,1791792075180,1,7,NULL,7,X'7B226E223A337D',809795660,0,NULL,NULL);
INSERT INTO "events" VALUES(24,3,'half-told-1','half-told.x',1791792076190,1791792076190,1,8,NULL,7,X'7B226E223A317D',1796646016,0,NULL,NULL);
INSERT INTO "events" VALUES(25,1,'untold-1','untold.x',1791792077200,1791792077200,1,9,NULL,7,X'7B226E223A317D',291447933,0,NULL,NULL);
INSERT INTO "events" VALUES(26,1,'untold-2','untold.x',1791792078210,1791792078210,1,9,NULL,7,X'7B226E223A327D',53984354,0,NULL,NULL);
INSERT INTO "events" VALUES(27,1,'untold-3','untold.x',1791792079220,1791792079220,1,9,NULL,7,X'7B226E223A337D',1787561174,0,NULL,NULL);
INSERT INTO "events" VALUES(28,1,'both-1','both.x',1583013599500,1791792080220,2,10,NULL,85,X'7B22746F74616C223A312E31302C22626967223A31323334353637383930313233343536373839303132332C22C3A9223A225C75303065395C2FF09F98805C7530303030222C227A223A3145332C2261223A5B5D7D',723527049,0,NULL,NULL);
INSERT INTO "events" VALUES(29,1,'limited-1','limited.x',1791792080230,1791792080230,1,11,NULL,7,X'7B226E223A317D',888466150,0,NULL,NULL);
INSERT INTO "events" VALUES(30,1,'ordered-1','ordered.x',1791792081240,1791792081240,1,12,'a',7,X'7B226E223A317D',1661656864,0,NULL,NULL);
INSERT INTO "events" VALUES(31,1,'ordered-2','ordered.x',1791792082250,1791792082250,1,12,'a',7,X'7B226E223A327D',1235767331,0,NULL,NULL);
INSERT INTO "events" VALUES(32,1,'ordered-3','ordered.x',1791792082260,1791792082260,1,12,'b',7,X'7B226E223A337D',1316862977,0,NULL,NULL);
INSERT INTO "events" VALUES(33,1,'ordered-4','ordered.x',1791792083270,1791792083270,1,12,'a',7,X'7B226E223A347D',745306248,0,NULL,NULL);
INSERT INTO "events" VALUES(34,5,'basic-1','basic.x',1791792083280,1791792083280,1,17,NULL,7,X'7B226E223A317D',213036010,0,NULL,NULL);
INSERT INTO "events" VALUES(35,5,'oauth2-1','oauth2.x',1791792084290,1791792084290,1,17,NULL,7,X'7B226E223A317D',842042915,0,NULL,NULL);
INSERT INTO "events" VALUES(36,5,'mutual-1','mutual.x',1791792085300,1791792085300,1,17,NULL,7,X'7B226E223A317D',1094519335,0,NULL,NULL);
INSERT INTO "events" VALUES(37,5,'ed25519-1','ed25519.x',1791792086310,1791792086310,1,17,NULL,7,X'7B226E223A317D',780622624,0,NULL,NULL);
INSERT INTO "events" VALUES(38,5,'padded-1','padded.x',1791792087320,1791792087320,1,17,NULL,7,X'7B226E223A317D',1463700459,0,NULL,NULL);
INSERT INTO "events" VALUES(39,5,'template-1','template.x',1791792088330,1791792088330,1,18,NULL,7,X'7B226E223A317D',276105826,0,NULL,NULL);
INSERT INTO "events" VALUES(40,5,'template-2','template.x',1791792089340,1791792089340,1,18,NULL,0,X'',107561642,0,NULL,NULL);
INSERT INTO "events" VALUES(41,5,'template-3','template.x',1791792090350,1791792090350,1,18,NULL,7,X'7B226E223A337D',1858263741,0,NULL,NULL);
INSERT INTO "events" VALUES(42,5,'untemplated-1','untemplated.x',1791792091360,1791792091360,1,19,NULL,7,X'7B226E223A317D',304475569,0,NULL,NULL);
INSERT INTO "events" VALUES(43,5,'broken-1','broken.x',1791792092370,1791792092370,1,20,NULL,7,X'7B226E223A317D',1511927863,0,NULL,NULL);
INSERT INTO "events" VALUES(44,5,'slack-1','slack.x',1791792093380,1791792093380,1,21,NULL,7,X'7B226E223A317D',1279378423,0,NULL,NULL);
INSERT INTO "events" VALUES(45,5,'teams-1','teams.x',1791792094390,1791792094390,1,22,NULL,7,X'7B226E223A317D',1418243554,0,NULL,NULL);
INSERT INTO "events" VALUES(46,5,'discord-1','discord.x',1791792095400,1791792095400,1,23,NULL,7,X'7B226E223A317D',1542737507,0,NULL,NULL);
INSERT INTO "events" VALUES(47,5,'cloudevents-1','cloudevents.x',1791792096410,1791792096410,1,24,NULL,7,X'7B226E223A317D',570811140,0,NULL,NULL);
INSERT INTO "events" VALUES(48,6,'filtered-1','filtered.x',1791792097420,1791792097420,0,25,NULL,7,X'7B226E223A317D',347835363,0,'[25]',NULL);
INSERT INTO "events" VALUES(49,6,'filtered-2','filtered.x',1791792097430,1791792097430,1,25,NULL,7,X'7B226E223A327D',331249445,0,NULL,NULL);
INSERT INTO "events" VALUES(50,6,'filtered-3','filtered.x',1791792098440,1791792098440,0,25,NULL,7,X'7B226E223A337D',565814914,0,'[25]',NULL);
INSERT INTO "events" VALUES(51,6,'filtered-4','filtered.x',1791792098450,1791792098450,1,25,NULL,7,X'7B226E223A347D',1781020772,0,NULL,NULL);
INSERT INTO "events" VALUES(52,6,'faulty-1','faulty.x',1791792099460,1791792099460,1,26,NULL,7,X'7B226E223A317D',762068013,0,NULL,NULL);
INSERT INTO "events" VALUES(53,6,'skipped-1','skipped.x',1791792100470,1791792100470,0,27,NULL,7,X'7B226E223A317D',793852655,0,'[27]',NULL);
INSERT INTO "events" VALUES(54,6,'skipped-2','skipped.x',1791792100480,1791792100480,1,27,NULL,7,X'7B226E223A327D',202433263,0,NULL,NULL);
INSERT INTO "events" VALUES(55,6,'skipped-3','skipped.x',1791792100490,1791792100490,1,27,NULL,7,X'7B226E223A337D',2059096340,0,NULL,NULL);
INSERT INTO "events" VALUES(56,6,'skipped-4','skipped.x',1791792100500,1791792100500,1,27,NULL,7,X'7B226E223A347D',1906917386,0,NULL,NULL);
INSERT INTO "events" VALUES(57,5,'traced-1','traced.x',1791792100510,1791792100510,1,28,NULL,7,X'7B226E223A317D',1872966133,0,NULL,'00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01');
INSERT INTO "events" VALUES(58,5,'throttled-1','throttled.x',1791792101520,1791792101520,1,29,NULL,7,X'7B226E223A317D',1637548187,0,NULL,NULL);
INSERT INTO "events" VALUES(59,5,'resent-1','resent.x',1791792102530,1791792102530,1,31,NULL,7,X'7B226E223A317D',1262179890,0,NULL,NULL);
INSERT INTO "events" VALUES(60,5,'resent-2','resent.x',1791792104540,1791792104540,1,31,NULL,7,X'7B226E223A327D',333466,0,NULL,NULL);
INSERT INTO "events" VALUES(61,5,'resent-3','resent.x',1791792106550,1791792106550,1,31,NULL,7,X'7B226E223A337D',1751734444,0,NULL,NULL);
INSERT INTO "events" VALUES(62,5,'early-1','early.x',1791792108560,1791792108560,1,32,NULL,7,X'7B226E223A317D',32155427,0,NULL,NULL);
INSERT INTO "events" VALUES(63,7,'recovered-1','recovered.x',1791792110570,1791792110570,1,33,NULL,7,X'7B226E223A317D',1114985375,0,NULL,NULL);
INSERT INTO "events" VALUES(64,8,'cancelled-1','cancelled.x',1791792111580,1791792111580,1,34,NULL,7,X'7B226E223A317D',1794221802,1,NULL,NULL);
INSERT INTO "events" VALUES(65,1,'maintained-1','maintained.x',1791792112590,1791792112590,1,35,NULL,7,X'7B226E223A317D',1774684953,0,NULL,NULL);
INSERT INTO "events" VALUES(66,9,'held-1','held.x',1791792112600,1791792112600,1,36,NULL,7,X'7B226E223A317D',1972472569,0,NULL,NULL);
INSERT INTO "events" VALUES(67,9,'held-2','held.x',1791792113610,1791792113610,1,36,NULL,7,X'7B226E223A327D',65162438,0,NULL,NULL);
INSERT INTO "events" VALUES(68,8,'cancelling-1','cancelling.x',1791792113620,1791792113620,1,37,NULL,7,X'7B226E223A317D',670762965,1,NULL,NULL);
INSERT INTO "events" VALUES(69,8,'cancelling-2','cancelling.x',1791792114630,1791792114630,1,37,NULL,7,X'7B226E223A327D',1393845535,1,NULL,NULL);
INSERT INTO "events" VALUES(70,8,'cancelling-3','cancelling.x',1791792115640,1791792115640,1,37,NULL,7,X'7B226E223A337D',832642155,0,NULL,NULL);
INSERT INTO "events" VALUES(71,8,'cancelling-4','cancelling.x',1791792116650,1791792116650,1,37,NULL,7,X'7B226E223A347D',2116945332,0,NULL,NULL);
INSERT INTO "events" VALUES(72,8,'cancelling-5','cancelling.x',1791792117660,1791792117660,1,37,NULL,7,X'7B226E223A357D',1465685807,0,NULL,NULL);
INSERT INTO "events" VALUES(73,8,'cancelling-6','cancelling.x',1791792118670,1791792118670,1,37,NULL,7,X'7B226E223A367D',1083785975,0,NULL,NULL);
INSERT INTO "events" VALUES(74,10,'first-1','first.x',1791792119680,1791792119680,1,38,NULL,7,X'7B226E223A317D',1705558317,0,NULL,NULL);
INSERT INTO "events" VALUES(75,10,'first-2','first.x',1791792120690,1791792120690,1,38,NULL,7,X'7B226E223A327D',1653604871,0,NULL,NULL);
INSERT INTO "events" VALUES(76,10,'second-1','second.x',1791792121700,1791792121700,1,39,NULL,7,X'7B226E223A317D',1869462735,0,NULL,NULL);
INSERT INTO "events" VALUES(77,10,'second-2','second.x',1791792122710,1791792122710,1,39,NULL,7,X'7B226E223A327D',1193624831,0,NULL,NULL);
INSERT INTO "events" VALUES(78,10,'third-1','third.x',1791792123720,1791792123720,1,40,NULL,7,X'7B226E223A317D',93854349,0,NULL,NULL);
INSERT INTO "events" VALUES(79,10,'third-2','third.x',1791792124730,1791792124730,1,40,NULL,7,X'7B226E223A327D',2051082973,0,NULL,NULL);
INSERT INTO "events" VALUES(80,4,'erased-1','erased.x',1791792125740,1791792125740,1,41,NULL,7,X'7B226E223A317D',768369743,0,NULL,NULL);
INSERT INTO "events" VALUES(81,1,'unswept-1','unswept.x',1791792126750,1791792126750,1,42,NULL,7,X'7B226E223A317D',1324159787,0,NULL,NULL);
INSERT INTO "events" VALUES(82,1,'unordered-1','unordered.x',1791792127760,1791792127760,1,43,NULL,7,X'7B226E223A317D',1633115355,0,NULL,NULL);
INSERT INTO "events" VALUES(83,1,'unordered-2','unordered.x',1791792128770,1791792128770,1,43,NULL,7,X'7B226E223A327D',2003950500,0,NULL,NULL);
INSERT INTO "events" VALUES(84,12,'recovering-1','recovering.x',1791792128780,1791792128780,1,46,NULL,7,X'7B226E223A317D',1330395791,0,NULL,NULL);
INSERT INTO "events" VALUES(85,12,'recovering-2','recovering.x',1791792129790,1791792129790,1,46,NULL,7,X'7B226E223A327D',280174946,0,NULL,NULL);
INSERT INTO "events" VALUES(86,12,'recovering-3','recovering.x',1791792130800,1791792130800,1,46,NULL,7,X'7B226E223A337D',144407668,0,NULL,NULL);
INSERT INTO "events" VALUES(87,12,'recovering-4','recovering.x',1791792130810,1791792130810,1,46,NULL,7,X'7B226E223A347D',977727667,0,NULL,NULL);
INSERT INTO "events" VALUES(88,12,'recovering-5','recovering.x',1791792130820,1791792130820,1,46,NULL,7,X'7B226E223A357D',209003146,0,NULL,NULL);
INSERT INTO "events" VALUES(89,12,'gathering-1','gathering.x',1791792130830,1791792130830,1,46,'a',7,X'7B226E223A317D',782626158,0,NULL,NULL);
INSERT INTO "events" VALUES(90,12,'gathering-2','gathering.x',1791792131840,1791792131840,1,46,'a',7,X'7B226E223A327D',485060447,0,NULL,NULL);
INSERT INTO "events" VALUES(91,12,'gathering-3','gathering.x',1791792132850,1791792132850,1,46,'a',7,X'7B226E223A337D',578402063,0,NULL,NULL);
INSERT INTO "events" VALUES(92,12,'gathering-4','gathering.x',1791792133860,1791792133860,0,46,'a',7,X'7B226E223A347D',161519279,0,NULL,NULL);
INSERT INTO "events" VALUES(93,12,'catching-up-1','catching-up.x',1791792133870,1791792133870,1,46,'a',7,X'7B226E223A317D',1480348675,0,NULL,NULL);
INSERT INTO "events" VALUES(94,12,'catching-up-2','catching-up.x',1791792134880,1791792134880,1,46,'a',7,X'7B226E223A327D',993302057,0,NULL,NULL);
INSERT INTO "events" VALUES(95,12,'catching-up-3','catching-up.x',1791792135890,1791792135890,1,46,'a',7,X'7B226E223A337D',1907493943,0,NULL,NULL);
INSERT INTO "events" VALUES(96,12,'gathering-5','gathering.x',1791792135900,1791792135900,1,46,'a',7,X'7B226E223A357D',261648805,0,NULL,NULL);
INSERT INTO "events" VALUES(97,12,'noted-1','noted.x',1791792135910,1791792135910,1,48,NULL,7,X'7B226E223A317D',402130043,0,NULL,NULL);
INSERT INTO "events" VALUES(98,1,'killed-1','killed.x',1791792136920,1791792136920,1,49,NULL,7,X'7B226E223A317D',1344178812,0,NULL,NULL);
INSERT INTO "events" VALUES(99,1,'billing-3','billing.x',1791792136930,1791792136930,1,49,NULL,7,X'7B226E223A337D',1569346498,0,NULL,NULL);
INSERT INTO "events" VALUES(100,6,'undecided-1','undecided.x',1791792136940,1791792136940,1,50,NULL,7,X'7B226E223A317D',46571475,0,NULL,NULL);
INSERT INTO "events" VALUES(101,6,'undecided-2','undecided.x',1791792136950,1791792136950,1,50,NULL,7,X'7B226E223A327D',1251266644,0,NULL,NULL);
INSERT INTO "events" VALUES(102,6,'undecided-3','undecided.x',1791792136960,1791792136960,1,50,NULL,7,X'7B226E223A337D',2106533726,0,NULL,NULL);
INSERT INTO "events" VALUES(103,6,'undecided-4','undecided.x',1791792136970,1791792136970,1,50,NULL,7,X'7B226E223A347D',717717052,0,NULL,NULL);
INSERT INTO "events" VALUES(104,6,'refiltered-1','refiltered.x',1791792136980,1791792136980,1,53,NULL,7,X'7B226E223A317D',726426068,0,NULL,NULL);
INSERT INTO "events" VALUES(105,6,'refiltered-2','refiltered.x',1791792136990,1791792136990,1,53,NULL,7,X'7B226E223A327D',1263579104,0,NULL,NULL);
INSERT INTO "events" VALUES(106,6,'refiltered-3','refiltered.x',1791792137000,1791792137000,1,53,NULL,7,X'7B226E223A337D',367789177,0,NULL,NULL);
INSERT INTO "events" VALUES(107,6,'refiltered-4','refiltered.x',1791792137010,1791792137010,1,53,NULL,7,X'7B226E223A347D',390584354,0,NULL,NULL);
INSERT INTO "events" VALUES(108,1,'both-2','both.x',1791792137010,1791792137010,2,49,NULL,3,X'5B325D',584282133,0,NULL,NULL);
INSERT INTO "events" VALUES(109,1,'both-3','both.x',1791792137010,1791792137010,2,49,NULL,3,X'5B335D',584282133,0,NULL,NULL);
INSERT INTO "events" VALUES(110,6,'undecided-5','undecided.x',1791792137010,1791792137010,2,53,NULL,7,X'7B226E223A357D',584282133,0,NULL,NULL);
INSERT INTO "events" VALUES(111,6,'undecided-6','undecided.x',1791792137010,1791792137010,2,53,NULL,7,X'7B226E223A367D',584282133,0,NULL,NULL);
CREATE TABLE fan_outs (
	event_pk INTEGER NOT NULL, 
	account_pk BIGINT NOT NULL, 
	count INTEGER NOT NULL, 
	recipients TEXT NOT NULL, 
	PRIMARY KEY (event_pk)
);
INSERT INTO "fan_outs" VALUES(109,1,2,'{"recipients":[[2,0,false,false],[10,0,true,false]]}');
INSERT INTO "fan_outs" VALUES(110,6,3,'{"recipients":[[50,0,false,true],[51,0,false,true]],"paused":[52],"tags":["order:7","user:7"]}');
INSERT INTO "fan_outs" VALUES(111,6,3,'{"recipients":[[50,0,false,true],[51,0,false,true]],"paused":[52],"tags":["order:7","user:7"]}');
CREATE TABLE history (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	webhook_pk BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	actor TEXT NOT NULL, 
	change JSON NOT NULL, 
	FOREIGN KEY(webhook_pk) REFERENCES webhooks (pk)
);
INSERT INTO "history" VALUES(1,1,1791788400000,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/warned", "events": ["warned.*"]}');
INSERT INTO "history" VALUES(2,1,1791788400000,'admin','{"kind": "edited", "fields": {"timeout": {"from": "30s", "to": "5s"}}}');
INSERT INTO "history" VALUES(3,2,1791792001010,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/billing", "events": ["billing.*"]}');
INSERT INTO "history" VALUES(4,2,1791792001010,'admin','{"kind": "edited", "fields": {"events": {"from": ["billing.*"], "to": ["billing.*", "both.*"]}, "description": {"from": null, "to": "Invoices"}}}');
INSERT INTO "history" VALUES(5,2,1791792001010,'admin','{"kind": "secret_rotated", "grace": "1d"}');
INSERT INTO "history" VALUES(6,3,1791792003030,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/deleted", "events": ["deleted.*"]}');
INSERT INTO "history" VALUES(7,3,1791792004040,'admin','{"kind": "deleted"}');
INSERT INTO "history" VALUES(8,4,1791792004040,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/paused", "events": ["paused.*"]}');
INSERT INTO "history" VALUES(9,4,1791792005060,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(10,5,1791792006080,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/dead", "events": ["dead.*"]}');
INSERT INTO "history" VALUES(11,6,1791792006080,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/picky", "events": ["picky.*"]}');
INSERT INTO "history" VALUES(12,7,1791792073150,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/flapping", "events": ["flapping.*"]}');
INSERT INTO "history" VALUES(13,8,1791792076180,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/half-told", "events": ["half-told.*"]}');
INSERT INTO "history" VALUES(14,8,1791792076190,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(15,9,1791792077190,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/untold", "events": ["untold.*"]}');
INSERT INTO "history" VALUES(16,9,1791792079220,'system','{"kind": "paused", "reason": "failures"}');
INSERT INTO "history" VALUES(17,10,1791792080220,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/wire", "events": ["both.*"]}');
INSERT INTO "history" VALUES(18,11,1791792080220,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/limited", "events": ["limited.*"]}');
INSERT INTO "history" VALUES(19,12,1791792081230,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/ordered", "events": ["ordered.*"]}');
INSERT INTO "history" VALUES(20,13,1791792083270,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/basic", "events": ["basic.*"]}');
INSERT INTO "history" VALUES(21,14,1791792083270,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/oauth2", "events": ["oauth2.*"]}');
INSERT INTO "history" VALUES(22,15,1791792083270,'admin','{"kind": "created", "url": "https://127.0.0.1:43519/mutual", "events": ["mutual.*"]}');
INSERT INTO "history" VALUES(23,16,1791792083270,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/ed25519", "events": ["ed25519.*"]}');
INSERT INTO "history" VALUES(24,17,1791792083270,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/padded", "events": ["padded.*"]}');
INSERT INTO "history" VALUES(25,14,1791792083270,'admin','{"kind": "edited", "fields": {"auth": {"from": {"type": "oauth2", "token_url": "https://127.0.0.1:37073/token", "client_id": "hooks", "scope": "write", "audience": "https://api.example.com"}, "to": {"type": "oauth2", "token_url": "https://127.0.0.1:37073/token", "client_id": "hooks", "scope": "write", "audience": "https://api.example.com"}, "replaced": ["client_secret"]}}}');
INSERT INTO "history" VALUES(26,18,1791792088320,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/template", "events": ["template.*"]}');
INSERT INTO "history" VALUES(27,18,1791792091350,'admin','{"kind": "edited", "fields": {"template": {"from": "{\"key\": \"the-former-key\", \"n\": {{ data.n }}, \"text\": \"Number {{ data.n }} of {{ account }}\"}", "to": "{\"key\": \"the-current-key\", \"n\": {{ data.n }}, \"text\": \"Number {{ data.n }} of {{ account }}\"}"}}}');
INSERT INTO "history" VALUES(28,19,1791792091350,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/untemplated", "events": ["untemplated.*"]}');
INSERT INTO "history" VALUES(29,19,1791792092360,'admin','{"kind": "edited", "fields": {"template": {"from": "{\"key\": \"the-removed-key\", \"n\": {{ data.n }}, \"text\": \"Number {{ data.n }} of {{ account }}\"}", "to": null}}}');
INSERT INTO "history" VALUES(30,20,1791792092360,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/broken", "events": ["broken.*"]}');
INSERT INTO "history" VALUES(31,21,1791792093370,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/slack", "events": ["slack.*"]}');
INSERT INTO "history" VALUES(32,22,1791792094380,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/teams", "events": ["teams.*"]}');
INSERT INTO "history" VALUES(33,23,1791792095390,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/discord", "events": ["discord.*"]}');
INSERT INTO "history" VALUES(34,24,1791792096400,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/cloudevents", "events": ["cloudevents.*"]}');
INSERT INTO "history" VALUES(35,25,1791792097410,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/filtered", "events": ["filtered.*"]}');
INSERT INTO "history" VALUES(36,26,1791792099450,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/faulty", "events": ["faulty.*"]}');
INSERT INTO "history" VALUES(37,27,1791792100460,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/skipped", "events": ["skipped.*"]}');
INSERT INTO "history" VALUES(38,27,1791792100460,'admin','{"kind": "paused", "reason": "manual"}');
INSERT INTO "history" VALUES(39,27,1791792100500,'admin','{"kind": "edited", "fields": {"filter": {"from": "data.n > 1", "to": "data.n % 2 == 0"}}}');
INSERT INTO "history" VALUES(40,28,1791792100500,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/traced", "events": ["traced.*"]}');
INSERT INTO "history" VALUES(41,29,1791792101510,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/throttled", "events": ["throttled.*"]}');
INSERT INTO "history" VALUES(42,30,1791792102520,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/edited", "events": ["edited.*"]}');
INSERT INTO "history" VALUES(43,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": null, "to": "0"}}}');
INSERT INTO "history" VALUES(44,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "0", "to": "1"}}}');
INSERT INTO "history" VALUES(45,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "1", "to": "2"}}}');
INSERT INTO "history" VALUES(46,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "2", "to": "3"}}}');
INSERT INTO "history" VALUES(47,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "3", "to": "4"}}}');
INSERT INTO "history" VALUES(48,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "4", "to": "5"}}}');
INSERT INTO "history" VALUES(49,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "5", "to": "6"}}}');
INSERT INTO "history" VALUES(50,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "6", "to": "7"}}}');
INSERT INTO "history" VALUES(51,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "7", "to": "8"}}}');
INSERT INTO "history" VALUES(52,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "8", "to": "9"}}}');
INSERT INTO "history" VALUES(53,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "9", "to": "10"}}}');
INSERT INTO "history" VALUES(54,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "10", "to": "11"}}}');
INSERT INTO "history" VALUES(55,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "11", "to": "12"}}}');
INSERT INTO "history" VALUES(56,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "12", "to": "13"}}}');
INSERT INTO "history" VALUES(57,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "13", "to": "14"}}}');
INSERT INTO "history" VALUES(58,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "14", "to": "15"}}}');
INSERT INTO "history" VALUES(59,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "15", "to": "16"}}}');
INSERT INTO "history" VALUES(60,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "16", "to": "17"}}}');
INSERT INTO "history" VALUES(61,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "17", "to": "18"}}}');
INSERT INTO "history" VALUES(62,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "18", "to": "19"}}}');
INSERT INTO "history" VALUES(63,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "19", "to": "20"}}}');
INSERT INTO "history" VALUES(64,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "20", "to": "21"}}}');
INSERT INTO "history" VALUES(65,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "21", "to": "22"}}}');
INSERT INTO "history" VALUES(66,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "22", "to": "23"}}}');
INSERT INTO "history" VALUES(67,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "23", "to": "24"}}}');
INSERT INTO "history" VALUES(68,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "24", "to": "25"}}}');
INSERT INTO "history" VALUES(69,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "25", "to": "26"}}}');
INSERT INTO "history" VALUES(70,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "26", "to": "27"}}}');
INSERT INTO "history" VALUES(71,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "27", "to": "28"}}}');
INSERT INTO "history" VALUES(72,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "28", "to": "29"}}}');
INSERT INTO "history" VALUES(73,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "29", "to": "30"}}}');
INSERT INTO "history" VALUES(74,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "30", "to": "31"}}}');
INSERT INTO "history" VALUES(75,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "31", "to": "32"}}}');
INSERT INTO "history" VALUES(76,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "32", "to": "33"}}}');
INSERT INTO "history" VALUES(77,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "33", "to": "34"}}}');
INSERT INTO "history" VALUES(78,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "34", "to": "35"}}}');
INSERT INTO "history" VALUES(79,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "35", "to": "36"}}}');
INSERT INTO "history" VALUES(80,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "36", "to": "37"}}}');
INSERT INTO "history" VALUES(81,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "37", "to": "38"}}}');
INSERT INTO "history" VALUES(82,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "38", "to": "39"}}}');
INSERT INTO "history" VALUES(83,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "39", "to": "40"}}}');
INSERT INTO "history" VALUES(84,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "40", "to": "41"}}}');
INSERT INTO "history" VALUES(85,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "41", "to": "42"}}}');
INSERT INTO "history" VALUES(86,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "42", "to": "43"}}}');
INSERT INTO "history" VALUES(87,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "43", "to": "44"}}}');
INSERT INTO "history" VALUES(88,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "44", "to": "45"}}}');
INSERT INTO "history" VALUES(89,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "45", "to": "46"}}}');
INSERT INTO "history" VALUES(90,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "46", "to": "47"}}}');
INSERT INTO "history" VALUES(91,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "47", "to": "48"}}}');
INSERT INTO "history" VALUES(92,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "48", "to": "49"}}}');
INSERT INTO "history" VALUES(93,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "49", "to": "50"}}}');
INSERT INTO "history" VALUES(94,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "50", "to": "51"}}}');
INSERT INTO "history" VALUES(95,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "51", "to": "52"}}}');
INSERT INTO "history" VALUES(96,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "52", "to": "53"}}}');
INSERT INTO "history" VALUES(97,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "53", "to": "54"}}}');
INSERT INTO "history" VALUES(98,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "54", "to": "55"}}}');
INSERT INTO "history" VALUES(99,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "55", "to": "56"}}}');
INSERT INTO "history" VALUES(100,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "56", "to": "57"}}}');
INSERT INTO "history" VALUES(101,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "57", "to": "58"}}}');
INSERT INTO "history" VALUES(102,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "58", "to": "59"}}}');
INSERT INTO "history" VALUES(103,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "59", "to": "60"}}}');
INSERT INTO "history" VALUES(104,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "60", "to": "61"}}}');
INSERT INTO "history" VALUES(105,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "61", "to": "62"}}}');
INSERT INTO "history" VALUES(106,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "62", "to": "63"}}}');
INSERT INTO "history" VALUES(107,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "63", "to": "64"}}}');
INSERT INTO "history" VALUES(108,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "64", "to": "65"}}}');
INSERT INTO "history" VALUES(109,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "65", "to": "66"}}}');
INSERT INTO "history" VALUES(110,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "66", "to": "67"}}}');
INSERT INTO "history" VALUES(111,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "67", "to": "68"}}}');
INSERT INTO "history" VALUES(112,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "68", "to": "69"}}}');
INSERT INTO "history" VALUES(113,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "69", "to": "70"}}}');
INSERT INTO "history" VALUES(114,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "70", "to": "71"}}}');
INSERT INTO "history" VALUES(115,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "71", "to": "72"}}}');
INSERT INTO "history" VALUES(116,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "72", "to": "73"}}}');
INSERT INTO "history" VALUES(117,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "73", "to": "74"}}}');
INSERT INTO "history" VALUES(118,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "74", "to": "75"}}}');
INSERT INTO "history" VALUES(119,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "75", "to": "76"}}}');
INSERT INTO "history" VALUES(120,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "76", "to": "77"}}}');
INSERT INTO "history" VALUES(121,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "77", "to": "78"}}}');
INSERT INTO "history" VALUES(122,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "78", "to": "79"}}}');
INSERT INTO "history" VALUES(123,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "79", "to": "80"}}}');
INSERT INTO "history" VALUES(124,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "80", "to": "81"}}}');
INSERT INTO "history" VALUES(125,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "81", "to": "82"}}}');
INSERT INTO "history" VALUES(126,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "82", "to": "83"}}}');
INSERT INTO "history" VALUES(127,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "83", "to": "84"}}}');
INSERT INTO "history" VALUES(128,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "84", "to": "85"}}}');
INSERT INTO "history" VALUES(129,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "85", "to": "86"}}}');
INSERT INTO "history" VALUES(130,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "86", "to": "87"}}}');
INSERT INTO "history" VALUES(131,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "87", "to": "88"}}}');
INSERT INTO "history" VALUES(132,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "88", "to": "89"}}}');
INSERT INTO "history" VALUES(133,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "89", "to": "90"}}}');
INSERT INTO "history" VALUES(134,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "90", "to": "91"}}}');
INSERT INTO "history" VALUES(135,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "91", "to": "92"}}}');
INSERT INTO "history" VALUES(136,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "92", "to": "93"}}}');
INSERT INTO "history" VALUES(137,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "93", "to": "94"}}}');
INSERT INTO "history" VALUES(138,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "94", "to": "95"}}}');
INSERT INTO "history" VALUES(139,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "95", "to": "96"}}}');
INSERT INTO "history" VALUES(140,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "96", "to": "97"}}}');
INSERT INTO "history" VALUES(141,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "97", "to": "98"}}}');
INSERT INTO "history" VALUES(142,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "98", "to": "99"}}}');
INSERT INTO "history" VALUES(143,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "99", "to": "100"}}}');
INSERT INTO "history" VALUES(144,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "100", "to": "101"}}}');
INSERT INTO "history" VALUES(145,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "101", "to": "102"}}}');
INSERT INTO "history" VALUES(146,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "102", "to": "103"}}}');
INSERT INTO "history" VALUES(147,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "103", "to": "104"}}}');
INSERT INTO "history" VALUES(148,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "104", "to": "105"}}}');
INSERT INTO "history" VALUES(149,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "105", "to": "106"}}}');
INSERT INTO "history" VALUES(150,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "106", "to": "107"}}}');
INSERT INTO "history" VALUES(151,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "107", "to": "108"}}}');
INSERT INTO "history" VALUES(152,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "108", "to": "109"}}}');
INSERT INTO "history" VALUES(153,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "109", "to": "110"}}}');
INSERT INTO "history" VALUES(154,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "110", "to": "111"}}}');
INSERT INTO "history" VALUES(155,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "111", "to": "112"}}}');
INSERT INTO "history" VALUES(156,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "112", "to": "113"}}}');
INSERT INTO "history" VALUES(157,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "113", "to": "114"}}}');
INSERT INTO "history" VALUES(158,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "114", "to": "115"}}}');
INSERT INTO "history" VALUES(159,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "115", "to": "116"}}}');
INSERT INTO "history" VALUES(160,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "116", "to": "117"}}}');
INSERT INTO "history" VALUES(161,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "117", "to": "118"}}}');
INSERT INTO "history" VALUES(162,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "118", "to": "119"}}}');
INSERT INTO "history" VALUES(163,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "119", "to": "120"}}}');
INSERT INTO "history" VALUES(164,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "120", "to": "121"}}}');
INSERT INTO "history" VALUES(165,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "121", "to": "122"}}}');
INSERT INTO "history" VALUES(166,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "122", "to": "123"}}}');
INSERT INTO "history" VALUES(167,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "123", "to": "124"}}}');
INSERT INTO "history" VALUES(168,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "124", "to": "125"}}}');
INSERT INTO "history" VALUES(169,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "125", "to": "126"}}}');
INSERT INTO "history" VALUES(170,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "126", "to": "127"}}}');
INSERT INTO "history" VALUES(171,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "127", "to": "128"}}}');
INSERT INTO "history" VALUES(172,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "128", "to": "129"}}}');
INSERT INTO "history" VALUES(173,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "129", "to": "130"}}}');
INSERT INTO "history" VALUES(174,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "130", "to": "131"}}}');
INSERT INTO "history" VALUES(175,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "131", "to": "132"}}}');
INSERT INTO "history" VALUES(176,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "132", "to": "133"}}}');
INSERT INTO "history" VALUES(177,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "133", "to": "134"}}}');
INSERT INTO "history" VALUES(178,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "134", "to": "135"}}}');
INSERT INTO "history" VALUES(179,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "135", "to": "136"}}}');
INSERT INTO "history" VALUES(180,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "136", "to": "137"}}}');
INSERT INTO "history" VALUES(181,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "137", "to": "138"}}}');
INSERT INTO "history" VALUES(182,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "138", "to": "139"}}}');
INSERT INTO "history" VALUES(183,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "139", "to": "140"}}}');
INSERT INTO "history" VALUES(184,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "140", "to": "141"}}}');
INSERT INTO "history" VALUES(185,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "141", "to": "142"}}}');
INSERT INTO "history" VALUES(186,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "142", "to": "143"}}}');
INSERT INTO "history" VALUES(187,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "143", "to": "144"}}}');
INSERT INTO "history" VALUES(188,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "144", "to": "145"}}}');
INSERT INTO "history" VALUES(189,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "145", "to": "146"}}}');
INSERT INTO "history" VALUES(190,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "146", "to": "147"}}}');
INSERT INTO "history" VALUES(191,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "147", "to": "148"}}}');
INSERT INTO "history" VALUES(192,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "148", "to": "149"}}}');
INSERT INTO "history" VALUES(193,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "149", "to": "150"}}}');
INSERT INTO "history" VALUES(194,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "150", "to": "151"}}}');
INSERT INTO "history" VALUES(195,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "151", "to": "152"}}}');
INSERT INTO "history" VALUES(196,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "152", "to": "153"}}}');
INSERT INTO "history" VALUES(197,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "153", "to": "154"}}}');
INSERT INTO "history" VALUES(198,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "154", "to": "155"}}}');
INSERT INTO "history" VALUES(199,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "155", "to": "156"}}}');
INSERT INTO "history" VALUES(200,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "156", "to": "157"}}}');
INSERT INTO "history" VALUES(201,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "157", "to": "158"}}}');
INSERT INTO "history" VALUES(202,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "158", "to": "159"}}}');
INSERT INTO "history" VALUES(203,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "159", "to": "160"}}}');
INSERT INTO "history" VALUES(204,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "160", "to": "161"}}}');
INSERT INTO "history" VALUES(205,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "161", "to": "162"}}}');
INSERT INTO "history" VALUES(206,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "162", "to": "163"}}}');
INSERT INTO "history" VALUES(207,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "163", "to": "164"}}}');
INSERT INTO "history" VALUES(208,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "164", "to": "165"}}}');
INSERT INTO "history" VALUES(209,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "165", "to": "166"}}}');
INSERT INTO "history" VALUES(210,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "166", "to": "167"}}}');
INSERT INTO "history" VALUES(211,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "167", "to": "168"}}}');
INSERT INTO "history" VALUES(212,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "168", "to": "169"}}}');
INSERT INTO "history" VALUES(213,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "169", "to": "170"}}}');
INSERT INTO "history" VALUES(214,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "170", "to": "171"}}}');
INSERT INTO "history" VALUES(215,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "171", "to": "172"}}}');
INSERT INTO "history" VALUES(216,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "172", "to": "173"}}}');
INSERT INTO "history" VALUES(217,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "173", "to": "174"}}}');
INSERT INTO "history" VALUES(218,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "174", "to": "175"}}}');
INSERT INTO "history" VALUES(219,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "175", "to": "176"}}}');
INSERT INTO "history" VALUES(220,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "176", "to": "177"}}}');
INSERT INTO "history" VALUES(221,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "177", "to": "178"}}}');
INSERT INTO "history" VALUES(222,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "178", "to": "179"}}}');
INSERT INTO "history" VALUES(223,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "179", "to": "180"}}}');
INSERT INTO "history" VALUES(224,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "180", "to": "181"}}}');
INSERT INTO "history" VALUES(225,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "181", "to": "182"}}}');
INSERT INTO "history" VALUES(226,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "182", "to": "183"}}}');
INSERT INTO "history" VALUES(227,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "183", "to": "184"}}}');
INSERT INTO "history" VALUES(228,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "184", "to": "185"}}}');
INSERT INTO "history" VALUES(229,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "185", "to": "186"}}}');
INSERT INTO "history" VALUES(230,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "186", "to": "187"}}}');
INSERT INTO "history" VALUES(231,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "187", "to": "188"}}}');
INSERT INTO "history" VALUES(232,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "188", "to": "189"}}}');
INSERT INTO "history" VALUES(233,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "189", "to": "190"}}}');
INSERT INTO "history" VALUES(234,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "190", "to": "191"}}}');
INSERT INTO "history" VALUES(235,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "191", "to": "192"}}}');
INSERT INTO "history" VALUES(236,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "192", "to": "193"}}}');
INSERT INTO "history" VALUES(237,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "193", "to": "194"}}}');
INSERT INTO "history" VALUES(238,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "194", "to": "195"}}}');
INSERT INTO "history" VALUES(239,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "195", "to": "196"}}}');
INSERT INTO "history" VALUES(240,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "196", "to": "197"}}}');
INSERT INTO "history" VALUES(241,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "197", "to": "198"}}}');
INSERT INTO "history" VALUES(242,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "198", "to": "199"}}}');
INSERT INTO "history" VALUES(243,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "199", "to": "200"}}}');
INSERT INTO "history" VALUES(244,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "200", "to": "201"}}}');
INSERT INTO "history" VALUES(245,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "201", "to": "202"}}}');
INSERT INTO "history" VALUES(246,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "202", "to": "203"}}}');
INSERT INTO "history" VALUES(247,30,1791792102520,'admin','{"kind": "edited", "fields": {"description": {"from": "203", "to": "204"}}}');
INSERT INTO "history" VALUES(248,31,1791792102520,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/resent", "events": ["resent.*"]}');
INSERT INTO "history" VALUES(249,32,1791792108550,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/early", "events": ["early.*"]}');
INSERT INTO "history" VALUES(250,33,1791792110560,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/recovered", "events": ["recovered.*"]}');
INSERT INTO "history" VALUES(251,34,1791792111570,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/cancelled", "events": ["cancelled.*"]}');
INSERT INTO "history" VALUES(252,35,1791792112580,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/maintained", "events": ["maintained.*"]}');
INSERT INTO "history" VALUES(253,36,1791792112590,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/held", "events": ["held.*"]}');
INSERT INTO "history" VALUES(254,37,1791792113610,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/cancelling", "events": ["cancelling.*"]}');
INSERT INTO "history" VALUES(255,38,1791792119670,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/first", "events": ["first.*"]}');
INSERT INTO "history" VALUES(256,39,1791792121690,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/second", "events": ["second.*"]}');
INSERT INTO "history" VALUES(257,40,1791792123710,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/third", "events": ["third.*"]}');
INSERT INTO "history" VALUES(258,41,1791792125730,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/erased", "events": ["erased.*"]}');
INSERT INTO "history" VALUES(259,42,1791792126740,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/unswept", "events": ["unswept.*"]}');
INSERT INTO "history" VALUES(260,42,1791792127750,'admin','{"kind": "paused", "reason": "manual"}');
INSERT INTO "history" VALUES(261,43,1791792127750,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/unordered", "events": ["unordered.*"]}');
INSERT INTO "history" VALUES(262,43,1791792128770,'admin','{"kind": "edited", "fields": {"ordered": {"from": true, "to": false}}}');
INSERT INTO "history" VALUES(263,44,1791792128770,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/recovering", "events": ["recovering.*"]}');
INSERT INTO "history" VALUES(264,45,1791792128770,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/gathering", "events": ["gathering.*"]}');
INSERT INTO "history" VALUES(265,46,1791792128770,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/catching-up", "events": ["catching-up.*"]}');
INSERT INTO "history" VALUES(266,44,1791792129790,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(267,45,1791792132850,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(268,46,1791792134880,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(269,44,1791792135890,'admin','{"kind": "resumed"}');
INSERT INTO "history" VALUES(270,45,1791792135890,'admin','{"kind": "resumed"}');
INSERT INTO "history" VALUES(271,46,1791792135900,'admin','{"kind": "resumed"}');
INSERT INTO "history" VALUES(272,47,1791792135900,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/system", "events": ["delivery.failed", "webhook.*"]}');
INSERT INTO "history" VALUES(273,48,1791792135900,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/noted", "events": ["noted.*"]}');
INSERT INTO "history" VALUES(274,48,1791792135910,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(275,49,1791792136910,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/killed", "events": ["killed.*"]}');
INSERT INTO "history" VALUES(276,50,1791792136930,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/undecided", "events": ["undecided.*"]}');
INSERT INTO "history" VALUES(277,51,1791792136970,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/odd", "events": ["undecided.*"]}');
INSERT INTO "history" VALUES(278,52,1791792136970,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/dozing", "events": ["undecided.*"]}');
INSERT INTO "history" VALUES(279,52,1791792136970,'admin','{"kind": "paused", "reason": "manual"}');
INSERT INTO "history" VALUES(280,53,1791792136970,'admin','{"kind": "created", "url": "https://127.0.0.1:41601/refiltered", "events": ["refiltered.*"]}');
INSERT INTO "history" VALUES(281,53,1791792136990,'admin','{"kind": "edited", "fields": {"filter": {"from": "data.n % 2 == 0", "to": "data.n % 2 == 1"}}}');
INSERT INTO "history" VALUES(282,27,1791792137010,'admin','{"kind": "resumed"}');
INSERT INTO "history" VALUES(283,12,1791792137010,'portal:ann','{"kind": "edited", "fields": {"description": {"from": null, "to": "Edited in the portal"}}}');
CREATE TABLE holds (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	account_pk BIGINT NOT NULL, 
	webhook_pk BIGINT NOT NULL, 
	starts_at BIGINT NOT NULL, 
	ends_at BIGINT NOT NULL, 
	reason TEXT, 
	actor TEXT NOT NULL, 
	by_operator BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL
);
INSERT INTO "holds" VALUES(1,'24065ad4-cf20-4ca9-a74a-b015524955a2',0,0,4503599627370496,1791792112580,'A deploy','admin',1,1791792112580);
INSERT INTO "holds" VALUES(2,'c9e50af3-0fcd-4036-a2b9-fefa6622b875',0,0,1791964912580,1792051312580,'An upgrade','admin',1,1791792112580);
INSERT INTO "holds" VALUES(3,'94a77276-4cd5-4b2e-b6f9-b74c5fd49847',1,35,0,1791793912580,'Maintenance','token:246a338b-4939-412f-aa6c-6cc71e5db152',0,1791792112580);
INSERT INTO "holds" VALUES(4,'f61f058b-efa3-4e3c-84ab-67d50d5d4fca',9,0,0,4503599627370496,'An unpaid bill','admin',1,1791792113600);
INSERT INTO "holds" VALUES(5,'6d8c8d48-71bf-4df4-86f0-069af0d8ba88',6,53,0,4503599627370496,NULL,'admin',1,1791792136970);
CREATE TABLE lanes (
	webhook_pk INTEGER NOT NULL, 
	account_pk BIGINT NOT NULL, 
	holder TEXT, 
	due_at BIGINT, 
	width INTEGER NOT NULL, 
	lags BOOLEAN DEFAULT 0 NOT NULL, 
	next_start_at BIGINT DEFAULT '0' NOT NULL, pushback_rate DOUBLE, blocked_until BIGINT, 
	PRIMARY KEY (webhook_pk)
);
INSERT INTO "lanes" VALUES(1,5,NULL,1791795600010,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(2,1,NULL,1791792136930,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(3,1,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(4,1,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(5,3,NULL,1791793873150,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(6,3,NULL,1791793873150,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(7,3,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(8,3,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(9,1,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(10,1,NULL,1791792137010,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(11,1,NULL,1791792680230,4,0,1791792080618,NULL,NULL);
INSERT INTO "lanes" VALUES(12,1,NULL,1791792137010,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(13,5,NULL,1791792143280,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(14,5,NULL,1791792144290,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(15,5,NULL,1791792145300,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(16,5,NULL,1791792146310,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(17,5,NULL,1791792147320,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(18,5,NULL,1791792150350,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(19,5,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(20,5,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(21,5,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(22,5,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(23,5,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(24,5,NULL,1791792156410,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(25,6,NULL,1791792158450,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(26,6,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(27,6,NULL,1791792137010,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(28,5,NULL,1791792160510,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(29,5,NULL,1791792161520,32,0,1791792102520,1.0,NULL);
INSERT INTO "lanes" VALUES(30,5,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(31,5,NULL,1791792705540,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(32,5,NULL,1791793910560,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(33,7,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(34,8,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(35,1,NULL,4503599627370496,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(36,9,NULL,4503599627370496,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(37,8,NULL,1791792175640,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(38,10,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(39,10,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(40,10,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(41,4,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(42,1,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(43,1,NULL,1791792187760,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(44,12,'8969cdb57971479597dc370f9b551774',1791792136920,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(45,12,'8969cdb57971479597dc370f9b551774',NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(46,12,'8969cdb57971479597dc370f9b551774',NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(47,13,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(48,12,'8969cdb57971479597dc370f9b551774',NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(49,1,'8969cdb57971479597dc370f9b551774',NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(50,6,NULL,1791792136940,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(51,6,NULL,NULL,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(52,6,NULL,1791792136970,32,0,0,NULL,NULL);
INSERT INTO "lanes" VALUES(53,6,NULL,1791792136980,32,0,0,NULL,NULL);
CREATE TABLE nodes (
	id TEXT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	key_fingerprint TEXT NOT NULL, 
	busy_lanes INTEGER, clock BIGINT, cannot_send_since BIGINT, cannot_send_reason TEXT, 
	PRIMARY KEY (id)
);
CREATE TABLE notices (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	webhook_pk BIGINT NOT NULL, 
	reason TEXT NOT NULL, 
	failures INTEGER NOT NULL, 
	last_error TEXT NOT NULL, 
	paused_at BIGINT NOT NULL, 
	recipients JSON, 
	tries INTEGER NOT NULL, 
	due_at BIGINT NOT NULL, 
	FOREIGN KEY(webhook_pk) REFERENCES webhooks (pk)
);
INSERT INTO "notices" VALUES(3,'cc1c9b33-8889-4945-b96e-e723be02122f',8,'gone',1,'The endpoint answered 410 Gone.',1791792076190,'["cto@globex.example"]',1,1791792077190);
INSERT INTO "notices" VALUES(4,'6decf607-ff00-40ea-b53a-6ef3c788241e',9,'failures',3,'The endpoint answered 503 Service Unavailable.',1791792079220,NULL,0,1791792079220);
INSERT INTO "notices" VALUES(5,'660b9ddc-e60d-4998-a320-2f799c1c3923',44,'gone',2,'The endpoint answered 410 Gone.',1791792129790,NULL,0,1791792129790);
INSERT INTO "notices" VALUES(6,'3a958b70-dd24-49b4-a35f-c93290c333e6',45,'gone',3,'The endpoint answered 410 Gone.',1791792132850,NULL,0,1791792132850);
INSERT INTO "notices" VALUES(7,'346cba02-72b6-4a90-a610-cb78e749ee11',46,'gone',2,'The endpoint answered 410 Gone.',1791792134880,NULL,0,1791792134880);
INSERT INTO "notices" VALUES(8,'ba76193f-47a0-4da6-bced-19985f2cc547',48,'gone',1,'The endpoint answered 410 Gone.',1791792135910,NULL,0,1791792135910);
CREATE TABLE queue (
	delivery_pk INTEGER NOT NULL, 
	webhook_pk BIGINT NOT NULL, 
	generation INTEGER NOT NULL, 
	ticket BIGINT NOT NULL, 
	line INTEGER NOT NULL, 
	due_at BIGINT NOT NULL, 
	chain TEXT, 
	leads BOOLEAN, 
	position BIGINT, 
	PRIMARY KEY (delivery_pk)
);
INSERT INTO "queue" VALUES(1,1,0,0,1,1791795600010,NULL,NULL,5);
INSERT INTO "queue" VALUES(8,5,0,0,2,1791793873150,NULL,NULL,14);
INSERT INTO "queue" VALUES(9,5,0,0,2,1791793873150,NULL,NULL,15);
INSERT INTO "queue" VALUES(10,5,0,0,2,1791793873150,NULL,NULL,16);
INSERT INTO "queue" VALUES(11,6,0,0,2,1791793873150,NULL,NULL,17);
INSERT INTO "queue" VALUES(12,6,0,0,2,1791793873150,NULL,NULL,18);
INSERT INTO "queue" VALUES(13,6,0,0,2,1791793873150,NULL,NULL,19);
INSERT INTO "queue" VALUES(22,2,0,0,1,1791792140220,NULL,NULL,28);
INSERT INTO "queue" VALUES(23,10,0,0,1,1791792140220,NULL,NULL,28);
INSERT INTO "queue" VALUES(24,11,0,0,1,1791792680230,NULL,NULL,29);
INSERT INTO "queue" VALUES(25,12,0,0,1,1791792141240,'12 0 a',1,30);
INSERT INTO "queue" VALUES(26,12,0,-1,0,1791792082250,'12 0 a',0,31);
INSERT INTO "queue" VALUES(28,12,0,-1,0,1791792083270,'12 0 a',0,33);
INSERT INTO "queue" VALUES(29,13,0,0,1,1791792143280,NULL,NULL,34);
INSERT INTO "queue" VALUES(30,14,0,0,1,1791792144290,NULL,NULL,35);
INSERT INTO "queue" VALUES(31,15,0,0,1,1791792145300,NULL,NULL,36);
INSERT INTO "queue" VALUES(32,16,0,0,1,1791792146310,NULL,NULL,37);
INSERT INTO "queue" VALUES(33,17,0,0,1,1791792147320,NULL,NULL,38);
INSERT INTO "queue" VALUES(36,18,0,0,1,1791792150350,NULL,NULL,41);
INSERT INTO "queue" VALUES(42,24,0,0,1,1791792156410,NULL,NULL,47);
INSERT INTO "queue" VALUES(44,25,0,0,1,1791792158450,NULL,NULL,51);
INSERT INTO "queue" VALUES(46,28,0,0,1,1791792160510,NULL,NULL,57);
INSERT INTO "queue" VALUES(47,29,0,0,1,1791792161520,NULL,NULL,58);
INSERT INTO "queue" VALUES(49,31,0,0,1,1791792705540,NULL,NULL,60);
INSERT INTO "queue" VALUES(51,32,0,0,3,1791793910560,NULL,NULL,62);
INSERT INTO "queue" VALUES(54,35,0,0,0,1791792112590,NULL,NULL,65);
INSERT INTO "queue" VALUES(55,36,0,0,1,1791792172600,NULL,NULL,66);
INSERT INTO "queue" VALUES(56,36,0,0,0,1791792113610,NULL,NULL,67);
INSERT INTO "queue" VALUES(59,37,0,0,1,1791792175640,NULL,NULL,70);
INSERT INTO "queue" VALUES(60,37,0,0,1,1791792176650,NULL,NULL,71);
INSERT INTO "queue" VALUES(61,37,0,0,1,1791792177660,NULL,NULL,72);
INSERT INTO "queue" VALUES(62,37,0,0,1,1791792178670,NULL,NULL,73);
INSERT INTO "queue" VALUES(69,41,0,0,1,1791792185740,NULL,NULL,80);
INSERT INTO "queue" VALUES(70,42,0,0,1,1791792186750,NULL,NULL,81);
INSERT INTO "queue" VALUES(71,43,0,0,1,1791792187760,'43 0 ',1,82);
INSERT INTO "queue" VALUES(72,43,0,-1,0,1791792128770,'43 0 ',0,83);
INSERT INTO "queue" VALUES(75,45,1,0,8,1791792135890,'45 1 a',1,89);
INSERT INTO "queue" VALUES(76,45,1,-1,8,1791792135890,'45 1 a',0,90);
INSERT INTO "queue" VALUES(77,45,1,-1,8,1791792135890,'45 1 a',0,91);
INSERT INTO "queue" VALUES(79,46,1,1798899204842444,8,1791792135900,'46 1 a',1,94);
INSERT INTO "queue" VALUES(80,45,1,-1,0,1791792135900,'45 1 a',0,96);
INSERT INTO "queue" VALUES(81,46,1,-1,8,1791792135900,'46 1 a',0,95);
INSERT INTO "queue" VALUES(83,49,0,1798899205125981,0,1791792136920,NULL,NULL,98);
INSERT INTO "queue" VALUES(84,44,1,0,8,1791792136920,NULL,NULL,86);
INSERT INTO "queue" VALUES(85,44,1,0,8,1791792136920,NULL,NULL,87);
INSERT INTO "queue" VALUES(86,44,1,0,8,1791792136920,NULL,NULL,88);
INSERT INTO "queue" VALUES(87,2,0,0,0,1791792136930,NULL,NULL,99);
INSERT INTO "queue" VALUES(88,50,0,0,0,1791792136940,NULL,NULL,100);
INSERT INTO "queue" VALUES(89,50,0,0,0,1791792136950,NULL,NULL,101);
INSERT INTO "queue" VALUES(90,50,0,0,0,1791792136960,NULL,NULL,102);
INSERT INTO "queue" VALUES(91,50,0,0,0,1791792136970,NULL,NULL,103);
INSERT INTO "queue" VALUES(92,53,0,0,0,1791792136980,NULL,NULL,104);
INSERT INTO "queue" VALUES(93,53,0,0,0,1791792136990,NULL,NULL,105);
INSERT INTO "queue" VALUES(94,53,0,0,0,1791792137000,NULL,NULL,106);
INSERT INTO "queue" VALUES(95,53,0,0,0,1791792137010,NULL,NULL,107);
INSERT INTO "queue" VALUES(96,27,1,0,8,1791792137010,NULL,NULL,54);
INSERT INTO "queue" VALUES(97,27,1,0,8,1791792137010,NULL,NULL,55);
INSERT INTO "queue" VALUES(98,27,1,0,8,1791792137010,NULL,NULL,56);
INSERT INTO "queue" VALUES(99,2,0,0,0,1791792137010,NULL,NULL,108);
INSERT INTO "queue" VALUES(100,10,0,0,0,1791792137010,NULL,NULL,108);
CREATE TABLE recoveries (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	webhook_pk BIGINT NOT NULL, 
	generation INTEGER NOT NULL, 
	since BIGINT NOT NULL, 
	until BIGINT NOT NULL, 
	missed BOOLEAN NOT NULL, 
	total INTEGER NOT NULL, 
	done INTEGER DEFAULT '0' NOT NULL, 
	queued INTEGER DEFAULT '0' NOT NULL, 
	all_queued BOOLEAN DEFAULT 0 NOT NULL, 
	after_at BIGINT DEFAULT '0' NOT NULL, 
	after_pk BIGINT DEFAULT '0' NOT NULL, 
	started_at BIGINT NOT NULL, 
	finished_at BIGINT, total_missed INTEGER DEFAULT '0' NOT NULL, total_waiting INTEGER DEFAULT '0' NOT NULL, queued_missed INTEGER DEFAULT '0' NOT NULL, queued_waiting INTEGER DEFAULT '0' NOT NULL, earlier INTEGER DEFAULT '0' NOT NULL, delivered INTEGER, failed_again INTEGER, with_failed BOOLEAN DEFAULT 1 NOT NULL, event TEXT, event_id TEXT, tag TEXT, bulk_pk BIGINT, skips_after_at BIGINT DEFAULT '0' NOT NULL, skips_after_pk BIGINT DEFAULT '0' NOT NULL, 
	FOREIGN KEY(webhook_pk) REFERENCES webhooks (pk)
);
INSERT INTO "recoveries" VALUES(1,'7cb71571-365b-4551-8476-97b6dd89d80c',2,0,1791792001011,1791792001011,1,0,0,0,0,0,0,1791792001010,1791792001010,0,0,0,0,0,0,0,1,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "recoveries" VALUES(2,'059d3d87-1827-4eab-8bd6-e993ac722575',32,0,1791792108560,1791792110561,1,1,1,1,1,1791792108560,51,1791792110560,1791792110560,0,1,0,1,0,0,1,1,'early.*',NULL,NULL,NULL,0,0);
INSERT INTO "recoveries" VALUES(3,'7ced6381-d511-4d42-94cf-111aca8d78e8',33,0,1791788511570,1791792111571,1,1,1,1,1,1791792110570,52,1791792111570,1791792111570,0,0,0,0,0,1,0,1,NULL,NULL,NULL,1,0,0);
INSERT INTO "recoveries" VALUES(4,'da1c2274-8db2-47bd-bac9-9524f68a1127',44,1,1791792128780,1791792135891,1,5,0,5,0,1791792135891,74,1791792135890,NULL,3,0,3,0,0,2,0,1,NULL,NULL,NULL,NULL,1791792130820,88);
INSERT INTO "recoveries" VALUES(5,'f50cbbd4-76c0-4f7f-8f80-91f69c365f51',45,1,1791792130830,1791792135891,1,4,0,3,0,1791792132850,77,1791792135890,NULL,1,0,0,0,0,0,0,1,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "recoveries" VALUES(6,'011633b3-b099-4272-851f-f0ef9c4f907d',46,1,1791792133870,1791792135901,1,3,1,3,1,1791792135901,79,1791792135900,NULL,1,0,1,0,0,1,0,1,NULL,NULL,NULL,NULL,1791792135890,95);
INSERT INTO "recoveries" VALUES(7,'61827058-8a72-4d32-8331-543360079e7b',38,0,1791788535900,1791792135901,1,1,0,0,0,0,0,1791792135900,NULL,0,0,0,0,0,0,0,1,NULL,NULL,'order:1',4,0,0);
INSERT INTO "recoveries" VALUES(8,'53aa2e1c-336c-4742-81ec-1fb94d5f3725',39,0,1791788535900,1791792135901,1,1,0,0,0,0,0,1791792135900,NULL,0,0,0,0,0,0,0,1,NULL,NULL,'order:1',4,0,0);
INSERT INTO "recoveries" VALUES(9,'3ea60d01-6cb2-4a9a-9c5b-061f0f1e7279',27,1,1791792100460,1791792137011,1,3,0,3,1,1791792137011,0,1791792137010,NULL,3,0,3,0,0,0,0,1,NULL,NULL,NULL,NULL,1791792100500,56);
CREATE TABLE sign_ins (
	hash TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	account_pk BIGINT, 
	actor TEXT NOT NULL, 
	read_only BOOLEAN NOT NULL, 
	webhook_id TEXT, 
	expires_at BIGINT NOT NULL, opened_by TEXT, 
	PRIMARY KEY (hash), 
	FOREIGN KEY(account_pk) REFERENCES accounts (pk)
);
INSERT INTO "sign_ins" VALUES('d80e86dffdbab6ebb8060ecba6038ad65a0d90768aeb97ca14ef9a49ba7fc9f3','used_link',1,'portal:ann',0,NULL,1791793037010,'admin key');
INSERT INTO "sign_ins" VALUES('9e81fabb8fcd5a090121b81ceb71484dcfa916c31b16b69c2365ad9df147b3e0','portal',1,'portal:ann',0,NULL,1791835337010,'admin key');
INSERT INTO "sign_ins" VALUES('db22253427bd6290876d2c6fbcc994532bc3b08bffda4d9d54051dbc8c285234','console',NULL,'admin',0,NULL,1791835337010,NULL);
INSERT INTO "sign_ins" VALUES('f6b98197169d30338be434a794ea191eaec15e410ab916ac6ccdfde568fbca03','console',NULL,'token:326433c1-2f8c-43c6-8cbf-06aa0f3c8f15',1,NULL,1791835337010,'token:2c135b7e788e60a71cdf8f24b3438eb18ac90e6c92849df7b068f8aadf721870');
INSERT INTO "sign_ins" VALUES('9e8bd3f4d22ddbfce9a3e179249d67114994702eb4d93922d6130a820bb8a237','link',1,'portal:bob',0,'0ed8addf-7f1e-48c9-9d7c-5916e3eb9a61',1791793037010,'admin key');
INSERT INTO "sign_ins" VALUES('db6d76b04913721b17fd179d522118c7655fda811a694956b229e70a993b0a44','link',1,'portal',1,NULL,1791793037010,'admin key');
CREATE TABLE skips (
	event_pk BIGINT NOT NULL, 
	webhook_pk BIGINT NOT NULL, 
	accepted_at BIGINT, 
	PRIMARY KEY (event_pk, webhook_pk)
)
 WITHOUT ROWID

;
INSERT INTO "skips" VALUES(13,4,NULL);
INSERT INTO "skips" VALUES(12,4,1791792006070);
INSERT INTO "skips" VALUES(92,45,1791792133860);
CREATE TABLE state (
	name TEXT NOT NULL, 
	value BIGINT NOT NULL, 
	PRIMARY KEY (name)
)
 WITHOUT ROWID

;
INSERT INTO "state" VALUES('checkpoints in scrubs',3);
INSERT INTO "state" VALUES('clock',1791792135900);
INSERT INTO "state" VALUES('erasures to scrub',0);
INSERT INTO "state" VALUES('failures watched at',1791792137010);
INSERT INTO "state" VALUES('removals to scrub',1);
INSERT INTO "state" VALUES('retention clock',1791792135900);
INSERT INTO "state" VALUES('scrubbed at',1791792091350);
CREATE TABLE submissions (
	"key" TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	result TEXT, 
	PRIMARY KEY ("key")
);
INSERT INTO "submissions" VALUES('5f1f15a30a7b35a42f11525b4edeea50',1791792137010,'gAAAAABrOQYG6m8rBNJ5nMa0mwquPZFTOacwa-x0a-tD5mbqAAFctMZfgTkWCGjdmAyvYUJ_HtjLatuWPl-J8kJTjyp82PwrfMl5UYogtb4JH2ppEUrHHFjl0npoW5LXgo1BSOE5-4BJGZEq-R20aFbBz4GS0eXPvKtowYeV2MZANBGiYHTNYkHRSZoUDPbml0I7Ej4yo7nIUnKEmZy09wQpMQ30wHRaRAvSslvekLstSEtePtAkKwGuHfEdJgTsRYYSHq6VuClBpYC5NMvwlhqkJWz1GdT1Fw==');
CREATE TABLE system_events (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_pk BIGINT NOT NULL, 
	type TEXT NOT NULL, 
	data TEXT NOT NULL, 
	at BIGINT NOT NULL
);
INSERT INTO "system_events" VALUES(1,12,'webhook.paused','{"account":"initech","webhook_id":"3e478ec2-c786-40b3-be14-75de88fb779e","reason":"gone"}',1791792135910);
INSERT INTO "system_events" VALUES(2,12,'delivery.failed','{"account":"initech","webhook_id":"3e478ec2-c786-40b3-be14-75de88fb779e","delivery_id":"43af50d5-7f4d-5037-90a8-23048622d3f4","event_id":"noted-1","event":"noted.x","attempts":1,"last_status_code":410,"last_error":"The endpoint answered 410 Gone."}',1791792135910);
INSERT INTO "system_events" VALUES(3,6,'webhook.paused','{"account":"sieve","webhook_id":"ee4a788c-29bf-4ad6-b83b-6b9972d9bb29","reason":"manual"}',1791792136970);
CREATE TABLE tags (
	event_pk BIGINT NOT NULL, 
	tag TEXT NOT NULL, 
	account_pk BIGINT NOT NULL, 
	accepted_at BIGINT NOT NULL, 
	PRIMARY KEY (event_pk, tag)
)
 WITHOUT ROWID

;
INSERT INTO "tags" VALUES(68,'bad',8,1791792113620);
INSERT INTO "tags" VALUES(69,'bad',8,1791792114630);
INSERT INTO "tags" VALUES(70,'bad',8,1791792115640);
INSERT INTO "tags" VALUES(71,'bad',8,1791792116650);
INSERT INTO "tags" VALUES(72,'bad',8,1791792117660);
INSERT INTO "tags" VALUES(73,'good',8,1791792118670);
INSERT INTO "tags" VALUES(6,'invoice:7',1,1791792001020);
INSERT INTO "tags" VALUES(74,'order:1',10,1791792119680);
INSERT INTO "tags" VALUES(76,'order:1',10,1791792121700);
INSERT INTO "tags" VALUES(78,'order:1',10,1791792123720);
INSERT INTO "tags" VALUES(6,'user:42',1,1791792001020);
INSERT INTO "tags" VALUES(80,'user:42',4,1791792125740);
CREATE TABLE tallies (
	webhook_pk BIGINT NOT NULL, 
	period BIGINT NOT NULL, 
	succeeded INTEGER NOT NULL, 
	failed INTEGER NOT NULL, 
	PRIMARY KEY (webhook_pk, period)
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES(1,1791788400000,0,1);
INSERT INTO "tallies" VALUES(2,1791792000000,3,2);
INSERT INTO "tallies" VALUES(3,1791792000000,0,1);
INSERT INTO "tallies" VALUES(4,1791792000000,0,2);
INSERT INTO "tallies" VALUES(5,1791792000000,0,6);
INSERT INTO "tallies" VALUES(6,1791792000000,1,6);
INSERT INTO "tallies" VALUES(7,1791792000000,1,2);
INSERT INTO "tallies" VALUES(8,1791792000000,0,1);
INSERT INTO "tallies" VALUES(9,1791792000000,0,3);
INSERT INTO "tallies" VALUES(10,1791792000000,0,1);
INSERT INTO "tallies" VALUES(11,1791792000000,0,1);
INSERT INTO "tallies" VALUES(12,1791792000000,1,1);
INSERT INTO "tallies" VALUES(13,1791792000000,0,1);
INSERT INTO "tallies" VALUES(14,1791792000000,0,1);
INSERT INTO "tallies" VALUES(15,1791792000000,0,1);
INSERT INTO "tallies" VALUES(16,1791792000000,0,1);
INSERT INTO "tallies" VALUES(17,1791792000000,0,1);
INSERT INTO "tallies" VALUES(18,1791792000000,1,2);
INSERT INTO "tallies" VALUES(19,1791792000000,1,0);
INSERT INTO "tallies" VALUES(20,1791792000000,0,1);
INSERT INTO "tallies" VALUES(21,1791792000000,1,0);
INSERT INTO "tallies" VALUES(22,1791792000000,1,0);
INSERT INTO "tallies" VALUES(23,1791792000000,1,0);
INSERT INTO "tallies" VALUES(24,1791792000000,0,1);
INSERT INTO "tallies" VALUES(25,1791792000000,1,1);
INSERT INTO "tallies" VALUES(26,1791792000000,1,0);
INSERT INTO "tallies" VALUES(28,1791792000000,0,1);
INSERT INTO "tallies" VALUES(29,1791792000000,0,1);
INSERT INTO "tallies" VALUES(31,1791792000000,2,4);
INSERT INTO "tallies" VALUES(32,1791792000000,0,3);
INSERT INTO "tallies" VALUES(33,1791792000000,1,1);
INSERT INTO "tallies" VALUES(34,1791792000000,0,1);
INSERT INTO "tallies" VALUES(36,1791792000000,0,1);
INSERT INTO "tallies" VALUES(37,1791792000000,0,6);
INSERT INTO "tallies" VALUES(38,1791792000000,0,2);
INSERT INTO "tallies" VALUES(39,1791792000000,0,2);
INSERT INTO "tallies" VALUES(40,1791792000000,0,2);
INSERT INTO "tallies" VALUES(41,1791792000000,0,1);
INSERT INTO "tallies" VALUES(42,1791792000000,0,1);
INSERT INTO "tallies" VALUES(43,1791792000000,0,1);
INSERT INTO "tallies" VALUES(44,1791792000000,2,2);
INSERT INTO "tallies" VALUES(45,1791792000000,0,3);
INSERT INTO "tallies" VALUES(46,1791792000000,1,2);
INSERT INTO "tallies" VALUES(48,1791792000000,0,1);
CREATE TABLE tokens (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	hash TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	account_pk BIGINT, 
	name TEXT, 
	created_at BIGINT NOT NULL, expires_at BIGINT, last_used_at BIGINT, 
	FOREIGN KEY(account_pk) REFERENCES accounts (pk)
);
INSERT INTO "tokens" VALUES(1,'44e3d59e-4957-4bce-9bb1-178de77dce08','0af30e91a16f49264db93be6d27b2820d9b0cfd51883323c265c51110983e21a','admin',NULL,'Deploys',1791788400000,NULL,NULL);
INSERT INTO "tokens" VALUES(2,'ebb97a11-1b1a-4ba3-99bb-74456c0dbccb','2d7edb04d92fd7ca6ccd0e935fe1137c559e4e4f79560f8f32e22cb7cd7a365b','publish',NULL,NULL,1791788400000,NULL,NULL);
INSERT INTO "tokens" VALUES(3,'246a338b-4939-412f-aa6c-6cc71e5db152','28bb1b142fae6637517466df969e1af61bc38b6c1d550d93e82bc7c804ee7c25','account',1,NULL,1791788400000,NULL,1791792112580);
INSERT INTO "tokens" VALUES(4,'2fbb3abe-6396-4147-8c92-2bfab7f0dae0','df889a77a8230ec7e60e0346f4172c79b10c6b6a8da177d46e68a1fa51a0512c','metrics',NULL,NULL,1791788400000,NULL,NULL);
INSERT INTO "tokens" VALUES(7,'14a37c3a-f105-43cb-b07a-c3372189b0c6','68f144f08cfd38c99e6de69ca5b803432157e372bcb990c4e696460d6d980230','application',NULL,'Billing',1791788400000,1799564400000,NULL);
INSERT INTO "tokens" VALUES(8,'326433c1-2f8c-43c6-8cbf-06aa0f3c8f15','2c135b7e788e60a71cdf8f24b3438eb18ac90e6c92849df7b068f8aadf721870','support',NULL,'ann@example.com',1791788400000,NULL,1791792137010);
INSERT INTO "tokens" VALUES(9,'0a220d75-a23a-43cc-9352-75fb6d1b4779','3d3db729cb4354e2581f819e749a5c85868f0152c05d0da99a500138953f0e67','publish',3,NULL,1791788400000,NULL,NULL);
INSERT INTO "tokens" VALUES(10,'6a2661ea-baf7-40ea-9251-9c09a751f5fe','49f0e5dc6b20f43d0796978c8ddb98bce37e5ecdfaedbf0bb79a507198f21294','admin',NULL,NULL,1791788400000,1791790200000,NULL);
CREATE TABLE traffic (
	period BIGINT NOT NULL, 
	holder TEXT NOT NULL, 
	succeeded INTEGER NOT NULL, 
	failed INTEGER NOT NULL, 
	PRIMARY KEY (period, holder)
)
 WITHOUT ROWID

;
INSERT INTO "traffic" VALUES(1791788400000,'8969cdb57971479597dc370f9b551774',0,1);
INSERT INTO "traffic" VALUES(1791792000000,'8969cdb57971479597dc370f9b551774',4,10);
INSERT INTO "traffic" VALUES(1791792060000,'8969cdb57971479597dc370f9b551774',12,45);
INSERT INTO "traffic" VALUES(1791792120000,'8969cdb57971479597dc370f9b551774',3,16);
CREATE TABLE webhooks (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	account_pk BIGINT NOT NULL, 
	status TEXT NOT NULL, 
	generation INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	pause_reason TEXT, 
	paused_at BIGINT, 
	deleted_at BIGINT, 
	halted_at BIGINT, 
	failing_since BIGINT, 
	consecutive_failures INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	outage_at BIGINT, 
	in_outage BOOLEAN DEFAULT 0 NOT NULL, 
	max_in_flight INTEGER DEFAULT '32' NOT NULL, 
	rate_limit DOUBLE, 
	ordered BOOLEAN DEFAULT 0 NOT NULL, 
	unordered_at BIGINT, 
	gathering BOOLEAN DEFAULT 0 NOT NULL, 
	retry_schedule JSON, 
	wire JSON, 
	bare_body BOOLEAN DEFAULT 0 NOT NULL, 
	url TEXT NOT NULL, 
	events JSON NOT NULL, 
	description TEXT, 
	header_names JSON NOT NULL, 
	credentials TEXT NOT NULL, streak BIGINT DEFAULT '0' NOT NULL, mended_at BIGINT, last_error TEXT, warned_at BIGINT, filter TEXT, template TEXT, format TEXT DEFAULT 'envelope' NOT NULL, auth JSON, tls JSON, signature TEXT DEFAULT 'hmac' NOT NULL, timeout INTEGER, filter_error TEXT, filter_failed_at BIGINT, public_key TEXT, tls_expires_at BIGINT, former_timeout_until BIGINT, 
	FOREIGN KEY(account_pk) REFERENCES accounts (pk)
);
INSERT INTO "webhooks" VALUES(1,'4e4af27d-5105-4456-a952-24613801416e',5,'active',0,617840893,NULL,NULL,NULL,NULL,1791788400010,0,1791788400000,NULL,0,32,NULL,0,NULL,0,'[7200000]',NULL,0,'https://127.0.0.1:41601/warned','["warned.*"]',NULL,'[]','gAAAAABrOQXx8SXOEu-QB9oWVmVMbTIcAr-Scboabzfa64WLR90lhxXtLZ7ht80N2Mmo4SH6drFldIG06Mm7pnm1S1s-tRcw8SpWz4SR-SWPfZmsGFBcQRAdTYExf8MmQ4T5A20zAkb8_O9dzIvC0ljOwoN83SA0qSqRemoBJs-HdGJpVi779M_PQqueZ5W75Spasx-Yd3SJzj5rSu6eIodxqlCdHlUyglzrRtG_j9rhV5zWZTaRXXP7isD1MLPi4etL5xvnsLcM',0,NULL,'The endpoint answered 503 Service Unavailable.',1791788400010,NULL,NULL,'envelope',NULL,NULL,'hmac',5000,NULL,NULL,NULL,NULL,1791788431000);
INSERT INTO "webhooks" VALUES(2,'ede68a3c-9b13-499e-ba12-fca687f88f8b',1,'active',0,708770543,NULL,NULL,NULL,NULL,1791792002030,0,1791792001010,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/billing','["billing.*", "both.*"]','Invoices','["X-Key"]','gAAAAABrOQXxn5iw8abaCCJZivB2JqLOZmr8mPjBpsYdhXZXB3hNmWwDn9R4oqxqdbFLMeLokge1zDMhCZ9bNdd8lynl1p1hIZVoN4LpEuqzaQcYKqb49TPEYY5BqbnIwkrV_RHHLNiHCylkMkI6MeqStnqoD3q85ra5ntQETbCL4C8hYL9EQl5xdm_qZfzyYPzT9eK8wAuuWlYKP95GE7ONgtCnZsCUg5PjhIW67nRn4aT7Tx6JskC8eGpEF1fcwP64NAhmppSyHVA9PS8VdM1lP3H0DA1R3DxFgtdmW-DPerNBNzo11r56HKroas1quHcjO5D1D6DYEZiHX8N1B83kwBMTVx7dMUdTeypoGDvxhC8MfXPog-M=',0,NULL,'The endpoint answered 503 Service Unavailable.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(3,'a89cabef-fae4-4438-9fb9-de9ab976d9d5',1,'deleted',1,867769978,NULL,NULL,1791792004040,NULL,1791792003040,0,1791792003030,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/deleted','["deleted.*"]',NULL,'[]','',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(4,'0ed8addf-7f1e-48c9-9d7c-5916e3eb9a61',1,'paused',1,912262282,'gone',1791792005060,NULL,NULL,1791792004050,1,1791792004040,1791792004050,1,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/paused','["paused.*"]',NULL,'[]','gAAAAABrOQXybOnb16CY8ryvilYc9IuqtUVJ7dbSRY7Uf_VXxSZaoQIdGn1AGVlgfEiwkQQCFz4ewOdLBOX9Z4TMxwWJP8NwcvVpTdKKuZZt-prHEONnSvfT7_R4-VD5Tkm8Sx1PfPP44-XExhQM0bd1rFheLv0QORgjHKWfNOqSZPBr3lEgiO2KCIJ8HzBDjDcThsoPr9aUeDV6qOtw3EE6yD_G0hrSts3jaOOzuOkhhIsTG2WXbkw3dWrp46Ke7OOw4qSd3n5O',0,NULL,'The endpoint answered 410 Gone.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(5,'079878e9-6edd-4add-bae4-445e9f575a32',3,'active',0,733247442,NULL,NULL,NULL,NULL,1791792006090,0,1791792006080,NULL,0,32,NULL,0,NULL,0,'[60000, 1800000]',NULL,0,'https://127.0.0.1:41601/dead','["dead.*"]',NULL,'[]','gAAAAABrOQXySWXcW033F2dRYhyXKIXTvHTyLbu77jhIeQmxeii4HJaNmR7FOP8OTUU43QCsL3gp5Nedn579QHPkp1T5_cmvAbuCiIgo7l5_2l8WqZ301nrKCxDZ85OVXIysBW9NmI1hh1rKuE6TENcz3z45DvQjLv4mZtpnYCTd7eL0Hiwe1foRrgBNYQsE_xzelCT0m4GchIjU2QLZ_tuf8ltqKeQdpqdTqUsucozbtNoYr31dwf8r2YXxjh3Ih1eYh1uCbpMO',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(6,'21874ffc-66cd-4e03-9dda-c8491c6fa469',3,'active',0,1029737987,NULL,NULL,NULL,NULL,1791792073150,0,1791792006080,NULL,0,32,NULL,0,NULL,0,'[60000, 1800000]',NULL,0,'https://127.0.0.1:41601/picky','["picky.*"]',NULL,'[]','gAAAAABrOQXy3kZhOacGspxNc9VC5SYJsFVAUT3UHpISLGbknbYG1b2XViN4CX5hfOIxjx3OeMA8kPyGGf_CMOunNllpZ7bwBF8yCbXioQGJreJJREnVu9u_o1-YW_eSbTearDmLT4GRfxRd-7v8rcjAXyhZIMW-itgp6onK3aLyZNcUoPPbz1XW53vF_wtYHO4_oEDX4MyjyNqXdUMmHXfH1gXLzfV6Y0TgD5ti6217zHyTgcp_NsmRxxaNUt3rrBBu7PviIdAP',1,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(7,'0f7cfdb3-baad-42c1-8491-0e39b9b273ec',3,'active',0,1048932797,NULL,NULL,NULL,NULL,NULL,0,1791792073150,1791792073160,0,32,NULL,0,NULL,0,'[]',NULL,0,'https://127.0.0.1:41601/flapping','["flapping.*"]',NULL,'[]','gAAAAABrOQX0vWQpMaxuNwhTKY4Ovory7Rhjhq-Fq1K5dMzuttWvIzywf9X0xLQzfYaEMsRhZMQGBezMAfF05S2ac9Xh7wL55dbJWegRHKU6fMjl3qNszEolNr72-DQ7uU1-YmjoWj2V2g1ovwdoqmWf4cS4s1CcNNdKiM-vfOvDep7azllf1iwnEgIvaqTrdcgv31Q0BNQy17FPSUwPorrWGi1tc7_OOen3WUeQBnKethnEuMza4EvQ8h9EI5Btxu8TBQ3wLDWi',1,1791792075180,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(8,'37e97c07-c15b-47bc-9348-a6732b65e6f6',3,'paused',1,358609523,'gone',1791792076190,NULL,NULL,1791792076190,1,1791792076180,1791792076190,1,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/half-told','["half-told.*"]',NULL,'[]','gAAAAABrOQX00vR2YW8QE2HjkzXkYKri2TaA1sEmku1N3citZpb6BARJFQDhqqWpDxM4JyzBYPCOWY78WuhjJWKpFDDci_uetYSd_-EmR0PqV6wGyiq3qlo6YopV4okUjHYJKMT0CmasvqnAiszG2JZeR2J4AJe4iWvFn_uRPXXw84B8wXKWYHa2Ql6bf2mgdahBta82P20KihwUY3WMJ8TJNnMUzWpJkqZ1rNCXeqbXQ7Y3Bx7Qbq1-BpGQohYBxYtSxNUuS8Xj',0,NULL,'The endpoint answered 410 Gone.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(9,'e8989355-81f6-44a8-9e82-b4beb60c00fc',1,'paused',1,593530705,'failures',1791792079220,NULL,NULL,1791792077200,3,1791792077190,1791792077200,1,32,NULL,0,NULL,0,'[]',NULL,0,'https://127.0.0.1:41601/untold','["untold.*"]',NULL,'[]','gAAAAABrOQX0Tius_PkSIOEbTMZT0KCfYMRnpfD-iymd0fOMbuhwHhCYQE88zGOtr7ZzFL2CxwPFhsuwifd0jCFaS374TWZe5r50AAhiBiT7Zn7nFMnvLA78lqxCofS5jYch5MZ_BLnykHVh07SItXFfYYOm5aOULVRCU3mGVdaJnk5FTMqMIKU_zQnL23FVHLkwkUr5dC77jD6LEPbsS2aXcFVJ4e79hAFoij9Cp3c50e2PCfbAT1HShoJEJ6tBXW_1vFD1rLBH',0,NULL,'The endpoint answered 503 Service Unavailable.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(10,'2951e45d-69ff-49e7-8408-d68e6890962a',1,'active',0,310225397,NULL,NULL,NULL,NULL,1791792080220,0,1791792080220,NULL,0,32,NULL,0,NULL,0,NULL,'{"body": "data", "signed": "{timestamp}.{body}", "algorithm": "sha1", "encoding": "base64", "headers": {"X-Acme-Signature": "sha1={signature}", "X-Acme-Topic": "{event}"}, "key": "text"}',1,'https://127.0.0.1:41601/wire','["both.*"]',NULL,'[]','gAAAAABrOQX0PzGcqXy61r4IzUUvad2swbIQJkzYLgTET968_Eb4QUzy9tR79bM6mgR72nqNPLTevKWPbVHTqjGVKBU4j9Clw6_sssZWgqXpX3V7YHiNm5VOdB9z6_P926sistR48-m4t1Gt3Cdfk0jLe-xdbZ--bilCVcr1FMxJtKpdloyBqm6gH3mHESPzuVmUVkw0JH3f1WqwxBOU2MgLvG2uFm8Bfg==',0,NULL,'The endpoint answered 503 Service Unavailable.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(11,'0b4cbc3b-5c1b-4522-a14e-31a658edfb76',1,'active',0,696911624,NULL,NULL,NULL,NULL,1791792080230,0,1791792080220,NULL,0,4,2.5,0,NULL,0,'[600000, 7200000]',NULL,0,'https://127.0.0.1:41601/limited','["limited.*"]',NULL,'[]','gAAAAABrOQX1HvnDLERPjBVFw9XKQW2-G5qV-wD1EiCLg8evkKfd8i71YUJVYW9iWeLH2h0QXWBGCdG1pJecLxSbploj9yms93BcgvCQjEvoewmh4CG-v6jv5EmNJrzdefb_MNEHg7w9I3LPYr0HfoKDF9kFBQdCXzy2-C5RZzNoP4L-bzxE5NHe9VB6qCcS9TFwkd-ZD-yMYqXIHb6d2IkWycvAf5AyWg==',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(12,'a83ea525-0491-4451-a3bb-de65f645de9b',1,'active',0,948265423,NULL,NULL,NULL,NULL,NULL,0,1791792081230,NULL,0,32,NULL,1,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/ordered','["ordered.*"]','Edited in the portal','[]','gAAAAABrOQX1n0qd27HR2-UVsretMZtSxfSqss8i1RFYeJ2aqtNeTGa4XeKjmCFXxQRkasN6snxyaBEjyuuHAFJq0wXuinEpZAVpBLBCibkIhZUgJxKrTTScDo08hadNQuns52xsnfYSzReo_RPPqsw2Vc906vy9Ugb50diy7QmZgQTPlVpsZrlvia8fnNFX0UhgKQP8Q9p3Y4EZ1ZwUWpB1G5Wt5ma41oF0iuWOTYz1SMSXI4SlNtD1KEECK3vVjzwhomKMQRlq',1,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(13,'06251043-e8b7-4b80-820e-8b61c9771f38',5,'active',0,133946915,NULL,NULL,NULL,NULL,1791792083280,0,1791792083270,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/basic','["basic.*"]',NULL,'[]','gAAAAABrOQX1KxaKO6-ht6cj_WSGutC8PDPnq1lJ5HiHvi3nJ0GBv-WXqrxdNp4771iLxNbKZfbjbVRj47ZsLqJwkgmbSwpM8eSsYj-L8BQDrPKcgHzQfL2vpyvbg4a7LmJSoOkviQGm6rxbU8X5NoX89doGv9_356CjAqN5PSVu6BhBAdg2uFbEEecdmBmTADXgvqBshNfqli0FoaR7h65yap8ZhQLg_0rQyc49G1p0h9gS1geUEgmLpY2A-Jsww3N3yG3XzU12_gZr6d6-TZn2PNEMMejHPgB4wjn-nJtwJYmRc2nUlXFSYVweKIt3fTuCu8u31PG_',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope','{"type": "basic", "username": "\u00e1cme"}',NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(14,'ec4ccabe-d1af-4fbb-b5a4-3a8e549502cc',5,'active',0,450571156,NULL,NULL,NULL,NULL,1791792084290,0,1791792083270,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/oauth2','["oauth2.*"]',NULL,'[]','gAAAAABrOQX1JIW3htato5CBh8K_P9bDiVLBvhy9EkOCvafC7oxjOsvDnWBfeYsobGH75aE2fDXRy9osX6xX_lhUVwKb9cpgt8ttfWzNJUU7cOi1n2lGGv8IlOJ_svfUrQ2PhtcG1lVgT8M_3nHHngD1htbDvoWuvtcYjtDrIV9LfS_h39LFqrsnLkkL0lIhx4tKAt9-VCZCgvlclTzxBo0R05kFaTFvnXfYHuoHFW7eqquqU1N4QEtKweQXMCS2f_f6HeMCzun15xepsc4iUVBOaVc7uzJVpQrhTBuuvEw9xSZQN4a-0qRnO93ci-11SsxX_TSiSrqyO8Y06Rp64KBPIG9yclePdPHEuQuqD5rTjMUFzI-vwCnxrZ3VCBZdCyjt092bTAdfrbdClw709fnVcpLLlH62d0BvzokpBMsepqEU1Z2rnW-hRBDhscu3wMgDZX81RqnlX2e1tW5PBZxVV8tNCW0uPQ==',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope','{"type": "oauth2", "token_url": "https://127.0.0.1:37073/token", "client_id": "hooks", "scope": "write", "audience": "https://api.example.com"}',NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(15,'c397b90c-e543-412a-bf69-8461712b81ec',5,'active',0,771888905,NULL,NULL,NULL,NULL,1791792085300,0,1791792083270,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:43519/mutual','["mutual.*"]',NULL,'[]','gAAAAABrOQX151f2qtR-KPk-KmIrywcIS52XdZdriYzRTvg9hp2lH0-9V_NtI9jZZw5gMlcmo9deYM-cnjed4t8E6_BIy8MQiK2cC9sqY0wgTWPzl4sNf6wzZIoMvlJOX7GK9xa5HiWYErIoz5fJnquJPuRawYvvaoNheNgHRrhyuqDUPUsZWrhGEjvFMLuMPeRa6Wikdce_SFS1g77-x5t77w2Z4YwZ9yV9AOyDtp-CyVFKgUzQUXsv0eJoYXhClg9_rxklvxTDfDKysy4-whwQCnfPKgswgsxHs9fGAemRp2Eg60EMYesyrQK1GkveZwMyF4byNWq9saIvzvHchwelTloaHLtLJmj03SO58g4Ptowhz5R0rHIQE4UhqhAPK3oZ_1eKukb_nMtFky8iVDvaKnjo0tc9r8NqMTCKzDMQb3QcBAradxv1_crqQoFPexopn6cUbZLG3-eghy95qNx6hCxSirdAzGX_S5NNWDy3c0ZeMWczTtzcEWrTV7F0OKq0Kq92AurGHBBP85cVeDVyOZPqwvUAe7V_BOQbreLnY--Q2zKt4QRAUSuRtctIoPeEDJBk130jb3O6lefQOnOmOsHB9KqY_iYsj-dRbdNRhg4lP68r9Sngq_Pekn9lR8G4jjjNe2V6LdEmrgwmy291ZbrRjxZRp_zWCMb0Ska7stwgQIYMm8lhNsPZKrQ_7bHxqym7aHyOo3avhRIMM1sVaBqx_bdBfwlTkAnhROunlxnJs87-z3S4nnBlrgcYqws2Ja5T8qPufYrxuNvTi_GVzkXW2UPffhr78Y8x1TPDNEiSlBmhHi6CMb3kyoEFD5PGMyswpFUHhoPI2HO6fyJW5cD7jexChmfz9pcVs9tHWuWshhUWqQ9Rxxog5vLfu599i-Oyu8f_v0Vfs96CpKoC8hDxfft0Ul5jZzMOdclrQOHN0VT9465qUQFxZVt0lhg74ztvNQkhk97KhGjZCz8rz__nTYQQzPG4lvTARFke3shamDau0t_qopPLKeMHouZKBmSMRUgWM0lmF8fWJhhehxAe8HaB7PAXJoNonzaQM2lLMvktKYLUq7xy9JXQyIw2Yjigp9RfG4A8JGsWP4amYoYvdrb-pFlAnNV_fVisruvS6cQl95cD9xniCy8almUIGQ_1ibswpnwdz-P0r-sJXaBK3YPe_oA3ZeFISNpf72mUB-qH5_m6cn7wjl1nsAjYLn7VJCSX_7yNxt-YMs7RamqmvwgE7Gi8ZRVtxKFZqz6wzl8ahpD9FI9maIDonCfZUNPUuNvzG_dQJG9go_JnAdkqQawVV2KfbnGWRXld8b2qOxQRfKiTzVTt6buMcYJDsAW54r4GiJSSV1fkQRB0G3XXpIJgsfHaK-Izyd0jPofTmc_62JrHlbTxgV98IP2Qz-Jd4U5uF_9OITqvggRHZAouT0HI-YBstRCQ7gp9xAlhGm37YsorClhAFjv1Y3j7Df5cm6YmOtgZuSwoZMt8vYQ5S76GdV53bAAy-G-0BHOjtrXwP-EBWRZ8tSm2a_qziX7LiIeBDks_cra5cszhJ307PDS56Gb6LcCZsqEt94TT7BE5uafAW_cz_XR6mWeBBheBhA1tunoI6p1Zd4O-YHFNgbvr_iGhpCc8MibbT-hG3i0yznpYca7Lvn_MSlt3Vm1dl5hdJWD9xVWJT3wrjoJFKSOc2qQedADGaT1zImND2qEOKCjn7Vc4LG_8T05VqHYRpTc9UC4QyZ66oexkPq-lftX99ZH8LmzAcflDilY3iWD6OqlBxeePQbbfQxeJ7sCUSBoBC_noLtyUOF-X14ftzJLaHIu5ROdcSmaNQQORD00-Ad4iUCrGuR-haNthRbdywRpSvdFpJD84Q_1f6VgbwBdPQHDjKCVgHiICocYFgOf-jJVOyksGoAevqz5Vcm2bQRdvChBJVxgO-3eMGyJEGtOebAKZOn3X4PGtCv8zicmiGyL166AE25Y7gBWAAM30JsgkX_ELJKCb5xqTSXzcW4_CKcEnw7A-ru2B64GjgPbsJ4O9wE5oBXRDdQvdrd0qwyIK5iKkQh5vRux6B63dCvb0DG6NyljlAlhhfFLoHvAOLwt4aNW1IcZwIwyJty9tEv13qkkmK50oNemgEi4yZz2nBSFBa6LNdINpFD5SsF_z_X0NIU6ErPeOokWsW9lFx8oYPwfRqfe8Qic_vqXUMrP384Py9sJCdVRjVbwedDuOgkUvwQUzMuLAk-_8Jmx5dvRFzfFdC5vjW6jYgVWeNUkXCPd8RlhD7fcqbK35PBekzPstSl65psgdqKyTXs4D2K-lUIdApCrrmswd_aw8nrYewSvQk7Vwacc1-GXqaF2GQQhJ16SO4hNgr658xVpUnXjk-CQkG2DbzSzEroCNGIsKOLndH774WmmBXVrAoyEcbAx2n5F82pSr1kQ2VrgRTSNygWdIQPJ28HGkAs4pf6HjIWcmWbA9umaGOXRzbutQmloWh5zTB_xl3-fQYqHQw1GDVSvN88t2ePGx-o-wStErKkZc47rNUgiAAq65n3SYlfigS7EEDz67tKvVBGNEh1yY19ofRdDG3qWpTiUmQnarEjKRXJ6Tx-8jh4GXrHp_weaPxjCx_ajLu1l3gUbDQqxgVaPEdI-q0JBfGw0gSkgslg==',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,'{"client_certificate": "-----BEGIN CERTIFICATE-----\nMIICMzCCAdmgAwIBAgIUXIE5oZRseRiCr8tRn/SrvF2/8UowCgYIKoZIzj0EAwIw\nNzEOMAwGA1UECgwFSG9vbGkxJTAjBgNVBAsMHFRlc3RpbmcgQ0EgI09nNXFnWTZC\nOWhodjdjeTIwIBcNMDAwMTAxMDAwMDAwWhgPMzAwMDAxMDEwMDAwMDBaMFExFzAV\nBgNVBAoMDnRydXN0bWUgdjEuMi4xMScwJQYDVQQLDB5UZXN0aW5nIGNlcnQgIzVE\nSVY3ZDZmT1hVVVl3cVMxDTALBgNVBAMMBGFjbWUwWTATBgcqhkjOPQIBBggqhkjO\nPQMBBwNCAAQeUvoD44MfwuO9i4Ql4DPpRdO4tDeO/qyY/psd6kJDVIvhllAnrDQl\nfFqTiEhWfnKaaJYFG2YbKwnVFIG3TtPPo4GmMIGjMB0GA1UdDgQWBBQeYe4sKHdY\n59KK2h4XOdrVylbrazAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFHmzeBU3N+5+\ncbTTAyqw96GxaXEUMBcGA1UdEQEB/wQNMAuCCWFjbWUudGVzdDAOBgNVHQ8BAf8E\nBAMCBaAwKgYDVR0lAQH/BCAwHgYIKwYBBQUHAwIGCCsGAQUFBwMBBggrBgEFBQcD\nAzAKBggqhkjOPQQDAgNIADBFAiAiGw7m3U4NnHWnKS1DlEk60Ah5UxqoTtSNX4WN\n7NJiFwIhAKZkyxSOg7fym607fQt4Hnw4unVTwYTTMH8BAgGPTWoD\n-----END CERTIFICATE-----\n", "ca": "-----BEGIN CERTIFICATE-----\nMIIBuDCCAV2gAwIBAgIULS7uJeK3q93xz/4HjqvNuDGeZkswCgYIKoZIzj0EAwIw\nNzEOMAwGA1UECgwFSG9vbGkxJTAjBgNVBAsMHFRlc3RpbmcgQ0EgI09nNXFnWTZC\nOWhodjdjeTIwIBcNMDAwMTAxMDAwMDAwWhgPMzAwMDAxMDEwMDAwMDBaMDcxDjAM\nBgNVBAoMBUhvb2xpMSUwIwYDVQQLDBxUZXN0aW5nIENBICNPZzVxZ1k2QjloaHY3\nY3kyMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAErwFAKBua5dsIo3lypG2Xn192\nlERVM355VeLDSkTm1qUCgoM8tr0v0LIGO9aPv6tCa3dwJEaYdBT8f7ASnUDbTqNF\nMEMwHQYDVR0OBBYEFHmzeBU3N+5+cbTTAyqw96GxaXEUMBIGA1UdEwEB/wQIMAYB\nAf8CAQkwDgYDVR0PAQH/BAQDAgGGMAoGCCqGSM49BAMCA0kAMEYCIQDfZt1AV5Rv\n9z3Vy9tcCdy5oIAoVmZ2RFjDQyjSf1za8gIhAKnt9cFOKSOj3Z7cj2Hbh5trtNn+\nA4uINq7Ij6AfH/+S\n-----END CERTIFICATE-----\n"}','hmac',NULL,NULL,NULL,NULL,32503680000000,NULL);
INSERT INTO "webhooks" VALUES(16,'0ad52c4f-fd8b-4cd3-aa9f-3d8ca999c0c4',5,'active',0,534059078,NULL,NULL,NULL,NULL,1791792086310,0,1791792083270,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/ed25519','["ed25519.*"]',NULL,'[]','gAAAAABrOQX121-EkfaNSv9nD0tOFxZ0UXfjjlrQaptFyVm8tukNYuf5NcPdukyq9NnnrQRheozYo2zxMYFULu6ZCms1bebyry5NSgaNMgDhRWMfB5px1SolPxtvqlwpPOBKqDI98qwKWruvG-QlWpqfqrPzjQSpKieVMccYGcnNqUpj8rTyqTArgtwG8N8493gl_B_pVIvC0dY5ABc80UlrsGGsShPV4xLSSPhEwxE3ns9xE-BiEFMg3A0fveVuwJm0OXYAVnOaRoVmu_CLa6qHcNc-6Eme0LpQq1Pu_mOBaSfPpwi34jw=',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'ed25519',NULL,NULL,NULL,'whpk_WvJuKofeBMXnXT7s/HFB9c+UWXPqS6b7PCq4NVIZp8s=',NULL,NULL);
INSERT INTO "webhooks" VALUES(17,'b63cb4f6-82f4-4084-ac2e-f815addd2c27',5,'active',0,577606755,NULL,NULL,NULL,NULL,1791792087320,0,1791792083270,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/padded','["padded.*"]',NULL,'[]','gAAAAABrOQX1FR2xKE8wT_QzE5LiLmEYQbjrMxDBvieojtaqUXAY4oKHlnYrr98szFimhXIfGOGYEMFGIVgJMyusm02Ax6wFS85E6jKtizp7bdxxXNbum0XpWuhFFAkNuD9zJc7Qlwrgv0W7ROWfVC5QxJR5Jto5f6GELHmGPaFI6wylBOa99Q84QlZa8MR0pr69sU-C4LpVe-i4rG-4J_lQFy_Q8W6SIQ==',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(18,'c363e23b-5bea-450e-bc24-5a39fe623c10',5,'active',0,587387978,NULL,NULL,NULL,NULL,1791792089340,0,1791792088320,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/template','["template.*"]',NULL,'[]','gAAAAABrOQX3sKAVyVZgqSPGd7Vg9VrFyC7mhIMk5E31Avy9q4ydGKWS_ET9aGNo1wclWNyKk9_hxNLZYOio3Vk-ksjAko11Zei6SfQEpFF7InpK7hKlaDpPcxpGsDCAoLqooHb-9QVz8cjFr4UapjU80qRaXpNV5kJVLLURHbWVrakvmuhN8yw-9Bf6PNO4g8DvA8GxhaIiFyhL_d6LcHdvnqIKqdUnYReKz956f1FqaOVDfaetAkJ_U-hHrRCMU553somrTkx1',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,'{"key": "the-current-key", "n": {{ data.n }}, "text": "Number {{ data.n }} of {{ account }}"}','envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(19,'3e4f6c6a-3e5f-4b00-a84a-917e566fcbac',5,'active',0,569557955,NULL,NULL,NULL,NULL,NULL,0,1791792091350,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/untemplated','["untemplated.*"]',NULL,'[]','gAAAAABrOQX3TEBVgTu-lPEls37xMZFr1LUUW6G-EWs6tOGCDfP7LpOC5wpMSJLwpTFh8PuorgbPxtWS9QsB2yWVrXSv7JJc6kByCkokd_DXnT0KPt3yJ0PJ0XM5HU5qi2_FVNT9zOFObzz8TpGKiKejeIzHsBlbs5r_w978fk0HaKhivXfXdQu_wtRDBF0D-efOAsanjbP8TBZVtnITLjsa6iav5wJRX-uHLbuGceIOx4SLsgjlt6mT2O6kEgUSeP79Yr2-E-Bd',0,NULL,NULL,NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(20,'78803102-97ba-4b3e-80dc-4d2ce5cd87c4',5,'active',0,184837840,NULL,NULL,NULL,NULL,1791792092370,1,1791792092360,1791792092370,1,32,NULL,0,NULL,0,'[]',NULL,0,'https://127.0.0.1:41601/broken','["broken.*"]',NULL,'[]','gAAAAABrOQX3NSUqsfaQaMnmAaPRrpSjIOF_GueBk1Oy_nEMarxR4hIeABRxLY9X4ExboSXGDop5V1P7QbF0ak4nt9-rDS1owZCUcLyWBF4_xRwdI2Lho47oIDig4ScAon7eAeGHMr5KzFsIufyj3qfDZta1MXNYtasJLqVqPwU4NWlQSKGxQZqv2h_Mnm2WazcYwSpP-TejAZ8CrHwP5EAjzW5lJ5j5UjiLSbpRydeV4RW-H1NTOqAgi3asJquPhCNbcKFAvqxp',0,NULL,'The template gave no JSON: invalid character at line 1, column 1 of its output.',NULL,NULL,'a={{ data.n }}&b=1','envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(21,'db5873cf-4488-4783-9bb1-11334003fd3f',5,'active',0,1061241413,NULL,NULL,NULL,NULL,NULL,0,1791792093370,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/slack','["slack.*"]',NULL,'[]','gAAAAABrOQX45nUNyBU32Zcj3T7GndU9K1NpttZDK1rkUT7_qYdQPLi9oClfC8H0X0sjDnp4ZWG73RTNS45P5W-TT7dXQZ-wgG8q3JE_HUAd-xPFMl8aDoUA3vMU8jJGmLnGoStEtX1G2VxQ8b5ULMWdDGWu7O9RGhOi8q9OgU5ihhUQmyHpmrOkI-N43O0UYF1DaegM4TsEOaqIPMPNTULsIkWINmMQmwVAc8e4zJ7hovXM43mIAuxGo7Kbz3-VtdYDti0__UU_',0,NULL,NULL,NULL,NULL,NULL,'slack',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(22,'0a985dc0-3eee-4c92-9582-05b6ca0f0506',5,'active',0,80542902,NULL,NULL,NULL,NULL,NULL,0,1791792094380,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/teams','["teams.*"]',NULL,'[]','gAAAAABrOQX4gJgcECmgvJZecOKq3RUMhQXphuQkhexGQCV6YHq-FDzoRpHpgyEihuBTUlSaA2hekEzpafZ3rhTq_jtqZrQqHQseZOP7qU_FbJWyC7VTWVBXjYYoVUQkzFzoFCwD2yketsDmr4H8Hxc0POcSECdlaxV8cWZDu_gBk0pbHhrGHGZ6g0uc-bcKTTEPP-TMJqQQ2S7ycikoTma2q03HcJu8ijlmabJePVjX_Ml85FjdHoMtUeRJke417dWPzhSEhqrE',0,NULL,NULL,NULL,NULL,NULL,'teams',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(23,'edd87108-52e4-4b2f-88c0-00c19512d768',5,'active',0,66121,NULL,NULL,NULL,NULL,NULL,0,1791792095390,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/discord','["discord.*"]',NULL,'[]','gAAAAABrOQX4nErv8Uum042wGjEsaoauq2sd9oPfzLCQJdylccCbHAcLD1q0NvW4rSM7pmWvDQUvhtDl8SkMeml77JC7a_4MsVTiaSs_qnGALbwxN6WfVMmBNrlynwjMZYADM7XDQcYRlFln3z7NBVZd5RmGhHKKQ57jVbHYcNz5B_Jx3YPoEzUsEu0YsCtDEFAXKEdKxQ0EfqFNKyjnntVd0vEZm7DKGErWuELgD2B32NnQcmtUCHSbftZ9vXhV4GixVCwrwUmS',0,NULL,NULL,NULL,NULL,NULL,'discord',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(24,'44b45f7b-1576-4d86-b8ec-35c7289bfa06',5,'active',0,233683137,NULL,NULL,NULL,NULL,1791792096410,0,1791792096400,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/cloudevents','["cloudevents.*"]',NULL,'[]','gAAAAABrOQX4RYUVIx-EVant2nGXZN4WYvpndDfwcidAnwH5g__IOJV4y1IzaU6vd_PcYlCUUfjNF--eKXeGkh_NpiiZtRCufBzBJkr8hKEwkpYFavMJjtm91mp3hhkTo0A5-wCTIG7g1JfBILPSopWmrw3HZaSf3EJ9dwnihKV59Uy6x0WET9WmxOM5d0h20-3kg6Lmpf-UicZoq2ZM_ADwJVHxJmZ9Z9UXQcaPhqB4jJ0J84QB_QLkgTG8HcQYCMdov-AuCFzu',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'cloudevents',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(25,'e90ef3fe-01a5-41a0-b602-68619890aa54',6,'active',0,1023575743,NULL,NULL,NULL,NULL,1791792098450,0,1791792097410,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/filtered','["filtered.*"]',NULL,'[]','gAAAAABrOQX4UWdXu2UAq6e4oERj-CRxEN83XPOvcuXLnEfTizSkIIBFyuwqIuYhTo0phJZ5uR1xV0rJHUJVJnO9bYPJAy8Ou3Cbs8XRq2IP8riRWJxvRKNNxLyF9yAbqa7f-nwHPwEXFv3U2gdP0ltp3HHtUAMe7ee2NRSVnad9nwm-P8INjc3oAgkkOZYKsU6nXSRBwK6OXeSrqrh4OnuYhrhn6P6Tt1cN1iQtUn68--7bbj32ZLTXA1YLHf8Wga1G2WlU1a9b',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,'data.n % 2 == 0',NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(26,'018e44be-4fc3-460a-80e4-c438b402d89d',6,'active',0,440132174,NULL,NULL,NULL,NULL,NULL,0,1791792099450,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/faulty','["faulty.*"]',NULL,'[]','gAAAAABrOQX4FQaHCJPKxHiUMa63RIdNPvGS8X0U3takOpSXvKQRzhhjG7emDAG4XnCyxmUHE_rz8NFf6ykIrVUvWemBfOp8an-uMOdrAgx34bM5Aq0ol-XWN-wl7aP-u_2L7I3SJEt89leddw6ls21FAeb7-iybyq2WFT5uhmjVznjm6aaYCoYekEH22Y_v58FCOxH98WRhHGSfshLeLGfheCwBH9K_Ks-KXEedaP9Nozz9B04GfXqndqNI-DWHK0hDVNJCla3w',0,NULL,NULL,NULL,'data.n + "x" > 1',NULL,'envelope',NULL,NULL,'hmac',NULL,'The filter has an error at line 1, column 1: tried to use + operator on unsupported types number and string.',1791792099460,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(27,'a03b2e82-0f8f-4a9b-9e50-b7098f4f750a',6,'active',1,1035121901,NULL,NULL,NULL,NULL,NULL,0,1791792100460,1791792100460,1,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/skipped','["skipped.*"]',NULL,'[]','gAAAAABrOQX5ytwLmhjC-2lqEvWj-5t2cevMlk_E0K8K5I06WE2pJ1HV10TPh8BbMPNGEy3-0i-TTJnayEBSco94tCSqv8U1YWY9zIAn0haRTxB4Rl3aC5A9lSK1m5uKrjn8GF6V6HB3KlfBkIMIlrPUvHge46iSomQOoY58klMvsj7xTLuyCNPtZt1B1bpK3Gmg17nXWjc0eTmafvThwWzGmjyEEZopX305gGWMiYLzlZp0PfKVDOtpF3Nt_KVl1mI68SkGG_h0',0,NULL,NULL,NULL,'data.n % 2 == 0',NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(28,'66c7e6fc-49ff-4aeb-8874-ae85590594da',5,'active',0,348139781,NULL,NULL,NULL,NULL,1791792100510,0,1791792100500,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/traced','["traced.*"]',NULL,'["X-Item"]','gAAAAABrOQX5kneEir9Lm8JePPzU4GPArqoD6JeEJo2j-c7DLpmVc8pA4u1TJynCZ4UndZdcchn2fztsWeZUjdWRwh5kizylOwHniORGo_B3EWsstTN46YHrC09d3ZWeb9kus8QKm4gizhh6x1SVkD3mhKbM6g1K1L_zjx4ACtC0ELbI1nqADdmSCvMZuQKhxNSKEfCLJXvDnRIRnXUjy2lGywWKxIfS3b6qAmhDSfLqczn5Hla8pE3jbDnoeDrJ1bxxnomvFanGrgGhnhbFAwHkm56smqxUww==',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(29,'8896735f-d26c-45b4-9417-b892809d80b8',5,'active',0,18885105,NULL,NULL,NULL,NULL,1791792101520,0,1791792101510,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/throttled','["throttled.*"]',NULL,'[]','gAAAAABrOQX50e9Smerm6ajztOI3mHoYcMyWlwNLcg1LBQgd7IXP0_ikY4_8bX1W9K6u2YSdUFfE_K22sfLsh6ElA9TiJlC6G1KUbKeRQV7fL2uyUvXkMUkam6tumha4CUcoQxiL6gITP_n7AokczSv_oTvF3Vd8yKhOkzWe62Jxn-KniUCOB-L1fqby_NI41d2rUF5XznGlyZG5lfYCvstZTq8bwVq73voVbbfzX5lMq4Ac5wRiDZ3bx6IhMQJy4PamxnTNV81l',0,NULL,'The endpoint answered 429 Too Many Requests.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(30,'f80d2b77-85c4-42e6-a6e7-d59cbd7d2382',5,'active',0,97418338,NULL,NULL,NULL,NULL,NULL,0,1791792102520,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/edited','["edited.*"]','204','[]','gAAAAABrOQX5bRhjUNOxaU8NKqGQhIUDHpLWsGdtM8_zlRAym1LGoEixuXITFqmSRBJPe7ktlYUY5DkkWAXOGkFKWZSyZfcETIWAeO0aAjULEG0swqOOwW9Meu24byFiNe5gsEOD25x7s9kzowVRzqEuhz3Zea1Y3g4VJGqSz44_Wuh1kmvB4c1UG2tAa7Stms808Fv0Sly2KBaAqtWgu6UkDyuBBNEfiuT2mPStgYSwUPvoEn1B3QWv6Q6DCJO5PYj3VbgfPqH8',0,NULL,NULL,NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(31,'45f9a2d5-5f31-4540-b6a9-ba1dfe20750e',5,'active',0,239820299,NULL,NULL,NULL,NULL,1791792105540,1,1791792102520,1791792102530,1,32,NULL,0,NULL,0,'[600000]',NULL,0,'https://127.0.0.1:41601/resent','["resent.*"]',NULL,'[]','gAAAAABrOQYAN-2JvP6NFw2Fs6d2_u-iFGoQXI5Eu821-T7gJR4v0H2m99VuReJ0s-dI5OlW2TY49foTbAo1vo1lAA012srZ3zlW_BVe7fepk7NpjBa4F9IkVXX4AeLOYmMG3tSEO6BOyvpaNP4byOKGN14xDNrUxu7ao9vA9S5obclUha9NLdBRbJD7cxx5pX5JLY14I7cYvvcSMrNcBTfyWWMo-IWQpQ5-SItL_2OPIUPTWhBA5npsqRuZlpTFhcpiHYnGsTaX',1,1791792104540,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(32,'d8070025-3e4c-4df7-bcdf-ae953f4d8f57',5,'active',0,137873849,NULL,NULL,NULL,NULL,1791792108560,0,1791792108550,NULL,0,32,NULL,0,NULL,0,'[600000, 1200000, 1800000, 7200000]',NULL,0,'https://127.0.0.1:41601/early','["early.*"]',NULL,'[]','gAAAAABrOQYARjZPMXr7bHmYq_ycz2BSNBzNWwzL1zKE1yHqidJ0HfRLg06HyX7pjUdNSRoqNI-n1rvbjC7jE_XXVNssUf-bCiQWS4MKaaDztBFPAWhFm6yIycn5jZvkUtnr2LylUkQNdigw2eVh9Jswa1lV48S78bkFrvY8FYA3rQh6OIdZ1uEJMs7fcgy-qh_UFOP65gRhJggOOFNyaypXLHXp5l5FIUJDvsLIltY9GTS7ZmfMBjuWDwKTxf69X8Cd8D0CB4gA',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(33,'36ebbf2d-eb7e-4c17-ab13-f3d66348eefd',7,'active',0,163716465,NULL,NULL,NULL,NULL,NULL,0,1791792110560,1791792110570,0,32,NULL,0,NULL,0,'[]',NULL,0,'https://127.0.0.1:41601/recovered','["recovered.*"]',NULL,'[]','gAAAAABrOQYB4Xc5i1CD_QYEAh21RPx3R_Rxw1wsxLQms8Pc9NZmXgxqEZ4tqa_SHWJZwqkeBnzmpoNmPFw-kUdxwc4UuDNsHMONkyHTFmHfsNMbiWO2JcQypnryjQPytYTjaHRbepkRdp_WuoPwmslLvhKec6XryBNmu29T-U4wloGqT-xkb5ESMhIFPeoxRTsRnUK53T-FvTH_m4O-h1VFnhYDTszZZBR1sjd4J9FVdV7w0NZ4q6UuYQcGNwKZu9b3iu_rMuhG',1,1791792111570,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(34,'7df6a895-8fdd-4a7f-a315-70b735be7e6a',8,'active',0,27574388,NULL,NULL,NULL,NULL,1791792111580,0,1791792111570,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/cancelled','["cancelled.*"]',NULL,'[]','gAAAAABrOQYCtwBWU7DoCAgCDq_tUJHbEyT7pXvr3lNJiu1d9sW5kRL114GCWhc2WyAjZ1ngV6hbuQPurapYNkgh8yo7ySYri7UqdX1mEXqOBWvQ0IDsQlrH5YFvXTrKL-FkYkrpyN1Rb9GE25dNzSWAgPvWv0kP9QDdkj6a15Mlv_tRgW0JktGgTnf31aJITKq_V_QonmdWYM4uxn87gyPOPpqMVOCz25cU1pgmnaJwH5ksAs0Pbhk6IJ8miS4_DrQ5zzrm1pzs',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(35,'61ddc509-08d9-4379-b89e-b11cbfa4ffb1',1,'active',0,1026317477,NULL,NULL,NULL,NULL,NULL,0,1791792112580,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/maintained','["maintained.*"]',NULL,'[]','gAAAAABrOQYCkI9iCXyzfgxOI7TtVtzDOr7VEKlHm_krG24uSeYNa8_R-M-OQLEgk8l_FtHGB5vqOJJUEGQSGp5MwsKEAM9Pi0KCSdZ0NnfiowKYXkkFt0l-l0H4Rcywkfg6aswibBPtaTRKvMiZCbwHNj7PwmjfsLEQZeHInM5mYxWIZ02Aa2JVV-EC8cM7Ku3zzlTUCdgIbGmJ3bwoUrTM0qaBfbAVjdz3muJDaMYecpQRcly_Ja8wwTW_USulXdUTwUOGBxMo',0,NULL,NULL,NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(36,'773a0245-0c37-4d99-8f5f-e014670c43af',9,'active',0,773453721,NULL,NULL,NULL,NULL,1791792112600,0,1791792112590,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/held','["held.*"]',NULL,'[]','gAAAAABrOQYC15cGYv9N_thnE8vsFSf97rynyR_dkzKZ-KedhmvXOANRE132y5yD5g06C1mjhf9jCYeW4FGDfethEC-E4obSDKauIRUBZZd8s31ZYVBgC32vl_aGnj7rh3JGbtlUNTSGnoXWErajNLaXlgVqdQqKU2jPFMrkgKMBQfs5h0ldrJX10PAmrVba6J7I4HG9IX1xe7liwAsVENtDgUGnMV3WCQqapzcFlFjTU9tK1RDkB7y7UH0eoZv0NgegQZRSlab4',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(37,'12677536-99e8-4aca-9d89-0ef3f2cb8f60',8,'active',0,5145158,NULL,NULL,NULL,NULL,1791792113620,0,1791792113610,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/cancelling','["cancelling.*"]',NULL,'[]','gAAAAABrOQYCYkcF5r7nFpyHN9j9LeoEke9fTiDaqdQzhvXlldt7rxObUdGmjbb_OYYVOo7dd1u6GXlIlRmf5pCyQskgcyUKIfuiio2Dad8Y4aP_6Uu6MIaUpFZtWjGtNY9kpoSnpiBp_GV3BzW8C1Cuvk39SMZbGZ7MahYKhh_NLuPhQGX81FHceIVsxlyL4tcURn0NA8y3dEV2B4tQPhA-RGzxqfAgKniJNka42Ul_SU2PKGGxgIWZqyFRhTi1EjJYX_tqnJzM',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(38,'7ce50861-ab2e-4c29-8558-c7005f1f4838',10,'active',0,237905358,NULL,NULL,NULL,NULL,1791792119680,2,1791792119670,1791792119680,1,32,NULL,0,NULL,0,'[]',NULL,0,'https://127.0.0.1:41601/first','["first.*"]',NULL,'[]','gAAAAABrOQYDeqg_muKqMJNNQclPnx-rU5mWw1Gz2CtXC5K9r36ITWBT7cY6rrTvjJzNcnDl84LUzuKs1B2EWNYtqxHncUCi-cLRQsE9x1fOYaYlrdkWhOoHdXvzN4Zdu3GFiP5-0LDgQpMFGbRJLpV9jFjj2tOYP7409APFXW3VlbfhlRWqHczupR4JEt7Vm71zFOEnriyxEut-QNaJm7FMyTdidvKCN1oDCAj3EtqRZYiYJEA773FRpuu8Q9kgJ--PmWXQ7NFI',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(39,'bb339ac4-3052-4186-93e2-2a0f6ddf1541',10,'active',0,250364516,NULL,NULL,NULL,NULL,1791792121700,2,1791792121690,1791792121700,1,32,NULL,0,NULL,0,'[]',NULL,0,'https://127.0.0.1:41601/second','["second.*"]',NULL,'[]','gAAAAABrOQYDfJ_bp41qzFAdm60_ZHp8SyyQb4HbIbHu7Z_djBH7HcLTt5iwNBxwx2rt00oEmgWqWzRXmt2Sr4bTu3kz13G-FxyZP2-cM3pEvVLaGhARrNST4Q7PyVPSz43sEptAHq3I5yGYm0BecfzSrwYeA3WAQnz5vx6mM2_qv0hNF_BqoRZmyVq0IbxWSgvqggxcRffRrklyvulgS_xhMZZPaaN0hSlKjGD6PSoQg-N9Hu0aDGNV4jsVVh6kv12lyPyOI_Yo',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(40,'b60db4e2-1611-4346-b69f-7e3d35b52b8d',10,'active',0,417046452,NULL,NULL,NULL,NULL,1791792123720,2,1791792123710,1791792123720,1,32,NULL,0,NULL,0,'[]',NULL,0,'https://127.0.0.1:41601/third','["third.*"]',NULL,'[]','gAAAAABrOQYDpkl7xEu6RIT4w-hyPQuGbjr5vvwdSagtzP6QsrjGJ2QDeGsmNAj0rh_ngSPmF_5EDvRoi0DYolDzjB0zxY58GUZhS221SO0ocReTFYl_kl_uN4UteJYKf4kQT5JRgpqliByLtKbr16iHffI9DWgn-vEk39I0pj3wFfOCQ9rQw1diEA_WvO37HRrCHgF2KsAtmLgWRU13qxTq1pnU1DB3Z7solzgSf3Bu1FN475dfXKdgPHEh1o611aqzKBOYlO28',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(41,'5f7a1712-e271-4acf-bfaa-b0ac96c510f8',4,'deleted',1,361862380,NULL,NULL,1791792126740,NULL,1791792125740,0,1791792125730,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'','["erased.*"]',NULL,'[]','',0,NULL,NULL,NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(42,'c21f027a-82c9-49cc-8f2d-9b0277cdd687',1,'paused',1,66958475,'manual',1791792127750,NULL,1791792127750,1791792126750,0,1791792126740,1791792126750,1,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/unswept','["unswept.*"]',NULL,'[]','gAAAAABrOQYD9WCreACjTj2jXjn67CpROdMqyxjv1SvYYsTh42UbGCimw248_LUb9pzt1tCm4OL1HJ-IIwIq5fQHyYO1B_pTgF9dN10gFWXdPPq6NOaE9GXMMRbq5120o-bBoxQ9XA0CRDbWJh6kHTB1LXgwKw7btUfMW7cKnrtr5DQGBP1kDvekyoIrHi0KO9T1nI9HII873z6cfGK13yqMXN303oINhhjrZDv6UYqDTW_2Gx9W3wRR_mpT8kfaiIhf4ViW6KN0',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(43,'4bf645af-7f89-4075-aabf-0e7c566d4505',1,'active',0,534905161,NULL,NULL,NULL,NULL,1791792127760,0,1791792127750,NULL,0,32,NULL,0,1791792128770,0,NULL,NULL,0,'https://127.0.0.1:41601/unordered','["unordered.*"]',NULL,'[]','gAAAAABrOQYDitrLOMYo_rRVY3MQhaU2FwQu9YKGvNSKPKG5oG340Kew4Sp_mO8l05d8x2uTg-zNauDjUniSC7QBdKffNqNvM_sQz9F-HpH3cLXPvQATiZ4vx30G6frE99n3-neBMJEsIRPSqDZUO1sRT2mfSiVlwqewZ1dtc0JfNVrgivmHOCyjBWFtXwPxFzzyxLzyjOJCNxKOIItdiC9xFf6MGk9I0MM46f7qp3GUecgF-0PDWLCGMOxhr2_GseYL1VfEoN8i',0,NULL,'The endpoint answered 500 Internal Server Error.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(44,'707341de-627b-41bf-a7d4-9e66c3d92735',12,'active',1,836008718,NULL,NULL,NULL,NULL,NULL,0,1791792128770,1791792128780,0,32,NULL,0,NULL,0,'[]',NULL,0,'https://127.0.0.1:41601/recovering','["recovering.*"]',NULL,'[]','gAAAAABrOQYDlkJD-q27FWznS6p17BUpPhOKSVBWu8TWB2qbvaMoOXajmeohDNPgBgWQVSFjkzD_eMrUgdJPlF9jsPl9bMg6rA1Fn7ilGgo9M15Y0lCyvmPHwFSz98WbA8PrHJEqVdJncljT7V6Y3YcGJk-IEy1p9e6dVvpxRNP_M-6dnM9nmgKH9CnLfb1ANzwdNorXUD8Jfcg28536Ak_SsOTzyQtTmmJ2ByexCyLx6Ha0muOPoKFo5Wp8jLnowUs-qBqAIJ__',0,1791792135890,'The endpoint answered 410 Gone.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(45,'21be7a81-82d5-4d4c-89d5-426175473587',12,'active',1,240621884,NULL,NULL,NULL,NULL,NULL,0,1791792128770,1791792130830,1,32,NULL,1,NULL,1,'[]',NULL,0,'https://127.0.0.1:41601/gathering','["gathering.*"]',NULL,'[]','gAAAAABrOQYD0agrfVlPbUwQ6cLONFeFjhychg5TmgT66-2S-lBS1_2SCjDEFJqhP6hTcbfllDslV4qXPhke2AtgxbH2qxC-pPh3gv1rigJaPKBw5fpWxA8UQT04VIbGjfmpCVTiFI6xYPI-_w93hxAbdFis1itE7caB9mQojMjt87uiGQnH4F3Oy8YQ80s65zB3U78--qqIgnn95lZWB7RftuTlQb34FpKHVDKo1L-zYicO3MfXVGGuHLUZfxFwGY_TccJlDTLf',0,NULL,'The endpoint answered 410 Gone.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(46,'4255facb-60ef-4cdc-b345-43f0e517e54f',12,'active',1,373843605,NULL,NULL,NULL,NULL,NULL,0,1791792128770,1791792133870,0,32,NULL,1,NULL,0,'[]',NULL,0,'https://127.0.0.1:41601/catching-up','["catching-up.*"]',NULL,'[]','gAAAAABrOQYDlco2SALA7RJ9XE24zBZB96K18dcuEOX8inecNAPEatjvd_LJv6Z8usxR5mVSS72MadPEkmAez6ph078o3aTM39f_Qhg3ay49wo3Hyl4l8GeIi3fpEotvOvZd7AGcSAkK2vUO4RNXQUUh34n-jQ4tzErsEp0jRa5ChgtVoW6hlXWeCWrYRGxn2k4EV9mbrgQEvTSYzbpOrbelsRpJzXRk6I5HJOZ6PE4IMLVlOrGR8XAKCl_7mQJj0OsikBIUzkZt',0,1791792135900,'The endpoint answered 410 Gone.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(47,'1aa324c3-c146-453f-a1ab-d907f76a8ac3',13,'active',0,186615325,NULL,NULL,NULL,NULL,NULL,0,1791792135900,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/system','["delivery.failed", "webhook.*"]',NULL,'[]','gAAAAABrOQYEucd3X9blwoII56l--mbht9wprVLiZOhsAOc_rLRdCLEEqf9hzBF_Z0wcRBcPkt3vrfoeSHZ-HJNUAwZ8zcjs9nIo3GnO9AxMIP5tf_w6LoltZm5Cy-wjpuQVMLE46piKFyvd4jLEEfRjNHpVFdwwcoygov100UGjfV3FNx4IYxK0FU3v2dizS9UCA19iH0883ZcbzeSh9Sh8DiDZ0cPnCAAMCoPWm_XS97EVLnqLh5eUqJ9E2otMRFum-6aDoyIF',0,NULL,NULL,NULL,'data.account == "initech" or data.webhook_id == "4e4af27d-5105-4456-a952-24613801416e"',NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(48,'3e478ec2-c786-40b3-be14-75de88fb779e',12,'paused',1,15714032,'gone',1791792135910,NULL,1791792135910,1791792135910,1,1791792135900,1791792135910,1,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/noted','["noted.*"]',NULL,'[]','gAAAAABrOQYEIULFn8wRbTdTzy1ZjMYjp4Xs22Kc0yDiJnJKgZLiow3fRGhqfI3y7PFmTTO8CiH6sQtv0cnw2tsIqGa5V1lgcPUzEcUxLeINxTu76HVIRUtoE3MBEPeTgTBiMESFtrbXBCwOUTQ7ATQm2aGYB_KUDSuzwDnRt_yu1isiaHPtG6uQkgJ0LACOsEJfG5zobgGDSflq2PhPiXHn9-XCWATlMdTccGnj9uojpOZwqQn5agqiuMScBZpLImQv05efO_iY',0,NULL,'The endpoint answered 410 Gone.',NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(49,'67e15e2a-0df5-49b8-a05a-cf7110b927f5',1,'active',0,949420706,NULL,NULL,NULL,NULL,NULL,0,1791792136910,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/killed','["killed.*"]',NULL,'[]','gAAAAABrOQYF9qUYZtookg2CD3fX-UYVW0UTmpOeLu5WUUIMTtdGzeT1xmlgT-Tn1p-lBAronGuIbHPg2Zps_TKUDt1lMYYnCeSN5MyiEOhk8BCFhGn2uFe3EMTitco6IcWUwKP5nGAridzC1hKWzMTSnZHmnFWysPZoROi6p2GAIs4gb1rSpssxkkQuXBdvg-kGIJziVUJZscpqSywSMovX3L7icczDrp2d8oSRPKrq5ZTlpPwLlVhPIUYcwdzQyaYxLNdAdVVW',0,NULL,NULL,NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(50,'5f6f0e9d-efc9-44a2-9cca-389a6674f2af',6,'active',0,1055367453,NULL,NULL,NULL,NULL,NULL,0,1791792136930,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/undecided','["undecided.*"]',NULL,'[]','gAAAAABrOQYFdbFSay_q5D7BPxxPNpQQHhY7EehgKEv-gf2qEjNnQ-yeFnCeaOLBndS-XDRBDc2_OdUvwFlRQMBt2t1hAkfM9Vl701kHmfIQ5UgJzwAsupoR3uT_diZv1iL7gul1L4ik56Z6OUkhaNawbk9xGnZHVk_b2UnMPnvAmqhM0DCLc__ep_1Lo9ETUOYNy5o_B4TPpmFGe3BN2dKsAgF0P75-r9Wexxjo1WLnfhzeHvC6N9O0w9ZaiSU7bw5KVtdAm5f0',0,NULL,NULL,NULL,'data.n % 2 == 0',NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(51,'9b23e78f-5489-4aca-bd15-15d18a74ba20',6,'active',0,1014332868,NULL,NULL,NULL,NULL,NULL,0,1791792136970,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/odd','["undecided.*"]',NULL,'[]','gAAAAABrOQYFfwA3VtQQu-YtZWUbfuagb_8OOMtKJ8-ujK2FzLPS2PTeSgqJnMsHItWDtDCj8TTZdxKleJCnIHnOAc8IGJONnStL0o3VIVFCvLPXmS0-0EG68aJ7dNWHI0k8g4llPrr7MvzkBMc8EIc1kvtfBLgdBN5vGLcosu7WbMI7sgKcOx6fb233h8dtHUPr0LJOkhBbEZfktLYUazP62iWIZS8QypyzkwcOcaIyIhJKiqqJncIbi5Aqy-1EDFz3gIiBPyCx',0,NULL,NULL,NULL,'data.n % 2 == 1',NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(52,'ee4a788c-29bf-4ad6-b83b-6b9972d9bb29',6,'paused',1,143242991,'manual',1791792136970,NULL,1791792136970,NULL,0,1791792136970,1791792136970,1,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/dozing','["undecided.*"]',NULL,'[]','gAAAAABrOQYFkDEbV5Wf5kbdJ_ylvcfXlIxWJZYH-Ww87emKJJXe6fNL4RpFKn1CRkMN2VxzHeIR8tsF9sJDkuFzObpjXLMTNAa2fshZ9eOrdiZ4apBQtrSLr4IJI_1HgPg-KBTfhIFhipih7Ee_gpFHgrhUQG6_Ucaq6CbdildoABSZMuGlTEMLPfBEfPuTMZ-w477DcCYT1eMJ05Dt7euPspDp0x8EvvD11z6bbpGdq2xkAiN48A3IJ3uFCtAqVyhQAOyu88xv',0,NULL,NULL,NULL,NULL,NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "webhooks" VALUES(53,'2cc6bc4c-6458-4888-890e-898c22c80735',6,'active',0,677924042,NULL,NULL,NULL,NULL,NULL,0,1791792136970,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:41601/refiltered','["refiltered.*"]',NULL,'[]','gAAAAABrOQYF5xWqGc88aVWPnkFH1sv9bXwpW43QS1kVxRlJtn5RdMR5nv-zLN8u8grzTxXQyV-N8Sj3tloD0H88bf1zJXlu0j9HOFP0Y5Evds84ymiPbgKqF4jwY4FVzNIqQDJVOlEqhGB_cH922KhZTHOL0Y6CqwZ7r_hLrN_yDRcEv-Es8JIvcK03bun5S4TAThSclaGPcWwW2ywJlZVn5JUKM3EldFnx0XBA8-fQvNtYaqx2ihPIhYNpH-X3atToJUoQaauz',0,NULL,NULL,NULL,'data.n % 2 == 1',NULL,'envelope',NULL,NULL,'hmac',NULL,NULL,NULL,NULL,NULL,NULL);
CREATE UNIQUE INDEX accounts_by_id ON accounts (id);
CREATE UNIQUE INDEX tokens_by_id ON tokens (id);
CREATE UNIQUE INDEX tokens_by_hash ON tokens (hash);
CREATE INDEX tokens_by_account ON tokens (account_pk);
CREATE UNIQUE INDEX webhooks_by_id ON webhooks (id);
CREATE INDEX webhooks_by_account ON webhooks (account_pk, status);
CREATE INDEX webhooks_halted ON webhooks (halted_at) WHERE halted_at IS NOT NULL;
CREATE INDEX webhooks_ailing ON webhooks (pk) WHERE deleted_at IS NULL AND (paused_at IS NOT NULL OR failing_since IS NOT NULL);
CREATE INDEX webhooks_unordered ON webhooks (unordered_at) WHERE unordered_at IS NOT NULL;
CREATE INDEX webhooks_deleted ON webhooks (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX history_by_webhook ON history (webhook_pk, pk);
CREATE INDEX notices_by_due ON notices (due_at);
CREATE INDEX notices_by_webhook ON notices (webhook_pk);
CREATE UNIQUE INDEX events_by_id ON events (account_pk, id);
CREATE INDEX events_feed ON events (account_pk, pk) WHERE newest_webhook_pk IS NOT NULL;
CREATE INDEX events_log ON events (account_pk, accepted_at, pk) WHERE newest_webhook_pk IS NOT NULL;
CREATE INDEX events_log_by_type ON events (account_pk, type, accepted_at, pk) WHERE newest_webhook_pk IS NOT NULL;
CREATE INDEX events_unwanted ON events (accepted_at) WHERE recipients = 0;
CREATE UNIQUE INDEX deliveries_by_id ON deliveries (id);
CREATE INDEX deliveries_by_event ON deliveries (event_pk);
CREATE INDEX deliveries_log ON deliveries (webhook_pk, status, created_at, pk);
CREATE INDEX deliveries_log_by_type ON deliveries (webhook_pk, event_type, status, created_at, pk);
CREATE INDEX deliveries_finished ON deliveries (finished_at) WHERE finished_at IS NOT NULL;
CREATE INDEX queue_by_chain ON queue (chain, leads, position) WHERE chain IS NOT NULL;
CREATE INDEX queue_by_lane ON queue (webhook_pk, generation, ticket, line, due_at);
CREATE INDEX sign_ins_by_account ON sign_ins (account_pk);
CREATE INDEX sign_ins_by_expiry ON sign_ins (expires_at);
CREATE INDEX tallies_by_period ON tallies (period);
CREATE INDEX skips_by_webhook ON skips (webhook_pk, accepted_at, event_pk);
CREATE UNIQUE INDEX recoveries_by_id ON recoveries (id);
CREATE INDEX recoveries_by_webhook ON recoveries (webhook_pk, pk);
CREATE INDEX recoveries_by_end ON recoveries (finished_at);
CREATE INDEX tags_in_account ON tags (tag, account_pk, accepted_at, event_pk);
CREATE INDEX tags_anywhere ON tags (tag, accepted_at, event_pk);
CREATE UNIQUE INDEX event_types_by_name ON event_types (name);
CREATE INDEX sign_ins_by_opener ON sign_ins (opened_by);
CREATE INDEX lanes_free ON lanes (due_at) WHERE holder IS NULL AND due_at IS NOT NULL;
CREATE INDEX lanes_held ON lanes (holder, due_at) WHERE holder IS NOT NULL;
CREATE INDEX submissions_by_age ON submissions (at);
CREATE INDEX audit_by_time ON audit (at, pk);
CREATE INDEX audit_by_account ON audit (account, at, pk);
CREATE INDEX audit_by_actor ON audit (actor, at, pk);
CREATE INDEX audit_by_action ON audit (action, at, pk);
CREATE UNIQUE INDEX bulk_actions_by_id ON bulk_actions (id);
CREATE INDEX bulk_actions_by_account ON bulk_actions (account_pk) WHERE account_pk IS NOT NULL;
CREATE INDEX bulk_actions_by_end ON bulk_actions (finished_at, kind);
CREATE UNIQUE INDEX holds_by_id ON holds (id);
CREATE INDEX holds_by_account ON holds (account_pk, ends_at);
CREATE INDEX holds_by_end ON holds (ends_at);
CREATE INDEX webhooks_warned ON webhooks (pk) WHERE warned_at IS NOT NULL;
CREATE INDEX recoveries_by_bulk ON recoveries (bulk_pk) WHERE bulk_pk IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('accounts',13);
INSERT INTO "sqlite_sequence" VALUES('events',111);
INSERT INTO "sqlite_sequence" VALUES('audit',322);
INSERT INTO "sqlite_sequence" VALUES('event_types',1);
INSERT INTO "sqlite_sequence" VALUES('tokens',10);
INSERT INTO "sqlite_sequence" VALUES('webhooks',53);
INSERT INTO "sqlite_sequence" VALUES('history',283);
INSERT INTO "sqlite_sequence" VALUES('deliveries',100);
INSERT INTO "sqlite_sequence" VALUES('notices',8);
INSERT INTO "sqlite_sequence" VALUES('recoveries',9);
INSERT INTO "sqlite_sequence" VALUES('bulk_actions',4);
INSERT INTO "sqlite_sequence" VALUES('holds',5);
INSERT INTO "sqlite_sequence" VALUES('system_events',3);
COMMIT;
