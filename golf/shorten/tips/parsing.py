"""Code as a row of tokens, with what tree-sitter knows of them.

Layout is made into tokens, so that a tip need not mind it: a `;` parts any two statements, and a
Python block stands between `{{` and `}}`.
"""

import re
from collections import defaultdict
from functools import cache, cached_property, lru_cache
from importlib import import_module
from itertools import product
from string import ascii_letters

from tree_sitter import Language, Node, Parser

from golf.shorten.tips.brackets import follows_operand
from golf.shorten.tips.tokens import Tokens, kind_of, token_at

DEEPEST = 200  # a deeper node is left as one token, well before Python's stack is full

# These describe tree-sitter's names for the kinds of node.
ONE_TOKEN = re.compile(r"(template_)?string|(string|char)_(literal|array)|regex|preproc_.*(def|de)")
UNREAD = {"comment", "line_continuation", "hash_bang_line"}
NO_OPERAND = re.compile(r"argument|parameters|clause|generator_|slice|pair|splat|spread|block$")
NAMES = {"identifier", "type_identifier"}
DECLARATION = re.compile(r"parameter|pattern|declarat|left_assignment")
PYTHON_STATEMENT = re.compile(r"(?<!expression)_statement|assignment|_definition")
HOLDS_PYTHON_STATEMENTS = {"module", "block", "decorated_definition"}
ENDS_IN_JAVASCRIPT_SEMICOLON = re.compile(
    r"(expression|return|break|continue|do|throw)_statement|(lexical|variable)_declaration"
)

# A name is given a value where it stands after one of the first, or before one of the second.
BEFORE_BOUND_NAME = {"def", "class", "function", "for", "as"}
AFTER_BOUND_NAME = {"=", ":=", "=>", "of"}

# Tree-sitter cannot read a C function that has no type, such as `f(n){...}`, so it is lent one.
LENT_TYPE = "implicit_int"
BEFORE_UNTYPED_FUNCTION = re.compile(
    r"(?m)(?:^|(?<=[;}]))(?!if|for|while|switch)(?=\w+\([\w,* ]*\)(\{|int|char))"
)
# This matches the two tokens around a line end that does not end a Ruby statement.
RUBY_LINE_GOES_ON = re.compile(r"([^\w\])}'\"]+|do|else|then|and|or)\n.*|.*\n([.\])}]|end\b).*")


