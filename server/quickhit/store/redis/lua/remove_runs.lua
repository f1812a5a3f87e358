-- ARGV: runs. Gives how many of them were there.
local removed = 0
for _, run in ipairs(ARGV) do removed = removed + remove_run(run) end
return removed
