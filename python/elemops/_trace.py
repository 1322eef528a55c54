"""Writes the MLIR function for one traced call."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np

from ._dtypes import BOOL, MLIR_NAMES, UINT8, DType, Shape, check_fits, kind_of
from ._scalars import Scalar, Tape

_current: ContextVar["Trace | None"] = ContextVar("trace", default=None)


class Value(NamedTuple):
    """An SSA value."""

    name: str
    type: str
    dtype: DType
    # In the call that is being traced. Types leave extents open; this is here so
    # that a mistake is reported at the Python line that makes it.
    shape: Shape


def _shaped(extents: Sequence[int | str], dtype: DType) -> str:
    return "x".join([*map(str, extents), MLIR_NAMES[dtype]])


def _tensor_type(rank: int, dtype: DType) -> str:
    return f"tensor<{_shaped('?' * rank, dtype)}>"


def _join_names(values: Sequence[Value]) -> str:
    return ", ".join(value.name for value in values)


def _join_types(values: Sequence[Value]) -> str:
    return ", ".join(value.type for value in values)


class Trace:
    """A function's arguments are its arrays, then the scalars that it uses."""

    def __init__(self) -> None:
        self.tape = Tape()
        self.depends_on_shapes = False
        self._arrays: list[Value] = []
        self._scalars: dict[tuple[int, DType], Value] = {}
        self._body: list[str] = []

    @staticmethod
    def current() -> "Trace":
        if (trace := _current.get()) is None:
            raise TypeError("a traced value was used after its function returned")
        return trace

    @contextmanager
    def activate(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def add_input(self, dtype: DType, shape: Shape) -> Value:
        return self._add_array(_tensor_type(len(shape), dtype), dtype, shape)

    def add_output(self, dtype: DType, shape: Shape) -> Value:
        layout = f"strided<[{', '.join('?' * len(shape))}], offset: ?>"
        memref = f"memref<{_shaped('?' * len(shape), dtype)}, {layout}>"
        return self._add_array(memref, dtype, shape)

    def _add_array(self, type_: str, dtype: DType, shape: Shape) -> Value:
        self._arrays.append(Value(f"%arg{len(self._arrays)}", type_, dtype, shape))
        return self._arrays[-1]

    def add_scalar(self, scalar: Scalar, dtype: DType) -> Value:
        check_fits(scalar.example, dtype)
        use = scalar.index, dtype
        if use not in self._scalars:
            name = f"%scalar{len(self._scalars)}"
            self._scalars[use] = Value(name, _tensor_type(0, dtype), dtype, ())
            self.tape.dtypes.append(use)
        return self._scalars[use]

    def get_scalar_sources(self) -> list[tuple[int, int]]:
        """Each scalar's position among the arguments, and its index on the tape."""
        indices = [index for index, _ in self._scalars]
        return list(enumerate(indices, start=len(self._arrays)))

    def _define(self, operation: str) -> str:
        """Appends an operation with one result, and returns that one's name."""
        name = f"%{len(self._body)}"
        self._body.append(f"{name} = {operation}")
        return name

    def emit(
        self,
        mnemonic: str,
        operands: Sequence[Value],
        dtype: DType,
        shape: Shape,
        suffix: str = "",
    ) -> Value:
        result = _tensor_type(len(shape), dtype)
        name = self._define(
            f"elemops.{mnemonic} {_join_names(operands)}{suffix} "
            f": ({_join_types(operands)}) -> {result}"
        )
        return Value(name, result, dtype, shape)

    def constant(self, array: "np.ndarray[Any, Any]") -> Value:
        if array.dtype == BOOL:  # MLIR would read its hexadecimal digits as bits.
            in_bytes = self.constant(array.astype(UINT8))
            return self.emit("cast", [in_bytes], BOOL, array.shape)
        if array.size == 1 and kind_of(array.dtype) != "f":
            contents = str(array.item())
        else:
            contents = f'"0x{array.tobytes().hex()}"' if array.size else ""
        type_ = f"tensor<{_shaped(array.shape, array.dtype)}>"
        name = self._define(f"elemops.constant dense<{contents}> : {type_}")
        return Value(name, type_, array.dtype, array.shape)

    def iota(self, like: Value, axis: int, dtype: DType) -> Value:
        rank = len(like.shape)
        axes = [self._define(f"arith.constant {i} : index") for i in range(rank)]
        extents = ", ".join(
            self._define(f"tensor.dim {like.name}, {i} : {like.type}") for i in axes
        )
        type_ = _tensor_type(rank, dtype)
        name = self._define(f"elemops.iota [{extents}] axis {axis} : {type_}")
        return Value(name, type_, dtype, like.shape)

    def store(self, value: Value, output: Value) -> None:
        both = [value, output]
        self._body.append(f"elemops.store {_join_names(both)} : {_join_types(both)}")

    def to_mlir(self, name: str, results: Sequence[Value]) -> str:
        arguments = ", ".join(
            f"{value.name}: {value.type}"
            for value in [*self._arrays, *self._scalars.values()]
        )
        types = _join_types(results)
        arrow, ending = f" -> ({types})", f" {_join_names(results)} : {types}"
        lines = [*self._body, f"return{ending if results else ''}"]
        header = f"func.func @{name}({arguments}){arrow if results else ''} {{"
        return "\n  ".join([header, *lines]) + "\n}\n"
