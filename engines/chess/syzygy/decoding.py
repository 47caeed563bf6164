"""Reads one value of a subtable. Whatever would lead outside the file gives FAILED."""

from cython import cast, cfunc, exceptval, inline, nogil
from cython.cimports.plyworks.engines.chess.syzygy.types import (
    CONSTANT,
    FAILED,
    LEAF,
    LOSS,
    LOSSES_IN_PLIES,
    MAPPED,
    WIDE_MAPS,
    WIN,
    WINS_IN_PLIES,
    SubtablePtr,
    left_half,
    read_big_u32,
    read_u16,
    read_u32,
    right_half,
)
from cython.cimports.plyworks.engines.chess.types import FIFTY_MOVES
from cython.cimports.plyworks.engines.core.bits import U8Ptr, bit, i32, i64, u32, u64


@cfunc
@inline
@nogil
@exceptval(check=False)
def values_in(table: SubtablePtr, block: u64) -> i64:
    return read_u16(table.block_lengths + 2 * block) + 1


@cfunc
@nogil
@exceptval(check=False)
def stored_value(table: SubtablePtr, index: u64) -> i32:
    """The sparse index locates the middle value of each span. The block is found by walking from there."""
    if table.flags & CONSTANT:
        return table.constant
    entry: U8Ptr = table.sparse_index + 6 * (index >> table.span_bits)
    span: i64 = bit(table.span_bits)
    block: u64 = read_u32(entry)
    offset: i64 = cast(i64, index & (span - 1)) - span // 2 + read_u16(entry + 4)
    while offset < 0 < block <= table.length_count:
        block -= 1
        offset += values_in(table, block)
    while block < table.block_count and offset >= values_in(table, block):
        offset -= values_in(table, block)
        block += 1
    if offset < 0 or block >= table.block_count:
        return FAILED
    return value_in_block(table, table.blocks + (block << table.block_bits), offset)


@cfunc
@inline
@nogil
@exceptval(check=False)
def value_in_block(table: SubtablePtr, block: U8Ptr, offset: i32) -> i32:
    """Skips canonical Huffman codes up to the symbol that holds the value. Reads up to 8 bytes too far."""
    window: u64 = read_big_u32(block) << 32 | read_big_u32(block + 4)
    read: u64 = 8
    spent: i32 = 0  # bits that the window lacks
    while True:
        length: i32 = table.shortest_code
        while window < table.first_codes[length]:
            length += 1
        symbol: u64 = table.first_symbols[length] + ((window - table.first_codes[length]) >> (64 - length))
        if symbol >= table.symbol_count:
            return FAILED
        if offset < table.runs[symbol]:
            return value_in_symbol(table, symbol, offset)
        offset -= table.runs[symbol]
        window <<= length
        spent += length
        if spent >= 32:
            if read > bit(table.block_bits) + 4:
                return FAILED
            spent -= 32
            window |= read_big_u32(block + read) << spent
            read += 4


@cfunc
@inline
@nogil
@exceptval(check=False)
def value_in_symbol(table: SubtablePtr, symbol: u32, offset: i32) -> i32:
    """A symbol is a value, or a pair of symbols."""
    while right_half(table, symbol) != LEAF:
        left: u32 = left_half(table, symbol)
        if offset < table.runs[left]:
            symbol = left
        else:
            offset -= table.runs[left]
            symbol = right_half(table, symbol)
    return left_half(table, symbol)


@cfunc
@nogil
@exceptval(check=False)
def stored_distance(table: SubtablePtr, value: i32, wdl: i32) -> i32:
    """A DTZ table's value in plies, without a sign. Those beyond the fifty-move rule are stored less 100."""
    is_beyond: i32 = LOSS < wdl < WIN
    if table.flags & MAPPED:
        which: i32 = 2 * is_beyond + (wdl < 0)
        if value >= table.map_sizes[which]:
            return FAILED
        value = (
            read_u16(table.maps[which] + 2 * value) if table.flags & WIDE_MAPS else table.maps[which][value]
        )
    if is_beyond:
        return FIFTY_MOVES + 2 * value + 1
    return value + 1 if table.flags & (WINS_IN_PLIES if wdl > 0 else LOSSES_IN_PLIES) else 2 * value + 1
