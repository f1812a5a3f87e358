-- ARGV: pairs of a run and the run that takes its place, if it is still there.
for i = 1, #ARGV, 2 do
  if remove_run(ARGV[i]) == 1 then add_run(ARGV[i + 1]) end
end
