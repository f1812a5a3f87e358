-- ARGV: a MessagePack list of entries to add where there is none, one of commands, and perhaps a room and its version.
-- Does nothing if a quicker node has finished the upgrade, or has upgraded that room.
local room, version = ARGV[3], ARGV[4]
if redis.call('EXISTS', 'qh:upgrading_from') == 0 then return end
if room and redis.call('HGET', 'qh:versions', room) ~= version then return end
for _, entry in ipairs(cmsgpack.unpack(ARGV[1])) do
  if not entry_at(entry[1], entry[2]) then put_entries({entry}) end
end
for _, command in ipairs(cmsgpack.unpack(ARGV[2])) do redis.call(unpack(command)) end
