--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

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

--
-- Name: journal; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA journal;


--
-- Name: append(boolean, text[], text[], bigint[], bigint[], bigint[], text[], bigint[], bigint[], bigint[], bigint[], bigint[], text[], text[]); Type: FUNCTION; Schema: journal; Owner: -
--

CREATE FUNCTION journal.append(durable boolean, new_names text[], names text[], generations bigint[], sequences bigint[], revisions bigint[], headers text[], times bigint[], added bigint[], owners bigint[], offsets bigint[], counts bigint[], ids text[], bodies text[]) RETURNS text
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
declare
  durability text := "journal".commit_durably(durable);
  left_out bigint[] := array_fill(0, array[cardinality(names)]);
  results bigint[];
  logs bigint[];
  moved record;
  n integer;
  setbacks integer := 0;
begin
  loop
    results := array_replace(left_out, 0::bigint, -1::bigint);
    logs := left_out;
    begin
      if new_names is not null then
        insert into "journal".threads (name, log)
        select name, nextval('"journal".logs') from unnest(new_names) name
        where setbacks = 0 or left_out[array_position(names, name)] = 0
        on conflict do nothing;
      end if;

      -- Unlike "=", "= any" leaves the planner one choice: an index probe for each request, in their order.
      for moved in
        update "journal".threads t set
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

      insert into "journal".entries (log, first, count, id, body)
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
          where (select true from "journal".entries x where x.log = logs[e.owner] and x.id = e.id)
        loop
          left_out[n] := -1;
        end loop;
      when lock_not_available then
        setbacks := setbacks + 1;
        if setbacks > 3 then raise; end if;
        for n in 1 .. cardinality(names) loop
          if left_out[n] = 0 and "journal".is_locked(names[n]) then left_out[n] := -2; end if;
        end loop;
    end;
  end loop;
end
$$;


--
-- Name: append_one(boolean, text, bigint, bigint, bigint, bigint, integer, text, text); Type: FUNCTION; Schema: journal; Owner: -
--

CREATE FUNCTION journal.append_one(durable boolean, thread_name text, old_generation bigint, old_sequence bigint, old_revision bigint, new_time bigint, added integer, frame_id text, frame_body text) RETURNS text
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET enable_seqscan TO 'off'
    AS $$
declare
  target bigint;
  head bigint;
begin
  if not durable or current_setting('fsync') = 'off' or current_setting('synchronous_commit') = 'off' then
    perform "journal".commit_durably(durable);
  end if;
  update "journal".threads set sequence = sequence + added, updated_at = new_time
  where name = thread_name and generation = old_generation
    and sequence = coalesce(old_sequence, sequence) and revision = coalesce(old_revision, revision)
  returning log, sequence into target, head;
  if not found then return '-1'; end if;
  insert into "journal".entries (log, first, count, id, body)
  values (target, head - added + 1, added, frame_id, frame_body);
  return head::text;
exception
  when unique_violation then
    if not exists (select from "journal".entries where log = target and id = frame_id) then raise; end if;
    return '-1';
  when lock_not_available then return '-2';
end
$$;


--
-- Name: commit_durably(boolean); Type: FUNCTION; Schema: journal; Owner: -
--

CREATE FUNCTION journal.commit_durably(durable boolean) RETURNS text
    LANGUAGE plpgsql
    AS $$
begin
  if not durable then
    return set_config('synchronous_commit', 'off', true);
  elsif current_setting('fsync') = 'off' then
    raise 'fsync is off' using errcode = 'JR001';
  elsif current_setting('synchronous_commit') = 'off' then
    return set_config('synchronous_commit', 'on', true);
  end if;
  return null;
end
$$;


--
-- Name: discard(text, text); Type: FUNCTION; Schema: journal; Owner: -
--

CREATE FUNCTION journal.discard(thread_name text, stage_name text) RETURNS text
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
begin
  update "journal".loose_logs set stage = null, expires_at = '-infinity'
  where thread = thread_name and stage = stage_name;
  return case when "journal".sweep(thread_name, 1000) then 'unswept' else 'done' end;
end
$$;


--
-- Name: heads(text[], text[]); Type: FUNCTION; Schema: journal; Owner: -
--

CREATE FUNCTION journal.heads(names text[], ids text[]) RETURNS TABLE(state text, held text)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
begin
  return query
  select h.state, h.held from unnest(names, ids) r (name, ids) left join lateral (
    select json_build_array(t.generation, t.sequence, t.revision, t.header, t.live, t.updated_at)::text state, case when r.ids <> '' then (
      select json_agg(json_build_array(wanted, e.first))::text from unnest(string_to_array(r.ids, chr(10))) wanted,
        lateral (select first from "journal".entries where log = t.log and id = wanted limit 1) e
    ) end held
    from "journal".threads t where t.name = r.name limit 1
  ) h on true;
