-- Stands before the scripts that add to timelines.
local function add_entries(entries)
  for _, entry in ipairs(entries) do
    local timeline = 'qh:timeline:' .. entry.owner
    redis.call('ZADD', timeline, entry.ended, entry.data)
    if entry.expires > 0 then
      redis.call('ZREMRANGEBYSCORE', timeline, '-inf', 2 * entry.ended - entry.expires)
      redis.call('ZREMRANGEBYRANK', timeline, 0, -1001)
      local newest = redis.call('ZRANGE', timeline, -1, -1, 'WITHSCORES')[2]
      redis.call('PEXPIREAT', timeline, newest + entry.expires - entry.ended)
    end
  end
end

