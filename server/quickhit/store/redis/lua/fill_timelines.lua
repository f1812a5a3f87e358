-- ARGV: a MessagePack list of entries.
add_entries(cmsgpack.unpack(ARGV[1]))