class Parse:
    """The tokens of some code, and the parts that they form. A place is the index of a token."""

    def __init__(self, grammar: str) -> None:
        self.grammar = grammar
        self.tokens: Tokens = []
        # For each place, the ends of the expressions and statements that begin there.
        self.part_ends: dict[int, list[int]] = defaultdict(list)
        # The same, without those that Python allows in no expression, such as an assignment.
        self.expression_ends: dict[int, list[int]] = defaultdict(list)
        # A family is the children of one node, and is known by that node's id. These give, for
        # each place, the families with a member that begins there, or that ends there.
        self.families_from: dict[int, set[int]] = defaultdict(set)
        self.families_to: dict[int, set[int]] = defaultdict(set)
        # The places of names, and of those among them that are given a value there.
        self.names: set[int] = set()
        self.bindings: set[int] = set()
        # The places at which a function could be given another parameter.
        self.parameter_ends: list[int] = []

    def is_whole(self, start: int, end: int) -> bool:
        """Return whether these tokens are a node or a run of siblings. In `a+b*c`, `a+b` is not."""
        return not self.families_from[start].isdisjoint(self.families_to[end])

    def is_group(self, start: int, end: int) -> bool:
        """Return whether these tokens are one operand in round brackets that are not a call's."""
        return (
            self.plain_tokens[start] == "("
            and end in self.part_ends.get(start, ())
            and end - 1 in self.part_ends.get(start + 1, ())
            and not follows_operand(self.tokens, start, self.grammar)
        )

    @cached_property
    def plain_tokens(self) -> Tokens:
        """The tokens with their quotes as a pattern writes them, and an empty one at the end."""
        return [token.replace("'", '"') for token in [*self.tokens, ""]]

    @cached_property
    def kinds(self) -> list[str]:
        """The kind of each plain token. A token's labels are its plain form and its kind."""
        return list(map(kind_of, self.plain_tokens))

    @cached_property
    def features(self) -> set[str | tuple[str, str]]:
        """All the labels, and each two that stand side by side. A tip needs certain ones."""
        features: set[str | tuple[str, str]] = {*self.plain_tokens, *self.kinds}
        for left, right in product([self.plain_tokens, self.kinds], repeat=2):
            features.update(zip(left, right[1:], strict=False))
        return features

    @cached_property
    def places_of(self) -> dict[str, list[int]]:
        """For each label, the places of the tokens that have it."""
        places = defaultdict(list)
        for place in range(len(self.tokens)):
            places[self.plain_tokens[place]].append(place)
            places[self.kinds[place]].append(place)
        return places

    @cached_property
    def operands_before(self) -> dict[str, list[int]]:
        """For each label, the places where an operand begins that such a token follows."""
        starts = defaultdict(set)
        for start, ends in self.part_ends.items():
            for end in ends:
                starts[self.plain_tokens[end]].add(start)
                starts[self.kinds[end]].add(start)
        return {label: sorted(places) for label, places in starts.items()}

    @cached_property
    def new_name(self) -> str:
        """A name of one character that the code does not use."""
        letters = unused_letters(self.tokens)
        return letters[0] if letters else "_"


def unused_letters(tokens: Tokens) -> list[str]:
    """Return the letters that are nowhere a word of their own, not even inside a string."""
    words = set(re.findall(r"\w+", " ".join(tokens)))
    return [letter for letter in ascii_letters if letter not in words]


@lru_cache(maxsize=16)  # the layouts and the tips read the same few variants in turn
def parse(code: str, grammar: str) -> Parse:
    """Return as much as can be made of the code. A syntax error raises nothing."""
    if grammar == "c":
        code = BEFORE_UNTYPED_FUNCTION.sub(LENT_TYPE + " ", code)
    source = code.encode(errors="surrogateescape")
    root = Parser(_language(grammar)).parse(source).root_node
    reader = _TreeReader(source, grammar)
    reader.read(root, parent=root, family=0, depth=0)
    return reader.parse


@cache
def _language(grammar: str) -> Language:
    return Language(import_module(f"tree_sitter_{grammar}").language())


