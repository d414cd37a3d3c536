// A thread is one hash:
//
//   head      format, generation, revision, live, events in blocks, blocks, sequence, the tail's weight, updatedAt
//   header    core's header
//   #<id>     the first sequence number of the frame that holds the id
//   t<first>  the tail: a recent small frame, as "<count>\r<text>"
//   b<n>      the nth block: one such frame, or a full tail joined by "\r"
//   s<n>      the first sequence number of that block
//
// A commit is one HMGET and one HSET. Packing the tail into blocks makes a thread that was written an event at a time
// as small, and as quick to replay, as one written in batches.
import { EVERY_THREAD, FORMAT, LIVE_THREAD } from '../layout.js'

/** Lua shared by all scripts. KEYS[1] is always the shard's index. Redis never rolls back, so checks come first. */
export const THREAD_HASH = String.raw`
local call, format, match = redis.call, string.format, string.match
local UNUSED = '${FORMAT} 1 0 0 0 0 0 0 0'

-- unpack fails near 8,000 values.
local function callWithMany(command, key, values)
  if #values <= 1000 then return call(command, key, unpack(values)) end
  local all = {}
  for from = 1, #values, 1000 do
    local reply = call(command, key, unpack(values, from, math.min(from + 999, #values)))
    if type(reply) == 'table' then
      for i = 1, #reply do all[from + i - 1] = reply[i] end
    end
  end
  return all
end

-- A fault becomes a string in the reply, so that it fails one thread and not its group.
local function attempt(work, ...)
  local ok, result = pcall(work, ...)
  if ok then return result end
  return type(result) == 'table' and result.err or tostring(result)
end

local function nameOf(key)
  return string.sub(key, #KEYS[1] - #'index' + #'thread:' + 1)
end

-- Generation and time stay text: Lua would print large numbers with an exponent.
local function parseHead(head)
  local generation, revision, live, packed, blocks, sequence, weight, time =
    match(head, '^${FORMAT} (%d+) (%d+) ([01]) (%d+) (%d+) (%d+) (%d+) (%S+)$')
  if not generation then
    error((tonumber(match(head, '^%d+ ')) or 0) > ${FORMAT} and 'JOURNAL_NEWER' or 'JOURNAL_DAMAGED', 0)
  end
  return {
    generation = generation, sequence = sequence + 0, revision = revision + 0, live = live, time = time,
    packed = packed + 0, blocks = blocks + 0, weight = weight + 0,
  }
end

local function formatHead(t)
  return format('${FORMAT} %s %d %s %d %d %d %d %s',
    t.generation, t.revision, t.live, t.packed, t.blocks, t.sequence, t.weight, t.time)
end

-- A thread without a head is unused only if the index is there to say so.
local function orUnused(head, key)
  if head then return head end
  if call('EXISTS', key) == 1 then error('JOURNAL_DAMAGED', 0) end
  local scores = call('ZMSCORE', KEYS[1], '', '${EVERY_THREAD}' .. nameOf(key))
  if scores[2] then error('JOURNAL_LOST', 0) end
  if not scores[1] then error('JOURNAL_NO_INDEX', 0) end
  return UNUSED
end
`

/** Lua shared by the scripts that write. */
export const THREAD_WRITES = String.raw`
-- A full tail makes a block that just fits a 16 KiB allocation, so that little memory goes to rounding.
local SMALL_FRAME, FULL_TAIL = 8192, 16376

-- Its bytes with a separator, but at least 128 an event, which bounds the tail in events too.
local function weigh(frame, count)
  return #frame < count * 128 and count * 128 or #frame + 1
end

local function satisfies(t, generation, sequence, revision)
  return t.generation == generation
    and (sequence == '*' or t.sequence == sequence + 0)
    and (revision == '*' or t.revision == revision + 0)
end

local function requireRight(command, ...)
  if not redis.acl_check_cmd(command, ...) then error('NOPERM this user may not run ' .. command, 0) end
end

local function setListed(key, live)
  local name = nameOf(key)
  call('ZADD', KEYS[1], '0', '${EVERY_THREAD}' .. name, '0', '${LIVE_THREAD}' .. name)
  if live == '0' then call('ZREM', KEYS[1], '${LIVE_THREAD}' .. name) end
end

-- An outline gives each frame's count and then its id fields, with tabs between. Returns the fields to read (the head
-- and the ids), the number of events before each id's frame, and each frame's count.
local function parseOutline(outline)
  local fields, offsets, counts, before, total = { 'head' }, { 0 }, {}, 0, 0
  for word in string.gmatch(outline, '[^\t]+') do
    if string.byte(word) == 35 then
      fields[#fields + 1], offsets[#offsets + 1] = word, before
    else
      counts[#counts + 1], before, total = word + 0, total, total + word
    end
  end
  return fields, offsets, counts
end

local function addBlock(t, changes, block, count)
  local n = #changes
  t.blocks = t.blocks + 1
  changes[n + 1], changes[n + 2] = format('b%d', t.blocks), block
  changes[n + 3], changes[n + 4] = format('s%d', t.blocks), format('%d', t.packed + 1)
  t.packed = t.packed + count
end

-- Moves the tail into a block, and returns the fields that it leaves behind.
local function packTail(key, t, changes)
  local fields, used, frames, at = {}, {}, {}, 1
  for first = t.packed + 1, t.sequence do fields[#fields + 1] = format('t%d', first) end
  local stored = call('HMGET', key, unpack(fields))
  while at <= #fields do
    -- A lost frame keeps its place, so that the gap is reported and no later event moves.
    local count = stored[at] and tonumber(match(stored[at], '^([1-9]%d*)\r'))
    frames[#frames + 1], used[#used + 1] = count and stored[at] or '1\r', fields[at]
    at = at + (count or 1)
  end
  addBlock(t, changes, table.concat(frames, '\r'), #fields)
  t.weight = 0
  return used
end

-- Writes the frames that start at ARGV[at], their ids, the header if there is one, and last the head.
local function addFrames(key, t, fields, offsets, counts, at, header)
  local changes, obsolete = {}, nil
  local offset, first = 0, format('%d', t.sequence + 1)
  local weight = #counts == 1 and weigh(ARGV[at], counts[1])
  local isSmall = weight and weight < SMALL_FRAME
  if t.sequence > t.packed and #counts > 0 and (not isSmall or t.weight + weight > FULL_TAIL) then
    obsolete = packTail(key, t, changes)
  end
  if isSmall then
    local n = #changes
    changes[n + 1], changes[n + 2] = 't' .. first, ARGV[at]
    t.weight = t.weight + weight
  else
    for i = 1, #counts do addBlock(t, changes, ARGV[at + i - 1], counts[i]) end
  end
  local n = #changes
  for i = 2, #fields do
    if offsets[i] ~= offset then offset, first = offsets[i], format('%d', t.sequence + offsets[i] + 1) end
    changes[n + 1], changes[n + 2], n = fields[i], first, n + 2
  end
  for i = 1, #counts do t.sequence = t.sequence + counts[i] end
  if header then changes[n + 1], changes[n + 2], n = 'header', header, n + 2 end
  changes[n + 1], changes[n + 2] = 'head', formatHead(t)
  callWithMany('HSET', key, changes)
  if obsolete then redis.pcall('HDEL', key, unpack(obsolete)) end
end
`
