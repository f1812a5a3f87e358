-- ARGV: a time, a later one, and a limit. Gives rooms due by the first and puts them off to the second, so that
-- one node takes each, and another does if that one dies.
local rooms = redis.call('ZRANGEBYSCORE', 'qh:due', '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, room in ipairs(rooms) do redis.call('ZADD', 'qh:due', ARGV[2], room) end
return rooms
