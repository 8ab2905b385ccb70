-- A dump of a store of released format 3, which every release must open whole. Never edit it.
PRAGMA application_id = 1096107842;
PRAGMA user_version = 3;
PRAGMA journal_mode = wal;
BEGIN TRANSACTION;
CREATE TABLE curves (
  run INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
  name TEXT NOT NULL,
  points BLOB NOT NULL,
  PRIMARY KEY (run, name)
) STRICT;
INSERT INTO "curves" VALUES(1,'empty',X'');
INSERT INTO "curves" VALUES(1,'loss',X'CDCCCC3DFD43AE150000807F');
INSERT INTO "curves" VALUES(3,'empty',X'');
INSERT INTO "curves" VALUES(3,'loss',X'CDCCCC3DFD43AE150000807F');
CREATE TABLE datasets (
  data_hash TEXT NOT NULL,
  dataset TEXT NOT NULL,
  description TEXT NOT NULL,
  PRIMARY KEY (data_hash, dataset)
) STRICT;
INSERT INTO "datasets" VALUES('d1','=café, "B"','{"figures":{"edge_homophily":0.25,"nodes":7.0},"class_sizes":[5,2],"class_names":["no","<yes>"],"notes":["Column ''é'' is a number."]}');
CREATE TABLE memos (key TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;
INSERT INTO "memos" VALUES('costs','a memo');
CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  dataset TEXT NOT NULL,
  model TEXT NOT NULL,
  method TEXT NOT NULL,
  model_settings TEXT NOT NULL,
  method_settings TEXT NOT NULL,
  split TEXT NOT NULL,
  split_index INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  role TEXT NOT NULL CHECK (role IN ('trial', 'final')),
  search TEXT NOT NULL,
  metric TEXT NOT NULL,
  data_hash TEXT NOT NULL,
  split_hash TEXT NOT NULL,
  device TEXT NOT NULL,
  results_version INTEGER NOT NULL,
  status TEXT NOT NULL CHECK (status IN ('ok', 'failed')),
  error TEXT NOT NULL,
  validation REAL,
  test REAL,
  best_epoch INTEGER NOT NULL,
  epochs INTEGER NOT NULL,
  train_seconds REAL NOT NULL,
  diagnostics TEXT NOT NULL,
  flags TEXT NOT NULL,
  build TEXT NOT NULL,
  hardware TEXT NOT NULL,
  finished_at TEXT NOT NULL, source TEXT NOT NULL DEFAULT '',
  CHECK (status = 'failed' OR (validation IS NOT NULL AND test IS NOT NULL))
) STRICT;
INSERT INTO "runs" VALUES(1,'k1','=café, "B"','gat','mhaug','{"epochs":7000,"lr":1.0}','{"lambda_per":"pair","symmetric":true}','cv:10',7,9007199254740993,'trial','{"candidates":{"lambda_per":["step","pair"],"lr":[1.0,0.5]},"trials":"3 seeds"}','f1_micro','d1','s1','cuda',3,'ok','',3.33333333333333357026e+01,81.5,2,9,0.125,'{"accepted":3.0,"log_target":"-inf"}','["few updates"]','b1','a GPU','2026-01-02T03:04:05Z','');
INSERT INTO "runs" VALUES(2,'k2','=café, "B"','gat','mhaug','{"epochs":7000,"lr":1.0}','{"lambda_per":"pair","symmetric":true}','cv:10',7,9007199254740993,'final','{}','f1_micro','d1','s1','cuda',3,'failed','the loss is not finite',NULL,NULL,0,0,0.125,'{}','[]','b1','a GPU','2026-01-02T03:04:05Z','');
INSERT INTO "runs" VALUES(3,'imported-k3','=café, "B"','gin','mhaug','{"epochs":7000,"lr":1.0}','{"lambda_per":"pair","symmetric":true}','cv:10',7,9007199254740993,'trial','{"candidates":{"lambda_per":["step","pair"],"lr":[1.0,0.5]},"trials":"3 seeds"}','f1_micro','d1','s1','cuda',3,'ok','',3.33333333333333357026e+01,81.5,2,9,0.125,'{"accepted":3.0,"log_target":"-inf"}','["few updates"]','b1','a GPU','2026-01-02T03:04:05Z','PyG 2.6');
CREATE TABLE studies (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL CHECK (kind IN ('run', 'tune', 'merge'))
) STRICT;
INSERT INTO "studies" VALUES(2,'tune');
INSERT INTO "studies" VALUES(3,'run');
CREATE TABLE study_runs (
  study INTEGER NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
  key TEXT NOT NULL,
  PRIMARY KEY (study, key)
) STRICT, WITHOUT ROWID;
INSERT INTO "study_runs" VALUES(2,'k1');
INSERT INTO "study_runs" VALUES(2,'k2');
INSERT INTO "study_runs" VALUES(3,'k2');
CREATE INDEX ok_keys ON runs (key) WHERE status = 'ok';
COMMIT;
