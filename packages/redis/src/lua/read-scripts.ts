import { script } from './script.js'
import { THREAD_HASH } from './thread-hash.js'

/**
 * KEYS: the index, then threads. ARGV: for each, the id fields to look up, with tabs between. Replies for each with its
 * head, its header, and each id field that it has with its value.
 */
export const HEADS = script(
  'no-writes',
  THREAD_HASH,
  String.raw`
local function head(key, ids)
  local fields = { 'head', 'header' }
  for field in string.gmatch(ids, '[^\t]+') do fields[#fields + 1] = field end
  local stored = callWithMany('HMGET', key, fields)
  local reply = { orUnused(stored[1], key), stored[2] or '' }
  parseHead(reply[1])
  for i = 3, #fields do
    if stored[i] then
      local n = #reply
      reply[n + 1], reply[n + 2] = fields[i], stored[i]
    end
  end
  return reply
end

local replies = {}
for i = 2, #KEYS do replies[i - 1] = attempt(head, KEYS[i], ARGV[i - 1]) end
return replies
`,
)

export const DEFERRED = 0
const REPLY_BYTES = 1 << 20

/**
 * KEYS: the index, then threads. ARGV: for each, "<after> <through> <most bytes>". Replies for each with its head, its
 * header, and each block or tail frame after its first sequence number; or, once the reply is large, with `DEFERRED`.
 */
export const READ = script(
  'no-writes',
  THREAD_HASH,
  `
local key, from, maxBytes, room, reply
local sent = 0

local function add(first, block)
  local n = #reply
  reply[n + 1], reply[n + 2], room, sent = first, block, room - #block, sent + #block
end

local function addBlocks(t, through)
  local low, high = 1, t.blocks
  while low < high do
    local middle = math.ceil((low + high) / 2)
    local first = tonumber(call('HGET', key, format('s%d', middle)))
    if first and first <= from then low = middle else high = middle - 1 end
  end
  for n = low, t.blocks do
    local first = tonumber(call('HGET', key, format('s%d', n)))
    if first and first > through then return end
    local block = first and call('HGET', key, format('b%d', n))
    if block then
      -- What lies before the range takes up no room.
      if first <= from then room = maxBytes end
      add(first, block)
      if room <= 0 and first >= from then return end
    end
  end
end

local function addTail(t, through)
  -- An observer stands at the start of a frame. Anyone else gets the tail from its start.
  local start = t.packed + 1
  if from > start and call('HEXISTS', key, format('t%d', from)) == 1 then start = from end
  local fields = {}
  for first = start, through do fields[#fields + 1] = format('t%d', first) end
  for i, frame in ipairs(callWithMany('HMGET', key, fields)) do
    if frame then add(start + i - 1, frame) end
  end
end

local function read(itsKey, range)
  local after, last, bytes = match(range, '^(%S+) (%S+) (%S+)$')
  key, from, maxBytes, room = itsKey, after + 1, bytes + 0, bytes + 0
  local stored = call('HMGET', key, 'head', 'header')
  reply = { orUnused(stored[1], key), stored[2] or '' }
  local t = parseHead(reply[1])
  local through = math.min(last + 0, t.sequence)
  if from > through then return reply end
  if from <= t.packed then addBlocks(t, through) end
  if through > t.packed and (room > 0 or #reply == 2) then addTail(t, through) end
  return reply
end

local replies = {}
for i = 2, #KEYS do replies[i - 1] = sent < ${REPLY_BYTES} and attempt(read, KEYS[i], ARGV[i - 1]) or ${DEFERRED} end
return replies
`,
)

/** KEYS: the index. ARGV: the bounds of a range of members, and how many to return. */
export const MEMBERS = script(
  'no-writes',
  `
if not redis.call('ZMSCORE', KEYS[1], '')[1] then return 'JOURNAL_NO_INDEX' end
return redis.call('ZRANGE', KEYS[1], ARGV[1], ARGV[2] .. string.char(255), 'BYLEX', 'LIMIT', '0', ARGV[3])
`,
)
