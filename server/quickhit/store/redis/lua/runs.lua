-- Functions for other scripts. A run is the text that `run_of` in archive.py makes of a score.
local DAY_BOARD_LIFE_MS = 2 * 86400000

local function decoded(run) return cjson.decode(string.match(run, '^%d+(.*)$')) end
local function runs_key(score) return 'qh:runs_of:' .. score.player .. ':' .. score.board end

local function board_keys(score, day)
  return 'qh:best_of:' .. score.board .. ':' .. day, 'qh:leaders:' .. score.board .. ':' .. day
end

local function add_run(run)
  local score = decoded(run)
  redis.call('SADD', 'qh:boards', score.board)
  redis.call('SADD', 'qh:scores:' .. score.match, run)
  redis.call('ZADD', runs_key(score), 0, run)
  for _, day in ipairs({'', score.day}) do
    local best, leaders = board_keys(score, day)
    local held = redis.call('HGET', best, score.player)
    if not held or string.match(run, '^%d+') < string.match(held, '^%d+') then
      if held then redis.call('ZREM', leaders, held) end
      redis.call('HSET', best, score.player, run)
      redis.call('ZADD', leaders, 0, run)
      if day ~= '' then
        redis.call('PEXPIREAT', best, score.ended + DAY_BOARD_LIFE_MS)
        redis.call('PEXPIREAT', leaders, score.ended + DAY_BOARD_LIFE_MS)
      end
    end
  end
end

-- Where it was its player's best, the next best takes its place. Gives 1 if it was there, or else 0.
local function remove_run(run)
  local score = decoded(run)
  local removed = redis.call('ZREM', runs_key(score), run)
  redis.call('SREM', 'qh:scores:' .. score.match, run)
  for _, day in ipairs({'', score.day}) do
    local best, leaders = board_keys(score, day)
    if redis.call('HGET', best, score.player) == run then
      local heir
      for _, other in ipairs(redis.call('ZRANGE', runs_key(score), 0, day == '' and 0 or -1)) do
        if day == '' or decoded(other).day == day then heir = other break end
      end
      -- The heir goes in first, or an emptied key would lose its expiry.
      if heir then
        redis.call('HSET', best, score.player, heir)
        redis.call('ZADD', leaders, 0, heir)
      else
        redis.call('HDEL', best, score.player)
      end
      redis.call('ZREM', leaders, run)
    end
  end
  local _, all_time = board_keys(score, '')
  if redis.call('EXISTS', all_time) == 0 then redis.call('SREM', 'qh:boards', score.board) end
  return removed
end
