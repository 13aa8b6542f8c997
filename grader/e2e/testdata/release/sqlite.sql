PRAGMA application_id = 1196573778;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE batches (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    manifest TEXT NOT NULL);
INSERT INTO "batches" VALUES('01a2bf5b8fc350112ca6807f','0471996aad3b87d274dcbe51d7ab60f18279879a678593ae4c9025c2dc53f74f','class',1798506778563,'{"schema":1,"name":"class","settings":{"all":false,"partial":false,"latest":false,"cpu_us":null,"memory_bytes":null,"output_bytes":null},"has_roster":true,"participants":[{"name":"kim","roster_name":"kim","roster_id":"","absent":false},{"name":"lee","roster_name":"lee","roster_id":"","absent":false},{"name":"park","roster_name":"park","roster_id":"","absent":true}],"submissions":[{"participant":"kim","problem":"scored","path":"kim/scored.c","companions":[],"language":"","digest":"8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d","attempt":1,"late":false},{"participant":"kim","problem":"sum","path":"kim/sum.c","companions":[],"language":"","digest":"a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f","attempt":1,"late":false},{"participant":"lee","problem":"sum","path":"lee/sum.c","companions":[],"language":"","digest":"8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d","attempt":1,"late":false}],"skipped":[{"path":"lee/notes.docx","participant":"lee","reason":"is not a source file in a known language"}],"ignored":0,"warnings":[]}');
INSERT INTO "batches" VALUES('week 2','','week 2',1798506778658,'');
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
INSERT INTO "contents" VALUES('a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f',X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E6720612C20623B207363616E662822256C6420256C64222C2026612C202662293B207072696E74662822256C645C6E222C2061202B2062293B207D0A');
INSERT INTO "contents" VALUES('8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d',X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E6720612C20623B207363616E662822256C6420256C64222C2026612C202662293B207072696E74662822256C645C6E222C2061202D2062293B207D0A');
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
INSERT INTO "files" VALUES('01a2bf5b8f39b3faf09a67ef',0,X'72696768742E63','a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f');
INSERT INTO "files" VALUES('01a2bf5b8fd376a7bb3391b7',0,X'7375626D697373696F6E2E63','8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d');
INSERT INTO "files" VALUES('01a2bf5b8fd362d596adff0f',0,X'73756D2E63','a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f');
INSERT INTO "files" VALUES('01a2bf5b8fcf0e8a50fc76c0',0,X'7375626D697373696F6E2E63','8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d');
INSERT INTO "files" VALUES('01a2bf5b9011ef1ae2daf04a',0,X'73756D2E63','8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d');
INSERT INTO "files" VALUES('01a2bf5b901edbdd52631a71',0,X'73756D2E63','8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d');
INSERT INTO "files" VALUES('01a2bf5b90321dd56c33b593',0,X'73756D2E63','8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d');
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
INSERT INTO "jobs" VALUES(1,'01a2bf5b8f39b3faf09a67ef','judge','done','sum','sum','62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6',NULL,'right.c','c','a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f','','',NULL,'','','',0,0,0,0,0,NULL,'',NULL,1798506778000,NULL,1798506778512,'AC',100.0,100.0,2,2,314,1032192);
INSERT INTO "jobs" VALUES(2,'01a2bf5b8fd376a7bb3391b7','judge','done','sum','sum','62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6',NULL,'sum.c','c','8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d','','',NULL,'01a2bf5b8fc350112ca6807f','lee','lee/sum.c',0,0,0,0,0,NULL,'',NULL,1798506778000,NULL,1798506778599,'WA',0.0,100.0,0,2,301,1003520);
INSERT INTO "jobs" VALUES(3,'01a2bf5b8fd362d596adff0f','judge','done','sum','sum','62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6',NULL,'sum.c','c','a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f','','',NULL,'01a2bf5b8fc350112ca6807f','kim','kim/sum.c',0,0,0,0,0,NULL,'',NULL,1798506778000,NULL,1798506778600,'AC',100.0,100.0,2,2,394,1032192);
INSERT INTO "jobs" VALUES(4,'01a2bf5b8fcf0e8a50fc76c0','judge','done','scored','Scored','3394ca5d5daaa8d7c1eb109becf133c9dc1c5dadfa6d55983ef1ea938b7bde96',NULL,'scored.c','c','8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d','','',NULL,'01a2bf5b8fc350112ca6807f','kim','kim/scored.c',0,0,0,0,0,NULL,'',NULL,1798506778000,NULL,1798506778603,'WA',0.0,100.0,1,2,355,1032192);
INSERT INTO "jobs" VALUES(5,'01a2bf5b9011ef1ae2daf04a','judge','queued','sum',NULL,NULL,'','sum.c','c','8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d','','','{"format":1,"all":true,"limits":{"cpu_ms":1500.0},"problem_folders":["@HOME@%2Fproblems"]}','','','',0,0,0,0,0,NULL,NULL,NULL,1798506778641,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "jobs" VALUES(6,'01a2bf5b901edbdd52631a71','judge','queued','scored',NULL,NULL,'','sum.c','c','8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d','','','{"format":1,"all":false,"limits":{},"problem_folders":["@HOME@%2Fproblems"]}','week 2','김','김/scored.c',0,-1,1,0,0,NULL,NULL,NULL,1798506778658,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "jobs" VALUES(7,'01a2bf5b90321dd56c33b593','explain','queued','sum',NULL,NULL,'','sum.c','c','8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d','','','{"format":1,"all":false,"limits":{},"budget_us":500000,"seed":7,"problem_folders":["@HOME@%2Fproblems"]}','','','',0,0,0,0,0,NULL,NULL,NULL,1798506778674,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE receipts (key TEXT PRIMARY KEY, job TEXT NOT NULL UNIQUE REFERENCES jobs (id) ON DELETE CASCADE);
INSERT INTO "receipts" VALUES('once','01a2bf5b9011ef1ae2daf04a');
CREATE TABLE reports (
    job TEXT PRIMARY KEY REFERENCES jobs (id) ON DELETE CASCADE,
    explanation TEXT NOT NULL,
    report TEXT NOT NULL);
INSERT INTO "reports" VALUES('01a2bf5b8f39b3faf09a67ef','','{"schema":1,"id":"01a2bf5b8f39b3faf09a67ef","judged_at":"2026-12-29T01:12:58Z","problem":{"id":"sum","name":"sum","digest":"62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6"},"submission":{"name":"right.c","language":"c","digest":"a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f"},"verdict":"AC","message":"","score":100,"max_score":100,"passed":2,"total":2,"cpu_ms":0.314,"memory_kib":1008,"limits":{"cpu_ms":2000,"wall_ms":5000,"memory_kib":524288,"output_kib":8192},"isolation":"namespaces","accounting":"cgroup1","compile":{"ok":true,"cached":true,"toolchain":"gcc 12.2.0","command":"gcc -std=gnu17 -O2 -static -DONLINE_JUDGE -pipe -fmax-errors=20 -idirafter . -x c right.c -o ./program -lm","wall_ms":0.129,"log":""},"hints":[],"warnings":[],"tests":[{"name":"1","verdict":"AC","cpu_ms":0.298,"wall_ms":0.783,"memory_kib":1008,"message":"","sample":false},{"name":"2","verdict":"AC","cpu_ms":0.314,"wall_ms":0.404,"memory_kib":1008,"message":"","sample":false}]}');
INSERT INTO "reports" VALUES('01a2bf5b8fd376a7bb3391b7','','{"schema":1,"id":"01a2bf5b8fd376a7bb3391b7","judged_at":"2026-12-29T01:12:58Z","problem":{"id":"sum","name":"sum","digest":"62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6"},"submission":{"name":"sum.c","language":"c","digest":"8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d"},"batch":"01a2bf5b8fc350112ca6807f","participant":"lee","path":"lee/sum.c","verdict":"WA","message":"","score":0,"max_score":100,"passed":0,"total":2,"cpu_ms":0.301,"memory_kib":980,"limits":{"cpu_ms":2000,"wall_ms":5000,"memory_kib":524288,"output_kib":8192},"isolation":"namespaces","accounting":"cgroup1","compile":{"ok":true,"cached":true,"toolchain":"gcc 12.2.0","command":"gcc -std=gnu17 -O2 -static -DONLINE_JUDGE -pipe -fmax-errors=20 -idirafter . -x c submission.c -o ./program -lm","wall_ms":0.08,"log":""},"hints":[],"warnings":[],"tests":[{"name":"1","verdict":"WA","cpu_ms":0.301,"wall_ms":0.378,"memory_kib":980,"message":"line 1: expected 3, got -1","sample":false,"detail":{"input":{"text":"1 2\n","truncated":false},"expected":{"text":"3\n","truncated":false},"output":{"text":"-1\n","truncated":false},"stderr":{"text":"","truncated":false}}},{"name":"2","verdict":"SKIPPED","cpu_ms":null,"wall_ms":null,"memory_kib":null,"message":"","sample":false}]}');
INSERT INTO "reports" VALUES('01a2bf5b8fd362d596adff0f','','{"schema":1,"id":"01a2bf5b8fd362d596adff0f","judged_at":"2026-12-29T01:12:58Z","problem":{"id":"sum","name":"sum","digest":"62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6"},"submission":{"name":"sum.c","language":"c","digest":"a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f"},"batch":"01a2bf5b8fc350112ca6807f","participant":"kim","path":"kim/sum.c","verdict":"AC","message":"","score":100,"max_score":100,"passed":2,"total":2,"cpu_ms":0.394,"memory_kib":1008,"limits":{"cpu_ms":2000,"wall_ms":5000,"memory_kib":524288,"output_kib":8192},"isolation":"namespaces","accounting":"cgroup1","compile":{"ok":true,"cached":true,"toolchain":"gcc 12.2.0","command":"gcc -std=gnu17 -O2 -static -DONLINE_JUDGE -pipe -fmax-errors=20 -idirafter . -x c sum.c -o ./program -lm","wall_ms":0.117,"log":""},"hints":[],"warnings":[],"tests":[{"name":"1","verdict":"AC","cpu_ms":0.326,"wall_ms":1.643,"memory_kib":1008,"message":"","sample":false},{"name":"2","verdict":"AC","cpu_ms":0.394,"wall_ms":1.04,"memory_kib":1008,"message":"","sample":false}]}');
INSERT INTO "reports" VALUES('01a2bf5b8fcf0e8a50fc76c0','','{"schema":1,"id":"01a2bf5b8fcf0e8a50fc76c0","judged_at":"2026-12-29T01:12:58Z","problem":{"id":"scored","name":"Scored","digest":"3394ca5d5daaa8d7c1eb109becf133c9dc1c5dadfa6d55983ef1ea938b7bde96"},"submission":{"name":"scored.c","language":"c","digest":"8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d"},"batch":"01a2bf5b8fc350112ca6807f","participant":"kim","path":"kim/scored.c","verdict":"WA","message":"","score":0,"max_score":100,"passed":1,"total":2,"cpu_ms":0.355,"memory_kib":1008,"limits":{"cpu_ms":1000,"wall_ms":3000,"memory_kib":2097152,"output_kib":8192},"isolation":"namespaces","accounting":"cgroup1","compile":{"ok":true,"cached":true,"toolchain":"gcc 12.2.0","command":"gcc -std=gnu17 -O2 -static -DONLINE_JUDGE -pipe -fmax-errors=20 -idirafter . -x c submission.c -o ./program -lm","wall_ms":0.072,"log":""},"groups":[{"name":"secret","verdict":"WA","score":30,"max_score":100},{"name":"secret/a","verdict":"AC","score":30,"max_score":30},{"name":"secret/b","verdict":"WA","score":0,"max_score":70}],"hints":[],"warnings":["the problem states no time limit; 1 s is 5 times the 0.3 ms of accepted/right.c, rounded up"],"tests":[{"name":"secret/a/1","verdict":"AC","cpu_ms":0.319,"wall_ms":0.398,"memory_kib":1008,"message":"","sample":false},{"name":"secret/b/1","verdict":"WA","cpu_ms":0.355,"wall_ms":1.571,"memory_kib":1008,"message":"rejected by ''check'', with no reason given","sample":false,"detail":{"input":{"text":"1 9\n","truncated":false},"expected":{"text":"10\n","truncated":false},"output":{"text":"-8\n","truncated":false},"stderr":{"text":"","truncated":false}}}]}');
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
COMMIT;
