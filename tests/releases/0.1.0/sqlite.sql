PRAGMA page_size = 4096;
PRAGMA auto_vacuum = 0;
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
);
INSERT INTO "accounts" VALUES(1,'acme','Ácme & ''Sons''','["ops@acme.example"]',2,1791788401010,1,1789110000000);
INSERT INTO "accounts" VALUES(2,'dormant',NULL,'[]',4,0,0,1789110000000);
INSERT INTO "accounts" VALUES(3,'globex',NULL,'["ops@globex.example", "cto@globex.example"]',0,0,0,1791788400000);
INSERT INTO "accounts" VALUES(4,NULL,NULL,'[]',0,0,0,1791788400000);
INSERT INTO "accounts" VALUES(5,'erased','The id is in use again','[]',0,0,0,1791788483270);
INSERT INTO "accounts" VALUES(6,'initech',NULL,'[]',0,0,0,1791788485300);
INSERT INTO "accounts" VALUES(7,'_system',NULL,'[]',0,0,0,1791788492430);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
INSERT INTO "attempts" VALUES(1,1798716216400550,1,'https://127.0.0.1:35133/billing',1791788400010,36,200,NULL,NULL);
INSERT INTO "attempts" VALUES(1,1798716216544242,2,'https://127.0.0.1:35133/billing',1791788401010,6,200,NULL,NULL);
INSERT INTO "attempts" VALUES(2,1798716216591624,1,'https://127.0.0.1:35133/billing',1791788401010,2,200,NULL,NULL);
INSERT INTO "attempts" VALUES(3,1798716216643003,1,'https://127.0.0.1:35133/billing',1791788401020,1,400,'The endpoint answered 400 Bad Request.',NULL);
INSERT INTO "attempts" VALUES(4,1798716216704835,1,'https://127.0.0.1:35133/deleted',1791788402030,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(5,1798716216820127,1,'https://127.0.0.1:35133/paused',1791788403040,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(6,1798716216874412,1,'https://127.0.0.1:35133/paused',1791788404050,2,410,'The endpoint answered 410 Gone.','');
INSERT INTO "attempts" VALUES(7,1798716217047989,1,'https://127.0.0.1:35133/dead',1791788405080,6,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(7,1798716217410338,2,'https://127.0.0.1:35133/dead',1791788472140,9,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(8,1798716217106043,1,'https://127.0.0.1:35133/dead',1791788406090,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(8,1798716217410338,2,'https://127.0.0.1:35133/dead',1791788472140,21,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(9,1798716217155715,1,'https://127.0.0.1:35133/dead',1791788407100,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(9,1798716217410338,2,'https://127.0.0.1:35133/dead',1791788472140,23,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(10,1798716217207637,1,'https://127.0.0.1:35133/picky',1791788408110,4,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(10,1798716217410338,2,'https://127.0.0.1:35133/picky',1791788472140,20,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(11,1798716217256280,1,'https://127.0.0.1:35133/picky',1791788409120,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(11,1798716217410338,2,'https://127.0.0.1:35133/picky',1791788472140,21,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(12,1798716217319023,1,'https://127.0.0.1:35133/picky',1791788410130,3,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(12,1798716217410338,2,'https://127.0.0.1:35133/picky',1791788472140,24,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(13,1798716217366725,1,'https://127.0.0.1:35133/picky',1791788411140,1,200,NULL,NULL);
INSERT INTO "attempts" VALUES(14,1798716217533138,1,'https://127.0.0.1:35133/flapping',1791788472150,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(15,1798716217561708,1,'https://127.0.0.1:35133/flapping',1791788473160,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(16,1798716217587432,1,'https://127.0.0.1:35133/flapping',1791788474170,3,200,NULL,NULL);
INSERT INTO "attempts" VALUES(17,1798716217649267,1,'https://127.0.0.1:35133/half-told',1791788475180,1,410,'The endpoint answered 410 Gone.','');
INSERT INTO "attempts" VALUES(18,1798716217727593,1,'https://127.0.0.1:35133/untold',1791788476190,1,503,'The endpoint answered 503 Service Unavailable.','');
INSERT INTO "attempts" VALUES(19,1798716217756228,1,'https://127.0.0.1:35133/untold',1791788477200,1,503,'The endpoint answered 503 Service Unavailable.','');
INSERT INTO "attempts" VALUES(20,1798716217784235,1,'https://127.0.0.1:35133/untold',1791788478210,1,503,'The endpoint answered 503 Service Unavailable.','');
INSERT INTO "attempts" VALUES(21,1798716217847465,1,'https://127.0.0.1:35133/billing',1791788479210,3,503,'The endpoint answered 503 Service Unavailable.','Später');
INSERT INTO "attempts" VALUES(22,1798716217847465,1,'https://127.0.0.1:35133/wire',1791788479210,6,503,'The endpoint answered 503 Service Unavailable.','Später');
INSERT INTO "attempts" VALUES(23,1798716217919688,1,'https://127.0.0.1:35133/limited',1791788479220,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(24,1798716217985318,1,'https://127.0.0.1:35133/ordered',1791788480230,5,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(26,1798716218030190,1,'https://127.0.0.1:35133/ordered',1791788481250,1,200,NULL,NULL);
INSERT INTO "attempts" VALUES(28,1798716218072124,1,'https://127.0.0.1:35133/erased',1791788482270,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(29,1798716218141721,1,'https://127.0.0.1:35133/unswept',1791788483280,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(30,1798716218204711,1,'https://127.0.0.1:35133/unordered',1791788484290,3,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(32,1798716218293692,1,'https://127.0.0.1:35133/recovering',1791788485310,1,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(32,1798716218587023,1,'https://127.0.0.1:35133/recovering',1791788492420,1,200,NULL,NULL);
INSERT INTO "attempts" VALUES(33,1798716218333939,1,'https://127.0.0.1:35133/recovering',1791788486320,2,410,'The endpoint answered 410 Gone.','');
INSERT INTO "attempts" VALUES(33,1798716218587023,1,'https://127.0.0.1:35133/recovering',1791788492420,1,200,NULL,NULL);
INSERT INTO "attempts" VALUES(34,1798716218380685,1,'https://127.0.0.1:35133/gathering',1791788487360,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(35,1798716218414566,1,'https://127.0.0.1:35133/gathering',1791788488370,2,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(36,1798716218443549,1,'https://127.0.0.1:35133/gathering',1791788489380,1,410,'The endpoint answered 410 Gone.','');
INSERT INTO "attempts" VALUES(37,1798716218478445,1,'https://127.0.0.1:35133/catching-up',1791788490400,3,500,'The endpoint answered 500 Internal Server Error.','');
INSERT INTO "attempts" VALUES(37,1798716218745376,1,'https://127.0.0.1:35133/catching-up',1791788492430,9,200,NULL,NULL);
INSERT INTO "attempts" VALUES(38,1798716218509362,1,'https://127.0.0.1:35133/catching-up',1791788491410,1,410,'The endpoint answered 410 Gone.','');
INSERT INTO "attempts" VALUES(41,1798716218797689,1,'https://127.0.0.1:35133/noted',1791788492440,4,410,'The endpoint answered 410 Gone.','');
CREATE TABLE compatibility (
	oldest_schema TEXT NOT NULL, 
	PRIMARY KEY (oldest_schema)
);
INSERT INTO "compatibility" VALUES('0001');
CREATE TABLE counters (
	name TEXT NOT NULL, 
	total BIGINT NOT NULL, 
	PRIMARY KEY (name)
)
 WITHOUT ROWID

;
INSERT INTO "counters" VALUES('accounts erased',1);
INSERT INTO "counters" VALUES('attempts error_status',37);
INSERT INTO "counters" VALUES('attempts success',9);
INSERT INTO "counters" VALUES('delay 5',36);
INSERT INTO "counters" VALUES('duration 10',40);
INSERT INTO "counters" VALUES('duration 25',5);
INSERT INTO "counters" VALUES('duration 50',1);
INSERT INTO "counters" VALUES('duration sum',245);
INSERT INTO "counters" VALUES('events accepted',53);
INSERT INTO "counters" VALUES('pauses failures',1);
INSERT INTO "counters" VALUES('pauses gone',6);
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
);
INSERT INTO "deliveries" VALUES(1,'29a6d419-9c68-5778-90f5-d4744a7dd59d',1,5,'billing.x',0,1,0,0,'delivered',2,200,NULL,1791788400010,1791788401010);
INSERT INTO "deliveries" VALUES(2,'87ac6de6-5f1a-5d47-bfa8-22134241534b',1,6,'webhook.test',0,0,0,0,'delivered',1,200,NULL,1791788401010,1791788401010);
INSERT INTO "deliveries" VALUES(3,'958e866d-6deb-5143-9283-bd1e9336decc',1,7,'billing.x',0,0,0,1,'failed',1,400,'The event was erased.',1791788401020,1791788405070);
INSERT INTO "deliveries" VALUES(4,'486866d7-c49a-5ae9-a402-aae92997323e',2,8,'deleted.x',0,0,0,0,'failed',1,500,'Webhook is disabled or deleted.',1791788402030,1791788403030);
INSERT INTO "deliveries" VALUES(5,'2b2a56f6-3063-54f8-a214-b749dba0ee6e',3,9,'paused.x',0,0,0,0,'failed',1,500,'Webhook is disabled or deleted.',1791788403040,1791788404050);
INSERT INTO "deliveries" VALUES(6,'5e2e8fcb-54a5-5863-ab1c-92f8baab9f81',3,10,'paused.x',0,0,0,0,'failed',1,410,'The endpoint answered 410 Gone.',1791788404050,1791788404050);
INSERT INTO "deliveries" VALUES(7,'13d9c858-4510-53f6-97de-593f94893136',4,13,'dead.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791788405080,NULL);
INSERT INTO "deliveries" VALUES(8,'537b6306-8bcb-59c5-be9c-83904673624f',4,14,'dead.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791788406090,NULL);
INSERT INTO "deliveries" VALUES(9,'b24ebbdd-4773-52fc-9181-1825dbef0deb',4,15,'dead.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791788407100,NULL);
INSERT INTO "deliveries" VALUES(10,'583727be-5db1-5704-99c7-565f15732d29',5,16,'picky.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791788408110,NULL);
INSERT INTO "deliveries" VALUES(11,'5c09fc6c-71ab-546f-a447-cc9417e8653c',5,17,'picky.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791788409120,NULL);
INSERT INTO "deliveries" VALUES(12,'fb0a5154-dd06-591b-8957-f93ea2570fdf',5,18,'picky.x',0,0,0,0,'pending',2,500,'The endpoint answered 500 Internal Server Error.',1791788410130,NULL);
INSERT INTO "deliveries" VALUES(13,'bff9e292-e345-5505-8f1c-1e5ddd508355',5,19,'picky.x',0,0,0,0,'delivered',1,200,NULL,1791788411140,1791788411140);
INSERT INTO "deliveries" VALUES(14,'21d72c3d-c23a-5a60-a217-d98140bcc266',6,20,'flapping.x',0,0,0,0,'failed',1,500,'The endpoint answered 500 Internal Server Error.',1791788472150,1791788472150);
INSERT INTO "deliveries" VALUES(15,'6da8bdb1-7400-59e4-9a88-9c316a18ac4e',6,21,'flapping.x',0,0,0,0,'failed',1,500,'The endpoint answered 500 Internal Server Error.',1791788473160,1791788473160);
INSERT INTO "deliveries" VALUES(16,'80e769e3-059d-545e-8a81-be05e42d4d94',6,22,'flapping.x',0,0,0,0,'delivered',1,200,NULL,1791788474170,1791788474170);
INSERT INTO "deliveries" VALUES(17,'19bed6e4-288e-5489-9c09-18f4d4465502',7,23,'half-told.x',0,0,0,0,'failed',1,410,'The endpoint answered 410 Gone.',1791788475180,1791788475180);
INSERT INTO "deliveries" VALUES(18,'6c3230b1-b777-5ef4-9db8-1c50f718ba8f',8,24,'untold.x',0,0,0,0,'failed',1,503,'The endpoint answered 503 Service Unavailable.',1791788476190,1791788476190);
INSERT INTO "deliveries" VALUES(19,'a66dfaba-34d8-5967-90a8-7b0bdb13d395',8,25,'untold.x',0,0,0,0,'failed',1,503,'The endpoint answered 503 Service Unavailable.',1791788477200,1791788477200);
INSERT INTO "deliveries" VALUES(20,'b0ac69cc-ff24-5d7b-98c0-8fcd7d36bf01',8,26,'untold.x',0,0,0,0,'failed',1,503,'The endpoint answered 503 Service Unavailable.',1791788478210,1791788478210);
INSERT INTO "deliveries" VALUES(21,'e208d2e7-3c44-5b28-9283-5f3271f68288',1,27,'both.x',0,0,0,0,'pending',1,503,'The endpoint answered 503 Service Unavailable.',1791788479210,NULL);
INSERT INTO "deliveries" VALUES(22,'75c92b2c-45a8-5096-a993-214541bb035a',9,27,'both.x',0,0,1,0,'pending',1,503,'The endpoint answered 503 Service Unavailable.',1791788479210,NULL);
INSERT INTO "deliveries" VALUES(23,'419aa03f-a344-5c07-aab8-50532ac5dfee',10,28,'limited.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791788479220,NULL);
INSERT INTO "deliveries" VALUES(24,'1d09f16d-9401-5c48-b4ff-a65edaf452c0',11,29,'ordered.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791788480230,NULL);
INSERT INTO "deliveries" VALUES(25,'4c9e8e65-aec2-5314-be5a-a22f423b5490',11,30,'ordered.x',0,0,0,0,'pending',0,NULL,NULL,1791788481240,NULL);
INSERT INTO "deliveries" VALUES(26,'31ee0817-3a82-562e-8054-eb8f79bda4f5',11,31,'ordered.x',0,0,0,0,'delivered',1,200,NULL,1791788481250,1791788481250);
INSERT INTO "deliveries" VALUES(27,'0deaa1f5-8591-58de-8224-4ab422ee6e7d',11,32,'ordered.x',0,0,0,0,'pending',0,NULL,NULL,1791788482260,NULL);
INSERT INTO "deliveries" VALUES(28,'3c338d43-4d54-5ac5-b0ad-109a33226859',12,33,'erased.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791788482270,NULL);
INSERT INTO "deliveries" VALUES(29,'d21aca60-6372-5673-9177-9c0b9fa03ab9',13,34,'unswept.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791788483280,NULL);
INSERT INTO "deliveries" VALUES(30,'bec88cce-c7f6-518b-95cb-897ce23975ff',14,35,'unordered.x',0,0,0,0,'pending',1,500,'The endpoint answered 500 Internal Server Error.',1791788484290,NULL);
INSERT INTO "deliveries" VALUES(31,'dbb0bcd6-9a69-5090-9008-6cd7f5ec8e05',14,36,'unordered.x',0,0,0,0,'pending',0,NULL,NULL,1791788485300,NULL);
INSERT INTO "deliveries" VALUES(32,'caf2711b-709f-537e-9132-956df7ad58e7',15,37,'recovering.x',1,1,0,0,'delivered',1,200,NULL,1791788485310,1791788492420);
INSERT INTO "deliveries" VALUES(33,'6b198008-5a6b-5210-98c9-6933797423db',15,38,'recovering.x',1,1,0,0,'delivered',1,200,NULL,1791788486320,1791788492420);
INSERT INTO "deliveries" VALUES(34,'03f9753b-8acd-5781-b701-0e83d1b581de',16,42,'gathering.x',1,1,0,0,'pending',0,500,'The endpoint answered 500 Internal Server Error.',1791788487360,NULL);
INSERT INTO "deliveries" VALUES(35,'8956da74-e950-5263-9335-1a2deb47e5be',16,43,'gathering.x',1,1,0,0,'pending',0,500,'The endpoint answered 500 Internal Server Error.',1791788488370,NULL);
INSERT INTO "deliveries" VALUES(36,'047bed52-0143-5267-ad07-eddaab8fc2d5',16,44,'gathering.x',0,0,0,0,'failed',1,410,'The endpoint answered 410 Gone.',1791788489380,1791788489380);
INSERT INTO "deliveries" VALUES(37,'3093b973-980c-50b9-9187-4df9ac8342c3',17,46,'catching-up.x',1,1,0,0,'delivered',1,200,NULL,1791788490400,1791788492430);
INSERT INTO "deliveries" VALUES(38,'14001632-bc9d-520b-83d6-c66c06bae848',17,47,'catching-up.x',1,1,0,0,'pending',0,410,'The endpoint answered 410 Gone.',1791788491410,NULL);
INSERT INTO "deliveries" VALUES(39,'243d1e92-8081-5c06-a188-5ca9ed2f669d',16,49,'gathering.x',1,0,0,0,'pending',0,NULL,NULL,1791788492430,NULL);
INSERT INTO "deliveries" VALUES(40,'73ea1a42-11f6-59ca-9e03-2137452f65f4',17,48,'catching-up.x',1,1,0,0,'pending',0,NULL,NULL,1791788492420,NULL);
INSERT INTO "deliveries" VALUES(41,'d60aaab9-2f8b-59c3-8940-b62bca038b60',19,50,'noted.x',0,0,0,0,'failed',1,410,'The endpoint answered 410 Gone.',1791788492440,1791788492440);
INSERT INTO "deliveries" VALUES(42,'2a58169c-0d23-59c4-9779-b334612c477c',20,51,'killed.x',0,0,0,0,'pending',0,NULL,NULL,1791788493450,NULL);
INSERT INTO "deliveries" VALUES(43,'dd302e2e-8cf5-5320-8e65-f423179011aa',15,39,'recovering.x',1,1,0,0,'pending',0,NULL,NULL,1791788487330,NULL);
INSERT INTO "deliveries" VALUES(44,'4c261f4f-4a69-5b65-b31d-1a24da3910e8',15,40,'recovering.x',1,1,0,0,'pending',0,NULL,NULL,1791788487340,NULL);
INSERT INTO "deliveries" VALUES(45,'ea5071fa-e944-5bcf-93f2-285f5f239906',1,52,'billing.x',0,0,0,0,'pending',0,NULL,NULL,1791788493460,NULL);
INSERT INTO "deliveries" VALUES(46,'0d05c84d-8f87-5750-b6f5-6cba026d277c',1,53,'both.x',0,0,0,0,'pending',0,NULL,NULL,1791788493460,NULL);
INSERT INTO "deliveries" VALUES(47,'50c3de6b-0fa3-5730-be99-b3fd213d2ff1',9,53,'both.x',0,0,1,0,'pending',0,NULL,NULL,1791788493460,NULL);
CREATE TABLE encryption_keys (
	fingerprint TEXT NOT NULL, 
	PRIMARY KEY (fingerprint)
);
INSERT INTO "encryption_keys" VALUES('9f5d111c8d60840b');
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
);
INSERT INTO "events" VALUES(5,1,'billing-1','billing.x',1791788400010,1791788400010,1,1,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(6,1,'01a12ee9-4172-7c3c-916c-a6822ea8765b','webhook.test',1791788401010,1791788401010,1,NULL,NULL,35,X'7B226D657373616765223A225468697320697320612074657374206576656E742E227D');
INSERT INTO "events" VALUES(7,1,'billing-2','billing.x',1791788401020,1791788401020,1,1,NULL,0,X'');
INSERT INTO "events" VALUES(8,1,'deleted-1','deleted.x',1791788402030,1791788402030,1,2,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(9,1,'paused-1','paused.x',1791788403040,1791788403040,1,3,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(10,1,'paused-2','paused.x',1791788404050,1791788404050,1,3,NULL,7,X'7B226E223A327D');
INSERT INTO "events" VALUES(11,1,'paused-3','paused.x',1791788405060,1791788405060,0,3,NULL,7,X'7B226E223A337D');
INSERT INTO "events" VALUES(12,1,'paused-4','paused.x',1791788405070,1791788405070,0,3,NULL,0,X'');
INSERT INTO "events" VALUES(13,3,'dead-1','dead.x',1791788405080,1791788405080,1,5,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(14,3,'dead-2','dead.x',1791788406090,1791788406090,1,5,NULL,7,X'7B226E223A327D');
INSERT INTO "events" VALUES(15,3,'dead-3','dead.x',1791788407100,1791788407100,1,5,NULL,7,X'7B226E223A337D');
INSERT INTO "events" VALUES(16,3,'picky-1','picky.x',1791788408110,1791788408110,1,5,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(17,3,'picky-2','picky.x',1791788409120,1791788409120,1,5,NULL,7,X'7B226E223A327D');
INSERT INTO "events" VALUES(18,3,'picky-3','picky.x',1791788410130,1791788410130,1,5,NULL,7,X'7B226E223A337D');
INSERT INTO "events" VALUES(19,3,'picky-4','picky.x',1791788411140,1791788411140,1,5,NULL,7,X'7B226E223A347D');
INSERT INTO "events" VALUES(20,3,'flapping-1','flapping.x',1791788472150,1791788472150,1,6,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(21,3,'flapping-2','flapping.x',1791788473160,1791788473160,1,6,NULL,7,X'7B226E223A327D');
INSERT INTO "events" VALUES(22,3,'flapping-3','flapping.x',1791788474170,1791788474170,1,6,NULL,7,X'7B226E223A337D');
INSERT INTO "events" VALUES(23,3,'half-told-1','half-told.x',1791788475180,1791788475180,1,7,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(24,1,'untold-1','untold.x',1791788476190,1791788476190,1,8,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(25,1,'untold-2','untold.x',1791788477200,1791788477200,1,8,NULL,7,X'7B226E223A327D');
INSERT INTO "events" VALUES(26,1,'untold-3','untold.x',1791788478210,1791788478210,1,8,NULL,7,X'7B226E223A337D');
INSERT INTO "events" VALUES(27,1,'both-1','both.x',1583013599500,1791788479210,2,9,NULL,85,X'7B22746F74616C223A312E31302C22626967223A31323334353637383930313233343536373839303132332C22C3A9223A225C75303065395C2FF09F98805C7530303030222C227A223A3145332C2261223A5B5D7D');
INSERT INTO "events" VALUES(28,1,'limited-1','limited.x',1791788479220,1791788479220,1,10,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(29,1,'ordered-1','ordered.x',1791788480230,1791788480230,1,11,'a',7,X'7B226E223A317D');
INSERT INTO "events" VALUES(30,1,'ordered-2','ordered.x',1791788481240,1791788481240,1,11,'a',7,X'7B226E223A327D');
INSERT INTO "events" VALUES(31,1,'ordered-3','ordered.x',1791788481250,1791788481250,1,11,'b',7,X'7B226E223A337D');
INSERT INTO "events" VALUES(32,1,'ordered-4','ordered.x',1791788482260,1791788482260,1,11,'a',7,X'7B226E223A347D');
INSERT INTO "events" VALUES(33,4,'erased-1','erased.x',1791788482270,1791788482270,1,12,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(34,1,'unswept-1','unswept.x',1791788483280,1791788483280,1,13,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(35,1,'unordered-1','unordered.x',1791788484290,1791788484290,1,14,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(36,1,'unordered-2','unordered.x',1791788485300,1791788485300,1,14,NULL,7,X'7B226E223A327D');
INSERT INTO "events" VALUES(37,6,'recovering-1','recovering.x',1791788485310,1791788485310,1,17,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(38,6,'recovering-2','recovering.x',1791788486320,1791788486320,1,17,NULL,7,X'7B226E223A327D');
INSERT INTO "events" VALUES(39,6,'recovering-3','recovering.x',1791788487330,1791788487330,1,17,NULL,7,X'7B226E223A337D');
INSERT INTO "events" VALUES(40,6,'recovering-4','recovering.x',1791788487340,1791788487340,1,17,NULL,7,X'7B226E223A347D');
INSERT INTO "events" VALUES(41,6,'recovering-5','recovering.x',1791788487350,1791788487350,0,17,NULL,7,X'7B226E223A357D');
INSERT INTO "events" VALUES(42,6,'gathering-1','gathering.x',1791788487360,1791788487360,1,17,'a',7,X'7B226E223A317D');
INSERT INTO "events" VALUES(43,6,'gathering-2','gathering.x',1791788488370,1791788488370,1,17,'a',7,X'7B226E223A327D');
INSERT INTO "events" VALUES(44,6,'gathering-3','gathering.x',1791788489380,1791788489380,1,17,'a',7,X'7B226E223A337D');
INSERT INTO "events" VALUES(45,6,'gathering-4','gathering.x',1791788490390,1791788490390,0,17,'a',7,X'7B226E223A347D');
INSERT INTO "events" VALUES(46,6,'catching-up-1','catching-up.x',1791788490400,1791788490400,1,17,'a',7,X'7B226E223A317D');
INSERT INTO "events" VALUES(47,6,'catching-up-2','catching-up.x',1791788491410,1791788491410,1,17,'a',7,X'7B226E223A327D');
INSERT INTO "events" VALUES(48,6,'catching-up-3','catching-up.x',1791788492420,1791788492420,1,17,'a',7,X'7B226E223A337D');
INSERT INTO "events" VALUES(49,6,'gathering-5','gathering.x',1791788492430,1791788492430,1,17,'a',7,X'7B226E223A357D');
INSERT INTO "events" VALUES(50,6,'noted-1','noted.x',1791788492440,1791788492440,1,19,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(51,1,'killed-1','killed.x',1791788493450,1791788493450,1,20,NULL,7,X'7B226E223A317D');
INSERT INTO "events" VALUES(52,1,'billing-3','billing.x',1791788493460,1791788493460,1,20,NULL,7,X'7B226E223A337D');
INSERT INTO "events" VALUES(53,1,'both-2','both.x',1791788493460,1791788493460,2,20,NULL,3,X'5B325D');
INSERT INTO "events" VALUES(54,1,'both-3','both.x',1791788493460,1791788493460,2,20,NULL,3,X'5B335D');
CREATE TABLE fan_outs (
	event_pk INTEGER NOT NULL, 
	account_pk BIGINT NOT NULL, 
	count INTEGER NOT NULL, 
	recipients TEXT NOT NULL, 
	PRIMARY KEY (event_pk)
);
INSERT INTO "fan_outs" VALUES(54,1,2,'[[1,0,false],[9,0,true]]');
CREATE TABLE history (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	webhook_pk BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	actor TEXT NOT NULL, 
	change JSON NOT NULL, 
	FOREIGN KEY(webhook_pk) REFERENCES webhooks (pk)
);
INSERT INTO "history" VALUES(1,1,1791788400000,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/billing", "events": ["billing.*"]}');
INSERT INTO "history" VALUES(2,1,1791788400000,'admin','{"kind": "edited", "fields": {"events": {"from": ["billing.*"], "to": ["billing.*", "both.*"]}, "description": {"from": null, "to": "Invoices"}}}');
INSERT INTO "history" VALUES(3,1,1791788400000,'admin','{"kind": "secret_rotated", "grace": "1d"}');
INSERT INTO "history" VALUES(4,2,1791788402020,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/deleted", "events": ["deleted.*"]}');
INSERT INTO "history" VALUES(5,2,1791788403030,'admin','{"kind": "deleted"}');
INSERT INTO "history" VALUES(6,3,1791788403030,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/paused", "events": ["paused.*"]}');
INSERT INTO "history" VALUES(7,3,1791788404050,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(8,4,1791788405070,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/dead", "events": ["dead.*"]}');
INSERT INTO "history" VALUES(9,5,1791788405070,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/picky", "events": ["picky.*"]}');
INSERT INTO "history" VALUES(10,6,1791788472140,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/flapping", "events": ["flapping.*"]}');
INSERT INTO "history" VALUES(11,7,1791788475170,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/half-told", "events": ["half-told.*"]}');
INSERT INTO "history" VALUES(12,7,1791788475180,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(13,8,1791788476180,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/untold", "events": ["untold.*"]}');
INSERT INTO "history" VALUES(14,8,1791788478210,'system','{"kind": "paused", "reason": "failures"}');
INSERT INTO "history" VALUES(15,9,1791788479210,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/wire", "events": ["both.*"]}');
INSERT INTO "history" VALUES(16,10,1791788479210,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/limited", "events": ["limited.*"]}');
INSERT INTO "history" VALUES(17,11,1791788480220,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/ordered", "events": ["ordered.*"]}');
INSERT INTO "history" VALUES(18,12,1791788482260,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/erased", "events": ["erased.*"]}');
INSERT INTO "history" VALUES(19,13,1791788483270,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/unswept", "events": ["unswept.*"]}');
INSERT INTO "history" VALUES(20,13,1791788484280,'admin','{"kind": "paused", "reason": "manual"}');
INSERT INTO "history" VALUES(21,14,1791788484280,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/unordered", "events": ["unordered.*"]}');
INSERT INTO "history" VALUES(22,14,1791788485300,'admin','{"kind": "edited", "fields": {"ordered": {"from": true, "to": false}}}');
INSERT INTO "history" VALUES(23,15,1791788485300,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/recovering", "events": ["recovering.*"]}');
INSERT INTO "history" VALUES(24,16,1791788485300,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/gathering", "events": ["gathering.*"]}');
INSERT INTO "history" VALUES(25,17,1791788485300,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/catching-up", "events": ["catching-up.*"]}');
INSERT INTO "history" VALUES(26,15,1791788486320,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(27,16,1791788489380,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(28,17,1791788491410,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(29,15,1791788492420,'admin','{"kind": "resumed"}');
INSERT INTO "history" VALUES(30,16,1791788492420,'admin','{"kind": "resumed"}');
INSERT INTO "history" VALUES(31,17,1791788492430,'admin','{"kind": "resumed"}');
INSERT INTO "history" VALUES(32,18,1791788492430,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/system", "events": ["*"]}');
INSERT INTO "history" VALUES(33,19,1791788492430,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/noted", "events": ["noted.*"]}');
INSERT INTO "history" VALUES(34,19,1791788492440,'system','{"kind": "paused", "reason": "gone"}');
INSERT INTO "history" VALUES(35,20,1791788493440,'admin','{"kind": "created", "url": "https://127.0.0.1:35133/killed", "events": ["killed.*"]}');
CREATE TABLE lanes (
	webhook_pk INTEGER NOT NULL, 
	account_pk BIGINT NOT NULL, 
	holder TEXT, 
	due_at BIGINT, 
	width INTEGER NOT NULL, 
	stalled BOOLEAN NOT NULL, 
	lags BOOLEAN DEFAULT 0 NOT NULL, 
	next_start_at BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (webhook_pk)
);
INSERT INTO "lanes" VALUES(1,1,NULL,1791788493460,32,0,0,0);
INSERT INTO "lanes" VALUES(2,1,NULL,NULL,32,0,0,0);
INSERT INTO "lanes" VALUES(3,1,NULL,NULL,32,0,0,0);
INSERT INTO "lanes" VALUES(4,3,NULL,1791790272140,32,0,0,0);
INSERT INTO "lanes" VALUES(5,3,NULL,1791790272140,32,0,0,0);
INSERT INTO "lanes" VALUES(6,3,NULL,NULL,32,0,0,0);
INSERT INTO "lanes" VALUES(7,3,NULL,NULL,32,0,0,0);
INSERT INTO "lanes" VALUES(8,1,NULL,NULL,32,0,0,0);
INSERT INTO "lanes" VALUES(9,1,NULL,1791788493460,32,0,0,0);
INSERT INTO "lanes" VALUES(10,1,NULL,1791789079220,4,0,0,1791788479608);
INSERT INTO "lanes" VALUES(11,1,NULL,1791788540230,32,0,0,0);
INSERT INTO "lanes" VALUES(12,4,NULL,1791788542270,32,0,0,0);
INSERT INTO "lanes" VALUES(13,1,NULL,NULL,32,0,0,0);
INSERT INTO "lanes" VALUES(14,1,NULL,1791788544290,32,0,0,0);
INSERT INTO "lanes" VALUES(15,6,NULL,1791788493450,32,0,0,0);
INSERT INTO "lanes" VALUES(16,6,NULL,NULL,32,0,0,0);
INSERT INTO "lanes" VALUES(17,6,'53addffacfdc41f8a615f811920724b2',NULL,32,0,0,0);
INSERT INTO "lanes" VALUES(18,7,NULL,NULL,32,0,0,0);
INSERT INTO "lanes" VALUES(19,6,NULL,NULL,32,0,0,0);
INSERT INTO "lanes" VALUES(20,1,'53addffacfdc41f8a615f811920724b2',NULL,32,0,0,0);
CREATE TABLE nodes (
	id TEXT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	key_fingerprint TEXT NOT NULL, 
	busy_lanes INTEGER, 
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
INSERT INTO "notices" VALUES(2,'b5db99bb-3e53-4674-b557-92315a3e41c2',7,'gone',1,'The endpoint answered 410 Gone.',1791788475180,'["cto@globex.example"]',1,1791788477180);
INSERT INTO "notices" VALUES(3,'c3b18951-1eca-423b-889e-1d97c486e768',8,'failures',3,'The endpoint answered 503 Service Unavailable.',1791788478210,NULL,0,1791788478210);
INSERT INTO "notices" VALUES(4,'1aec8c5f-1e16-4f6f-8dc6-4541080172c2',15,'gone',2,'The endpoint answered 410 Gone.',1791788486320,NULL,0,1791788486320);
INSERT INTO "notices" VALUES(5,'b9d07dd4-4b44-47e6-8c4d-c8c10a379008',16,'gone',3,'The endpoint answered 410 Gone.',1791788489380,NULL,0,1791788489380);
INSERT INTO "notices" VALUES(6,'987ee3a4-4f78-4f68-b35a-cdf0ef9ba2d0',17,'gone',2,'The endpoint answered 410 Gone.',1791788491410,NULL,0,1791788491410);
INSERT INTO "notices" VALUES(7,'d77ecb51-84dc-447b-8f14-8d042f3fdacc',19,'gone',1,'The endpoint answered 410 Gone.',1791788492440,NULL,0,1791788492440);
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
INSERT INTO "queue" VALUES(7,4,0,0,2,1791790272140,NULL,NULL,13);
INSERT INTO "queue" VALUES(8,4,0,0,2,1791790272140,NULL,NULL,14);
INSERT INTO "queue" VALUES(9,4,0,0,2,1791790272140,NULL,NULL,15);
INSERT INTO "queue" VALUES(10,5,0,0,2,1791790272140,NULL,NULL,16);
INSERT INTO "queue" VALUES(11,5,0,0,2,1791790272140,NULL,NULL,17);
INSERT INTO "queue" VALUES(12,5,0,0,2,1791790272140,NULL,NULL,18);
INSERT INTO "queue" VALUES(21,1,0,0,1,1791788539210,NULL,NULL,27);
INSERT INTO "queue" VALUES(22,9,0,0,1,1791788539210,NULL,NULL,27);
INSERT INTO "queue" VALUES(23,10,0,0,1,1791789079220,NULL,NULL,28);
INSERT INTO "queue" VALUES(24,11,0,0,1,1791788540230,'11 0 a',1,29);
INSERT INTO "queue" VALUES(25,11,0,-1,0,1791788481240,'11 0 a',0,30);
INSERT INTO "queue" VALUES(27,11,0,-1,0,1791788482260,'11 0 a',0,32);
INSERT INTO "queue" VALUES(28,12,0,0,1,1791788542270,NULL,NULL,33);
INSERT INTO "queue" VALUES(29,13,0,0,1,1791788543280,NULL,NULL,34);
INSERT INTO "queue" VALUES(30,14,0,0,1,1791788544290,'14 0 ',1,35);
INSERT INTO "queue" VALUES(31,14,0,-1,0,1791788485300,'14 0 ',0,36);
INSERT INTO "queue" VALUES(34,16,1,0,8,1791788492420,'16 1 a',1,42);
INSERT INTO "queue" VALUES(35,16,1,-1,8,1791788492420,'16 1 a',0,43);
INSERT INTO "queue" VALUES(38,17,1,1798716218757493,8,1791788492430,'17 1 a',1,47);
INSERT INTO "queue" VALUES(39,16,1,-1,0,1791788492430,'16 1 a',0,49);
INSERT INTO "queue" VALUES(40,17,1,-1,8,1791788492430,'17 1 a',0,48);
INSERT INTO "queue" VALUES(42,20,0,1798716218859082,0,1791788493450,NULL,NULL,51);
INSERT INTO "queue" VALUES(43,15,1,0,8,1791788493450,NULL,NULL,39);
INSERT INTO "queue" VALUES(44,15,1,0,8,1791788493450,NULL,NULL,40);
INSERT INTO "queue" VALUES(45,1,0,0,0,1791788493460,NULL,NULL,52);
INSERT INTO "queue" VALUES(46,1,0,0,0,1791788493460,NULL,NULL,53);
INSERT INTO "queue" VALUES(47,9,0,0,0,1791788493460,NULL,NULL,53);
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
	finished_at BIGINT, 
	FOREIGN KEY(webhook_pk) REFERENCES webhooks (pk)
);
INSERT INTO "recoveries" VALUES(1,'7a53dcfd-adf5-4270-8297-b0d97680700f',1,0,1791788400001,1791788400001,1,0,0,0,0,0,0,1791788400000,1791788400000);
INSERT INTO "recoveries" VALUES(2,'732e6ae9-a84e-4cd6-aef8-5d868059c3d2',15,1,1791788485310,1791788492421,1,5,0,4,0,1791788492421,33,1791788492420,NULL);
INSERT INTO "recoveries" VALUES(3,'d9fe401c-17bc-4524-9f10-abb007d10e31',16,1,1791788487360,1791788492421,1,4,0,2,0,1791788488370,35,1791788492420,NULL);
INSERT INTO "recoveries" VALUES(4,'87ddbcef-1f8d-4936-a1d3-ed51c8cfba6a',17,1,1791788490400,1791788492431,1,3,1,3,1,1791788492431,38,1791788492430,NULL);
CREATE TABLE sign_ins (
	hash TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	account_pk BIGINT, 
	actor TEXT NOT NULL, 
	read_only BOOLEAN NOT NULL, 
	webhook_id TEXT, 
	expires_at BIGINT NOT NULL, 
	PRIMARY KEY (hash), 
	FOREIGN KEY(account_pk) REFERENCES accounts (pk)
);
INSERT INTO "sign_ins" VALUES('d643b71d2ed5159a0036ea5fed4cccb57862e8d9f35e158333839c7da6297ba0','link',1,'portal:ann',0,NULL,1791789393460);
INSERT INTO "sign_ins" VALUES('4ab8d9d8c84ae400908e6bcec568f5843ef03ff56160f4aa5ec5a698537005cf','portal',1,'portal:ann',0,NULL,1791831693460);
INSERT INTO "sign_ins" VALUES('4ae5b37b40a158064acbe94ca7cfd140da7e84d544775e567dbab5a2699ae740','console',NULL,'admin',0,NULL,1791831693460);
INSERT INTO "sign_ins" VALUES('abc124cac748ae94d965ef09d17e3e90dff67ceae44842191532cb6b94c62c1f','link',1,'portal:bob',0,'647ef221-0224-4766-a744-51d28d68cc93',1791789393460);
INSERT INTO "sign_ins" VALUES('342f5e9897671552dc4f283ce32d6fc299d695c4a173c530b9a5572957dbdce6','link',1,'portal',1,NULL,1791789393460);
CREATE TABLE skips (
	event_pk BIGINT NOT NULL, 
	webhook_pk BIGINT NOT NULL, 
	accepted_at BIGINT, 
	PRIMARY KEY (event_pk, webhook_pk)
)
 WITHOUT ROWID

;
INSERT INTO "skips" VALUES(12,3,NULL);
INSERT INTO "skips" VALUES(11,3,1791788405060);
INSERT INTO "skips" VALUES(41,15,1791788487350);
INSERT INTO "skips" VALUES(45,16,1791788490390);
CREATE TABLE system_events (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_pk BIGINT NOT NULL, 
	type TEXT NOT NULL, 
	data TEXT NOT NULL, 
	at BIGINT NOT NULL
);
INSERT INTO "system_events" VALUES(1,6,'webhook.paused','{"account":"initech","webhook_id":"90c10190-63ad-41a6-8346-4bf80a27d728","reason":"gone"}',1791788492440);
INSERT INTO "system_events" VALUES(2,6,'delivery.failed','{"account":"initech","webhook_id":"90c10190-63ad-41a6-8346-4bf80a27d728","delivery_id":"d60aaab9-2f8b-59c3-8940-b62bca038b60","event_id":"noted-1","event":"noted.x","attempts":1,"last_status_code":410,"last_error":"The endpoint answered 410 Gone."}',1791788492440);
CREATE TABLE tags (
	event_pk BIGINT NOT NULL, 
	tag TEXT NOT NULL, 
	account_pk BIGINT NOT NULL, 
	accepted_at BIGINT NOT NULL, 
	PRIMARY KEY (event_pk, tag)
)
 WITHOUT ROWID

;
INSERT INTO "tags" VALUES(5,'invoice:7',1,1791788400010);
INSERT INTO "tags" VALUES(5,'user:42',1,1791788400010);
INSERT INTO "tags" VALUES(33,'user:42',4,1791788482270);
CREATE TABLE tallies (
	webhook_pk BIGINT NOT NULL, 
	period BIGINT NOT NULL, 
	succeeded INTEGER NOT NULL, 
	failed INTEGER NOT NULL, 
	PRIMARY KEY (webhook_pk, period)
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES(1,1791788400000,3,2);
INSERT INTO "tallies" VALUES(2,1791788400000,0,1);
INSERT INTO "tallies" VALUES(3,1791788400000,0,2);
INSERT INTO "tallies" VALUES(4,1791788400000,0,6);
INSERT INTO "tallies" VALUES(5,1791788400000,1,6);
INSERT INTO "tallies" VALUES(6,1791788400000,1,2);
INSERT INTO "tallies" VALUES(7,1791788400000,0,1);
INSERT INTO "tallies" VALUES(8,1791788400000,0,3);
INSERT INTO "tallies" VALUES(9,1791788400000,0,1);
INSERT INTO "tallies" VALUES(10,1791788400000,0,1);
INSERT INTO "tallies" VALUES(11,1791788400000,1,1);
INSERT INTO "tallies" VALUES(12,1791788400000,0,1);
INSERT INTO "tallies" VALUES(13,1791788400000,0,1);
INSERT INTO "tallies" VALUES(14,1791788400000,0,1);
INSERT INTO "tallies" VALUES(15,1791788400000,2,2);
INSERT INTO "tallies" VALUES(16,1791788400000,0,3);
INSERT INTO "tallies" VALUES(17,1791788400000,1,2);
INSERT INTO "tallies" VALUES(19,1791788400000,0,1);
CREATE TABLE tokens (
	pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	hash TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	account_pk BIGINT, 
	name TEXT, 
	created_at BIGINT NOT NULL, 
	FOREIGN KEY(account_pk) REFERENCES accounts (pk)
);
INSERT INTO "tokens" VALUES(1,'bfb260e8-0630-405a-ab56-6706ca3f181e','7a6fdf3c54679bc80681d9d0789403a09879abec337153ca3ff6f93a2c814ab6','admin',NULL,'Deploys',1791788400000);
INSERT INTO "tokens" VALUES(2,'9d3c5c75-c644-4637-9eaa-04db11d4ed8b','7626b0e90b0c25f05b43884f9df03b6408cb47736a62508398e7430b726b0aac','publish',NULL,NULL,1791788400000);
INSERT INTO "tokens" VALUES(3,'bb56b666-dbbb-4aa5-b82a-dc72aafc6388','7dce4f8b5970f043a087a632015d0571b2b3fcbb270f1fb89d1269471a97e6aa','account',1,NULL,1791788400000);
INSERT INTO "tokens" VALUES(4,'b679badd-9e2e-419e-a7ad-4e64d2129ed4','2fb748fdfced1df577c58522c0b28c53db0d6a4081a6eb32b5a585189abe1ccc','metrics',NULL,NULL,1791788400000);
CREATE TABLE traffic (
	period BIGINT NOT NULL, 
	holder TEXT NOT NULL, 
	succeeded INTEGER NOT NULL, 
	failed INTEGER NOT NULL, 
	PRIMARY KEY (period, holder)
)
 WITHOUT ROWID

;
INSERT INTO "traffic" VALUES(1791788400000,'53addffacfdc41f8a615f811920724b2',4,10);
INSERT INTO "traffic" VALUES(1791788460000,'53addffacfdc41f8a615f811920724b2',5,27);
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
	credentials TEXT NOT NULL, 
	FOREIGN KEY(account_pk) REFERENCES accounts (pk)
);
INSERT INTO "webhooks" VALUES(1,'7982011c-100b-42a1-9bc6-b764bdc82c67',1,'active',0,3,NULL,NULL,NULL,NULL,1791788401020,0,1791788400000,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:35133/billing','["billing.*", "both.*"]','Invoices','["X-Key"]','gAAAAABrNjs4dsY5H7Jx2DO0x_nD1_4W3qM0ErgRv9rEmaQsL-HzJmE1X4Z5CCzunijBBib9SYaipfc15ZNVPCTJag0tlat5NHs6WGEDXT99JqtjlvmA9M7pQF7nHCQT82k3lN0oZO5eAew630nESj8b4cxKuQ-bNEprArcMMA_nFCcthNrUr8t0i-_ismDBKui3ypuShr_KEVJKqqmD5OAdxNaAR6PAorNbWPPdO0zwGQFsJvkpkCKDQ-WJ1y_G7AQSh_JRov-UeHv80KYOZa3ug0u2lzJ5BABAb9u5fMWWUUzsgR3ND08=');
INSERT INTO "webhooks" VALUES(2,'95ff3579-01eb-4812-ab7c-a23cb826a5fc',1,'deleted',1,1,NULL,NULL,1791788403030,NULL,1791788402030,0,1791788402020,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:35133/deleted','["deleted.*"]',NULL,'[]','');
INSERT INTO "webhooks" VALUES(3,'647ef221-0224-4766-a744-51d28d68cc93',1,'paused',1,1,'gone',1791788404050,NULL,NULL,1791788403040,1,1791788403030,1791788403040,1,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:35133/paused','["paused.*"]',NULL,'[]','gAAAAABrNjs40Lv300RXnS-iO4sszltgp-tq4A5yQPXAtxfxtWaC94EHGuPl_7QAsbctOnLGP1_tuD12WcBztRtV0oyQ2QJUqE4m-TCHL4kMdJmR8rt9wvhMZLfLwAaEaVwx1QJHr2i2Lx5ww-MAzWoY9Dltq5INUEJrN8VP_8PzQb6iHxiokEAYRpZfZTp9fUWECLOgZBCd');
INSERT INTO "webhooks" VALUES(4,'1e0f217c-8498-4f79-83fd-ac393d177323',3,'active',0,0,NULL,NULL,NULL,NULL,1791788405080,0,1791788405070,NULL,0,32,NULL,0,NULL,0,'[60000, 1800000]',NULL,0,'https://127.0.0.1:35133/dead','["dead.*"]',NULL,'[]','gAAAAABrNjs5OmvwnOqhodCx9TCFNopUzO2l0ryR2vN-f3q6UnE_CLpRhWpEBCEErcwcB_Dt4iCudOS2wjwJkfMbc8SskRZk-Ueg70-8daNwy5EEO5qR0pNczAolXLAa1A_xVS2P-trgZ3aKDVvVIlVbRFRTnC_u48zdfQr6s_8W72wUYqdVdFk1Bzti7iGe9_xRiUVjClYR');
INSERT INTO "webhooks" VALUES(5,'2da6e552-7724-46ce-9653-7c0009952da1',3,'active',0,0,NULL,NULL,NULL,NULL,1791788472140,0,1791788405070,NULL,0,32,NULL,0,NULL,0,'[60000, 1800000]',NULL,0,'https://127.0.0.1:35133/picky','["picky.*"]',NULL,'[]','gAAAAABrNjs5OYEoILP5LHIC8HHTnZNeHJ2u76MM9Xk7w_ruXT_4FnWPRwgGQjaPeDX_Obum6-NRxB52TYf8gCJHIuCH0aaKKVNz7ohtDGCLjyB8of3mlIbOERUgeM7VSFl96xbkc5le-Apqz7rMZ9K5ETBE20R1F695BB7NsfctEW4hQagKkQyjVn0k4J0_ScRMbCAVv43Z');
INSERT INTO "webhooks" VALUES(6,'538101dc-a5f0-47a9-9bd8-bc8b6d9ba1bf',3,'active',0,0,NULL,NULL,NULL,NULL,NULL,0,1791788472140,1791788472150,0,32,NULL,0,NULL,0,'[]',NULL,0,'https://127.0.0.1:35133/flapping','["flapping.*"]',NULL,'[]','gAAAAABrNjs58ZcRE5C2CvP-oi3YXBMPEI23i7SkOu9_NePoHhsIDw0zzaPf2uWSkR8C8b8zDKpHDf1zyin07TVwbwivrhELaHbvrDPCrv-kk5-UY68ui8s9SQnaA7Ha-F2T0idmQjSFHRxcWLtnwZ-92YYYDomsHtWRaDlUIYhDiijOk3DLcYvmOoLt47vsaxyIicwl0saI');
INSERT INTO "webhooks" VALUES(7,'689668de-c303-400f-8128-914f035e676c',3,'paused',1,1,'gone',1791788475180,NULL,NULL,1791788475180,1,1791788475170,1791788475180,1,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:35133/half-told','["half-told.*"]',NULL,'[]','gAAAAABrNjs5xDaZ1dfoq3RdyGYLfgUVnlMRzHv9cLLCnkE5RTvFYRNoW5PSXN9HZhInI9Mtcqsx7Ko7lMl4GWQzaV0CWDVJsEXTaHnz-b-UYsnRraStNs6CaMHxnh76gAW0LXkLFI3tS3oZIr8yI98Ik9CAsGddCzuMf1SsbpoFt-sogoR2g7fyRBnbs0NC2kReIVVln-le');
INSERT INTO "webhooks" VALUES(8,'d75a293b-0da8-43d8-8d36-7c361ba7570e',1,'paused',1,1,'failures',1791788478210,NULL,NULL,1791788476190,3,1791788476180,1791788476190,1,32,NULL,0,NULL,0,'[]',NULL,0,'https://127.0.0.1:35133/untold','["untold.*"]',NULL,'[]','gAAAAABrNjs52AI_4HJhQ4vjyT4SJDtbEDhqcipIY3WCt89HtgxrZOfadna1I249iB4bkUY6rlTDHSPw-cZ4fWpJ0Ry3zmdCdWJvOMFMSto9VvZRjIu5pt5npfPmH4bQY1un7w84oHPFkMzEVvupY0IASPaPdL2wD45chJXLkTZu0Ql-S7egRmpNRXTVuAMDUOGv37YeT2Ci');
INSERT INTO "webhooks" VALUES(9,'3d5d8d90-165d-44af-8bd4-31722b183cec',1,'active',0,0,NULL,NULL,NULL,NULL,1791788479210,0,1791788479210,NULL,0,32,NULL,0,NULL,0,NULL,'{"body": "data", "signed": "{timestamp}.{body}", "algorithm": "sha1", "encoding": "base64", "headers": {"X-Acme-Signature": "sha1={signature}", "X-Acme-Topic": "{event}"}}',1,'https://127.0.0.1:35133/wire','["both.*"]',NULL,'[]','gAAAAABrNjs54rysVCwzVRG1S7n-f2MrgF_dul2qix2hTFq46a52P2tH2E37ds9BugYHn-Y5UkfC_Erlzgutb3LK_9LtZN1LVYe1e7Bjh4YNJx6OSP4EL-NTpxaQW-ERJiIioSqALvuIex7iyuG5KmU9rKGPBRwBKK0_xNAZJbb5s7vcOaFHGF8=');
INSERT INTO "webhooks" VALUES(10,'c0336384-36e7-4c8e-add4-581f2b8f5957',1,'active',0,0,NULL,NULL,NULL,NULL,1791788479220,0,1791788479210,NULL,0,4,2.5,0,NULL,0,'[600000, 7200000]',NULL,0,'https://127.0.0.1:35133/limited','["limited.*"]',NULL,'[]','gAAAAABrNjs5wWQoh58_cpAU4oWJm9lDXQEhzjRlkO1-ryalr-jX0L2qUz2HJZMZD_QkHW2mHNiNc_Vi8JiWQ6-AIgm39q5rffvcG6_LC5PxERDozIA-04U1rGkllDab1Vnwm72dInvVe0TgSHYTXTALrSWAk1iFfg==');
INSERT INTO "webhooks" VALUES(11,'e6484a6a-4cdb-417d-b2ec-2eab04b26893',1,'active',0,0,NULL,NULL,NULL,NULL,NULL,0,1791788480220,NULL,0,32,NULL,1,NULL,0,NULL,NULL,0,'https://127.0.0.1:35133/ordered','["ordered.*"]',NULL,'[]','gAAAAABrNjs5in7OE_IyIzov3PX36mSiTfVrSuedt-_wC2jQNFwFNBdUMdUPGFUphMitrOhyqgx2tU8Gxif4oEumf_aPVk43Cit8u-1QTobFcBADmtaTynLxuxkLm3JwccMYhipTeZ_hmKsZhtQ54_i042SbkQvTmryibsHL0P40v4sC7XZerUzwZ7nRfDkJm1BOzuLg27wN');
INSERT INTO "webhooks" VALUES(12,'0c16af3a-2579-4337-a3a2-f73a4015e388',4,'deleted',1,1,NULL,NULL,1791788483270,NULL,1791788482270,0,1791788482260,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'','["erased.*"]',NULL,'[]','');
INSERT INTO "webhooks" VALUES(13,'39418775-6714-4b50-9cdf-1f1d10a8ad18',1,'paused',1,1,'manual',1791788484280,NULL,1791788484280,1791788483280,0,1791788483270,1791788483280,1,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:35133/unswept','["unswept.*"]',NULL,'[]','gAAAAABrNjs6gvQufNUjLNIX6cqeEBVZCF7N56MdIMJ70LQwm5CX4jFToYXOeK_06XYeTrrKONU_2Oz50XqPLoRUp_koEULHTvVcj6fuouB5VvP5TWybrxXbKgNTD6b0lH4901hR3LxTt1AahnfCmPfxOP_8dMUdwVcDGtIhfUa3lHKHfQcDWA74F9aJM0tvuGwt8zcJHYm_');
INSERT INTO "webhooks" VALUES(14,'8b9d7dd8-770d-465e-9c51-f07b48131b32',1,'active',0,1,NULL,NULL,NULL,NULL,1791788484290,0,1791788484280,NULL,0,32,NULL,0,1791788485300,0,NULL,NULL,0,'https://127.0.0.1:35133/unordered','["unordered.*"]',NULL,'[]','gAAAAABrNjs6AxGuIcX5jtXztms_FSvCacvigZnINAANU7ct8Lr-Qnwx_Hbvpmjwmu_2TJWwAOJN-qZZp-N7PTf_CqGEV1HQCR_EraqTy9hE_XX96zo46C7H5WQDETLl0cGgCOjrfqCu_qS_u9MGpp7Y3NBQRkcglZqt2somPeYxneHVLkG7Gq8gP-ZHrIOsEuwAqeNIKxQM');
INSERT INTO "webhooks" VALUES(15,'aa14e63c-8e4d-418a-b9ef-fb373103c5d4',6,'active',1,2,NULL,NULL,NULL,NULL,NULL,0,1791788485300,1791788485310,0,32,NULL,0,NULL,0,'[]',NULL,0,'https://127.0.0.1:35133/recovering','["recovering.*"]',NULL,'[]','gAAAAABrNjs6UkQFZrlqmO3D_cFTCdyAmhgP_Xx_xbqDuwHqCkSCVwnyITUp17iQ9vkMu_qzffeQpZvLNqddM7TVnEiKdQWld52VSHwjom-UXBIxrAqt_J1-js76uK_SN2Bpp374Dyq_tf6BX7OnP_-Qk8ItRHFoRbavikf0Ne5g9pFnlXwIyin2F2FvLqqMPSC_YCFKeuTL');
INSERT INTO "webhooks" VALUES(16,'21288710-e87a-44c9-a794-57e5eb87fcd1',6,'active',1,3,NULL,NULL,NULL,NULL,NULL,0,1791788485300,1791788487360,1,32,NULL,1,NULL,1,'[]',NULL,0,'https://127.0.0.1:35133/gathering','["gathering.*"]',NULL,'[]','gAAAAABrNjs6r9bK1ReZkKZCHmx9S6c6nxRczBozH3tLTZNLX8wCSp1MJJmJ4sqd254cUyumN8hvWtSDKWtoHt71bmLBQdp1u6UUiZsz_0EoMTHYVKqZX7jxWKY9BV9cvhOfcqH77ZjDU1bUN_9JkH7locmZoBD7KJLnoG0sZUT38Ai3G9D5SOsfLNZfwsJClWElhO4ZJMy6');
INSERT INTO "webhooks" VALUES(17,'0ae233df-c142-4768-ba40-47381cd7ea86',6,'active',1,3,NULL,NULL,NULL,NULL,NULL,0,1791788485300,1791788490400,0,32,NULL,1,NULL,0,'[]',NULL,0,'https://127.0.0.1:35133/catching-up','["catching-up.*"]',NULL,'[]','gAAAAABrNjs6rtT5TaalR89zcxzJCBCoyIRr73YLmSFNis2SlFdAvQg1VDpBZcmYcpW0Tf_fD1m12oguSuNrg3_8MFNdjDjK9LRgnpzDI86WbDty2VbG6h2QyjuTs14QqiUeouyYjffFjf-p0Ay7CZI6IjjTQ823-HNg8mPl1-Qj4Gtc4xPCb1dsFfhgMVV1_239kzR_nmtC');
INSERT INTO "webhooks" VALUES(18,'4f83a238-6136-47aa-83f7-efbbef19d837',7,'active',0,0,NULL,NULL,NULL,NULL,NULL,0,1791788492430,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:35133/system','["*"]',NULL,'[]','gAAAAABrNjs6GGwTrhQOlSpf3-k5acZ8zk__PciE9TGeJ6TWqI9IbanunYFoa4nMfFlzvpOslYczOVkyLz2zg_Aqqo2DhwFMWfw03lqm9ifg6aq-WlzfCCQpE0xxz_8WU9-loyBuTHNe1XicCNR80zXvutZaEyhAKAGyGMw_6wmG793hqHqHP7qBetEguyahyhrfCqsdqPkH');
INSERT INTO "webhooks" VALUES(19,'90c10190-63ad-41a6-8346-4bf80a27d728',6,'paused',1,1,'gone',1791788492440,NULL,1791788492440,1791788492440,1,1791788492430,1791788492440,1,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:35133/noted','["noted.*"]',NULL,'[]','gAAAAABrNjs6-MxUayThTALFZk7vem6Ey8pT-cxJpazAad-QY1TEsjbZP9nOwTTmCUEN45JuBAManUHIhrolpb_Yv349QsH5NjFSxmrF1_G6ibe7_qsKTF_6OXEdfUUyBqzXz8hiTxdhGQYzS1uOBeif5r56z8M3engBmzfN6t_fok7U6zMyOCzFajWCS413ydkZNMAgHohm');
INSERT INTO "webhooks" VALUES(20,'9dc36db4-5aaf-4328-b9e2-39f893f2bf4f',1,'active',0,0,NULL,NULL,NULL,NULL,NULL,0,1791788493440,NULL,0,32,NULL,0,NULL,0,NULL,NULL,0,'https://127.0.0.1:35133/killed','["killed.*"]',NULL,'[]','gAAAAABrNjs6fsgaW9MoBRmwUXkDdNByVqeZsR4KD723H4Q2sP4LPOrVRP-BUG2Sr1h_97frEOAd3Lg08di0VdTo00Gregvpp7s7rKVXN6d2b10cArVhXSSsvmVqyIGWatau0Jirb0CauaSn6j-qCAGl2yi-KEQLNBgUiodaJD26VOGEgKQ5TywsMgompbX-rgyKssdqD6na');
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
CREATE INDEX lanes_free ON lanes (stalled, due_at) WHERE holder IS NULL AND due_at IS NOT NULL;
CREATE INDEX lanes_held ON lanes (holder) WHERE holder IS NOT NULL;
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('accounts',7);
INSERT INTO "sqlite_sequence" VALUES('events',54);
INSERT INTO "sqlite_sequence" VALUES('event_types',1);
INSERT INTO "sqlite_sequence" VALUES('tokens',6);
INSERT INTO "sqlite_sequence" VALUES('webhooks',20);
INSERT INTO "sqlite_sequence" VALUES('history',35);
INSERT INTO "sqlite_sequence" VALUES('recoveries',4);
INSERT INTO "sqlite_sequence" VALUES('deliveries',47);
INSERT INTO "sqlite_sequence" VALUES('notices',7);
INSERT INTO "sqlite_sequence" VALUES('system_events',2);
COMMIT;
