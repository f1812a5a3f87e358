-- ARGV: channel prefix, node, and a MessagePack list of appends. Gives one outcome for each.
local channel, node = ARGV[1], ARGV[2]

local function read(room, from, version)
  local start, checkpoint = from, false
  local entries = {}
  if from > 0 and from < version then
    entries = redis.call('XRANGE', 'qh:log:' .. room, from + 1, '+')
  end
  if #entries == 0 or #entries ~= version - from then
    local saved = redis.call('HMGET', 'qh:room:' .. room, 'checkpoint_version', 'checkpoint')
    start, checkpoint = tonumber(saved[1]) or 0, saved[2]
    entries = redis.call('XRANGE', 'qh:log:' .. room, start + 1, '+')
    if #entries ~= version - start then return 'incomplete' end
  end
  local log = {start, checkpoint}
  for i, entry in ipairs(entries) do log[i + 2] = entry[2][2] end
  return log
end

local function split(pointer)
  local kind, key = string.match(pointer, '^([^:]*):(.*)$')
  return 'qh:pointers:' .. kind, key
end

local function repoint(room, pointers)
  for _, pointer in ipairs(pointers) do
    local holder = redis.call('HGET', split(pointer))
    if holder and holder ~= room then return false end
  end
  for _, pointer in ipairs(cjson.decode(redis.call('HGET', 'qh:room:' .. room, 'pointers') or '[]')) do
    redis.call('HDEL', split(pointer))
  end
  for _, pointer in ipairs(pointers) do
    local hash, key = split(pointer)
    redis.call('HSET', hash, key, room)
  end
  redis.call('HSET', 'qh:room:' .. room, 'pointers', cjson.encode(pointers))
  return true
end

local function unlist_sleeper(room)
  if redis.call('SREM', 'qh:asleep', room) == 1 then redis.call('ZREM', 'qh:aging', room) end
end

local function write(append, room, version)
  local log, info = 'qh:log:' .. room, 'qh:room:' .. room
  if append.closes then
    redis.call('UNLINK', log, info)
    unlist_sleeper(room)
    redis.call('HDEL', 'qh:versions', room)
    redis.call('ZREM', 'qh:due', room)
  else
    redis.call('XADD', log, version, 'e', append.entry)
    redis.call('HSET', 'qh:versions', room, version)
    redis.call('ZADD', 'qh:due', append.due, room)
    if append.checkpoint then
      -- Only up to the checkpoint before, since another node may still need this match's last entries.
      redis.call('XTRIM', log, 'MINID', redis.call('HGET', info, 'checkpoint_version') or 0)
      redis.call('HSET', info, 'checkpoint_version', version, 'checkpoint', append.checkpoint)
      unlist_sleeper(room)
      if append.sleeps then
        redis.call('SADD', 'qh:asleep', room)
        if append.ages_from then redis.call('ZADD', 'qh:aging', append.ages_from, room) end
      end
      if append.sleeps or append.drops_entries then redis.call('UNLINK', log) end
    end
  end
  for _, player in ipairs(append.players or {}) do
    redis.call('SET', 'qh:player:' .. player.id, player.data, 'PXAT', player.expires)
  end
  for _, piece in ipairs(append.pieces or {}) do
    redis.call('HSET', 'qh:match:' .. piece.match, 'piece:' .. piece.key, piece.data)
  end
  for _, record in ipairs(append.records or {}) do
    redis.call('HSET', 'qh:match:' .. record.id, 'ended', record.ended, 'previous', record.previous,
      'summary', record.summary, 'events', record.events)
    redis.call('ZADD', 'qh:matches', record.ended, record.id)
  end
  for _, run in ipairs(append.runs or {}) do add_run(run) end
  put_entries(append.entries or {})
  redis.call('PUBLISH', channel .. room, node .. ' ' .. version .. ' ' .. append.entry)
end

local outcomes = {}
for i, append in ipairs(cmsgpack.unpack(ARGV[3])) do
  local room = append.room
  local version = tonumber(redis.call('HGET', 'qh:versions', room)) or 0
  if append.version ~= version then
    outcomes[i] = read(room, append.version, version)
    if outcomes[i] == 'incomplete' and node ~= '' then
      repoint(room, {})
      write({closes = true, entry = '[]'}, room, version + 1)
      version = 0
    end
  elseif append.pointers and not repoint(room, append.pointers) then
    outcomes[i] = 'pointer_taken'
  else
    outcomes[i] = 'stored'
    if append.entry then
      write(append, room, version + 1)
    else
      redis.call('ZADD', 'qh:due', 'XX', append.due, room)
    end
  end
  if node ~= '' and append.version <= 0 and (version > 0 or outcomes[i] == 'stored') then
    redis.call('SADD', 'qh:follows:' .. node, room)
  end
end
return outcomes
