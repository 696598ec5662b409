"""The driver for any language: one real process per input. Its arguments are the command."""

import os
import sys

from channel import Channel
from children import Streams

SIGPIPE = 13  # on every Unix; importing signal for it would take a third of the time to start

channel = Channel()
streams = Streams()
command = sys.argv[1:]
environment = dict(os.environ)
actions = [(os.POSIX_SPAWN_DUP2, streams.stderr, 2)]


def start(arguments: list[str]) -> int:
    words = command + arguments
    return os.posix_spawnp(words[0], words, environment, file_actions=actions, setsigdef=[SIGPIPE])


for verb, lines in channel.requests():
    if verb == "load":
        channel.reply("rparallel")
    else:
        streams.run_each(channel, lines, start)
