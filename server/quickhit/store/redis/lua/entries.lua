-- Functions for other scripts. An owner's entries are one sorted set, whose members are a key, a zero byte and the data.
local function entries_key(owner) return 'qh:entries:' .. owner end
local function bounds(key) return '[' .. key .. '\0', '(' .. key .. '\1' end
local function entry_at(owner, key) return redis.call('ZRANGEBYLEX', entries_key(owner), bounds(key))[1] end

-- Each is a list of its owner, its key and, unless it is to be deleted, its data.
local function put_entries(entries)
  for _, entry in ipairs(entries) do
    local set, key, data = entries_key(entry[1]), entry[2], entry[3]
    redis.call('ZREMRANGEBYLEX', set, bounds(key))
    if data then redis.call('ZADD', set, 0, key .. '\0' .. data) end
  end
end

-- One string is much quicker for Python to read than many. UTF-8 never has this byte.
local function joined(members) return table.concat(members, '\255') end
