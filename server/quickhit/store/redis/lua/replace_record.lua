-- ARGV: the match, its summary as it was read, its new summary and events, and then the keys of the pieces that stay.
local key = 'qh:match:' .. ARGV[1]
if redis.call('HGET', key, 'summary') ~= ARGV[2] then
  return 0
end
local stays = {}
for index = 5, #ARGV do
  stays['piece:' .. ARGV[index]] = true
end
for _, field in ipairs(redis.call('HKEYS', key)) do
  if string.sub(field, 1, 6) == 'piece:' and not stays[field] then
    redis.call('HDEL', key, field)
  end
end
redis.call('HSET', key, 'summary', ARGV[3], 'events', ARGV[4])
return 1
