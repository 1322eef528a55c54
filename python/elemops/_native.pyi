import enum
from collections.abc import Callable, Sequence
from typing import Any

class Error(ValueError): ...

class Kind(enum.Enum):
    NUMPY_ARRAY = 0
    NUMPY_SCALAR = 1
    BOOL = 3
    INT = 4
    FLOAT = 5
    SEQUENCE = 6
    STATIC = 7
    TRACED = 8

class Program:
    @staticmethod
    def compile(source: bytes, entry: str) -> Program: ...
    @property
    def name(self) -> str: ...
    @property
    def num_arguments(self) -> int: ...
    @property
    def num_results(self) -> int: ...

class Specialization:
    def __init__(
        self,
        program: Program,
        *,
        source: str | bytes,
        scalars: Sequence[tuple[int, int]],
        derive: Callable[[Sequence[Any]], list[Any]] | None,
        row_major_results: Sequence[int],
        returned: object,
        is_general: bool,
    ) -> None: ...

class Dispatcher:
    _out_position: int
    def __call__(self, *args: Any, out: Any = None, **kwargs: Any) -> Any: ...
    def mlir(self, *args: Any, out: Any = None, **kwargs: Any) -> str: ...
    def explain(self, *args: Any, out: Any = None, **kwargs: Any) -> str: ...
    def ptx(self, *args: Any, out: Any = None, **kwargs: Any) -> str: ...
    def assembly(self, *args: Any, out: Any = None, **kwargs: Any) -> str: ...

class Statistics:
    @property
    def kernels_compiled(self) -> int: ...
    @property
    def disk_cache_hits(self) -> int: ...
    @property
    def compile_seconds(self) -> float: ...

def statistics() -> Statistics: ...
