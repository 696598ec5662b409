"""The words that each language keeps for itself."""

import keyword


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PYTHON = frozenset(keyword.kwlist)
# `await`, `let` and `yield` are keywords only in some places, but a find may be put anywhere.
JAVASCRIPT = _words("""
    await break case catch class const continue debugger default delete do else enum export extends
    false finally for function if import in instanceof let new null return super switch this throw
    true try typeof var void while with yield
""")
# Those of C23, and GNU's `asm`.
C = _words("""
    alignas alignof asm auto bool break case char const constexpr continue default do double else
    enum extern false float for goto if inline int long nullptr register restrict return short
    signed sizeof static static_assert struct switch thread_local true typedef typeof typeof_unqual
    union unsigned void volatile while
    _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Decimal32 _Decimal64 _Decimal128 _Generic
    _Imaginary _Noreturn _Static_assert _Thread_local
""")
