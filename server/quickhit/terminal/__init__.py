"""`quickhit play`. Each game draws itself; here is all that is around it."""
