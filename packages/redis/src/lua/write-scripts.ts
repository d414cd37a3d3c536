import { FORMAT } from '../layout.js'
import { script } from './script.js'
import { THREAD_HASH, THREAD_WRITES } from './thread-hash.js'

export const REFUSED = -1
const STAGE_LIFE_SECONDS = 24 * 60 * 60

/**
 * KEYS: the index, then a thread for each append. ARGV, for each: its terms and outline, its header if it has one, and
 * its frames. Replies for each with the new sequence number, or `REFUSED`.
 */
export const APPEND = script(
  '',
  THREAD_HASH,
  THREAD_WRITES,
  String.raw`
local at = 1

-- The usual commit, one small frame with one id onto a tail with room, in 60% of the time: it builds no table and
-- leaves most of the head as text. Returns nothing, having changed nothing, in any other case.
local function appendToTail(key)
  local generation, sequence, revision, time, count, id = match(ARGV[at], '^(%S+) (%S+) (%S+) (%S+) 0 (%d+)\t([^\t]+)$')
  local added = id and weigh(ARGV[at + 1], count + 0)
  if not added or added >= SMALL_FRAME then return end
  local stored = redis.pcall('HMGET', key, 'head', id)
  local unchanged, itsGeneration, itsRevision, itsSequence, weight =
    match(stored[1] or '', '^(${FORMAT} (%d+) (%d+) 1 %d+ %d+ )(%d+) (%d+) ')
  if stored[2] or itsGeneration ~= generation or (revision ~= '*' and revision ~= itsRevision) then return end
  if sequence ~= '*' and sequence ~= itsSequence then return end
  local before = itsSequence + 0
  weight = weight + added
  if weight > FULL_TAIL then return end
  local first, last = format('%d', before + 1), before + count
  local head = format('%s%d %d %s', unchanged, last, weight, time)
  at = at + 2
  call('HSET', key, 't' .. first, ARGV[at - 1], id, first, 'head', head)
  return last
end

local function appendAny(key)
  local generation, sequence, revision, time, hasHeader, outline = match(ARGV[at], '^(%S+) (%S+) (%S+) (%S+) (.) (.*)')
  local fields, offsets, counts = parseOutline(outline)
  local header = hasHeader == '1' and ARGV[at + 1]
  local framesAt = at + (header and 2 or 1)
  at = framesAt + #counts

  local stored = callWithMany('HMGET', key, fields)
  local t = parseHead(orUnused(stored[1], key))
  if not satisfies(t, generation, sequence, revision) then return ${REFUSED} end
  -- Only a writer that has seen the thread sends no header.
  if not stored[1] and not header then error('JOURNAL_LOST', 0) end
  for i = 2, #stored do
    if stored[i] then return ${REFUSED} end
  end

  if header and t.live == '0' then
    requireRight('HSET', key, 'head', '')
    setListed(key, '1')
  end
  if header then t.revision, t.live = t.revision + 1, '1' end
  t.time = time
  addFrames(key, t, fields, offsets, counts, framesAt, header)
  return t.sequence
end

local function append(key)
  local sequence = appendToTail(key) or appendAny(key)
  -- A user without channel rights must not fail a write that has already stuck.
  if sequence ~= ${REFUSED} then redis.pcall('PUBLISH', key, '') end
  return sequence
end

local replies = {}
for i = 2, #KEYS do replies[i - 1] = attempt(append, KEYS[i]) end
return replies
`,
)

/** KEYS: index, thread, stage, stages. ARGV: stage id, generation, events before this part, outline, frames. */
export const STAGE = script(
  '',
  THREAD_HASH,
  THREAD_WRITES,
  `
return attempt(function()
  local head = call('HGET', KEYS[2], 'head')
  -- A part that comes after its swap must not bring content back.
  if head and parseHead(head).generation + 0 >= ARGV[2] + 0 then return 0 end
  local t = parseHead(call('HGET', KEYS[3], 'head') or UNUSED)
  if t.sequence ~= ARGV[3] + 0 then return 0 end
  requireRight('EXPIRE', KEYS[3], '1')
  local fields, offsets, counts = parseOutline(ARGV[4])
  call('HSET', KEYS[4], ARGV[1], ARGV[2])
  call('EXPIRE', KEYS[4], '${STAGE_LIFE_SECONDS}')
  addFrames(KEYS[3], t, fields, offsets, counts, 5)
  call('EXPIRE', KEYS[3], '${STAGE_LIFE_SECONDS}')
  return 0
end)
`,
)

/**
 * KEYS: index, thread, stage, stages. ARGV: the condition, then the new generation, sequence, revision, live, time and
 * header. Replies with `REFUSED`, or with the ids of the stages that are now useless. It runs on a full server too,
 * where deleting is the way out.
 */
export const SWAP = script(
  'allow-oom',
  THREAD_HASH,
  THREAD_WRITES,
  `
return attempt(function()
  local index, key, stage, stages = unpack(KEYS)
  if not satisfies(parseHead(orUnused(call('HGET', key, 'head'), key)), match(ARGV[1], '^(%S+) (%S+) (%S+)$')) then
    return ${REFUSED}
  end
  local staged = call('HGET', stage, 'head')
  local t = parseHead(staged or UNUSED)
  if t.sequence ~= ARGV[3] + 0 then error('JOURNAL_INCOMPLETE', 0) end
  t.generation, t.revision, t.live, t.time = ARGV[2], ARGV[4] + 0, ARGV[5], ARGV[6]
  local generations = call('HGETALL', stages)
  requireRight('HSET', key, 'head', '')
  requireRight('HDEL', stages, '')
  requireRight('ZREM', index, '')
  requireRight('UNLINK', key)
  requireRight('RENAME', stage, key)
  requireRight('PERSIST', key)

  setListed(key, t.live)
  -- RENAME would free the old content while every client waits, and it carries the stage's expiry along.
  call('UNLINK', key)
  if staged then
    call('RENAME', stage, key)
    call('PERSIST', key)
  end
  call('HSET', key, 'header', ARGV[7], 'head', formatHead(t))
  redis.pcall('PUBLISH', key, '')

  local useless = {}
  for i = 1, #generations, 2 do
    if generations[i + 1] + 0 <= t.generation + 0 then useless[#useless + 1] = generations[i] end
  end
  if #useless > 0 then callWithMany('HDEL', stages, useless) end
  return useless
end)
`,
)

/** KEYS: stages, then each stage. ARGV: their ids. */
export const DISCARD = script(
  'allow-oom',
  `
for i = 1, #ARGV do
  redis.call('UNLINK', KEYS[i + 1])
  redis.call('HDEL', KEYS[1], ARGV[i])
end
return 0
`,
)

export const CREATE_INDEX = script('', `return redis.call('ZADD', KEYS[1], '0', '')`)

/** Puts something in the append-only file, and leaves nothing in the database. */
export const TOUCH = script('allow-oom', `redis.call('HSET', KEYS[1], '', '') return redis.call('UNLINK', KEYS[1])`)

/** KEYS: the index, then threads to list in it as they stand. */
export const RELIST = script(
  '',
  THREAD_HASH,
  THREAD_WRITES,
  `
for i = 2, #KEYS do
  local isSound, t = pcall(function() return parseHead(call('HGET', KEYS[i], 'head') or '') end)
  setListed(KEYS[i], isSound and t.live or '1')
end
return 0
`,
)
