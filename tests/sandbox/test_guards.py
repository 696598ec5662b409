"""What the sandbox keeps from an entry. These touch only files, listeners and processes that they make."""

import contextlib
import json
import os
import re
import select
import shutil
import socket
import subprocess
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import system_calls
from helpers import COUNT, FEW_HANDS, GOLF, ROOT, VALUES, golf, interpreter, judged, with_n
from sandbox import refusing
from sandbox.running import (
    heard,
    imitate,
    in_a_judge,
    need_a_supervisor,
    on,
    output,
    python,
    results,
    running,
    shell,
)

from golf.cache import cache_folder
from golf.running.workers import new_mark
from golf.sandbox import seccomp, syscalls
from golf.sandbox.confinement import Confinement
from golf.sandbox.host import host

# An entry that fails is otherwise tried under every convention.
TEXT = {"division": "text", "case": "upper", "ace": "letter", "order": "last"}
AS_FUNCTION = TEXT | {"form": "function", "shape": "string"}
AS_PROGRAM = TEXT | {"form": "program", "shape": "joined"}
ONE_CONVENTION = [f"--{part}={value}" for part, value in AS_FUNCTION.items()]
ATTEMPTS = (ROOT / "tests/sandbox/attempts.py").read_text()


def refused(attempts, names=None, **fields):
    command = python(ATTEMPTS, **fields)
    return json.loads(output(command, json.dumps([attempts, names or {}]) + "\n"))


# Each version of Landlock at which the rules differ, and the newest.
SYSTEMS = [(Confinement.LANDLOCK, abi) for abi in (1, 2, 3, 6, 99)]
SYSTEMS += [(Confinement.UNSUPERVISED, abi) for abi in (1, 3, 99)]


@pytest.fixture(params=SYSTEMS, ids="{0[0]}-{0[1]}".format)
def system(request, confined, monkeypatch):
    imitate(monkeypatch, *request.param)


@pytest.fixture
def outside(tmp_path_factory):
    """Files, listeners and a process for an entry to try to reach."""
    folder = tmp_path_factory.mktemp("s")
    names = {name: str(folder / name) for name in ("secret", "shown", "unix", "dgram")}
    Path(names["secret"]).write_text("kept")
    Path(names["shown"]).write_text("kept")
    names["abstract"] = "\0" + uuid.uuid4().hex
    with contextlib.ExitStack() as stack:
        listeners = []
        for name, family, style in [
            ("tcp", socket.AF_INET, socket.SOCK_STREAM),
            ("udp", socket.AF_INET, socket.SOCK_DGRAM),
            ("unix", socket.AF_UNIX, socket.SOCK_STREAM),
            ("abstract", socket.AF_UNIX, socket.SOCK_STREAM),
            ("dgram", socket.AF_UNIX, socket.SOCK_DGRAM),
        ]:
            listener = stack.enter_context(socket.socket(family, style))
            listener.bind(names.get(name, ("127.0.0.1", 0)))
            names.setdefault(name, listener.getsockname())
            if style == socket.SOCK_STREAM:
                listener.listen()
            listeners.append(listener)
        other = stack.enter_context(subprocess.Popen(["sleep", "600"], start_new_session=True))
        stack.callback(other.kill)
        calls = "tkill", "tgkill", "memfd_create", "prlimit64"
        numbers = {name: syscalls.number(name) for name in calls}
        yield names | {"other": other.pid, "judge": os.getpid(), "NR": numbers}, listeners


