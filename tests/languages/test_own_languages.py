"""A user's own language is a file, and works in every command."""

import json
import re
import sys

import pytest
from helpers import DOUBLING, ROOT, challenge_of, golf, interpreter, invoke, json_lines, tool
from shortening import opened, survivors

from golf import languages
from golf.challenges.entry import Entry
from golf.errors import GolfError
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.languages import LANGUAGES
from golf.running.limits import Limits
from golf.shorten.referee import Referee

DASH = 'name = "Dash"\nextensions = [".DASH"]\nrun = ["sh", "{file}"]\n'
TEMPLATE = "[functions]\ntemplate = 'template.sh'\n"
RIGHT = "read n;echo $((2*n+1))"
AS_PEOPLE_SAVE_IT = {
    "byte-order-mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
}


def verdict(code, language="dash", challenge=DOUBLING, flags="", seconds=2):
    options = Options(limits=Limits(seconds=seconds, repeating_seconds=0))
    return judge(Entry(code.encode(), LANGUAGES[language], flags), challenge, options)


@pytest.fixture
def challenge(write, tmp_path, monkeypatch):
    monkeypatch.delenv("GOLF_ENTRIES")
    cases = write("cases.txt", "1 -> 3\n2 -> 5\n40 -> 81\n")
    assert invoke("new", tmp_path / "c", "--cases", cases).returncode == 0
    return "--challenge", tmp_path / "c"


def test_three_lines_give_a_language_that_is_stored_ranked_and_posted(
    own_language, challenge, write
):
    own_language("dash", DASH)
    entry = write("a.Dash", RIGHT)
    assert invoke("submit", *challenge, "--author", "a", "--name", "mine", entry).returncode == 0
    assert re.search(r"Dash .* mine .* pass", invoke("board", *challenge).stdout)
    assert RIGHT in invoke("show", *challenge, "mine").stdout
    assert "81" in invoke("run", *challenge, "mine", "40").stdout
    assert invoke("check", *challenge, "-l", "dash", "-e", "echo 3").returncode == 1
    post = invoke("post", *challenge, "mine").stdout
    assert post.startswith(f"# Dash, {len(RIGHT)} bytes")
    assert invoke("check", *challenge, write("answer.md", post)).returncode == 0
    listed = {each["id"]: each for each in json_lines(invoke("languages", "--json"))[0]}
    assert listed["dash"]["available"]


def test_a_challenges_folder_gives_no_language(challenge, tmp_path):
    (tmp_path / "c/languages").mkdir()
    for folder in ("c", "c/languages"):
        (tmp_path / folder / "dash.toml").write_text(DASH)
    done = golf("check", "-l", "dash", "-e", RIGHT, cwd=tmp_path / "c")
    assert (done.returncode, "not a language" in done.stderr) == (2, True)


def test_the_usual_folder_is_among_the_users_settings(tmp_path):
    folder = tmp_path / "blackjack-bust-golf/languages"
    folder.mkdir(parents=True)
    (folder / "dash.toml").write_text(DASH)
    done = golf("languages", env={"GOLF_LANGUAGES": "", "XDG_CONFIG_HOME": str(tmp_path)})
    assert ("dash" in done.stdout, str(folder) in done.stdout) == (sys.platform == "linux",) * 2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (DASH.replace("run", "runn"), "key 'runn' is unknown; did you mean 'run'?"),
        (DASH.replace('", "', " "), "key 'run' must list each word apart"),
        (DASH + "[flags]\naliases = []", "put it above the first line"),
        (DASH + "truth.falsy = ['#f']", "key 'truth.falsy' has '#f', which is not JSON"),
        (DASH + TEMPLATE, "key 'functions.named' is missing"),
        (DASH + TEMPLATE + "named = 'f'", "key 'functions.named' must have a group"),
        (DASH + TEMPLATE + "nameless = 'f'", "key 'functions.naming' is missing"),
        (DASH + TEMPLATE + "named = '(f)'\nliterals.call = 'f {args}'", "key 'functions.literals.call' has {args}"),
        (DASH.replace('name = "Dash"', ""), "key 'name' is missing"),
        (DASH.replace('["sh", "{file}"]', '"sh {file}"'), "key 'run' is wrong: expected a list, got text"),
        (DASH.replace('run = ["sh", "{file}"]', ""), "key 'run' is missing"),
        (DASH.replace("{file}", "file"), "key 'run' must have {file}"),
        (DASH.replace("sh", "{program}"), "key 'compile' is missing"),
        (DASH.replace(".DASH", "dash"), "key 'extensions' must list texts such as"),
        (DASH.replace(".DASH", ".toml"), "key 'extensions' has .toml"),
        (DASH.replace('"Dash"', "Dash"), "key 'name' is not valid TOML"),
        (DASH + "id = 'x'", "key 'id' is unknown"),
        (DASH + "flags.plain = '('", "key 'flags.plain' is wrong: expected a regular expression"),
        (DASH + "syntax.code_page = 'abc'", "key 'syntax.code_page' is wrong"),
        (DASH + "interpreter.start_second = 1", "key 'interpreter.start_second' is unknown"),
        (DASH + "functions.template = 'lost.sh'", "lost.sh: it cannot be read"),
        (DASH + "functions.template = 'dash.toml'", "which has no line {code}"),
    ],
)  # fmt: skip
def test_a_mistake_is_named_with_its_file_and_key(own_language, text, complaint):
    file = own_language("dash", text, **{"template.sh": "{code}"})
    for ask in (lambda: languages.by_name("dash"), lambda: languages.by_extension("a.dash")):
        with pytest.raises(GolfError) as refusal:
            ask()
        assert str(refusal.value).startswith(f"{file}: ")
        assert complaint in str(refusal.value)


