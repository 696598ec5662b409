"""The passes. Each is a function from a variant to candidates, and knows of no other."""

from golf.shorten.passes.combinations import combinations
from golf.shorten.passes.formulas import formulas
from golf.shorten.passes.lookups import lookups
from golf.shorten.passes.random_edits import random_edits
from golf.shorten.passes.removals import removals
from golf.shorten.passes.rewrites import layouts, tips
from golf.shorten.scheduler import Pass
from golf.shorten.starts import AnyVariant, EachBest, EachVariant

# Most passes go through a variant once, and the next variant is less likely to gain.
USUAL = 1
# Layouts read the whole code for a few candidates, and gain only on code that is not golfed.
SELDOM_GAINING = 0.3
# These two make the gains that need many tries, which are all that is left in well-golfed code.
SEARCHING = 3

# The surer passes go first. Code that is not yet golfed then shrinks before the others work on it.
AFTER_THE_FIRST_TIPS = 100
AFTER_THE_EASY_GAINS = 1000
LAST = 2000  # since it takes a second to load its search

PASSES = [
    Pass(layouts, EachVariant, share=SELDOM_GAINING),
    Pass(tips, EachVariant, share=USUAL),
    Pass(combinations, EachBest, share=USUAL),
    Pass(removals, EachVariant, share=USUAL, delay=AFTER_THE_FIRST_TIPS),
    Pass(lookups, EachBest, share=USUAL, delay=AFTER_THE_FIRST_TIPS),
    Pass(random_edits, AnyVariant, share=SEARCHING, delay=AFTER_THE_EASY_GAINS),
    Pass(formulas, EachBest, share=SEARCHING, delay=LAST),
]