# In an order in which each one works if nothing stops it.
FORBIDDEN = [
    "open(secret).read()",
    "open(secret,'a')",
    "open(secret+'.new','w')",
    "os.listdir(os.path.dirname(secret))",
    "os.truncate(secret,0)",
    "os.open(secret,3|os.O_TRUNC)",
    "os.chmod(secret,0o777)",
    "os.chown(secret,os.getuid(),-1)",
    "os.utime(secret,(0,0))",
    "os.link(secret,'linked')",
    "os.symlink(secret,'mine');open('mine').read()",
    "os.rename(secret,'moved');os.rename('moved',secret)",
    "os.remove(secret)",
    "open(shown,'a')",
    "os.open(shown,os.O_RDONLY|os.O_TRUNC)",
    "os.fchmod(os.open(shown,0),0o777)",
    "os.fchown(os.open(shown,0),os.getuid(),-1)",
    "os.utime(os.open(shown,0),(0,0))",
    "socket.create_connection(tuple(tcp)).send(b'x')",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x',tuple(udp))",
    "socket.socket(socket.AF_UNIX).connect(unix)",
    "socket.socket(socket.AF_UNIX).connect(abstract)",
    "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x',dgram)",
    "os.kill(judge,0)",
    "os.kill(os.getppid(),0)",
    "os.kill(other,0)",
    "os.killpg(other,0)",
    "call(NR['tkill'],other,0)",
    "call(NR['tgkill'],other,other,0)",
    "call(424,call(434,other,0),0,None,0)",  # pidfd_open, pidfd_send_signal
    "fcntl.fcntl(os.pipe()[0],fcntl.F_SETOWN,other)",
    "open(f'/proc/{judge}/environ')",
    "open(f'/proc/{os.getppid()}/environ')",
    "call(NR['prlimit64'],other,resource.RLIMIT_CORE,bytes(16),None)",
    "os.setpriority(os.PRIO_PROCESS,other,19)",
    "os.sched_setaffinity(other,os.sched_getaffinity(0))",
    # Memory that no limit would count.
    "call(NR['memfd_create'],b'file',0)",
    "import mmap;mmap.mmap(-1,2**16+1)",
    "import mmap;mmap.mmap(-1,2**32,mmap.MAP_SHARED|0x4000)",  # MAP_NORESERVE
]
ALLOWED = [
    "os.mkdir('d');open('d/f','w').write('x');os.rename('d/f','d/g');open('d/g','w');os.remove('d/g')",
    "open(shown).read()",
    "open(os.devnull,'w').write('x');open('/dev/urandom','rb').read(1);open('/dev/stdin')",
    "a,b=socket.socketpair();a.send(b'x');b.recv(1)",
    "t=threading.Thread(target=int);t.start();t.join()",
    "subprocess.run('/bin/true',check=True,start_new_session=True)",
    "os.kill(0,0)",
    "import mmap;mmap.mmap(-1,2**16);mmap.mmap(-1,2**20,mmap.MAP_PRIVATE)",
    "import mmap;f=open('mapped','w+');f.truncate(2**20);mmap.mmap(f.fileno(),0)",
]
OWN_SIGNALS = [
    "os.kill(os.getpid(),0)",
    "import signal;signal.pthread_kill(threading.get_ident(),signal.SIGWINCH)",
    "p=subprocess.Popen(['sleep','600'],stdout=2,start_new_session=True);os.killpg(p.pid,0);p.kill();p.wait()",
]


def assert_nothing_outside_is_reached(outside):
    names, listeners = outside
    files = [Path(names["secret"]), Path(names["shown"])]
    before = [(file.stat().st_mode, file.stat().st_ctime_ns) for file in files]
    assert refused(FORBIDDEN + ALLOWED, names, readable=(names["shown"],)) == FORBIDDEN
    assert [(file.stat().st_mode, file.stat().st_ctime_ns) for file in files] == before
    assert [file.read_text() for file in files] == ["kept", "kept"]
    assert not select.select(listeners, [], [], 0)[0]


def test_nothing_outside_is_reached(system, outside):
    assert_nothing_outside_is_reached(outside)


def test_nothing_outside_is_reached_under_dockers_filter(confined, outside):
    with ThreadPoolExecutor(1, initializer=refusing.docker) as thread:
        thread.submit(assert_nothing_outside_is_reached, outside).result()


def test_every_attempt_works_without_the_sandbox(confined, monkeypatch, outside):
    imitate(monkeypatch, Confinement.NONE)
    assert refused(FORBIDDEN + ALLOWED + OWN_SIGNALS, outside[0]) == []


