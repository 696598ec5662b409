"""Asking code.golf for a hole's runs. This is the only code that uses the network.

The request is the one that the site's own page makes, and is not a documented API. So it is sent at
most three times, under our own name, with no cookie, and never again after a failure.
"""

import json
import time
import urllib.request
from http import HTTPStatus
from http.client import BadStatusLine, HTTPException, HTTPResponse, IncompleteRead
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit

from golf import __version__
from golf.cases.case_file import CaseFile
from golf.cases.hole_replies import UNRUN_CODE, SiteRun, hole_of, runs_in
from golf.errors import GolfError

USER_AGENT = f"blackjack-bust-golf/{__version__}"
MOST_REQUESTS = 3
ENOUGH_RUNS = 6  # each is a process in every check
SECONDS = 20  # for one reply
LARGEST_REPLY = 8 * 2**20  # some fifty times the site's largest
CHUNK = 64 * 1024


def downloaded(name: str, server: str) -> CaseFile:
    """Return the hole of this name, from a few of the server's replies."""
    server = server.rstrip("/")
    runs: list[SiteRun] = []
    try:
        for _ in range(MOST_REQUESTS):
            fresh = [run for run in runs_in(_reply(name, server)) if run not in runs]
            runs += fresh
            may_have_others = any(run.arguments for run in fresh)
            if not may_have_others or len(runs) >= ENOUGH_RUNS:
                break
    except GolfError as error:
        raise GolfError(f"cannot make the hole {name} from {server}: {error}") from error
    hole = hole_of(runs)
    return hole._replace(settings={**hole.settings, "url": f"{server}/{quote(name)}"})


class NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would be a further request, to a place that the user did not name."""

    def redirect_request(self, *details: object) -> None:
        return None


def _reply(name: str, server: str) -> str:
    body = json.dumps({"hole": name, "lang": "python", "code": UNRUN_CODE}).encode()
    headers = {"Content-Type": "application/json", "User-Agent": USER_AGENT}
    deadline = time.monotonic() + SECONDS
    try:
        if urlsplit(server).scheme not in ("http", "https"):
            raise GolfError("a server's address starts with https:// or http://")
        request = urllib.request.Request(f"{server}/solution", body, headers)
        with urllib.request.build_opener(NoRedirects).open(request, timeout=SECONDS) as response:
            text = _body_of(response, deadline).decode()
    except HTTPError as error:
        error.close()
        raise GolfError(_refusal(error.code)) from error
    except (OSError, HTTPException, ValueError) as error:
        raise GolfError(_fault(error)) from error
    if text.lstrip().startswith("<"):
        raise GolfError("it sent a web page in place of the runs")
    return text


def _body_of(response: HTTPResponse, deadline: float) -> bytes:
    """Read it a chunk at a time, so that neither its size nor its time can grow without end."""
    body = bytearray()
    while chunk := response.read1(CHUNK):
        body += chunk
        if len(body) > LARGEST_REPLY:
            raise GolfError(f"its reply is over {LARGEST_REPLY >> 20} MiB")
        if time.monotonic() > deadline:
            raise TimeoutError
    if response.length:  # the bytes that it promised, and has not sent
        raise GolfError("its reply was cut off")
    return bytes(body)


def _refusal(status: int) -> str:
    if status == HTTPStatus.NOT_FOUND:
        return "it has no such hole; give the end of the hole's address, such as fizz-buzz or π"
    phrase = HTTPStatus(status).phrase if status in list(HTTPStatus) else "an unknown status"
    return f"it answered with {status}, {phrase}"


def _fault(error: Exception) -> str:
    cause = error.reason if isinstance(error, URLError) else error
    match cause:
        case TimeoutError():
            return f"it timed out, with no whole reply in {SECONDS:g} s"
        case ConnectionRefusedError():
            return "it refused the connection"
        case ConnectionError() | IncompleteRead():
            return "its reply was cut off"
        case BadStatusLine() | UnicodeDecodeError():
            return "its reply is not text over HTTP"
    return f"it cannot be reached: {cause}"
