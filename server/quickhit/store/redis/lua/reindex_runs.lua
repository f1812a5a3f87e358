-- ARGV: keys under which format 3 had the runs of one name. Moves some of the runs, and gives the keys that have more.
local left, budget = {}, 1000
for _, key in ipairs(ARGV) do
  local popped = budget > 0 and redis.call('ZPOPMIN', key, budget) or {}
  for i = 1, #popped, 2 do add_run(popped[i]) end
  budget = budget - #popped / 2
  if budget == 0 then table.insert(left, key) end
end
return left
