"""Working out a domain from samples, by their classes."""

from collections.abc import Sequence
from typing import Any

from golf import values
from golf.cases.generator.domain import Choice, Domain, Mixed, class_of
from golf.cases.generator.fields import Fields, relations_in
from golf.cases.generator.list_traits import traits_of_lists
from golf.cases.generator.lists import Lists, have_one_length, lengths_like
from golf.cases.generator.numbers import decimals_like, integers_like
from golf.cases.generator.texts import texts_like
from golf.cases.generator.traits import narrowed
from golf.cases.limits import levels

DEEPEST = 10  # lists within lists; the size of a random one grows with each, and soon has no bound


def domain_of(samples: Sequence[Any]) -> Domain:
    """Return the domain of one place in an input, given the values that stand there."""
    by_class: dict[type, list[Any]] = {}
    for sample in samples:
        by_class.setdefault(class_of(sample), []).append(sample)
    if len(by_class) > 1:
        return Mixed({class_: domain_of(alike) for class_, alike in by_class.items()})
    match samples[0]:
        case None:
            return Choice([None])
        case bool():
            return Choice([False, True])
        case str():
            return texts_like(samples)
        case list():
            return _lists_like(samples)
    return decimals_like(samples) if float in map(type, samples) else integers_like(samples)


def fields_like(samples: Sequence[Sequence[Any]]) -> Domain:
    """Return the domain of rows in which each position has a meaning of its own."""
    fields = Fields([domain_of(column) for column in zip(*samples, strict=True)])
    distinct = _distinct(samples)
    return narrowed(fields, relations_in(distinct), distinct)


def _lists_like(samples: Sequence[list[Any]]) -> Domain:
    items = [item for sample in samples for item in sample]
    if not items:
        return Choice([[]])
    distinct = _distinct(samples)
    if len(list(levels(distinct))) > DEEPEST:
        return Choice(distinct)
    # Pairs, such as ranges and points, have fields. So have lists such as ["A", 3, true].
    is_mixed = len(set(map(class_of, items))) > 1
    if have_one_length(distinct) and (len(distinct[0]) == 2 or is_mixed):
        return fields_like(samples)
    is_nested = any(isinstance(item, list) for item in items)
    lists = Lists(domain_of(items), lengths_like(distinct, is_nested))
    return narrowed(lists, traits_of_lists(distinct), distinct)


def _distinct(samples: Sequence[Any]) -> list[Any]:
    """A sample that comes twice is no further evidence."""
    return list({values.encode(sample): sample for sample in samples}.values())
