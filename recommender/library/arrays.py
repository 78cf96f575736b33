"""Sparse matrices kept as memory-mapped `.npy` files, so that opening one costs nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Array = NDArray[Any]


def array_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.npy"


def save_array(folder: Path, name: str, array: Array) -> None:
    # `np.save` does not say why a write failed, and the indexer must recognise a full disk.
    with array_path(folder, name).open("wb") as file:
        _write_header(file, array.dtype, array.shape)
        file.write(np.ravel(array).data)


def map_array(folder: Path, name: str) -> Array:
    # A plain view of the mapping: slicing numpy's memmap class is several times slower.
    return np.asarray(np.load(array_path(folder, name), mmap_mode="r"))


@dataclass(frozen=True)
class SparseRows:
    """A matrix in compressed sparse row form."""

    starts: Array
    columns: Array
    values: Array

    @classmethod
    def open(cls, folder: Path, name: str) -> Self:
        return cls(
            *(map_array(folder, f"{name}.{part}") for part in ("starts", "columns", "values"))
        )

    @classmethod
    def of(cls, matrix: "csr_array") -> Self:
        return cls(matrix.indptr, matrix.indices, matrix.data)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> tuple[Array, Array]:
        """The columns that a row fills, and their values."""
        start, end = self.starts.item(row), self.starts.item(row + 1)
        return self.columns[start:end], self.values[start:end]

    def matrix(self, width: int) -> "csr_array":
        # Imported here because serving needs only rows, and scipy is slow to load on a Pi.
        from scipy.sparse import csr_array

        return csr_array((self.values, self.columns, narrow(self.starts)), shape=(len(self), width))


def narrow(starts: Array) -> Array:
    """In 32 bits if they fit. With 64-bit starts, scipy would copy every column number to match."""
    return starts.astype(np.int32, copy=False) if starts[-1] <= np.iinfo(np.int32).max else starts


def save_rows(
    folder: Path, name: str, blocks: Iterable[SparseRows], dtype: DTypeLike = np.float32
) -> None:
    """Write blocks of rows one below another, holding only one block in memory."""
    sizes = [np.zeros(1, np.int64)]
    cell_shape: tuple[int, ...] = ()
    with (
        array_path(folder, f"{name}.columns").open("wb") as columns,
        array_path(folder, f"{name}.values").open("wb") as values,
    ):
        _write_header(columns, np.int32, (0,))
        _write_header(values, dtype, (0,))
        for block in blocks:
            sizes.append(np.diff(block.starts))
            cell_shape = block.values.shape[1:]
            columns.write(block.columns.astype(np.int32).tobytes())
            values.write(block.values.astype(dtype).tobytes())
        starts = np.concatenate(sizes).cumsum()
        # numpy pads each header so that a longer shape fits in the same bytes.
        _write_header(columns, np.int32, (int(starts[-1]),))
        _write_header(values, dtype, (int(starts[-1]), *cell_shape))
    save_array(folder, f"{name}.starts", narrow(starts))


def _write_header(file: BinaryIO, dtype: DTypeLike, shape: tuple[int, ...]) -> None:
    file.seek(0)
    header = {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)


def largest(values: Array, count: int) -> Array:
    """The positions of the largest values, largest first; among equals, the earliest."""
    if len(values) <= 8 * count:
        return np.argsort(-values, kind="stable")[:count]
    threshold = np.partition(values, -count)[-count]
    contenders: Array = np.flatnonzero(values >= threshold)
    return contenders[np.argsort(-values[contenders], kind="stable")[:count]]