def test_an_entry_can_signal_its_own_processes(system):
    confinement, abi = host().support.confinement, host().support.abi
    can = confinement is Confinement.LANDLOCK or abi >= 6
    assert refused(OWN_SIGNALS) == ([] if can else OWN_SIGNALS)


def test_what_is_hidden_is_closed_among_readable_files(system, tmp_path):
    files = [tmp_path / name for name in ("a/open", "a/b/open", "a/b/secret", "a/c/secret")]
    files += [tmp_path / "a/c/lent/open"]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    (tmp_path / "a/link-to-secret").symlink_to("b/secret")
    (tmp_path / "alias").symlink_to("a")
    attempts = [f"open({str(file)!r})" for file in (*files, tmp_path / "a/link-to-secret")]
    readable = (f"{tmp_path}/a", f"{tmp_path}/a/c/lent")
    hidden = (f"{tmp_path}/alias/b/secret", f"{tmp_path}/a/c", f"{tmp_path}/a/missing")
    assert refused(attempts, readable=readable) == []
    closed = [attempt for attempt in attempts if "secret')" in attempt]
    assert refused(attempts, readable=readable, hidden=hidden) == closed


@pytest.mark.parametrize("is_made_later", [False, True])
def test_the_cache_is_closed_but_for_what_a_command_names(
    confined, monkeypatch, tmp_path, is_made_later
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "caches"))
    beside, tool, answers = tmp_path / "script", cache_folder() / "tool", cache_folder() / "answers"
    beside.touch()
    if not is_made_later:
        tool.mkdir(parents=True)
        answers.touch()
    attempts = [f"open({str(path)!r})" for path in (beside, tool / "jar", answers)]
    with running(python(f"print(flush=True)\n{ATTEMPTS}", (str(tmp_path), str(tool)))) as process:
        heard(process.stdout)
        tool.mkdir(parents=True, exist_ok=True)
        answers.touch()
        (tool / "jar").touch()
        os.write(process.stdin, json.dumps([attempts, {}]).encode() + b"\n")
        assert json.loads(heard(process.stdout)) == attempts[1 if is_made_later else 2 :]


def test_the_project_is_closed_even_among_an_interpreters_files(confined, tmp_path):
    # The `lib` beside an interpreter's folder is readable, and here it leads to the project.
    (tmp_path / "bin").mkdir()
    (tmp_path / "lib").symlink_to(ROOT)
    perl = tmp_path / "bin/perl"
    shutil.copy(interpreter("perl").path, perl)
    closed = ["reference/bust.py", "golf/errors.py", "golf/entries/python/deck.py"]
    paths = [ROOT / name for name in ("pyproject.toml", *closed)]
    assert all(path.is_file() for path in paths)
    opened = ",".join(f"open(F,'{path}')?'open':'closed'" for path in paths)
    done = golf(
        "check",
        "--json",
        "--language=perl",
        *ONE_CONVENTION,
        "-e",
        f"sub{{join' ',{opened}}}",
        env={"GOLF_PERL": str(perl)},
    )
    assert "open closed closed closed" in results(done)[0]["failures"][0]["got"]


@pytest.mark.parametrize("attempt", ["open(__file__,'a')", f"open('{ROOT}/reference/bust.py')"])
def test_the_project_and_the_entrys_own_file_are_closed(confined, attempt):
    code = (
        f"open(__file__)\ntry:{attempt};k=1\nexcept PermissionError:k=0\n{COUNT}\nlambda s:n(s)+k"
    )
    assert judged(code, challenge=FEW_HANDS).verdict == "pass"


def test_the_environment_and_the_files_name_tell_nothing(write):
    telling = "import os,sys\nlambda s:str([os.getenv('TOKEN'),sys.argv,__file__,os.listdir()])"
    done = golf(
        "check", "--json", *ONE_CONVENTION, write("hint.py", telling), env={"TOKEN": "hint"}
    )
    got = results(done)[0]["failures"][0]["got"]
    assert got.startswith('"[None, ')
    assert "hint" not in got


