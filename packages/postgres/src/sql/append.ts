import type { Schema } from '../schema.js'
import { quoteCode, WRITING, WRITING_BY_KEY } from './functions.js'

/** What `append` gives in place of a thread's new sequence number. */
export const REFUSED = -1
export const LOCKED = -2

export const UNSAFE_STATE = 'JR001'

export const appendSql = ({ quoted: schema, logNumbers }: Schema) => `
-- Makes this transaction as durable as was asked, whatever the session's default. Stricter levels stay.
create function ${schema}.commit_durably(durable boolean) returns text language plpgsql as ${quoteCode(`
begin
  if not durable then
    return set_config('synchronous_commit', 'off', true);
  elsif current_setting('fsync') = 'off' then
    raise 'fsync is off' using errcode = '${UNSAFE_STATE}';
  elsif current_setting('synchronous_commit') = 'off' then
    return set_config('synchronous_commit', 'on', true);
  end if;
  return null;
end`)};

-- One frame with one id for a thread that exists, which is most of a lone writer's work. Arrays would double its cost.
create function ${schema}.append_one(
  durable boolean, thread_name text, old_generation bigint, old_sequence bigint, old_revision bigint,
  new_time bigint, added integer, frame_id text, frame_body text
) returns text ${WRITING_BY_KEY} as ${quoteCode(`
declare
  target bigint;
  head bigint;
begin
  if not durable or current_setting('fsync') = 'off' or current_setting('synchronous_commit') = 'off' then
    perform ${schema}.commit_durably(durable);
  end if;
  update ${schema}.threads set sequence = sequence + added, updated_at = new_time
  where name = thread_name and generation = old_generation
    and sequence = coalesce(old_sequence, sequence) and revision = coalesce(old_revision, revision)
  returning log, sequence into target, head;
  if not found then return '${REFUSED}'; end if;
  insert into ${schema}.entries (log, first, count, id, body)
  values (target, head - added + 1, added, frame_id, frame_body);
  return head::text;
exception
  when unique_violation then
    if not exists (select from ${schema}.entries where log = target and id = frame_id) then raise; end if;
    return '${REFUSED}';
  when lock_not_available then return '${LOCKED}';
end`)};

-- Only an insert can find a row that someone else is still creating. The exception takes that insert back.
create function ${schema}.is_locked(thread_name text) returns boolean language plpgsql set lock_timeout = '1ms'
as ${quoteCode(`
begin
  insert into ${schema}.threads (name, log) values (thread_name, 0) on conflict do nothing;
  perform from ${schema}.threads where name = thread_name for update nowait;
  raise no_data_found;
exception
  when no_data_found then return false;
  when lock_not_available then return true;
end`)};

-- Appends to many threads, each named once, in the order in which to lock them. The arrays up to "added" have an item
-- for each thread and the rest for each entry: "owners" is its thread, "offsets" its position from the new head.
create function ${schema}.append(
  durable boolean, new_names text[],
  names text[], generations bigint[], sequences bigint[], revisions bigint[], headers text[], times bigint[],
  added bigint[], owners bigint[], offsets bigint[], counts bigint[], ids text[], bodies text[]
) returns text ${WRITING} as ${quoteCode(`
declare
  durability text := ${schema}.commit_durably(durable);
  left_out bigint[] := array_fill(0, array[cardinality(names)]);
  results bigint[];
  logs bigint[];
  moved record;
  n integer;
  setbacks integer := 0;
begin
  loop
    results := array_replace(left_out, 0::bigint, ${REFUSED}::bigint);
    logs := left_out;
    begin
      if new_names is not null then
        insert into ${schema}.threads (name, log)
        select name, nextval(${logNumbers}) from unnest(new_names) name
        where setbacks = 0 or left_out[array_position(names, name)] = 0
        on conflict do nothing;
      end if;

      -- Unlike "=", "= any" leaves the planner one choice: an index probe for each request, in their order.
      for moved in
        update ${schema}.threads t set
          sequence = t.sequence + added[r.n], updated_at = times[r.n], header = coalesce(r.header, t.header),
          revision = t.revision + (r.header is not null)::integer, live = t.live or r.header is not null
        from (
          select generate_series(1, cardinality(names)) n, unnest(names) as name, unnest(headers) as header,
            unnest(sequences) as sequence, unnest(revisions) as revision
        ) r
        where t.name = any (array[r.name]) and left_out[r.n] = 0 and t.generation = generations[r.n]
          and (r.sequence is null or t.sequence = r.sequence) and (r.revision is null or t.revision = r.revision)
        returning r.n, t.log, t.sequence
      loop
        results[moved.n] := moved.sequence;
        logs[moved.n] := moved.log;
      end loop;

      insert into ${schema}.entries (log, first, count, id, body)
      select logs[e.owner], results[e.owner] + e.place, e.count, e.id, e.body
      from (
        select unnest(owners) as owner, unnest(offsets) place, unnest(counts) count, unnest(ids) id, unnest(bodies) body
      ) e
      where logs[e.owner] > 0;
      return array_to_string(results, ',');

    -- Both are rare, so only now is it worth finding the threads to blame. The others go again without them.
    exception
      when unique_violation then
        setbacks := setbacks + 1;
        if setbacks > cardinality(names) + 1 then raise; end if;
        for n in
          select distinct e.owner from (select unnest(owners) as owner, unnest(ids) id) e
          where (select true from ${schema}.entries x where x.log = logs[e.owner] and x.id = e.id)
        loop
          left_out[n] := ${REFUSED};
        end loop;
      when lock_not_available then
        setbacks := setbacks + 1;
        if setbacks > 3 then raise; end if;
        for n in 1 .. cardinality(names) loop
          if left_out[n] = 0 and ${schema}.is_locked(names[n]) then left_out[n] := ${LOCKED}; end if;
        end loop;
    end;
  end loop;
end`)};
`
