-- A store of schema version 1, as SQLite dumps it. Every release must read it, so it never changes.
PRAGMA application_id = 1196573778;
PRAGMA user_version = 1;
BEGIN;
PRAGMA defer_foreign_keys = ON;
CREATE TABLE batches (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    manifest TEXT NOT NULL);
CREATE TABLE bundle_pieces (
    upload TEXT NOT NULL,
    number BIGINT NOT NULL,
    stored_at BIGINT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (upload, number));
CREATE TABLE bundles (
    key TEXT PRIMARY KEY,
    upload TEXT NOT NULL,
    pieces BIGINT NOT NULL,
    checksum TEXT NOT NULL,
    stored_at BIGINT NOT NULL);
CREATE TABLE contents (digest TEXT PRIMARY KEY, bytes BLOB NOT NULL);
CREATE TABLE events (
    job TEXT NOT NULL,
    number BIGINT NOT NULL,
    name TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (job, number));
CREATE TABLE files (
    job TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    path BLOB NOT NULL,
    digest TEXT NOT NULL REFERENCES contents (digest),
    PRIMARY KEY (job, number));
CREATE TABLE jobs (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    problem TEXT NOT NULL,
    problem_name TEXT,
    problem_digest TEXT,
    bundle TEXT,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    source_digest TEXT NOT NULL,
    source_language TEXT NOT NULL,
    entry_point TEXT NOT NULL,
    options TEXT,
    batch TEXT NOT NULL,
    participant TEXT NOT NULL,
    path TEXT NOT NULL,
    withdrawn BIGINT NOT NULL DEFAULT 0,
    priority BIGINT NOT NULL DEFAULT 0,
    turn BIGINT NOT NULL DEFAULT 0,
    attempt BIGINT NOT NULL DEFAULT 0,
    failures BIGINT NOT NULL DEFAULT 0,
    worker TEXT,
    worker_name TEXT,
    lease_until BIGINT,
    submitted_at BIGINT NOT NULL,
    started_at BIGINT,
    finished_at BIGINT,
    verdict TEXT,
    score DOUBLE PRECISION,
    max_score DOUBLE PRECISION,
    passed BIGINT,
    total BIGINT,
    cpu_us BIGINT,
    memory_bytes BIGINT);
CREATE TABLE receipts (key TEXT PRIMARY KEY, job TEXT NOT NULL UNIQUE REFERENCES jobs (id) ON DELETE CASCADE);
CREATE TABLE reports (
    job TEXT PRIMARY KEY REFERENCES jobs (id) ON DELETE CASCADE,
    explanation TEXT NOT NULL,
    report TEXT NOT NULL);
CREATE TABLE workers (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    languages TEXT NOT NULL,
    slots BIGINT NOT NULL,
    lease_ms BIGINT NOT NULL,
    isolation TEXT NOT NULL,
    accounting TEXT NOT NULL,
    process TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    seen_at BIGINT NOT NULL);