def test_a_mistake_spoils_no_other_language(own_language, challenge):
    own_language("dash", DASH)
    assert invoke("submit", *challenge, "--author", "a", "-l", "dash", "-e", RIGHT).returncode == 0
    own_language("dash", "name = ")
    assert invoke("submit", *challenge, "--author", "a", "-e", "lambda n:n-~n").returncode == 0
    board = invoke("board", *challenge)
    assert "pass" in board.stdout
    assert "the entries in dash are left out" in board.stdout + board.stderr
    assert "dash.toml: key 'name'" in invoke("languages").stdout


@pytest.mark.parametrize(
    ("answering", "said"),
    [
        ('echo "$label$($call)"', ""),
        ('echo "$label<$($call)>"', "the template's answer is not JSON: <"),
        ('printf "$label$($call)"', "the template did not answer its first call"),
        ('echo "$($call)"', "the template did not answer its first call"),
    ],
)
def test_a_templates_mistake_is_named(own_language, answering, said):
    settings = "named = '(\\w+)\\(\\).*# λ'\nliterals.call = '{function} {arguments}'\n"
    template = f"{{code}}\nwhile IFS='\t' read -r label call; do {answering}; done"
    own_language("dash", DASH + TEMPLATE + settings, **{"template.sh": template})
    options = Options({"form": "function"}, Limits(repeating_seconds=0))
    code = "g()echo $(($(h $1)+1)) # λ\nh()echo $(($1*2)) # λ"
    result = judge(Entry(code.encode(), LANGUAGES["dash"]), DOUBLING, options)
    assert result.passed == (not said)
    assert said in result.message + "".join(failure.got for failure in result.failures)


def test_a_folder_that_is_named_must_be_there():
    done = golf("languages", env={"GOLF_LANGUAGES": "/no/such/folder"})
    assert (done.returncode, "GOLF_LANGUAGES names /no/such/folder" in done.stderr) == (2, True)


@pytest.mark.parametrize("save", AS_PEOPLE_SAVE_IT.values(), ids=AS_PEOPLE_SAVE_IT)
def test_a_file_reads_alike_however_it_was_saved(own_language, save):
    own_language("Dash", save(DASH))
    assert languages.by_extension("A.dash").run == ("sh", "{file}")


def test_a_missing_interpreter_is_named(own_language):
    own_language("dash", DASH.replace('"sh"', '"no-such-shell"'))
    result = verdict(RIGHT)
    assert result.verdict == "unavailable"
    assert "put no-such-shell on PATH or in GOLF_DASH" in result.message


def test_a_users_file_changes_only_its_own_keys_of_a_shipped_language(own_language):
    shipped = LANGUAGES["r"]
    own_language("r", 'readable = ["~/R"]\ninterpreter.start_seconds = 9')
    changed = LANGUAGES["r"]
    assert changed.readable == (*shipped.readable, "~/R")
    assert (changed.interpreter.start_seconds, changed.interpreter.probe) == (9, shipped.interpreter.probe)  # fmt: skip
    assert changed.functions.template == shipped.functions.template


