"""How a case is written for an entry, and how its answer is read back.

Take the case `12, [3, 4] -> [15, 16]`. One `Convention` spells the number as digits, reverses the
order, and has the shape "a line for each on stdin" with the writing "as literals". So the entry
reads `[3,4]` and then `[1,2]`. A `Vocabulary` lists all of a task's conventions.

The entry prints `15 16`. One `Reading` looks in the printed output, for a `Style` whose layout is
"parted by spaces". The task's `Comparator` offers the styles, and says that this one is right.

A *pin* fixes one part of either, as `--order 2,1` does. A *division* is a group of conventions that
leave an entry the same work, so that their entries are ranked together.
"""
