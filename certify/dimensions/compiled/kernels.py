"""What every kernel uses."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

EMPTY = -1  # the promise of an empty refinement, which no other has
GIVEN_UP = -3  # the plain engine has to take over
LANES = 4  # the words that `or_and` works on at once
# Without numba's runtime a kernel cannot allocate, and does not count references to every array it touches.
OPTIONS = {"_nrt": False, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    return cast(Function, register_jitable(**OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A kernel so short that passing it a workspace would cost more than running it."""
    return cast(Function, register_jitable(forceinline=True, **OPTIONS)(function))


def view(function: Function) -> Function:
    """A kernel that returns a slice. Without the runtime it has to be pasted into its caller."""
    return cast(Function, njit(function, inline="always"))


def _bit_count(context: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, words: builder.ctpop(words[0])


bit_count = intrinsic(_bit_count)


def _or_and(typing: Any, target: Any, i: Any, first: Any, j: Any, second: Any, k: Any) -> Any:
    """`target[i:] |= first[j:] & second[k:]` on LANES words, which numba does not see to be one vector."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def address(at: int) -> Any:
            data = context.make_array(signature.args[at])(context, builder, arguments[at]).data
            vector = ir.VectorType(ir.IntType(64), LANES)
            return builder.bitcast(builder.gep(data, [arguments[at + 1]]), vector.as_pointer())

        places = [address(at) for at in (0, 2, 4)]
        old, left, right = (builder.load(place, align=8) for place in places)
        builder.store(builder.or_(old, builder.and_(left, right)), places[0], align=8)

    return types.none(target, types.int64, first, types.int64, second, types.int64), generate


or_and = intrinsic(_or_and)


@inlined
def always_confirmed(space: Any, depth: int, j: int) -> int:
    return 1


@kernel
def sort_pairs(keys: Array, values: Array, count: int) -> None:
    """Sort the first `count` pairs (key, value) in place. NumPy's sorts allocate; Shell's does not."""
    gap = 1
    while gap < count // 3:
        gap = 3 * gap + 1
    while gap > 0:
        for i in range(gap, count):
            key, value, at = keys[i], values[i], i
            while at >= gap and (keys[at - gap], values[at - gap]) > (key, value):
                keys[at], values[at] = keys[at - gap], values[at - gap]
                at -= gap
            keys[at], values[at] = key, value
        gap //= 3
