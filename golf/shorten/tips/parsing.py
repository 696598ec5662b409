"""Code as a row of tokens, with what tree-sitter knows of them.

Layout is made into tokens, so that a tip need not mind it: a `;` parts any two statements, and a
Python block stands between `{{` and `}}`.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from importlib import import_module
from string import ascii_letters

from tree_sitter import Language, Node, Parser

DEEPEST = 200  # a deeper node is left as one token
BINDING_WORDS = {"def", "class", "function", "for", "as"}

# Kinds of node.
ONE_TOKEN = re.compile(r"(template_)?string|(string|char)_(literal|array)|regex|preproc_.*(def|de)")
UNREAD = {"comment", "line_continuation", "hash_bang_line"}
NO_OPERAND = re.compile(r"argument|parameters|clause|generator_|slice|pair|splat|spread|block$")
BINDING = re.compile(r"parameter|pattern|declarat|left_assignment")
PYTHON_STATEMENTS = {"module", "block", "decorated_definition"}
JAVASCRIPT_STATEMENT = re.compile(r"(expression|return|break|continue|do|throw)_s|(lex|var).*tion")

# Tree-sitter cannot read a C function that has no type, so it is lent one.
LENT_TYPE = "implicit_int"
UNTYPED = re.compile(r"(?m)(?:^|(?<=[;}]))(?!if|for|while|switch)(?=\w+\([\w,* ]*\)(\{|int|char))")
RUBY_LINE_GOES_ON = re.compile(r"([^\w\])}'\"]+|do|else|then|and|or)\n.*|.*\n([.\])}]|end\b).*")


@dataclass(frozen=True)
class Parse:
    """Places are indices of tokens. A family is the children of one node, and has its id."""

    grammar: str
    tokens: list[str] = field(default_factory=list)
    operand_ends: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    families_from: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    families_to: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    names: set[int] = field(default_factory=set)
    bindings: set[int] = field(default_factory=set)
    # For each token, where it stands, and where an operand begins that it follows.
    starts_near: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    parameter_ends: list[int] = field(default_factory=list)

    def is_whole(self, start: int, end: int) -> bool:
        """Whether these tokens are a node or a run of siblings: in `a+b*c`, `a+b` is neither."""
        return not self.families_from[start].isdisjoint(self.families_to[end])

    @cached_property
    def new_name(self) -> str:
        return [*unused_letters(self.tokens), "_"][0]


def unused_letters(tokens: list[str]) -> list[str]:
    words = set(re.findall(r"\w+", " ".join(tokens)))
    return [letter for letter in ascii_letters if letter not in words]


@lru_cache(maxsize=16)
def parse(code: str, grammar: str) -> Parse:
    source = (UNTYPED.sub(LENT_TYPE + " ", code) if grammar == "c" else code).encode()
    found, read_to = Parse(grammar), 0
    tokens = found.tokens

    def visit(node: Node, parent: Node, family: int, depth: int) -> None:
        nonlocal read_to
        text = source[node.start_byte : node.end_byte].decode()
        if grammar == "ruby" and tokens and b"\n" in source[read_to : node.start_byte]:
            read_to = node.start_byte
            if not RUBY_LINE_GOES_ON.match(f"{tokens[-1]}\n{text}"):
                tokens.append(";")
        if grammar == "python" and tokens:
            _mark_python_layout(node, parent, tokens)
        start = len(tokens)
        if node.children and not ONE_TOKEN.fullmatch(node.type) and depth < DEEPEST:
            for child in node.children:
                if child.type not in UNREAD:
                    visit(child, node, family if _is_link(node, parent) else node.id, depth + 1)
        elif text.strip() not in ("", LENT_TYPE) and (text, grammar) != (";", "python"):
            tokens.append(f"\n{text.rstrip()}\n" if node.type.startswith("preproc") else text)
            read_to = node.end_byte
        if start < len(tokens):
            tokens.extend(_implied_ending(node.type, tokens[-1], grammar))
            _record(found, node, parent, family, start)

    root = Parser(Language(import_module(f"tree_sitter_{grammar}").language())).parse(source)
    visit(root.root_node, root.root_node, 0, 0)
    for start in range(len(tokens)):
        for place in start, *found.operand_ends.get(start, ()):
            found.starts_near["".join(tokens[place : place + 1]).replace("'", '"')].add(start)
    return found


def _mark_python_layout(node: Node, parent: Node, tokens: list[str]) -> None:
    if node.type == "block":
        tokens[-1] = "{{"
    elif parent.type in PYTHON_STATEMENTS and node.is_named and tokens[-1] not in ("{{", ";"):
        tokens.append(";")


def _implied_ending(kind: str, last: str, grammar: str) -> list[str]:
    if (grammar, kind) == ("python", "block"):
        return ["}}"]
    is_unended = grammar == "javascript" and JAVASCRIPT_STATEMENT.match(kind) and last != ";"
    return [";"] if is_unended or (grammar, kind) == ("ruby", "block_parameters") else []


def _is_link(node: Node, parent: Node) -> bool:
    """Whether it is the `a+b` of `a+b+c`, whose three operands count as siblings."""
    own, other = (it.child_by_field_name("operator") for it in (node, parent))
    return bool(own and other and own.type == other.type)


def _record(found: Parse, node: Node, parent: Node, family: int, start: int) -> None:
    end = len(found.tokens)
    found.families_from[start].add(family)
    if found.grammar == "python" and found.tokens[start] == "*" and start + 1 < end:
        start += 1  # tree-sitter takes `[*f(x)]` for a call of `*f`
        found.families_from[start].add(family)
    found.families_to[end].add(family)
    if node.is_named and not NO_OPERAND.search(node.type) and end not in found.operand_ends[start]:
        found.operand_ends[start].append(end)
    if "function" in parent.type and found.tokens[start] == "{":
        found.families_from[start].clear()  # a function cannot do without its braces
    if node.type.endswith("parameters"):
        found.parameter_ends.append(end - 1 if found.tokens[start] == "(" else end)
    before = found.tokens[start - 1] if start else ""
    if node.type not in ("identifier", "type_identifier") or before == ".":
        return
    if parent.type == "keyword_argument" and before != "=":
        return
    found.names.add(start)
    is_declared = BINDING.search(parent.type) and before != "="
    after = node.next_sibling.type if node.next_sibling else ""
    if is_declared or after in ("=", ":=", "=>", "of") or before in BINDING_WORDS:
        found.bindings.add(start)
