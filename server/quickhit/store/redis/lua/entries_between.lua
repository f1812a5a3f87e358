-- ARGV: the owner, then the arguments of ZRANGE after its key.
return joined(redis.call('ZRANGE', entries_key(ARGV[1]), unpack(ARGV, 2)))