end
$$;


--
-- Name: is_locked(text); Type: FUNCTION; Schema: journal; Owner: -
--

CREATE FUNCTION journal.is_locked(thread_name text) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '1ms'
    AS $$
begin
  insert into "journal".threads (name, log) values (thread_name, 0) on conflict do nothing;
  perform from "journal".threads where name = thread_name for update nowait;
  raise no_data_found;
exception
  when no_data_found then return false;
  when lock_not_available then return true;
end
$$;


--
-- Name: list(text, text, text, boolean, integer); Type: FUNCTION; Schema: journal; Owner: -
--

CREATE FUNCTION journal.list(resume text, lowest text, highest text, live_only boolean, most integer) RETURNS TABLE(thread text, state text)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
begin
  return query
  select t.name, json_build_array(t.generation, t.sequence, t.revision, t.header, t.live, t.updated_at)::text from "journal".threads t
  where t.name between greatest(resume collate "C", lowest) and highest and (t.live or not live_only)
  order by t.name limit most;
end
$$;


--
-- Name: read(text[], bigint[], bigint[], bigint[], bigint); Type: FUNCTION; Schema: journal; Owner: -
--

CREATE FUNCTION journal.read(names text[], afters bigint[], throughs bigint[], sizes bigint[], budget bigint) RETURNS TABLE(place text, events text, content text)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
declare
  source bigint;
  head bigint;
  room bigint;
begin
  for n in 1 .. cardinality(names) loop
    select null, null, json_build_array(t.generation, t.sequence, t.revision, t.header, t.live, t.updated_at)::text, t.log, t.sequence into place, events, content, source, head
    from "journal".threads t where t.name = names[n];
    return next;
    room := sizes[n];
    if head > afters[n] then
      for place, events, content in
        select e.first::text, e.count::text, case when octet_length(e.body) < 2000
          then replace(e.body, chr(13), coalesce(e.id, '')) else e.body end
        from "journal".entries e
        where e.log = source and e.count is not null and e.body is not null
          and e.first + e.count > afters[n] + 1 and e.first <= throughs[n] and e.first >= coalesce((
            select first from "journal".entries where log = source and count is not null and first <= afters[n] + 1
            order by first desc limit 1
          ), 0)
        order by e.first
      loop
        return next;
        room := room - octet_length(content);
        exit when room <= 0;
      end loop;
    end if;
    budget := budget - (sizes[n] - room);
    exit when budget <= 0;
  end loop;
end
$$;


--
-- Name: stage(boolean, text, text, bigint, bigint, integer, bigint[], bigint[], text[], text[]); Type: FUNCTION; Schema: journal; Owner: -
--

CREATE FUNCTION journal.stage(durable boolean, thread_name text, stage_name text, next_generation bigint, staged bigint, added integer, offsets bigint[], counts bigint[], ids text[], bodies text[]) RETURNS text
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
declare
  durability text := "journal".commit_durably(durable);
  target bigint;
begin
  -- A part that comes after its generation has begun is a late copy.
  if staged = 0 and not exists (
    select from "journal".threads where name = thread_name and generation >= next_generation
  ) then
    insert into "journal".loose_logs (log, thread, stage, generation)
    values (nextval('"journal".logs'), thread_name, stage_name, next_generation) on conflict do nothing;
  end if;
  update "journal".loose_logs set length = length + added, expires_at = now() + interval '1 day'
  where thread = thread_name and stage = stage_name and length = staged
  returning log into target;
  if not found then return 'ignored'; end if;
  insert into "journal".entries (log, first, count, id, body)
  select target, staged + added + unnest(offsets), unnest(counts), unnest(ids), unnest(bodies);
  return 'staged';
end
$$;


--
-- Name: swap(boolean, text, text, bigint, bigint, bigint, bigint, bigint, bigint, text, boolean, bigint); Type: FUNCTION; Schema: journal; Owner: -
--

CREATE FUNCTION journal.swap(durable boolean, thread_name text, stage_name text, old_generation bigint, old_sequence bigint, old_revision bigint, new_generation bigint, new_sequence bigint, new_revision bigint, new_header text, new_live boolean, new_time bigint) RETURNS text
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
declare
  durability text := "journal".commit_durably(durable);
  old_log bigint;
  new_log bigint;
