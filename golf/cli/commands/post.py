"""golf post"""

from dataclasses import replace
from typing import BinaryIO

import click

from golf.cli import options
from golf.cli.output import report, terminal
from golf.cli.targets import CommandLine, Target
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
    target = given.only_target()
    result = target.judged()
    written = {}
    if result.passed or unverified:
        written = _written(target, result, site, author, footer)
    if given.as_json:
        terminal.say_json(report.as_json(target.name, result) | written)
    elif written:
        click.echo(written["post"].encode())  # as UTF-8 in any locale: escapes would change code
    else:
        report.show(target.name, result)
        report.show_how_to_run(result, target.naming)
        terminal.complain("no post was written; if the entry is right, give --unverified")
    raise SystemExit(0 if written else report.exit_status(result.verdict))


def _written(
    target: Target, result: Result, site: str | None, author: str | None, footer: BinaryIO | None
) -> dict[str, str]:
    """The post, and its link if the language can have one."""
    if not result.passed:
        terminal.complain(f"this post is unverified: the verdict was {result.verdict}")
        source = result.source or without_editor_marks(target.entry.saved)[0]
        result = replace(result, source=source)
    about = target.stored.metadata if target.stored else None
    author = author or (about.author if about else options.default_author())
    entries = target.store.entries(result.language)
    earlier = post.earlier_scores(result, entries, author, about.date if about else None)
    answer = post.answer(result, earlier, unpacked(result.source))
    if not (result.language.ato or result.language.tio):
        return {"post": answer}
    site = site or ("ato" if result.language.ato else "tio")
    page = post.example_page(result)
    if footer:  # if it is not UTF-8, the site's writer refuses it
        saved = without_editor_marks(footer.read())[0]
        page = replace(page, footer=saved.decode(errors="surrogateescape"))
    link = links.SITES[site](page)
    for caveat in links.caveats(page, site, result.version):
        terminal.complain(caveat)
    return {"post": f"{answer}\n\n[{post.LINK_TEXTS[site]}]({link})", "link": link}
