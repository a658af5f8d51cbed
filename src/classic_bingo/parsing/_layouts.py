"""From records to drafts: telling where each card starts, and which cells are its own."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby

from ._cells import Cell, count_numbers, has_digits, is_cell, letters
from ._gaps import ONE_LINE, WHOLE_CARD
from ._numbering import is_card_noun, numbers_in
from ._records import Header, Line, Record, Title
from ._shaping import BY_COLUMN, BY_ROW, Draft, is_row_numbering
from ._tables import Table, most_common, under_header

_SAMPLE = 200  # Enough lines to tell a layout from.


def drafts_in(records: list[Record], many: bool) -> list[Draft]:
    """A draft for each card, with the numbers of the titles above it or below it."""
    drafts: list[Draft] = []
    titles: dict[int, dict[str, Cell]] = {}  # By how many drafts came before.
    header: Header | None = None
    names: list[str] = []
    for is_run, group in groupby(records, lambda record: not isinstance(record, Title | Header)):
        if is_run:
            run = [record for record in group if not isinstance(record, Title | Header)]
            drafts += _drafts_in_run(run, header, names, many) if any(run) else []
            continue
        for record in group:
            if isinstance(record, Header):
                header, text = record, record.names[0] * (" " in record.names[0])
            elif isinstance(record, Title):
                may_name_columns = len(record.cells) >= 5 or not has_digits(record.text)
                names = list(map(str, record.cells)) if may_name_columns else []
                text = "" if len(record.cells) >= 24 else record.text
            titles.setdefault(len(drafts), {}).update(numbers_in(text))
    return _with_titles(drafts, titles, many)


def _with_titles(
    drafts: list[Draft], titles: dict[int, dict[str, Cell]], many: bool
) -> list[Draft]:
    last = titles.get(len(drafts), {})
    footers = last.keys() - titles.get(0, {}).keys()
    for index, numbers in titles.items():
        for name, number in numbers.items():
            if 0 <= (owner := index - (name in footers)) < len(drafts):
                drafts[owner].numbers.setdefault(name, number)
    if many and drafts and any(map(is_card_noun, last.keys() - footers)):
        drafts.append(Draft([], numbers=last))  # A file cut short after a card's title.
    return drafts


def _drafts_in_run(
    run: list[Line | None], header: Header | None, names: list[str], many: bool
) -> Iterator[Draft]:
    lines = [line for line in run if line]
    if header and (table := under_header(header, lines)):
        yield from table.drafts(lines)
    elif most_common(count_numbers(line.cells) >= 20 for line in lines[:_SAMPLE]):
        yield from _a_card_to_a_line(lines, header.names if header else names)
    else:
        for block in _blocks(run):
            yield from _grids(block, names, many)


def _a_card_to_a_line(lines: list[Line], names: list[str]) -> Iterator[Draft]:
    """With no header to name the cells, they are where most lines have a card's ranges."""
    found = (WHOLE_CARD.search(letters(line.cells)) for line in lines[:_SAMPLE])
    spans = Counter(match.span() for match in found if match).most_common(2)
    spans = spans or _nearest_span(lines[0])
    if not spans:
        yield from (_draft([line]) for line in lines)
        return
    (start, end), votes = spans[0]
    if len(spans) > 1 and spans[1][1] == votes and spans[1][0][0] != start:
        yield from (Draft([], fault="The lines' cells are in different columns.") for _ in lines)
        return
    for line in lines:
        own = WHOLE_CARD.match(letters(line.cells), start)  # It may be a centre shorter.
        if own and own.end() != end and not any(map(has_digits, line.cells[own.end() :])):
            line.cells[start:] = _resized(line.cells[start : own.end()], end - start)
    table = Table.around(list(range(start, end)), names, lines)
    if len(lines) == 1 and not any(table.names):
        # With no other line to go by, a ball beside the card could be one cell too many.
        [line] = lines
        starts_with_its_number = line.regular and line.cells[0] != "FREE" and not line.label
        beside = line.cells[starts_with_its_number:start] + line.cells[end:]
        if any(is_cell(c) and (len(str(c)) < 3 or not has_digits(c)) for c in beside):
            yield _draft(lines)
            return
    yield from table.drafts(lines)


def _nearest_span(line: Line) -> list[tuple[tuple[int, int], int]]:
    """Where a damaged card stands after its number, so that the refusal names the right cell."""
    found = letters(line.cells)

    def fit(start: int) -> int:
        return max(sum(map(str.__eq__, found[start:], way)) for way in (BY_ROW, BY_COLUMN))

    return [((1, 26), 1)] if line.regular and len(found) == 26 and fit(1) > max(21, fit(0)) else []


def _resized(cells: list[Cell], size: int) -> list[Cell]:
    if size == 25:
        return [*cells[:12], "", *cells[12:]]
    return cells if has_digits(cells[12]) and cells[12] != 0 else cells[:12] + cells[13:]


def _blocks(run: list[Line | None]) -> list[list[Line]]:
    """The lines between gaps. A gap may also stand between the rows of one card."""
    blocks: list[list[Line]] = []
    for is_gap, group in groupby(run, lambda line: line is None):
        lines = [line for line in group if line]
        if is_gap or (len(lines) == 1 and _counts_columns(lines[0]) and sum(map(bool, run)) % 5):
            continue
        if blocks and len(blocks[-1]) + len(lines) <= 5:
            blocks[-1] += lines
        else:
            blocks.append(lines)
    return blocks


def _grids(block: list[Line], names: list[str], many: bool) -> Iterator[Draft]:
    if len(block) % 5 == 1 and _counts_columns(block[0]):
        names, block = list(map(str, block[0].cells)), block[1:]
    sample = [letters(line.cells) for line in block[:_SAMPLE]]
    is_wide = most_common(count_numbers(line.cells) > 5 for line in block[:_SAMPLE])
    starts = [i for line in sample for i in range(len(line)) if ONE_LINE.match(line, i)]
    if len(block) >= 5 and is_wide and starts:
        start = most_common(starts)
        yield from Table.around(list(range(start, start + 5)), names, block, many).drafts(block)
    elif len(block) % 5 == 0 and count_numbers(chain(*(x.cells for x in block[:10]))) > 25:
        yield from (_draft(block[start : start + 5]) for start in range(0, len(block), 5))
    else:
        yield _draft(block)


def _counts_columns(line: Line) -> bool:
    numbers = [cell for cell in line.cells if has_digits(cell)]
    return numbers in ([0, 1, 2, 3, 4], [1, 2, 3, 4, 5])


def _draft(lines: list[Line]) -> Draft:
    labels = [line.label for line in lines]
    may_be_a_cell = labels[0].startswith("#") and len(lines[0].cells) == 4  # As in #5,1,8,14,10.
    numbers = {} if is_row_numbering(labels) or may_be_a_cell else numbers_in(labels[0])
    doubt = max(line.doubt for line in lines)
    return Draft([line.cells for line in lines], labels, numbers, doubt=doubt)
