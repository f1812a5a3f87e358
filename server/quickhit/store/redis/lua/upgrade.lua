-- ARGV: the format. Gives the format that the data must be upgraded from, which is that same one if all is done.
-- An older node cannot read what a newer one writes, so this gives 0 while one is running, and otherwise shuts them out.
local found = tonumber(redis.call('GET', 'qh:format') or ARGV[1])
if found < tonumber(ARGV[1]) then
  if redis.call('EXISTS', 'qh:up') == 1 then return 0 end
  redis.call('SET', 'qh:upgrading_from', found, 'NX')
  redis.call('SET', 'qh:format', ARGV[1])
end
return tonumber(redis.call('GET', 'qh:upgrading_from') or ARGV[1])
