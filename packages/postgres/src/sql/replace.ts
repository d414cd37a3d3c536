import type { Schema } from '../schema.js'
import { quoteCode, WRITING } from './functions.js'

export const replaceSql = ({ quoted: schema, logNumbers }: Schema) => `
-- Removes some rows of expired logs, of one thread or of any. Returns whether there may be more.
create function ${schema}.sweep(thread_name text, budget integer) returns boolean ${WRITING} as ${quoteCode(`
declare
  doomed bigint;
  removed integer;
begin
  while budget > 0 loop
    if thread_name is null then
      select log into doomed from ${schema}.loose_logs where expires_at < now() limit 1 for update skip locked;
    else
      select log into doomed from ${schema}.loose_logs where thread = thread_name and stage is null
      limit 1 for update skip locked;
    end if;
    if not found then return false; end if;
    delete from ${schema}.entries
    where ctid = any (array(select ctid from ${schema}.entries where log = doomed limit budget));
    get diagnostics removed = row_count;
    if removed < budget then
      delete from ${schema}.loose_logs where log = doomed;
    else
      -- A stage that has lost rows must never be swapped in.
      update ${schema}.loose_logs set stage = null where log = doomed and stage is not null;
    end if;
    budget := budget - removed - 10;
  end loop;
  return true;
end`)};

create function ${schema}.stage(
  durable boolean, thread_name text, stage_name text, next_generation bigint, staged bigint, added integer,
  offsets bigint[], counts bigint[], ids text[], bodies text[]
) returns text ${WRITING} as ${quoteCode(`
declare
  durability text := ${schema}.commit_durably(durable);
  target bigint;
begin
  -- A part that comes after its generation has begun is a late copy.
  if staged = 0 and not exists (
    select from ${schema}.threads where name = thread_name and generation >= next_generation
  ) then
    insert into ${schema}.loose_logs (log, thread, stage, generation)
    values (nextval(${logNumbers}), thread_name, stage_name, next_generation) on conflict do nothing;
  end if;
  update ${schema}.loose_logs set length = length + added, expires_at = now() + interval '1 day'
  where thread = thread_name and stage = stage_name and length = staged
  returning log into target;
  if not found then return 'ignored'; end if;
  insert into ${schema}.entries (log, first, count, id, body)
  select target, staged + added + unnest(offsets), unnest(counts), unnest(ids), unnest(bodies);
  return 'staged';
end`)};

-- The row lock on the stage decides between this and a swap that is under way.
create function ${schema}.discard(thread_name text, stage_name text) returns text ${WRITING} as ${quoteCode(`
begin
  update ${schema}.loose_logs set stage = null, expires_at = '-infinity'
  where thread = thread_name and stage = stage_name;
  return case when ${schema}.sweep(thread_name, 1000) then 'unswept' else 'done' end;
end`)};

create function ${schema}.swap(
  durable boolean, thread_name text, stage_name text, old_generation bigint, old_sequence bigint, old_revision bigint,
  new_generation bigint, new_sequence bigint, new_revision bigint, new_header text, new_live boolean, new_time bigint
) returns text ${WRITING} as ${quoteCode(`
declare
  durability text := ${schema}.commit_durably(durable);
  old_log bigint;
  new_log bigint;
begin
  if old_generation = 1 and old_revision = 0 and coalesce(old_sequence, 0) = 0 then
    insert into ${schema}.threads (name, log) values (thread_name, nextval(${logNumbers})) on conflict do nothing;
  end if;
  select log into old_log from ${schema}.threads
  where name = thread_name and generation = old_generation and revision = old_revision
    and sequence = coalesce(old_sequence, sequence)
  for update;
  if not found then return 'refused'; end if;

  delete from ${schema}.loose_logs where thread = thread_name and stage = stage_name and length = new_sequence
  returning log into new_log;
  if not found and new_sequence > 0 then raise 'The staged events are gone. Replace again'; end if;

  update ${schema}.threads set
    log = coalesce(new_log, nextval(${logNumbers})), generation = new_generation, sequence = new_sequence,
    revision = new_revision, header = new_header, live = new_live, updated_at = new_time
  where name = thread_name;

  -- A rival's stage that is taking a part just now is left to its owner, or to expiry.
  update ${schema}.loose_logs set stage = null, expires_at = '-infinity' where log = any (array(
    select log from ${schema}.loose_logs
    where thread = thread_name and stage is not null and generation <= new_generation for update skip locked
  ));
  insert into ${schema}.loose_logs (log, thread) values (old_log, thread_name);
  return case when ${schema}.sweep(thread_name, 1000) then 'unswept' else 'done' end;
end`)};
`
