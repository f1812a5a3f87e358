-- ARGV: the match, when it ended, the match before it, its summary and its events. Its pieces go.
local key = 'qh:match:' .. ARGV[1]
if redis.call('HEXISTS', key, 'summary') == 1 then
  redis.call('UNLINK', key)
  redis.call('HSET', key, 'ended', ARGV[2], 'previous', ARGV[3], 'summary', ARGV[4], 'events', ARGV[5])
end
