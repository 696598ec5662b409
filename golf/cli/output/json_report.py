"""A result as JSON. The keys are listed in docs/commands.md, and are a promise."""

from golf.cli.output import comparison
from golf.judging.result import Failure, Result
from golf.source.scoring import characters
from golf.store.board import Standing
from golf.text import as_text

MOST_FAILURES = 10  # that are listed; all are counted


def of_result(name: str, result: Result, standing: Standing | None = None) -> dict[str, object]:
    return {
        "entry": name,
        "language": result.language.id,
        "version": result.version,
        "flags": result.flags,
        "packages": result.packages,
        "verdict": result.verdict,
        "bytes": result.size,
        "chars": result.chars,
        "division": result.division,
        "convention": dict(result.settings),
        "cases": result.cases,
        "failed": result.failed,
        "partial": result.is_partial,
        "tier": result.tier,
        "sandboxed": result.sandboxed,
        "sandbox": result.sandbox,
        "message": result.message,
        "notes": [*result.notes, *result.challenge.display.remarks],
        "failures": [_of_failure(result, failure) for failure in result.failures[:MOST_FAILURES]],
        **comparison.as_json(result),
        "rank": standing.rank if standing else None,
        "record": standing.record if standing else None,
    }


def of_code(code: bytes, size: int | None) -> dict[str, object]:
    """Return the keys for some code. Its `code` is null unless it is printable text."""
    return {"bytes": size, "chars": characters(code), "code": as_text(code), "hex": code.hex()}


def _of_failure(result: Result, failure: Failure) -> dict[str, object]:
    given = result.challenge.display.fields(failure.case)
    return {**given, "expected": failure.case.expected, "got": failure.got}
