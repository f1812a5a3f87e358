-- ARGV: the owner, then keys.
local found = {}
for i = 2, #ARGV do found[#found + 1] = entry_at(ARGV[1], ARGV[i]) end
return joined(found)
