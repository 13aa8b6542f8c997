SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA grader;
CREATE FUNCTION grader.now_ms() RETURNS bigint
    LANGUAGE sql STABLE
    AS $$SELECT CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE grader.batches (
    id text NOT NULL,
    key text NOT NULL,
    name text NOT NULL,
    created_at bigint NOT NULL,
    manifest text NOT NULL
);
CREATE TABLE grader.bundle_pieces (
    upload text NOT NULL,
    number bigint NOT NULL,
    stored_at bigint NOT NULL,
    bytes bytea NOT NULL
);
CREATE TABLE grader.bundles (
    key text NOT NULL,
    upload text NOT NULL,
    pieces bigint NOT NULL,
    checksum text NOT NULL,
    stored_at bigint NOT NULL
);
CREATE TABLE grader.contents (
    digest text NOT NULL,
    bytes bytea NOT NULL
);
CREATE TABLE grader.events (
    job text NOT NULL,
    number bigint NOT NULL,
    name text NOT NULL,
    data text NOT NULL
);
CREATE TABLE grader.files (
    job text NOT NULL,
    number bigint NOT NULL,
    path bytea NOT NULL,
    digest text NOT NULL
);
CREATE TABLE grader.jobs (
    seq bigint NOT NULL,
    id text NOT NULL,
    kind text NOT NULL,
    status text NOT NULL,
    problem text NOT NULL,
    problem_name text,
    problem_digest text,
    bundle text,
    name text NOT NULL,
    language text NOT NULL,
    source_digest text NOT NULL,
    source_language text NOT NULL,
    entry_point text NOT NULL,
    options text,
    batch text NOT NULL,
    participant text NOT NULL,
    path text NOT NULL,
    withdrawn bigint DEFAULT 0 NOT NULL,
    priority bigint DEFAULT 0 NOT NULL,
    turn bigint DEFAULT 0 NOT NULL,
    attempt bigint DEFAULT 0 NOT NULL,
    failures bigint DEFAULT 0 NOT NULL,
    worker text,
    worker_name text,
    lease_until bigint,
    submitted_at bigint NOT NULL,
    started_at bigint,
    finished_at bigint,
    verdict text,
    score double precision,
    max_score double precision,
    passed bigint,
    total bigint,
    cpu_us bigint,
    memory_bytes bigint
);
CREATE SEQUENCE grader.jobs_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE grader.jobs_seq_seq OWNED BY grader.jobs.seq;
CREATE TABLE grader.receipts (
    key text NOT NULL,
    job text NOT NULL
);
CREATE TABLE grader.reports (
    job text NOT NULL,
    explanation text NOT NULL,
    report text NOT NULL
);
CREATE TABLE grader.schema_version (
    version bigint NOT NULL
);
CREATE TABLE grader.workers (
    id text NOT NULL,
    name text NOT NULL,
    languages text NOT NULL,
    slots bigint NOT NULL,
    lease_ms bigint NOT NULL,
    isolation text NOT NULL,
    accounting text NOT NULL,
    process text NOT NULL,
    started_at bigint NOT NULL,
    seen_at bigint NOT NULL
);
ALTER TABLE ONLY grader.jobs ALTER COLUMN seq SET DEFAULT nextval('grader.jobs_seq_seq'::regclass);
INSERT INTO grader.batches VALUES ('01a2bf5b914d63ca736c7c69', '9aabcb1c1e0ee30cbb827d76cbb26136782731f20359948b48e5efcf6a5f541b', 'class', 1798506778959, '{"schema":1,"name":"class","settings":{"all":false,"partial":false,"latest":false,"cpu_us":null,"memory_bytes":null,"output_bytes":null},"has_roster":true,"participants":[{"name":"kim","roster_name":"kim","roster_id":"","absent":false},{"name":"lee","roster_name":"lee","roster_id":"","absent":false},{"name":"park","roster_name":"park","roster_id":"","absent":true}],"submissions":[{"participant":"kim","problem":"scored","path":"kim/scored.c","companions":[],"language":"","digest":"8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d","attempt":1,"late":false},{"participant":"kim","problem":"sum","path":"kim/sum.c","companions":[],"language":"","digest":"a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f","attempt":1,"late":false},{"participant":"lee","problem":"sum","path":"lee/sum.c","companions":[],"language":"","digest":"8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d","attempt":1,"late":false}],"skipped":[{"path":"lee/notes.docx","participant":"lee","reason":"is not a source file in a known language"}],"ignored":0,"warnings":[]}');
INSERT INTO grader.batches VALUES ('week 2', '', 'week 2', 1798506779189, '');
INSERT INTO grader.bundle_pieces VALUES ('01a2bf5b9209197cb1a6c39b', 0, 1798506779149, '\x504b03041400080008000060212800000000000000006a0500000c00180070726f626c656d2e6a736f6e555405000140ec6d3875780b000104000000000400000000d554db6edb300cfd1541c38a1633badc967ae9b01f990783911847982e8624272b82fcfb282752d2744fc55e66c00f3ea40f0f0f451df8c6790391af66155792af78180cafb80583e543381b22d818f8ca0e5a577c0fde2adb956fad8c4ad10317fd405493f1a9b841e3fc0b5f7d992feba7c9d729d57043ec072a57cfeb7a39a98f155f0f4acbf68ac249ccc4c2995e696ca3326fb04c9ed063263ef1b424372275b3011db0e212bddaa11c694e19990cb4767bb0022fbd80ed06e82e80b2420f92fede50d582460c49ee8f43b66a4a460530bdc652362905af82b3635f10b00d68838a2486afa21f2827f420b0155baafa2a7aa68075707a88e480d3e893d02cc0a386947a1b212b5e095576f49b4b88f07942223bb4941f555295c71709d16d4ea524b0618f3eff967acb493972f6cf5f4e81d8a2f885bebdc676a01551b86bf45815d366ff8369b3f79936ffb7a6fda44d5116fc4b9bd84baf41384fab784377d5481220882b23067eb73d84909a9d5eeadfacf07272bbc3b3e9e26951cf978bfa6f4b5c2497ca67c7ae10f25b3ad30adab90b861bf438cea11c8a823d0a5ee6428bd643dcbe09d3dd14d1a6017c382f2afb16a254ee71fbbda14b2a3203cadeef9c920fecc0b4b31d838aad9f59106037f70dffa825a3b7e115bba3c8ddfae199f5e4693c079bc6a618b04f2c858e8de56918f99e388d9e24d0647aa746299c1c198f209d973cbf3f504b07087efd7db80b0200006a050000504b03041400080008000060212800000000000000000400000006001800646174612f30555405000140ec6d3875780b000104000000000400000000335430e20200504b070857bb3b5c0600000004000000504b03041400080008000060212800000000000000000200000006001800646174612f31555405000140ec6d3875780b00010400000000040000000033e60200504b0708d19e67550400000002000000504b03041400080008000060212800000000000000000600000006001800646174612f32555405000140ec6d3875780b0001040000000004000000003332503032e20200504b07082c9c29d30800000006000000504b03041400080008000060212800000000000000000300000006001800646174612f33555405000140ec6d3875780b0001040000000004000000003331e20200504b0708312986d10500000003000000504b01021403140008000800006021287efd7db80b0200006a0500000c0018000000000000000000a4810000000070726f626c656d2e6a736f6e555405000140ec6d3875780b000104000000000400000000504b010214031400080008000060212857bb3b5c0600000004000000060018000000000000000000a4815d020000646174612f30555405000140ec6d3875780b000104000000000400000000504b0102140314000800080000602128d19e67550400000002000000060018000000000000000000a481af020000646174612f31555405000140ec6d3875780b000104000000000400000000504b01021403140008000800006021282c9c29d30800000006000000060018000000000000000000a481ff020000646174612f32555405000140ec6d3875780b000104000000000400000000504b0102140314000800080000602128312986d10500000003000000060018000000000000000000a48153030000646174612f33555405000140ec6d3875780b000104000000000400000000504b0506000000000500050082010000a40300000000');
INSERT INTO grader.bundle_pieces VALUES ('01a2bf5b922ed0ee18162fc9', 0, 1798506779187, '\x504b03041400080008000060212800000000000000002b0c00000c00180070726f626c656d2e6a736f6e555405000140ec6d3875780b000104000000000400000000dd566d6fdb3610fe2b0287152d2ac4f24b12d71d06a436d00869b37545e7c573219c295a6647911a49397103fff71d454bb2136408da7ee816208079777aeeee391eef6ec952e91c2c19f542c2533222862acd5212120939c3f3fbfa4c953416a43564244b2142720d5a72993567c173eeb4b7841625199d44fe2f2439cb95dea08beee07430ec9f0c862151a52d4a743bec0f8727d1701b9245c9459aec81a894d5d054e505172cb13cbf27abd19d745b037b9c0403b618fcc8ea928524659aaf595aa17803e76709d42a4d46c74718aa664689d27225c9a8ebe3474c10425d83a4accd15645642d60ab8a4a24c117c89313552cb8c4be6cfdb9a4dc3a866b6039d2e326a202f044a97200cf30981e6c6f9c6f4c1b0c43069b8c5a0eb144c0194257485ee0fb43b085854e123514a30ed22ae23d14c8033bdabc1ec0e22e6b22a0b49c14227c2203326d1de3352d7d9a24424b5291a8134d74cd79fb9dc6aa35ae33f05dd5e17ba62f42fa6937dd91a044708b52fdd8677d95bfc37d8eb7d197bfd6fcbde47ec2c2e416f1287dee4eada1c9bd7719569551607b794543dbb60da4bb9492a9b9a462e537683fd81bf3259bd0e1ed5f92a34d3ecef9223b52d2d90659a653b1ab0cbd64ca79cda4497ae80880394b2c2267c89196f127f6a603158ab8a046cb2042e4add162c879ba47aafaa6675fd9b6948efb0a2ab6a2f94b52a3f9421ea0357ec7104f4ee11103e68dbffff92d58107e9dab9de71107d4f1cf4bf29058b4752f05df5cce9d750f0717fbab5de3dad9a7d62b43a57c7fab1aaafdfbe04aa748e22c7690b73fac53018172d31f93cf189b54fb8c34236fde726f9ccb4f24dba6d807c364695dabdf04d912b2d69de7a3429c0ae6ac511f5db9165b25a2816387b4e06a87db31966372f3e5cc43d515ef56ebab3d71fb25fcf2fa3d96bb17e9367cfc739ae0ce357f66a2aca8bf3d91aa6ef8af8dc64303d8ee2f3cbeee2fdd98b7872768abf3f5d4d8ff38b712c66e3d8c4e3d9e7741a15bf6c5e6d667ffcd6a5f920a3fddf6d3c19646fc7679d78f26e134f547639798bdf461764eb58a95716ffbe63ac38120ac5653584b6ee162aaba81248b63347058e20bf1a7906ddcd29c01847c11ef75fb9f63543abb97dbb99b927c1bb976241b1c8a295b125768d3ca893e6d9ca56e5b857a956d5548afcb05bda829f8c4db93a5afd3cc785d6063970f974ad78fa2cb80d8492590061b07819e02d93cba773f2a34803fc9f933078829a278b672f8302a7a9dd29e773e974103c0f9c6a3b97e43105a837cf83515cb744a74d60975163de89f694865973b0e0fa29f4afbedd664c05548f12391be3d901e09eecfbdbb7fbf61f504b070858882f98d20300002b0c0000504b03041400080008000060212800000000000000006300000013001800736f6c7574696f6e732f302f72696768742e63555405000140ec6d3875780b00010400000000040000000053cecc4bce294d4955b0292e49c9ccd7cbb0e3cacc2b51c84dccccd328cbcf4cd154a856c8c9cf4b5748d45148b256284e4ecc4bd35052cd49510062251d0535a0b85a92a6b5424111501f442a260f2891a8a0ad0012afe50200504b07082cddb8335a00000063000000504b03041400080008000060212800000000000000000400000006001800646174612f30555405000140ec6d3875780b000104000000000400000000335530e20200504b0708002c59d30600000004000000504b03041400080008000060212800000000000000000200000006001800646174612f31555405000140ec6d3875780b00010400000000040000000033e70200504b0708d55b0b310400000002000000504b03041400080008000060212800000000000000000400000006001800646174612f32555405000140ec6d3875780b0001040000000004000000003354b0e40200504b07089c62cfbf0600000004000000504b03041400080008000060212800000000000000000300000006001800646174612f33555405000140ec6d3875780b0001040000000004000000003334e00200504b070858897be50500000003000000504b010214031400080008000060212858882f98d20300002b0c00000c0018000000000000000000a4810000000070726f626c656d2e6a736f6e555405000140ec6d3875780b000104000000000400000000504b01021403140008000800006021282cddb8335a00000063000000130018000000000000000000a48124040000736f6c7574696f6e732f302f72696768742e63555405000140ec6d3875780b000104000000000400000000504b0102140314000800080000602128002c59d30600000004000000060018000000000000000000a481d7040000646174612f30555405000140ec6d3875780b000104000000000400000000504b0102140314000800080000602128d55b0b310400000002000000060018000000000000000000a48129050000646174612f31555405000140ec6d3875780b000104000000000400000000504b01021403140008000800006021289c62cfbf0600000004000000060018000000000000000000a48179050000646174612f32555405000140ec6d3875780b000104000000000400000000504b010214031400080008000060212858897be50500000003000000060018000000000000000000a481cb050000646174612f33555405000140ec6d3875780b000104000000000400000000504b05060000000006000600db0100001c0600000000');
INSERT INTO grader.bundles VALUES ('f94d9ba443ee0a38976ef3c5033162915f2542c23cf7ad980f19de4922ad83da', '01a2bf5b9209197cb1a6c39b', 1, 'f9bc1494ac99622da2889bb7b4d8c62746a2f26edca4d7801bd6171141d010ed', 1798506779150);
INSERT INTO grader.bundles VALUES ('9d2747d866f8312840e735a35980c9dbcecf346dd6ca91869149637710137845', '01a2bf5b922ed0ee18162fc9', 1, 'b7d02c84a07092efc9835470b9a6dcd31b5cae467b0b78d24174be59bcb5c1b6', 1798506779187);
INSERT INTO grader.contents VALUES ('a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f', '\x23696e636c756465203c737464696f2e683e0a696e74206d61696e28766f696429207b206c6f6e6720612c20623b207363616e662822256c6420256c64222c2026612c202662293b207072696e74662822256c645c6e222c2061202b2062293b207d0a');
INSERT INTO grader.contents VALUES ('8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d', '\x23696e636c756465203c737464696f2e683e0a696e74206d61696e28766f696429207b206c6f6e6720612c20623b207363616e662822256c6420256c64222c2026612c202662293b207072696e74662822256c645c6e222c2061202d2062293b207d0a');
INSERT INTO grader.files VALUES ('01a2bf5b909b7aee79114ff8', 0, '\x72696768742e63', 'a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f');
INSERT INTO grader.files VALUES ('01a2bf5b916ffd0eda321621', 0, '\x7375626d697373696f6e2e63', '8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d');
INSERT INTO grader.files VALUES ('01a2bf5b916b85455e35492b', 0, '\x7375626d697373696f6e2e63', '8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d');
INSERT INTO grader.files VALUES ('01a2bf5b916ff78502c672a1', 0, '\x73756d2e63', 'a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f');
INSERT INTO grader.files VALUES ('01a2bf5b921774fd35aba923', 0, '\x73756d2e63', '8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d');
INSERT INTO grader.files VALUES ('01a2bf5b9234e556879c23f4', 0, '\x73756d2e63', '8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d');
INSERT INTO grader.files VALUES ('01a2bf5b923fdeb00e2722e3', 0, '\x73756d2e63', '8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d');
INSERT INTO grader.jobs VALUES (1, '01a2bf5b909b7aee79114ff8', 'judge', 'done', 'sum', 'sum', '62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6', NULL, 'right.c', 'c', 'a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f', '', '', NULL, '', '', '', 0, 0, 0, 0, 0, NULL, '', NULL, 1798506778000, NULL, 1798506778874, 'AC', 100, 100, 2, 2, 340, 1003520);
INSERT INTO grader.jobs VALUES (2, '01a2bf5b916ffd0eda321621', 'judge', 'done', 'sum', 'sum', '62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6', NULL, 'sum.c', 'c', '8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d', '', '', NULL, '01a2bf5b914d63ca736c7c69', 'lee', 'lee/sum.c', 0, 0, 0, 0, 0, NULL, '', NULL, 1798506779000, NULL, 1798506779036, 'WA', 0, 100, 0, 2, 333, 1032192);
INSERT INTO grader.jobs VALUES (3, '01a2bf5b916b85455e35492b', 'judge', 'done', 'scored', 'Scored', '3394ca5d5daaa8d7c1eb109becf133c9dc1c5dadfa6d55983ef1ea938b7bde96', NULL, 'scored.c', 'c', '8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d', '', '', NULL, '01a2bf5b914d63ca736c7c69', 'kim', 'kim/scored.c', 0, 0, 0, 0, 0, NULL, '', NULL, 1798506779000, NULL, 1798506779049, 'WA', 0, 100, 1, 2, 334, 1032192);
INSERT INTO grader.jobs VALUES (4, '01a2bf5b916ff78502c672a1', 'judge', 'done', 'sum', 'sum', '62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6', NULL, 'sum.c', 'c', 'a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f', '', '', NULL, '01a2bf5b914d63ca736c7c69', 'kim', 'kim/sum.c', 0, 0, 0, 0, 0, NULL, '', NULL, 1798506779000, NULL, 1798506779051, 'AC', 100, 100, 2, 2, 320, 1032192);
INSERT INTO grader.jobs VALUES (5, '01a2bf5b921774fd35aba923', 'judge', 'queued', 'sum', NULL, NULL, 'f94d9ba443ee0a38976ef3c5033162915f2542c23cf7ad980f19de4922ad83da', 'sum.c', 'c', '8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d', '', '', '{"format":1,"all":true,"limits":{"cpu_ms":1500.0},"problem_folders":[]}', '', '', '', 0, 0, 0, 0, 0, NULL, NULL, NULL, 1798506779160, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO grader.jobs VALUES (6, '01a2bf5b9234e556879c23f4', 'judge', 'queued', 'scored', NULL, NULL, '9d2747d866f8312840e735a35980c9dbcecf346dd6ca91869149637710137845', 'sum.c', 'c', '8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d', '', '', '{"format":1,"all":false,"limits":{},"problem_folders":[]}', 'week 2', '김', '김/scored.c', 0, -1, 1, 0, 0, NULL, NULL, NULL, 1798506779189, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO grader.jobs VALUES (7, '01a2bf5b923fdeb00e2722e3', 'explain', 'queued', 'sum', NULL, NULL, 'f94d9ba443ee0a38976ef3c5033162915f2542c23cf7ad980f19de4922ad83da', 'sum.c', 'c', '8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d', '', '', '{"format":1,"all":false,"limits":{},"budget_us":500000,"seed":7,"problem_folders":[]}', '', '', '', 0, 0, 0, 0, 0, NULL, NULL, NULL, 1798506779199, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO grader.receipts VALUES ('once', '01a2bf5b921774fd35aba923');
INSERT INTO grader.reports VALUES ('01a2bf5b909b7aee79114ff8', '', '{"schema":1,"id":"01a2bf5b909b7aee79114ff8","judged_at":"2026-12-29T01:12:58Z","problem":{"id":"sum","name":"sum","digest":"62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6"},"submission":{"name":"right.c","language":"c","digest":"a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f"},"verdict":"AC","message":"","score":100,"max_score":100,"passed":2,"total":2,"cpu_ms":0.34,"memory_kib":980,"limits":{"cpu_ms":2000,"wall_ms":5000,"memory_kib":524288,"output_kib":8192},"isolation":"namespaces","accounting":"cgroup1","compile":{"ok":true,"cached":true,"toolchain":"gcc 12.2.0","command":"gcc -std=gnu17 -O2 -static -DONLINE_JUDGE -pipe -fmax-errors=20 -idirafter . -x c right.c -o ./program -lm","wall_ms":0.095,"log":""},"hints":[],"warnings":[],"tests":[{"name":"1","verdict":"AC","cpu_ms":0.34,"wall_ms":0.422,"memory_kib":980,"message":"","sample":false},{"name":"2","verdict":"AC","cpu_ms":0.339,"wall_ms":0.434,"memory_kib":980,"message":"","sample":false}]}');
INSERT INTO grader.reports VALUES ('01a2bf5b916ffd0eda321621', '', '{"schema":1,"id":"01a2bf5b916ffd0eda321621","judged_at":"2026-12-29T01:12:59Z","problem":{"id":"sum","name":"sum","digest":"62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6"},"submission":{"name":"sum.c","language":"c","digest":"8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d"},"batch":"01a2bf5b914d63ca736c7c69","participant":"lee","path":"lee/sum.c","verdict":"WA","message":"","score":0,"max_score":100,"passed":0,"total":2,"cpu_ms":0.333,"memory_kib":1008,"limits":{"cpu_ms":2000,"wall_ms":5000,"memory_kib":524288,"output_kib":8192},"isolation":"namespaces","accounting":"cgroup1","compile":{"ok":true,"cached":true,"toolchain":"gcc 12.2.0","command":"gcc -std=gnu17 -O2 -static -DONLINE_JUDGE -pipe -fmax-errors=20 -idirafter . -x c submission.c -o ./program -lm","wall_ms":0.086,"log":""},"hints":[],"warnings":[],"tests":[{"name":"1","verdict":"WA","cpu_ms":0.333,"wall_ms":10.437,"memory_kib":1008,"message":"line 1: expected 3, got -1","sample":false,"detail":{"input":{"text":"1 2\n","truncated":false},"expected":{"text":"3\n","truncated":false},"output":{"text":"-1\n","truncated":false},"stderr":{"text":"","truncated":false}}},{"name":"2","verdict":"SKIPPED","cpu_ms":null,"wall_ms":null,"memory_kib":null,"message":"","sample":false}]}');
INSERT INTO grader.reports VALUES ('01a2bf5b916b85455e35492b', '', '{"schema":1,"id":"01a2bf5b916b85455e35492b","judged_at":"2026-12-29T01:12:59Z","problem":{"id":"scored","name":"Scored","digest":"3394ca5d5daaa8d7c1eb109becf133c9dc1c5dadfa6d55983ef1ea938b7bde96"},"submission":{"name":"scored.c","language":"c","digest":"8b7700eac40c97ab2188a04b27da1218ddebfc5ecea9de48fc355e9c5320a20d"},"batch":"01a2bf5b914d63ca736c7c69","participant":"kim","path":"kim/scored.c","verdict":"WA","message":"","score":0,"max_score":100,"passed":1,"total":2,"cpu_ms":0.334,"memory_kib":1008,"limits":{"cpu_ms":1000,"wall_ms":3000,"memory_kib":2097152,"output_kib":8192},"isolation":"namespaces","accounting":"cgroup1","compile":{"ok":true,"cached":true,"toolchain":"gcc 12.2.0","command":"gcc -std=gnu17 -O2 -static -DONLINE_JUDGE -pipe -fmax-errors=20 -idirafter . -x c submission.c -o ./program -lm","wall_ms":0.097,"log":""},"groups":[{"name":"secret","verdict":"WA","score":30,"max_score":100},{"name":"secret/a","verdict":"AC","score":30,"max_score":30},{"name":"secret/b","verdict":"WA","score":0,"max_score":70}],"hints":[],"warnings":["the problem states no time limit; 1 s is 5 times the 0.3 ms of accepted/right.c, rounded up"],"tests":[{"name":"secret/a/1","verdict":"AC","cpu_ms":0.334,"wall_ms":6.691,"memory_kib":1008,"message":"","sample":false},{"name":"secret/b/1","verdict":"WA","cpu_ms":0.303,"wall_ms":0.401,"memory_kib":1008,"message":"rejected by ''check'', with no reason given","sample":false,"detail":{"input":{"text":"1 9\n","truncated":false},"expected":{"text":"10\n","truncated":false},"output":{"text":"-8\n","truncated":false},"stderr":{"text":"","truncated":false}}}]}');
INSERT INTO grader.reports VALUES ('01a2bf5b916ff78502c672a1', '', '{"schema":1,"id":"01a2bf5b916ff78502c672a1","judged_at":"2026-12-29T01:12:59Z","problem":{"id":"sum","name":"sum","digest":"62d75ef6dfbf0564dd62235c5ca066dda9b3246c7918d244810b1baa0a77a4a6"},"submission":{"name":"sum.c","language":"c","digest":"a28a808838ade3fd1a25f4817c37e49395f3b5dd50f7ada0f4db709bcc29d64f"},"batch":"01a2bf5b914d63ca736c7c69","participant":"kim","path":"kim/sum.c","verdict":"AC","message":"","score":100,"max_score":100,"passed":2,"total":2,"cpu_ms":0.32,"memory_kib":1008,"limits":{"cpu_ms":2000,"wall_ms":5000,"memory_kib":524288,"output_kib":8192},"isolation":"namespaces","accounting":"cgroup1","compile":{"ok":true,"cached":true,"toolchain":"gcc 12.2.0","command":"gcc -std=gnu17 -O2 -static -DONLINE_JUDGE -pipe -fmax-errors=20 -idirafter . -x c sum.c -o ./program -lm","wall_ms":0.094,"log":""},"hints":[],"warnings":[],"tests":[{"name":"1","verdict":"AC","cpu_ms":0.317,"wall_ms":0.388,"memory_kib":1008,"message":"","sample":false},{"name":"2","verdict":"AC","cpu_ms":0.32,"wall_ms":0.398,"memory_kib":1008,"message":"","sample":false}]}');
INSERT INTO grader.schema_version VALUES (1);
SELECT pg_catalog.setval('grader.jobs_seq_seq', 7, true);
ALTER TABLE ONLY grader.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY grader.bundle_pieces
    ADD CONSTRAINT bundle_pieces_pkey PRIMARY KEY (upload, number);
ALTER TABLE ONLY grader.bundles
    ADD CONSTRAINT bundles_pkey PRIMARY KEY (key);
ALTER TABLE ONLY grader.contents
    ADD CONSTRAINT contents_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY grader.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (job, number);
ALTER TABLE ONLY grader.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (job, number);
ALTER TABLE ONLY grader.jobs
    ADD CONSTRAINT jobs_id_key UNIQUE (id);
ALTER TABLE ONLY grader.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY grader.receipts
    ADD CONSTRAINT receipts_job_key UNIQUE (job);
ALTER TABLE ONLY grader.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY grader.reports
    ADD CONSTRAINT reports_pkey PRIMARY KEY (job);
ALTER TABLE ONLY grader.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX files_by_digest ON grader.files USING btree (digest);
CREATE INDEX jobs_by_batch ON grader.jobs USING btree (batch, seq);
CREATE INDEX jobs_by_entry ON grader.jobs USING btree (batch, path, seq);
CREATE INDEX jobs_by_participant ON grader.jobs USING btree (participant, seq);
CREATE INDEX jobs_by_problem ON grader.jobs USING btree (problem, seq);
CREATE INDEX jobs_by_status ON grader.jobs USING btree (status, seq);
CREATE INDEX jobs_to_claim ON grader.jobs USING btree (status, priority DESC, turn, seq) WHERE (status = 'queued'::text);
ALTER TABLE ONLY grader.files
    ADD CONSTRAINT files_digest_fkey FOREIGN KEY (digest) REFERENCES grader.contents(digest);
ALTER TABLE ONLY grader.files
    ADD CONSTRAINT files_job_fkey FOREIGN KEY (job) REFERENCES grader.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY grader.receipts
    ADD CONSTRAINT receipts_job_fkey FOREIGN KEY (job) REFERENCES grader.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY grader.reports
    ADD CONSTRAINT reports_job_fkey FOREIGN KEY (job) REFERENCES grader.jobs(id) ON DELETE CASCADE;