class _TreeReader:
    """Fills in a Parse, as it walks over tree-sitter's nodes from left to right."""

    def __init__(self, source: bytes, grammar: str) -> None:
        self.parse = Parse(grammar)
        self._tokens = self.parse.tokens
        self._grammar = grammar
        self._source = source
        self._bytes_read = 0

    def read(self, node: Node, parent: Node, family: int, depth: int) -> None:
        """Add the tokens of a node, and note what part of the code they form."""
        if self._tokens and self._grammar == "python":
            self._mark_python_layout(node, parent)
        elif self._tokens and self._grammar == "ruby":
            self._mark_ruby_line_end(node)
        start = len(self._tokens)
        if node.child_count and depth < DEEPEST and not _is_one_token(node.type):
            childrens_family = family if _continues_chain(node, parent) else node.id
            for child in node.children:
                if child.type not in UNREAD:
                    self.read(child, node, childrens_family, depth + 1)
        else:
            self._add_token(node)
        if start < len(self._tokens):
            self._add_implied_ending(node.type)
            self._note_part(node, parent, family, start)

    def _text(self, node: Node) -> str:
        return self._source[node.start_byte : node.end_byte].decode(errors="surrogateescape")

    def _mark_python_layout(self, node: Node, parent: Node) -> None:
        is_statement = node.is_named and parent.type in HOLDS_PYTHON_STATEMENTS
        if node.type == "block":
            self._tokens[-1] = "{{"  # in place of the colon
        elif is_statement and self._tokens[-1] not in ("{{", ";"):
            self._tokens.append(";")

    def _mark_ruby_line_end(self, node: Node) -> None:
        if b"\n" not in self._source[self._bytes_read : node.start_byte]:
            return
        self._bytes_read = node.start_byte
        if not RUBY_LINE_GOES_ON.match(f"{self._tokens[-1]}\n{self._text(node)}"):
            self._tokens.append(";")

    def _add_token(self, node: Node) -> None:
        text = self._text(node)
        if text.strip() in ("", LENT_TYPE):
            return
        if text == ";" and self._grammar == "python":  # the next statement brings its own
            return
        if node.type.startswith("preproc"):  # a directive of C needs a line to itself
            text = f"\n{text.rstrip()}\n"
        self._tokens.append(text)
        self._bytes_read = node.end_byte

    def _add_implied_ending(self, kind: str) -> None:
        """Add the token that ends a node of this kind, where the language lets it go unwritten."""
        match self._grammar:
            case "python" if kind == "block":
                self._tokens.append("}}")
            case "ruby" if kind == "block_parameters":
                self._tokens.append(";")
            case "javascript" if ENDS_IN_JAVASCRIPT_SEMICOLON.match(kind):
                if self._tokens[-1] != ";":
                    self._tokens.append(";")

    def _note_part(self, node: Node, parent: Node, family: int, start: int) -> None:
        """Note what the node is, whose tokens run from `start` to the last one read."""
        parse = self.parse
        kind = node.type
        end = len(self._tokens)
        parse.families_from[start].add(family)
        parse.families_to[end].add(family)
        if self._tokens[start] == "*" and self._grammar == "python" and start + 1 < end:
            start += 1  # tree-sitter takes `[*f(x)]` for a call of `*f`
            parse.families_from[start].add(family)
        first_token = self._tokens[start]
        if first_token == "{" and "function" in parent.type:
            parse.families_from[start].clear()  # a function cannot do without its braces
        if node.is_named and _is_operand(kind) and end not in parse.part_ends[start]:
            parse.part_ends[start].append(end)
            if self._grammar != "python" or not _is_python_statement(kind):
                parse.expression_ends[start].append(end)
        if kind.endswith("parameters"):
            parse.parameter_ends.append(end - 1 if first_token == "(" else end)
        if kind in NAMES:
            self._note_name(node, parent, start)

    def _note_name(self, node: Node, parent: Node, place: int) -> None:
        before = token_at(self._tokens, place - 1)
        is_attribute = before == "."
        is_value = before == "="  # of a keyword argument, a default or a declaration
        is_keyword = parent.type == "keyword_argument" and not is_value
        if is_attribute or is_keyword:
            return
        self.parse.names.add(place)
        sibling = node.next_sibling
        after = sibling.type if sibling else ""
        is_declared = DECLARATION.search(parent.type) and not is_value
        if is_declared or before in BEFORE_BOUND_NAME or after in AFTER_BOUND_NAME:
            self.parse.bindings.add(place)


@cache
def _is_one_token(kind: str) -> bool:
    return bool(ONE_TOKEN.fullmatch(kind))


@cache
def _is_operand(kind: str) -> bool:
    return not NO_OPERAND.search(kind)


@cache
def _is_python_statement(kind: str) -> bool:
    return bool(PYTHON_STATEMENT.search(kind))


def _continues_chain(node: Node, parent: Node) -> bool:
    """Return whether the node is like the `a+b` of `a+b+c`, whose operands count as siblings."""
    operator = node.child_by_field_name("operator")
    if operator is None:
        return False
    outer_operator = parent.child_by_field_name("operator")
    return outer_operator is not None and outer_operator.type == operator.type
