"""The records and rules that every other package uses.

Nothing here uses the database, the network or the settings. A few functions do call the operating
system, to read a clock (`times`, `clocks`), to get random bytes for ids, tokens and keys, or to
load a time zone (`jinja/formatting`).
"""
