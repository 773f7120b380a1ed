"""The mutants of one source file: those of cosmic-ray's operators, and each statement left out in turn."""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.operators.provider import OperatorProvider

# cosmic-ray offers every operator in place of every other. These are the slips that a person could make.
SWAPS = """Add_Sub Sub_Add Mul_Add Mul_FloorDiv Div_Mul FloorDiv_Mul FloorDiv_Mod Mod_FloorDiv Pow_Mul
    LShift_RShift RShift_LShift BitAnd_BitOr BitOr_BitAnd BitXor_BitOr BitXor_BitAnd Is_IsNot IsNot_Is
    Eq_NotEq Eq_LtE Eq_GtE NotEq_Eq NotEq_Lt NotEq_Gt Lt_LtE Lt_NotEq Lt_GtE LtE_Lt LtE_Eq LtE_Gt
    Gt_GtE Gt_NotEq Gt_LtE GtE_Gt GtE_Eq GtE_Lt Delete_USub Delete_Not Delete_Invert"""
OTHERS = """AddNot ReplaceTrueWithFalse ReplaceFalseWithTrue ReplaceAndWithOr ReplaceOrWithAnd NumberReplacer
    ReplaceBreakWithContinue ReplaceContinueWithBreak ExceptionReplacer RemoveDecorator
    ZeroIterationForLoop"""
OPERATORS = [
    OperatorProvider()[name]()
    for name in OperatorProvider()
    if name in OTHERS.split() or name.partition("_")[2] in SWAPS.split()
]

# A price of work only moves the point at which the answer is UNDECIDED, `room`, REMEMBERED and _CACHED are
# sizes of caches, and `strict` only adds an assertion.
UNMUTATED = re.compile(
    r"(\w+\.)*work\.spend\(|(self\.)?(\w*price|cost|room|BITS_PER_UNIT|REMEMBERED|_CACHED)( =|:) |strict=True"
)


@dataclass(frozen=True)
class Mutant:
    line: int
    source: str
    name: str  # the file and the changed line, as they stand in the list of equivalent mutants


def mutants_of(path: Path) -> Iterator[Mutant]:
    source = path.read_text("utf-8")
    lines = source.splitlines(keepends=True)
    for node in ast_nodes(get_ast(source)):
        if node.parent is None or is_exempt(node):
            continue
        (first, start), (last, end) = node.get_start_pos_of_prefix(), node.end_pos
        before = "".join(lines[: first - 1]) + "".join(lines[first - 1 : first])[:start]
        after = "".join(lines[last - 1 :])[end:]
        for text in replacements(node):
            if not compiles(before + text + after):  # cosmic-ray takes the * of a signature for a product
                continue
            changed = (before + text + after).splitlines(keepends=True)
            line = next(i for i, pair in enumerate(zip(lines, changed, strict=False)) if len(set(pair)) > 1)
            gone = changed[line].strip() in ("pass", "") or len(changed) < len(lines)
            line = node.start_pos[0] - 1 if gone else line
            shown = "without " + lines[line].strip() if gone else changed[line].strip()
            yield Mutant(line + 1, "".join(changed), f"{path.as_posix()}: {shown.split('  # ')[0]}")


def replacements(node: Any) -> Iterator[str]:
    for operator in OPERATORS:
        for index, _ in enumerate(operator.mutation_positions(node)):
            mutated = operator.mutate(copy.deepcopy(node, {id(node.parent): node.parent}), index)
            yield mutated.get_code() if mutated else ""
    if node.type == "simple_stmt" and node.children[0].type in ("atom_expr", "raise_stmt", "return_stmt"):
        yield node.get_first_leaf().prefix + "pass\n"


def compiles(source: str) -> bool:
    try:
        return bool(ast.parse(source))
    except SyntaxError:
        return False


def is_exempt(node: Any) -> bool:
    """Types are never run, and the size of a cache changes no result. Nor does what is UNMUTATED."""
    while node.parent is not None:
        previous = node.get_previous_sibling()
        if previous == "->" or (previous == ":" and node.parent.type in ("tfpdef", "annassign")):
            return True
        if node.type == "classdef" and node.children[3].get_code(False) == "Protocol":
            return True
        if node.type == "trailer" and previous.get_code(False) == "lru_cache":
            return True
        if node.type in ("simple_stmt", "argument") and UNMUTATED.match(node.get_code(False)):
            return True
        node = node.parent
    return False
