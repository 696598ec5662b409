"""golf post"""

from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

import click

from golf.cli import options, status
from golf.cli.command_line import CommandLine
from golf.cli.output import json_report, report, suggestions, terminal
from golf.cli.target import Target, only_target
from golf.judging.result import Result
from golf.sharing import links, post
from golf.shorten.packing.unpacking import unpacked
from golf.source.scoring import without_editor_marks


@click.command("post")
@options.entries("FILE|NAME")
@click.option(
    "--site", type=click.Choice(list(links.SITES)), help="For the link; ato if it has the language."
)
@click.option("--author", help="Whose earlier scores to strike through; git's user.name if none.")
@click.option("--unverified", is_flag=True, help="Write the post whatever the verdict.")
@click.option("--footer", type=click.File("rb"), help="A file with the link's footer.")
@options.judging
def command(
    given: CommandLine,
    site: str | None,
    author: str | None,
    unverified: bool,
    footer: BinaryIO | None,
) -> None:
    """Verify an entry, then print it as a Stack Exchange answer.

    \b
    Example:
      golf post arnauld --site tio
    """
    target = only_target(given)
    result = target.judged_on_cases()
    if not (result.passed or unverified):
        _show_refusal(target, result)
        raise SystemExit(status.of_verdict(result.verdict))
    written = _written(target, result, site, author, footer)
    if given.as_json:
        terminal.say_json(json_report.of_result(target.name, result) | written)
    else:
        click.echo(written["post"].encode())  # as UTF-8 in any locale: escapes would change code


def _show_refusal(target: Target, result: Result) -> None:
    if target.given.as_json:
        terminal.say_json(json_report.of_result(target.name, result))
    else:
        report.show(target.name, result)
        suggestions.show_how_to_run(result, target.words_to_rerun)
        terminal.complain("no post was written; if the entry is right, give --unverified")


def _written(
    target: Target, result: Result, site: str | None, author: str | None, footer: BinaryIO | None
) -> dict[str, str]:
    """Return the `post`, and its `link` if either site has the language."""
    if not result.passed:
        terminal.complain(f"this post is unverified: the verdict was {result.verdict}")
        result = replace(result, source=result.source or target.code)
    answer = post.answer(result, _earlier_scores(target, result, author), unpacked(result.source))
    language = result.language
    if not (language.ato or language.tio):
        return {"post": answer}
    if not site:
        site = "ato" if language.ato else "tio"
    link = _link(result, site, footer)
    return {"post": f"{answer}\n\n[{post.LINK_TEXTS[site]}]({link})", "link": link}


def _earlier_scores(target: Target, result: Result, author: str | None) -> Sequence[int]:
    """Return the scores to strike through. A stored entry has an author and a date of its own."""
    entries = target.store.entries(result.language)
    stored = target.origin.stored
    if stored and stored.metadata:
        about = stored.metadata
        return post.earlier_scores(result, entries, author or about.author, about.date)
    return post.earlier_scores(result, entries, author or options.default_author(), None)


def _link(result: Result, site: str, footer: BinaryIO | None) -> str:
    page = post.example_page(result)
    if footer:  # if it is not UTF-8, the site's writer refuses it
        saved, _ = without_editor_marks(footer.read())
        page = replace(page, footer=saved.decode(errors="surrogateescape"))
    link = links.SITES[site](page)
    for caveat in links.caveats(page, site, result.version):
        terminal.complain(caveat)
    return link