begin
  if old_generation = 1 and old_revision = 0 and coalesce(old_sequence, 0) = 0 then
    insert into "journal".threads (name, log) values (thread_name, nextval('"journal".logs')) on conflict do nothing;
  end if;
  select log into old_log from "journal".threads
  where name = thread_name and generation = old_generation and revision = old_revision
    and sequence = coalesce(old_sequence, sequence)
  for update;
  if not found then return 'refused'; end if;

  delete from "journal".loose_logs where thread = thread_name and stage = stage_name and length = new_sequence
  returning log into new_log;
  if not found and new_sequence > 0 then raise 'The staged events are gone. Replace again'; end if;

  update "journal".threads set
    log = coalesce(new_log, nextval('"journal".logs')), generation = new_generation, sequence = new_sequence,
    revision = new_revision, header = new_header, live = new_live, updated_at = new_time
  where name = thread_name;

  -- A rival's stage that is taking a part just now is left to its owner, or to expiry.
  update "journal".loose_logs set stage = null, expires_at = '-infinity' where log = any (array(
    select log from "journal".loose_logs
    where thread = thread_name and stage is not null and generation <= new_generation for update skip locked
  ));
  insert into "journal".loose_logs (log, thread) values (old_log, thread_name);
  return case when "journal".sweep(thread_name, 1000) then 'unswept' else 'done' end;
end
$$;


--
-- Name: sweep(text, integer); Type: FUNCTION; Schema: journal; Owner: -
--

CREATE FUNCTION journal.sweep(thread_name text, budget integer) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
declare
  doomed bigint;
  removed integer;
begin
  while budget > 0 loop
    if thread_name is null then
      select log into doomed from "journal".loose_logs where expires_at < now() limit 1 for update skip locked;
    else
      select log into doomed from "journal".loose_logs where thread = thread_name and stage is null
      limit 1 for update skip locked;
    end if;
    if not found then return false; end if;
    delete from "journal".entries
    where ctid = any (array(select ctid from "journal".entries where log = doomed limit budget));
    get diagnostics removed = row_count;
    if removed < budget then
      delete from "journal".loose_logs where log = doomed;
    else
      -- A stage that has lost rows must never be swapped in.
      update "journal".loose_logs set stage = null where log = doomed and stage is not null;
    end if;
    budget := budget - removed - 10;
  end loop;
  return true;
end
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: entries; Type: TABLE; Schema: journal; Owner: -
--

CREATE TABLE journal.entries (
    log bigint NOT NULL,
    first bigint NOT NULL,
    count integer,
    id text COLLATE pg_catalog."C",
    body text
);
ALTER TABLE ONLY journal.entries ALTER COLUMN body SET STORAGE MAIN;
ALTER TABLE ONLY journal.entries ALTER COLUMN body SET COMPRESSION lz4;


--
-- Name: journal_version; Type: TABLE; Schema: journal; Owner: -
--

CREATE TABLE journal.journal_version (
    version integer NOT NULL
);


--
-- Name: logs; Type: SEQUENCE; Schema: journal; Owner: -
--

CREATE SEQUENCE journal.logs
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: loose_logs; Type: TABLE; Schema: journal; Owner: -
--

CREATE TABLE journal.loose_logs (
    log bigint NOT NULL,
    generation bigint,
    length bigint DEFAULT 0 NOT NULL,
    expires_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    thread text COLLATE pg_catalog."C",
    stage text COLLATE pg_catalog."C"
);


--
-- Name: threads; Type: TABLE; Schema: journal; Owner: -
--

CREATE TABLE journal.threads (
    log bigint NOT NULL,
    generation bigint DEFAULT 1 NOT NULL,
    sequence bigint DEFAULT 0 NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    updated_at bigint DEFAULT 0 NOT NULL,
    live boolean DEFAULT false NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    header text DEFAULT ''::text NOT NULL
)
WITH (fillfactor='70');


--
-- Data for Name: entries; Type: TABLE DATA; Schema: journal; Owner: -
--

INSERT INTO journal.entries VALUES (1, 1, 2, 'question-1', '[1,"vtwrus6ysirgevgz-1",1798874472116,
{"type":"THREAD_CREATED","metadata":{"title":"A late order"}},
[{"type":"USER_MESSAGE","text":"Where is my order?"},""]]');
INSERT INTO journal.entries VALUES (1, 1, NULL, 'vtwrus6ysirgevgz-1', NULL);
INSERT INTO journal.entries VALUES (1, 3, 1, 'vtwrus6ysirgevgz-3', '[1,"vtwrus6ysirgevgz-3",1798874472121,
{"type":"TOOL_RESULT","text":"in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, in transit, "}]');
INSERT INTO journal.entries VALUES (1, 4, 1, 'vtwrus6ysirgevgz-4', '[1,"",1798874472123,
[{"type":"TEXT_DELTA","text":"é😀\u0000 \ud800","zebra":1,"alpha":[null,{}]},null,"2.0"]]');
INSERT INTO journal.entries VALUES (1, 5, 1, 'vtwrus6ysirgevgz-5', '[1,"",1798874472124,
{"type":"TEXT_DELTA","text":"Tomorrow."}]');
INSERT INTO journal.entries VALUES (2, 1, 1, 'vtwrus6ysirgevgz-8', '[1,"",1798874472129,
{"type":"SNAPSHOT","through":5}]');
INSERT INTO journal.entries VALUES (5, 1, 1, 'summary-1', '[1,"vtwrus6ysirgevgz-14",1798874472134,
[{"type":"SUMMARY","text":"In short."},""]]');
INSERT INTO journal.entries VALUES (5, 2, 1, 'vtwrus6ysirgevgz-16', '[1,"",1798874472138,
{"type":"TEXT_DELTA","text":"And then."}]');
INSERT INTO journal.entries VALUES (8, 1, 1, 'vtwrus6ysirgevgz-20', '[1,"",1798874472141,
{"type":"TEXT_DELTA","text":"Elsewhere."}]');


