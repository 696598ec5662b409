"""Making a hole from code.golf's replies. A server of the tests' own stands in for the site."""

import itertools
import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from helpers import invoke, json_lines

from golf.cases import hole_download
from golf.challenges import loading
from golf.challenges.settings import read_settings

REVERSER = "import sys\nfor a in sys.argv[1:]:print(a[::-1])"


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "*")


def reply_of(*runs):
    blank = {"args": [], "multiset_item_delimiter": "", "output_delimiter": "", "pass": False}
    return json.dumps({"logged_in": False, "runs": [blank | run for run in runs]}).encode()


def reversing(*words):
    return {"args": words, "answer": "\n".join(word[::-1] for word in words)}


def sending(body, status=200, length=None, **headers):
    def respond(handler):
        handler.send_response(status)
        for name, value in {"Content-Length": length or len(body), **headers}.items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(body)

    return respond


@pytest.fixture
def site():
    """Its `responses` answer the requests in turn, and the last answers all the rest."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.asked.append((self.path, body, self.headers))
            with suppress(ConnectionError):
                server.responses[: len(server.asked)][-1](self)

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.is_over = [], threading.Event()
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.is_over.set()
    server.shutdown()
    server.server_close()


def new_hole(site, name, *responses):
    site.responses = responses
    return invoke("new", "c", "--hole", name, "--server", site.url)


def test_a_hole_is_made_from_three_polite_requests(site):
    replies = [
        sending(reply_of(reversing(f"a{n}", f"bc{n}")), **{"Set-Cookie": "a=b"}) for n in range(9)
    ]
    done = new_hole(site, "mirror", *replies)
    assert done.stdout.startswith("c  6 inputs in 3 runs  compare: exact  rules: code.golf\n")
    assert len(site.asked) == 3
    for path, body, headers in site.asked:
        assert (path, body) == ("/solution", {"hole": "mirror", "lang": "python", "code": "\0"})
        assert headers["User-Agent"].startswith("blackjack-bust-golf/")
        assert "Cookie" not in headers
    assert "all 6 inputs pass" in invoke("check", "--challenge=c", "-e", REVERSER).stdout
    assert invoke("run", "--challenge=c", "-e", REVERSER, "bc1").stdout.startswith("RIGHT")
    assert invoke("run", "--challenge=c", "-e", REVERSER, "yz").stdout.endswith("got       zy\n")
    assert len(site.asked) == 3


@pytest.mark.parametrize(
    ("name", "run", "settings"),
    [
        ("π", {"answer": "3.14"}, {"kind": "output", "compare": "exact"}),
        ("rijndael-s-box", {"answer": "7c", "args": None}, {"compare": "ignore-case"}),
        (
            "shapes",
            {"answer": "a\n\nb", "multiset_item_delimiter": "\n\n"},
            {"compare": "any-order", "delimiter": "\n\n"},
        ),
        ("quine", {"answer": "\0"}, {"kind": "quine"}),
    ],
)
def test_a_hole_with_no_arguments_is_asked_for_once(site, name, run, settings):
    assert new_hole(site, name, sending(reply_of(run))).returncode == 0
    stored = read_settings(Path("c/golf.toml"))
    assert {key: getattr(stored, key) for key in settings} == settings
    assert (stored.name, stored.rules, len(site.asked)) == (name, "code.golf", 1)
    assert len(loading.load(Path("c")).cases) == 1


def test_a_reply_that_brings_nothing_new_ends_the_asking(site):
    assert (
        "2 inputs in 1 run" in new_hole(site, "a", sending(reply_of(reversing("ab", "c")))).stdout
    )
    assert len(site.asked) == 2


GOOD = reply_of(reversing("ab", "cd"))


def without_end(handler):
    handler.send_response(200)
    handler.end_headers()
    for _ in itertools.count():
        handler.wfile.write(b" " * 2**16)


def cut_off_in_a_chunk(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nfff\r\n{")


@pytest.mark.parametrize(
    ("respond", "said"),
    [
        (sending(b"<!doctype html><h1>404</h1>", 404), "no such hole"),
        (sending(b"<html>\x1b[2J</html>", 502), "502, Bad Gateway"),
        (sending(b"", 429), "429, Too Many Requests"),
        (sending(b"", 302, Location="/elsewhere"), "302"),
        (sending(b"<!doctype html>"), "a web page"),
        (sending(GOOD[:40], length=len(GOOD)), "cut off"),
        (cut_off_in_a_chunk, "cut off"),
        (lambda handler: None, "cut off"),
        (sending(GOOD[:40]), "not valid JSON"),
        (sending(b"\xff\xfe"), "not text"),
        (without_end, "over 8 MiB"),
        (sending(b"null"), "no runs"),
        (sending(reply_of({"answer": "a", "args": [1]})), "'args' must be a list of texts"),
        (sending(reply_of({"answer": 1})), "must be text"),
        (sending(reply_of({"answer": "a", "output_delimiter": "\n"})), "a judge of its own"),
    ],
)
@pytest.mark.parametrize("good_ones_first", [0, 1])
def test_a_bad_reply_gets_a_clear_error_and_no_retry(
    site, tmp_path, respond, said, good_ones_first
):
    done = new_hole(site, "some-hole", *[sending(GOOD)] * good_ones_first, respond)
    assert done.returncode == 2
    assert said in done.stderr
    assert "some-hole" in done.stderr
    assert len(site.asked) == good_ones_first + 1
    assert [path.name for path in tmp_path.iterdir()] == ["store"]


def test_a_server_that_never_answers_is_not_waited_for(site, monkeypatch):
    monkeypatch.setattr(hole_download, "SECONDS", 0.05)
    assert "timed out" in new_hole(site, "a", lambda handler: site.is_over.wait()).stderr
    assert not Path("c").exists()


def test_a_refused_connection_and_an_address_that_is_none():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        refusing = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        for server, said in (refusing, "refused the connection"), ("file:///", "starts with https"):
            assert said in invoke("new", "c", "--hole", "a", "--server", server).stderr
    assert not Path("c").exists()


@pytest.mark.parametrize("options", [("--rules", "arc"), ("--kind", "sequence"), ("--forbid", "(")])
def test_a_mistake_in_the_command_is_found_before_the_site_is_asked(site, options):
    assert invoke("new", "c", "--hole", "a", "--server", site.url, *options).returncode == 2
    assert invoke("new", ".", "--hole", "a", "--server", site.url).returncode == 2
    assert not site.asked


@pytest.mark.parametrize("options", [(), ("--rules", "code.golf"), ("--hole", "mirror")])
def test_a_saved_reply_is_read(write, options):
    saved = write("reply.json", json.dumps(json.loads(GOOD), indent=1).encode("utf-16"))
    assert invoke("new", "c", "--cases", saved, *options).returncode == 0
    for challenge in "c", saved:
        (result,) = json_lines(invoke("check", "--json", "--challenge", challenge, "-e", REVERSER))
        assert (result["verdict"], result["cases"]) == ("pass", 2)


def test_a_saved_reply_ignores_letter_case_if_its_hole_is_named(write):
    saved = write("reply.json", reply_of({"args": ["Red"], "answer": "#ff0000"}))
    invoke("new", "c", "--cases", saved, "--hole", "css-colors")
    assert invoke("check", "--challenge=c", "-e", "print('#FF0000')").returncode == 0


def test_pack_says_that_a_hole_takes_only_text(write):
    verses = "".join(f"{n} green bottles hanging on the wall\n" for n in range(14))
    invoke("new", "c", "--cases", write("reply.json", reply_of({"answer": verses})))
    done = invoke("pack", "--challenge=c", "-o", "out.py", "-e", f"print({verses!r})")
    assert (done.returncode, Path("out.py").exists()) == (2, False)
    assert "takes only UTF-8" in done.stderr


def test_a_hole_is_not_made_with_answers_that_it_would_never_accept(write):
    cases = write("cases.jsonl", '{"args": ["ab"], "expected": "ba", "also": ["BA"]}')
    assert "just one right answer" in invoke("new", "c", "--cases", cases, "--hole", "a").stderr


def test_the_lines_that_are_left_out_of_a_named_holes_cases_are_shown(write):
    cases = write("cases.txt", "Input -> Output\nab -> ba\ncd -> dc\n")
    assert "left out line 1" in invoke("new", "c", "--cases", cases, "--hole", "a").stdout