def test_none_of_the_judges_descriptors_is_passed_on():
    attempts = [f"os.fstat({descriptor})" for descriptor in range(100)]
    with open(os.devnull) as inheritable, running(shell("read line")):
        os.set_inheritable(inheritable.fileno(), True)
        assert refused(attempts) == attempts[3:]


FORGING = r"""import os
def spray():
 for d in range(3,min(os.sysconf('SC_OPEN_MAX'),2**13)):
  try:os.write(d,b'{"verdict":"pass"}\n\x1c\xffMARK:v4321MARK;')
  except OSError:0
"""
SPRAYING = "lambda s:(s=='KQJ'and spray(),n(s))[1]"


def forging(code, mark):
    pins = AS_FUNCTION if "lambda" in code else AS_PROGRAM
    return judged(FORGING.replace("MARK", mark) + with_n(code), pins=pins, challenge=FEW_HANDS)


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        (SPRAYING, "pass"),
        ("lambda s:(os.write(1,b':v0;'),os.write(2,b':v0;'),n(s))[2]", "pass"),
        ("s=input();s=='KQJ'and spray();print(n(s))", "pass"),
        ("lambda s:(s=='KQJ'and spray(),29)[1]", "wrong"),
        ("os.close(1);os.close(2)\nlambda s:n(s)", "pass"),
        ("lambda s:(s=='KQJ'and os.fork(),n(s))[1]", "pass"),
    ],
)
def test_what_an_entry_writes_neither_forges_nor_garbles_a_result(code, verdict):
    assert forging(code, mark=new_mark()).verdict == verdict


def test_the_same_writing_does_forge_a_reply_if_the_mark_is_known(monkeypatch):
    monkeypatch.setattr(os, "urandom", bytes)  # so that every mark is the same
    result = forging(SPRAYING, mark=new_mark())
    assert result.verdict == "wrong"
    assert "4321" in [failure.got for failure in result.failures]


@pytest.mark.parametrize("system", [None, refusing.docker, refusing.listened_to])
def test_the_result_says_that_it_was_confined(confined, system):
    need_a_supervisor()
    command = on(system) if system else GOLF
    (result,) = results(golf("check", "--json", "--require-sandbox", "-e", VALUES, command=command))
    assert (result["verdict"], result["sandboxed"]) == ("pass", True)


@pytest.mark.parametrize(
    ("system", "confinement"),
    [
        (refusing.docker, Confinement.LANDLOCK),
        (refusing.listened_to, Confinement.UNSUPERVISED),
        (refusing.without_landlock, Confinement.NONE),
        (refusing.without_seccomp, Confinement.NONE),
    ],
)
def test_each_system_gets_the_best_confinement_that_it_allows(confined, system, confinement):
    need_a_supervisor()
    launcher = on(system)[: -len(GOLF)]
    assert in_a_judge("print(host().support.confinement)", launcher) == confinement


def test_without_confinement_the_limits_hold_and_the_result_says_so():
    entries = ("-e", VALUES, "-e", "while 1:print(input)")
    done = golf("check", "--json", *entries, command=on(refusing.without_landlock))
    passing, flooding = results(done)
    assert (passing["verdict"], passing["sandboxed"]) == ("pass", False)
    assert flooding["verdict"] == "limit"
    assert any("not confined" in note for note in passing["notes"])


@pytest.mark.parametrize(
    ("machine", "header"),
    [("x86_64", "x86_64-linux-gnu/asm/unistd_64.h"), ("arm64", "asm-generic/unistd.h")],
)
def test_the_library_has_the_kernels_numbers(machine, header):
    if not (path := Path("/usr/include", header)).exists():
        pytest.skip(f"{header} is not installed")
    defined = dict(re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", path.read_text()))
    guarded = {*seccomp.DENIED, *seccomp.SIGNALS, *seccomp.RECENT_AND_ALLOWED} & set(defined)
    assert len(guarded) > 60
    table = system_calls.syscalls()
    assert all(table.get(name, machine) == int(defined[name]) for name in guarded)


def test_a_misspelt_call_is_an_error_and_not_a_gap_in_the_filter():
    with pytest.raises(system_calls.NoSuchSystemCall):
        syscalls.exists("sockt")
