-- ARGV: a MessagePack list of entries.
put_entries(cmsgpack.unpack(ARGV[1]))
