-- From format 1 to 2. An older node cannot read newer events, so this gives 0 while one is running.
if redis.call('GET', 'qh:format') == '1' then
  if redis.call('EXISTS', 'qh:up') == 1 then return 0 end
  redis.call('MSET', 'qh:format', 2, 'qh:lacks_timelines', 1)
end
return 1