def test_an_entry_is_compiled_once(own_language, tmp_path):
    # Each build gets another number, so two builds would give two different answers.
    compiler = 'mkdir out; { echo "id=$$"; cat $0; } > out/program'
    own_language("dash", f"""
        name = "Built"
        extensions = [".dash"]
        compile = ["sh", "-c", '{compiler}', "{{file}}"]
        run = ["sh", "{{build}}/out/program"]
    """)  # fmt: skip
    assert verdict(RIGHT).passed
    assert len({failure.got for failure in verdict("echo x$id").failures}) == 1


def test_a_compilers_error_is_shown_from_either_stream(own_language):
    for stream in ("", ">&2"):
        command = f'["sh", "-c", "echo a.x: error: no good {stream}; exit 1", "{{file}}"]'
        own_language("dash", f"{DASH}compile = {command}")
        assert verdict(RIGHT).message == "it does not compile: a.x: error: no good"


def test_flags_an_environment_and_a_code_page_are_data(own_language):
    page = "".join(map(chr, range(255))) + "λ"
    own_language("dash", f"""{DASH}
        environment = {{ TWO = "2" }}
        flags.plain = "-[eu]"
        syntax.code_page = {json.dumps(page)}
    """)  # fmt: skip
    result = verdict("read n;echo $((TWO*n+1)) #λ", flags="-u")
    assert (result.verdict, result.size, result.division) == ("pass", 27, "standard")


def test_a_slow_start_is_not_the_entrys_time(own_language):
    tool("sleep")
    own_language("dash", DASH.replace('"sh", "{file}"', '"sh", "-c", "sleep 1.3; . $0", "{file}"'))
    assert verdict(RIGHT, challenge=challenge_of([([1], 3), ([4], 9)]), seconds=0.1).passed


def test_a_start_that_has_not_been_measured_is_still_allowed_for(own_language):
    own_language("dash", DASH)
    assert verdict(RIGHT).program.start_seconds == 1


def test_a_hole_in_an_unknown_language_says_that_the_site_may_differ(own_language):
    own_language("dash", DASH)
    result = verdict(
        "echo hi", challenge=challenge_of([([], "hi")], rules="code.golf", kind="output")
    )
    assert result.passed
    assert any("may start Dash in another way" in note for note in result.notes)


def test_the_language_in_the_docs_has_programs_and_then_functions(own_language):
    tool("tclsh")
    first_page, second_page = (
        (ROOT / f"docs/{page}.md").read_text() for page in ("languages", "drivers")
    )
    file = re.search(r"(?s)```toml\n(.*?)```", first_page)[1]
    own_language("tcl", file)
    assert verdict("puts [expr [gets stdin]*2+1]", "tcl").passed

    file += re.search(r"(?s)```toml\n(.*?)```", second_page)[1]
    own_language(
        "tcl", file, **{"template.tcl": re.search(r"(?s)```tcl\n(.*?)```", second_page)[1]}
    )
    result = verdict("proc g n {expr $n*2+1}", "tcl")
    assert (result.verdict, result.settings["form"]) == ("pass", "function")
    assert verdict("proc g n {expr $n*2}", "tcl").verdict == "wrong"
    texts = challenge_of([([text], text[::-1]) for text in ("ab", "[a] $b", '"\\')])
    assert verdict("proc g s {string reverse $s}", "tcl", texts).passed

    template, evaluator = re.findall(r"(?s)```tcl\n(.*?)```", second_page)
    key = re.search(r"`(shortening.evaluator = .*?)`", second_page)[1]
    own_language("tcl", f"{key}\n{file}", **{"template.tcl": template, "evaluator.tcl": evaluator})
    passed = verdict("proc g n {expr $n*2+1}", "tcl")
    with opened(Referee(Entry(passed.source, passed.language), Options(), passed)) as screen:
        assert screen.is_quick
        right = "proc h n {expr $n-~$n}"
        assert survivors(screen, ["proc g n {expr $n}", "proc {", right]) == [right]


@pytest.mark.parametrize("command", ["sh {file}", "cat | sh {file}", "sh {file} 2>/dev/null"])
def test_run_gives_an_entry_its_arguments(write, command):
    cases = write("cases.txt", "1 -> 3\n2 -> 5\n40 -> 81\n")
    done = invoke("check", "--challenge", cases, "--run", command, "-e", "echo $((2*$1+1))")
    assert done.returncode == 0


def test_run_is_not_ranked_with_a_language_of_the_same_name(challenge):
    bash = interpreter("bash").path
    done = invoke("check", *challenge, "--run", f"{bash} {{file}}", "-e", RIGHT)
    assert (done.returncode, "rank" in done.stdout) == (0, False)
