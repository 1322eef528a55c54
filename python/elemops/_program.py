"""Functions that are written in MLIR."""

from typing import Any

from . import _native
from ._jit import LeafType
from ._scalars import is_weak
from ._trees import get_leaves


class Program(_native.Dispatcher):
    """What `compile` returns.

    Takes one array for each argument, and a Python scalar for one of rank 0.
    Tuples are flattened. Returns None, the one result, or a tuple of them.
    """

    def __init__(self, source: str | bytes, entry: str | None = None) -> None:
        self._source, self._entry = source, entry
        encoded = source.encode() if isinstance(source, str) else source
        self._program = _native.Program.compile(encoded, entry or "")
        self.__name__ = self._program.name

    def __repr__(self) -> str:
        return f"<elemops.Program {self.__name__}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Program, (self._source, self._entry)

    def _inline(self, args: list[Any], kwargs: dict[str, Any], out: Any) -> Any:
        raise TypeError("a compiled program cannot be called on traced values")

    def _specialize(
        self,
        args: list[Any],
        kwargs: dict[str, Any],
        out: Any,
        key: bytes,
        types: list[LeafType],
    ) -> _native.Specialization:
        if kwargs:
            raise TypeError(f"{self.__name__} takes no keyword other than out")
        leaves = get_leaves(args)
        count, results = self._program.num_arguments, self._program.num_results
        if len(leaves) != count:
            raise TypeError(
                f"{self.__name__} takes {count} arguments, not {len(leaves)}"
            )
        scalars = [index for index in range(count) if types[index] is None]
        if not all(is_weak(leaves[index]) for index in scalars):
            raise TypeError(f"{self.__name__} takes only arrays and numbers")

        returned = tuple(range(results))
        if out is not None:
            if len(types) != count + results or not all(types[count:]):
                raise TypeError(
                    f"out= must hold an array for each of {results} results"
                )
            returned = tuple(~(count + index) for index in returned)
        return _native.Specialization(
            self._program,
            source=self._source,
            scalars=[(index, index) for index in scalars],
            derive=None,
            row_major_results=[],
            returned=returned[0] if results == 1 else returned or None,
            is_general=True,
        )


def compile(source: str | bytes, entry: str | None = None) -> Program:
    """Compiles a function of an MLIR module, given as text or bytecode.

    `entry` may be left out if the module has one public function.
    """
    if not isinstance(source, str | bytes):
        raise TypeError(f"compile takes MLIR text, not a {type(source).__name__}")
    return Program(source, entry)
