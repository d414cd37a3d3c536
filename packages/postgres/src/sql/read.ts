import type { Schema } from '../schema.js'
import { quoteCode, READING } from './functions.js'
import { SMALL_BODY_BYTES } from './tables.js'

const STATE = 'json_build_array(t.generation, t.sequence, t.revision, t.header, t.live, t.updated_at)::text'

export const readSql = ({ quoted: schema }: Schema) => `
-- Gives a row for each name. An item of "ids" holds that thread's ids, one a line.
create function ${schema}.heads(names text[], ids text[]) returns table (state text, held text) ${READING}
as ${quoteCode(`
begin
  return query
  select h.state, h.held from unnest(names, ids) r (name, ids) left join lateral (
    select ${STATE} state, case when r.ids <> '' then (
      select json_agg(json_build_array(wanted, e.first))::text from unnest(string_to_array(r.ids, chr(10))) wanted,
        lateral (select first from ${schema}.entries where log = t.log and id = wanted limit 1) e
    ) end held
    from ${schema}.threads t where t.name = r.name limit 1
  ) h on true;
end`)};

-- Gives each request a row with no "place" for its state, then a row a frame. Begins no request beyond the budget.
create function ${schema}.read(names text[], afters bigint[], throughs bigint[], sizes bigint[], budget bigint)
returns table (place text, events text, content text) ${READING} as ${quoteCode(`
declare
  source bigint;
  head bigint;
  room bigint;
begin
  for n in 1 .. cardinality(names) loop
    select null, null, ${STATE}, t.log, t.sequence into place, events, content, source, head
    from ${schema}.threads t where t.name = names[n];
    return next;
    room := sizes[n];
    if head > afters[n] then
      for place, events, content in
        select e.first::text, e.count::text, case when octet_length(e.body) < ${SMALL_BODY_BYTES}
          then replace(e.body, chr(13), coalesce(e.id, '')) else e.body end
        from ${schema}.entries e
        where e.log = source and e.count is not null and e.body is not null
          and e.first + e.count > afters[n] + 1 and e.first <= throughs[n] and e.first >= coalesce((
            select first from ${schema}.entries where log = source and count is not null and first <= afters[n] + 1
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
end`)};

create function ${schema}.list(resume text, lowest text, highest text, live_only boolean, most integer)
returns table (thread text, state text) ${READING} as ${quoteCode(`
begin
  return query
  select t.name, ${STATE} from ${schema}.threads t
  where t.name between greatest(resume collate "C", lowest) and highest and (t.live or not live_only)
  order by t.name limit most;
end`)};
`
