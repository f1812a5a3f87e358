-- ARGV: the time, the owner of erasures, then for each person their id, their owner and the key of their erasure.
for i = 3, #ARGV, 3 do
  local row = 'qh:player:' .. ARGV[i]
  local player = redis.call('GET', row)
  local has_lapsed = not player or cjson.decode(player).expires < tonumber(ARGV[1])
  if has_lapsed and not entry_at(ARGV[2], ARGV[i + 2]) then redis.call('UNLINK', row, entries_key(ARGV[i + 1])) end
end
