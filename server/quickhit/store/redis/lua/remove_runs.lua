-- ARGV: runs. Where one was its name's best, the next best takes its place. Gives how many there were.
local function decoded(run) return cjson.decode(string.match(run, '^%d+(.*)$')) end

local removed = 0
for _, run in ipairs(ARGV) do
  local score = decoded(run)
  local runs = 'qh:runs:' .. score.board .. ':' .. score.name
  removed = removed + redis.call('ZREM', runs, run)
  redis.call('SREM', 'qh:scores:' .. score.match, run)
  for _, day in ipairs({'', score.day}) do
    local best, board = 'qh:best:' .. score.board .. ':' .. day, 'qh:board:' .. score.board .. ':' .. day
    if redis.call('HGET', best, score.name) == run then
      local heir
      for _, other in ipairs(redis.call('ZRANGE', runs, 0, day == '' and 0 or -1)) do
        if day == '' or decoded(other).day == day then heir = other break end
      end
      -- The heir goes in first, or an emptied key would lose its expiry.
      if heir then
        redis.call('HSET', best, score.name, heir)
        redis.call('ZADD', board, 0, heir)
      else
        redis.call('HDEL', best, score.name)
      end
      redis.call('ZREM', board, run)
    end
  end
  if redis.call('EXISTS', 'qh:board:' .. score.board .. ':') == 0 then redis.call('SREM', 'qh:boards', score.board) end
end
return removed
