# Loaded before a program that is stopped mid-way.
STDOUT.sync = true
