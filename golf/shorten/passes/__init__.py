"""The passes. Each is a function from a variant to candidates, and knows of no other."""

from golf.shorten.passes.combinations import combinations
from golf.shorten.passes.formulas import formulas
from golf.shorten.passes.lookups import lookups
from golf.shorten.passes.random_edits import random_edits
from golf.shorten.passes.removals import removals
from golf.shorten.passes.rewrites import layouts, tips
from golf.shorten.scheduler import Pass
from golf.shorten.starts import AnyVariant, EachBest, EachVariant

PASSES = [
    Pass(layouts, EachVariant, share=0.3, reach=12),
    Pass(tips, EachVariant, share=1, reach=12),
    Pass(lookups, EachBest, share=1, delay=300),
    Pass(removals, EachVariant, share=1, reach=3, delay=100),
    Pass(combinations, EachBest, share=2),
    Pass(formulas, EachBest, share=2, delay=2000),
    Pass(random_edits, AnyVariant, share=3, reach=6, delay=1000),
]
