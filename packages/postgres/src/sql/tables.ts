import { SCHEMA_VERSION, type Schema } from '../schema.js'

export const SMALL_BODY_BYTES = 2000

export const tablesSql = ({ quoted: schema }: Schema) => `
create table ${schema}.journal_version (version integer primary key);
insert into ${schema}.journal_version values (${SCHEMA_VERSION});

-- A log is the content of one generation or one stage, so a replace only has to point its thread at another.
create sequence ${schema}.logs;

-- Only the name is indexed and pages keep room, so that an append updates this row in place.
create table ${schema}.threads (
  log bigint not null,
  generation bigint not null default 1,
  sequence bigint not null default 0,
  revision bigint not null default 0,
  updated_at bigint not null default 0,
  live boolean not null default false,
  name text collate "C" primary key,
  header text not null default ''
) with (fillfactor = 70);

-- A row is a frame with one of its ids, or a further id of the frame at "first", with no count and no body.
-- In a body of under ${SMALL_BODY_BYTES} bytes, a carriage return stands for the row's id.
create table ${schema}.entries (
  log bigint not null,
  first bigint not null,
  count integer,
  id text collate "C",
  body text,
  constraint entries_by_id unique (log, id)
);
create unique index entries_by_position on ${schema}.entries (log, first) where count is not null;

-- The default compression costs more than all the rest of a large append.
begin
  alter table ${schema}.entries alter body set compression lz4, alter body set storage main;
exception when feature_not_supported then
  alter table ${schema}.entries alter body set storage external;
end;

-- Logs that no thread points at: stages, and without a stage name, content that is being removed.
create table ${schema}.loose_logs (
  log bigint primary key,
  generation bigint,
  length bigint not null default 0,
  expires_at timestamptz not null default '-infinity',
  thread text collate "C",
  stage text collate "C",
  unique (thread, stage)
);
create index loose_logs_by_expiry on ${schema}.loose_logs (expires_at);
`
