"""Ways to run a command in the sandbox, and to see what became of it."""

import contextlib
import json
import os
import select
import subprocess
import sys
import time

import pytest
from helpers import GOLF
from sandbox import refusing

from golf.sandbox import Command, syscalls
from golf.sandbox.confinement import Confinement, Support
from golf.sandbox.host import host
from golf.sandbox.process import Process

PYTHON = os.path.realpath(sys._base_executable)
DEADLINE = 60

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc")


def python(code, readable=(), **fields):
    return Command((PYTHON, "-ISBc", code), (PYTHON, sys.base_prefix + "/lib", *readable), **fields)


def shell(script, **fields):
    return Command(("/bin/sh", "-c", script), **fields)


def heard(descriptor):
    assert select.select([descriptor], [], [], DEADLINE)[0]
    return os.read(descriptor, 2**16).decode()


@contextlib.contextmanager
def running(command):
    process = Process(command)
    try:
        yield process
    finally:
        process.close()


def output(command, stdin=""):
    with running(command) as process:
        if stdin:
            os.write(process.stdin, stdin.encode())
        return "".join(iter(lambda: heard(process.stdout), ""))


def results(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def eventually(condition):
    deadline = time.monotonic() + DEADLINE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def on(system):
    """The golf command on another kind of system."""
    if not syscalls.IS_AVAILABLE:
        return GOLF
    return (sys.executable, refusing.__file__, system.__name__, *GOLF)


JUDGE = """import os,resource,sys
from golf.errors import GolfError
import golf.sandbox.temporary as folders
from golf.sandbox import Command
from golf.sandbox.host import host
from golf.sandbox.process import Process
def run():
 process=Process(Command(('/bin/sh','-c','echo ran')))
 os.set_blocking(process.stdout,True)
 said=b''.join(iter(lambda:os.read(process.stdout,9),b'')).decode()
 process.close()
 return f'{said}exit {process.status}'
try:exec(sys.argv[1])
except GolfError as error:print(error)
"""


def in_a_judge(code, launcher=(), **environment):
    """What the code prints, or the GolfError that it raises, in a new process."""
    command = [*launcher, sys.executable, "-P", "-c", JUDGE, code]
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=DEADLINE
    )
    assert done.stderr == ""
    return done.stdout.strip()


def imitate(monkeypatch, confinement, abi=99):
    """Until the test ends, use no more of this system than the confinement and Landlock's version do."""
    if confinement is Confinement.LANDLOCK:
        need_a_supervisor()
    monkeypatch.setattr(host(), "support", Support(confinement, min(abi, host().support.abi)))


def need_a_supervisor():
    if host().support.confinement is not Confinement.LANDLOCK:
        pytest.skip("this system has no supervisor")