CREATE INDEX jobs_by_status ON jobs (status, seq);
CREATE INDEX jobs_by_problem ON jobs (problem, seq);
CREATE INDEX jobs_by_batch ON jobs (batch, seq);
CREATE INDEX jobs_by_entry ON jobs (batch, path, seq);
CREATE INDEX jobs_by_participant ON jobs (participant, seq);
CREATE INDEX jobs_to_claim ON jobs (status, priority DESC, turn, seq) WHERE status = 'queued';
CREATE INDEX files_by_digest ON files (digest);
INSERT INTO "batches" VALUES('week1','','1주차.zip',1798181638122,'');
INSERT INTO "bundle_pieces" VALUES('01a2abfa4ff17f10d2d1d924',0,1798181638130,X'62756E646C65');
INSERT INTO "bundles" VALUES('d1','01a2abfa4ff17f10d2d1d924',1,'08bdb79f3b5b23acd7014397fb084a392fc530666b339be8eddb6d3f59b6d679',1798181638132);
INSERT INTO "contents" VALUES('bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7',X'696E74206D61696E2829207B7D0A');
INSERT INTO "files" VALUES('01a2abfa4fe9a98088504fa2',0,X'612E63','bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7');
INSERT INTO "files" VALUES('01a2abfa4ff03b402ec26d62',0,X'612E63','bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7');
INSERT INTO "files" VALUES('01a2abfa4ff0498673b8b65e',0,X'612E63','bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7');
INSERT INTO "files" VALUES('01a2abfa4ff8b8fa45de14e7',0,X'612E63','bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7');
INSERT INTO "jobs" VALUES(1,'01a2abfa4fe9a98088504fa2','judge','done','sum','합','d1',NULL,'a.c','c','bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7','','',NULL,'','','',0,0,0,0,0,NULL,'',NULL,1798181638000,NULL,1798181638122,'AC',12.5,100.0,1,2,1500,5368709120);
INSERT INTO "jobs" VALUES(2,'01a2abfa4ff03b402ec26d62','judge','done','sum','합','d1',NULL,'a.c','c','bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7','','',NULL,'week1','김민수','김민수/a.c',0,0,0,0,0,NULL,'',NULL,1798181638000,NULL,1798181638128,'WA',12.5,100.0,1,2,1500,5368709120);
INSERT INTO "jobs" VALUES(3,'01a2abfa4ff0498673b8b65e','judge','done','sum','합','d1',NULL,'a.c','c','bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7','','',NULL,'week1','김민수','김민수/a.c',0,0,0,0,0,NULL,'',NULL,1798181638000,NULL,1798181638129,'AC',12.5,100.0,1,2,1500,5368709120);
INSERT INTO "jobs" VALUES(4,'01a2abfa4ff8b8fa45de14e7','judge','queued','sum',NULL,NULL,'d1','a.c','c','bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7','','','{}','','','',0,0,0,0,0,NULL,NULL,NULL,1798181638136,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "receipts" VALUES('once','01a2abfa4ff8b8fa45de14e7');
INSERT INTO "reports" VALUES('01a2abfa4fe9a98088504fa2','','{"schema":1,"id":"01a2abfa4fe9a98088504fa2","judged_at":"2026-12-25T06:53:58Z","problem":{"id":"sum","name":"합","digest":"d1"},"submission":{"name":"a.c","language":"c","digest":"bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7"},"verdict":"AC","message":"","score":12.5,"max_score":100,"passed":1,"total":2,"cpu_ms":1.5,"memory_kib":5242880,"limits":{"cpu_ms":2000,"wall_ms":5000,"memory_kib":524288,"output_kib":8192},"isolation":"namespaces","accounting":"process","compile":null,"hints":[],"warnings":[],"tests":[]}');
INSERT INTO "reports" VALUES('01a2abfa4ff03b402ec26d62','','{"schema":1,"id":"01a2abfa4ff03b402ec26d62","judged_at":"2026-12-25T06:53:58Z","problem":{"id":"sum","name":"합","digest":"d1"},"submission":{"name":"a.c","language":"c","digest":"bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7"},"batch":"week1","participant":"김민수","path":"김민수/a.c","verdict":"WA","message":"","score":12.5,"max_score":100,"passed":1,"total":2,"cpu_ms":1.5,"memory_kib":5242880,"limits":{"cpu_ms":2000,"wall_ms":5000,"memory_kib":524288,"output_kib":8192},"isolation":"namespaces","accounting":"process","compile":null,"hints":[],"warnings":[],"tests":[]}');
INSERT INTO "reports" VALUES('01a2abfa4ff0498673b8b65e','','{"schema":1,"id":"01a2abfa4ff0498673b8b65e","judged_at":"2026-12-25T06:53:58Z","problem":{"id":"sum","name":"합","digest":"d1"},"submission":{"name":"a.c","language":"c","digest":"bc8bb8e433bf65214540115414c821c904b2a30d60a3ac0424bf9b77a00024b7"},"batch":"week1","participant":"김민수","path":"김민수/a.c","verdict":"AC","message":"","score":12.5,"max_score":100,"passed":1,"total":2,"cpu_ms":1.5,"memory_kib":5242880,"limits":{"cpu_ms":2000,"wall_ms":5000,"memory_kib":524288,"output_kib":8192},"isolation":"namespaces","accounting":"process","compile":null,"hints":[],"warnings":[],"tests":[]}');
COMMIT;