--
-- Data for Name: journal_version; Type: TABLE DATA; Schema: journal; Owner: -
--

INSERT INTO journal.journal_version VALUES (1);


--
-- Data for Name: loose_logs; Type: TABLE DATA; Schema: journal; Owner: -
--



--
-- Data for Name: threads; Type: TABLE DATA; Schema: journal; Owner: -
--

INSERT INTO journal.threads VALUES (1, 1, 5, 3, 1798874472127, true, '	support	main', '{"format":1,"createdAt":1798874472116,"metadata":{"title":"A late order"},"marks":{"run":"run-1"},"derived":["0:snapshots"],"writes":["vtwrus6ysirgevgz-2","vtwrus6ysirgevgz-6","vtwrus6ysirgevgz-7"]}');
INSERT INTO journal.threads VALUES (2, 1, 1, 1, 1798874472129, true, '0:snapshots	support	main', '{"format":1,"createdAt":1798874472129,"writes":["vtwrus6ysirgevgz-9"]}');
INSERT INTO journal.threads VALUES (3, 1, 0, 1, 1798874472131, true, '	support	', '{"format":1,"createdAt":1798874472131,"metadata":{"owner":"customer-7"},"writes":["vtwrus6ysirgevgz-10"]}');
INSERT INTO journal.threads VALUES (5, 2, 2, 2, 1798874472138, true, '	support	compacted', '{"format":1,"createdAt":1798874472132,"writes":["vtwrus6ysirgevgz-12","vtwrus6ysirgevgz-15"]}');
INSERT INTO journal.threads VALUES (7, 2, 0, 2, 1798874472140, false, '	support	deleted', '{"format":1,"deleted":1,"writes":["vtwrus6ysirgevgz-18","vtwrus6ysirgevgz-19"]}');
INSERT INTO journal.threads VALUES (8, 1, 1, 1, 1798874472141, true, 'tenant	../{A}	CON é', '{"format":1,"createdAt":1798874472141,"writes":["vtwrus6ysirgevgz-21"]}');


--
-- Name: logs; Type: SEQUENCE SET; Schema: journal; Owner: -
--

SELECT pg_catalog.setval('journal.logs', 8, true);


--
-- Name: entries entries_by_id; Type: CONSTRAINT; Schema: journal; Owner: -
--

ALTER TABLE ONLY journal.entries
    ADD CONSTRAINT entries_by_id UNIQUE (log, id);


--
-- Name: journal_version journal_version_pkey; Type: CONSTRAINT; Schema: journal; Owner: -
--

ALTER TABLE ONLY journal.journal_version
    ADD CONSTRAINT journal_version_pkey PRIMARY KEY (version);


--
-- Name: loose_logs loose_logs_pkey; Type: CONSTRAINT; Schema: journal; Owner: -
--

ALTER TABLE ONLY journal.loose_logs
    ADD CONSTRAINT loose_logs_pkey PRIMARY KEY (log);


--
-- Name: loose_logs loose_logs_thread_stage_key; Type: CONSTRAINT; Schema: journal; Owner: -
--

ALTER TABLE ONLY journal.loose_logs
    ADD CONSTRAINT loose_logs_thread_stage_key UNIQUE (thread, stage);


--
-- Name: threads threads_pkey; Type: CONSTRAINT; Schema: journal; Owner: -
--

ALTER TABLE ONLY journal.threads
    ADD CONSTRAINT threads_pkey PRIMARY KEY (name);


--
-- Name: entries_by_position; Type: INDEX; Schema: journal; Owner: -
--

CREATE UNIQUE INDEX entries_by_position ON journal.entries USING btree (log, first) WHERE (count IS NOT NULL);


--
-- Name: loose_logs_by_expiry; Type: INDEX; Schema: journal; Owner: -
--

CREATE INDEX loose_logs_by_expiry ON journal.loose_logs USING btree (expires_at);


--
-- PostgreSQL database dump complete
--


