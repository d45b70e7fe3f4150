"""The pool diagram: cards, their slots and who holds them, and the queue with the reason for each wait."""

from itertools import islice
from math import ceil

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from rankscope.i18n import mark, tr
from rankscope.scheduling.monitor.boards import WAITING
from rankscope.ui import theme
from rankscope.ui.pages.schedulers.canvas import CENTRE, LEFT, RIGHT, STATE_COLOURS, WHITE, DiagramCanvas, write

QUEUE_WIDTH = 156
HEADING, WAITER_HEIGHT = 20, 34
LARGEST_CELL = (320, 40)
# Slots of one lease share a colour. None is green or red, which mean done and failed in the wave diagram.
_LEASE_COLOURS = [QColor(colour) for colour in ("#0062DC", "#6037DB", "#14808F", "#A335C6", "#3F51A8")]
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class PoolView(DiagramCanvas):
    def __init__(self) -> None:
        super().__init__(tr("Instance pool"), "pool.png")
        self.card_title = mark("Card {card}")
        self.slot_places: dict[int, QRect] = {}
        self._card_places: dict[int, QRect] = {}
        self._titled = False
        self._laid_out: object = None
        self._chosen = 0

    def text_at(self, point: QPointF) -> str:
        self._lay_out()
        for slot, place in self.slot_places.items():
            if place.contains(point.toPoint()):
                return self.board.describe_slot(slot, self.now)
        row = (round(point.y()) - HEADING) // WAITER_HEIGHT
        if point.x() >= self.viewport().width() - QUEUE_WIDTH and row >= 0:
            return "\n".join(next(iter(self._waiters()[row:]), ()))
        return ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _STEPS or not self.slot_places:
            return event.ignore()
        self._chosen = (self._chosen + _STEPS[Qt.Key(event.key())]) % len(self.slot_places)
        self.show_text_at(list(self.slot_places.values())[self._chosen].center())
        self.redraw()

    def draw(self, painter: QPainter) -> None:
        self._lay_out()
        colours = theme.current()
        painter.fillRect(self.viewport().rect(), QColor(colours.panel))
        if not self.slot_places:
            return write(painter, self.viewport().rect(), tr("No cards yet"), colours.muted, CENTRE)
        self._paint_cards(painter, colours)
        self._paint_slots(painter, colours)
        self._paint_queue(painter, colours)

    def _paint_cards(self, painter: QPainter, colours: theme.Theme) -> None:
        well = QColor(colours.window)
        painter.setPen(QColor(colours.body))
        for card, place in self._card_places.items():
            painter.fillRect(place, well)
            if self._titled:
                title = QRect(place.x() + 4, place.y(), place.width() - 8, HEADING - 2)
                roomy = title.width() > 84
                if not roomy:
                    painter.drawText(title, LEFT, str(card))
                else:
                    write(painter, title, tr(self.card_title).format(card=card), colours.body)
                    slots = self.board.cards[card]
                    load = sum(slot in self.board.holders for slot in slots)
                    write(painter, title, f"{load}/{len(slots)}", colours.muted, RIGHT)

    def _paint_slots(self, painter: QPainter, colours: theme.Theme) -> None:
        idle: list[QRect] = []
        held: list[list[QRect]] = [[] for _ in _LEASE_COLOURS]
        first = next(iter(self.slot_places.values()))
        for slot, place in self.slot_places.items():
            if grant := self.board.holders.get(slot):
                held[grant.lease % len(held)].append(place)
            else:
                idle.append(place.adjusted(0, 0, -1, -1))
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, places in zip(_LEASE_COLOURS, held, strict=True):
            painter.setBrush(colour)
            painter.drawRects(places)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QColor(colours.border_strong))
        painter.drawRects(idle)
        for slot, place in self.slot_places.items() if first.width() >= 30 and first.height() >= 15 else ():
            grant = self.board.holders.get(slot)
            name, ink = (grant.holder, WHITE) if grant else (tr("idle"), QColor(colours.muted))
            write(painter, place.adjusted(3, 0, -3, 0), name, ink, CENTRE)
        if self.hasFocus():
            painter.setPen(QColor(colours.text))
            painter.drawRect(list(self.slot_places.values())[self._chosen].adjusted(-1, -1, 0, 0))

    def _paint_queue(self, painter: QPainter, colours: theme.Theme) -> None:
        left, board = self.viewport().width() - QUEUE_WIDTH, self.board
        heading = tr("Waiting: {count:,}").format(count=len(board.queue) + board.backlog.requests)
        write(painter, QRect(left, 0, QUEUE_WIDTH, HEADING - 2), heading, colours.body)
        for row, (holder, reason) in enumerate(self._waiters()):
            place = QRect(left, HEADING + row * WAITER_HEIGHT, QUEUE_WIDTH, WAITER_HEIGHT - 2)
            painter.fillRect(place, QColor(colours.band))
            painter.fillRect(QRect(left, place.y(), 3, place.height()), QColor(STATE_COLOURS[WAITING]))
            write(painter, place.adjusted(8, 1, -2, -16), holder, colours.text)
            write(painter, place.adjusted(8, 15, -2, -1), reason, colours.muted)

    def _waiters(self) -> list[tuple[str, str]]:
        board = self.board
        last = [(tr("Requests"), board.backlog_text())] if board.backlog.requests else []
        room = max(2, (self.viewport().height() - HEADING) // WAITER_HEIGHT) - len(last)
        shown = len(board.queue) if len(board.queue) <= room else room - 1
        rows = [(waiter.holder, board.wait_reason(waiter)) for waiter in islice(board.queue.values(), shown)]
        if shown < len(board.queue):
            rows.append((tr("{count:,} more").format(count=len(board.queue) - shown), tr("first come, first served")))
        return rows + last

    def _lay_out(self) -> None:
        cards, size = self.board.cards, self.viewport().size()
        if self._laid_out == (key := (self.board, len(self.board.card_of), size)):
            return
        self._laid_out, self._chosen = key, 0
        self.slot_places, self._card_places = {}, {}
        if not cards:
            return
        area, most = (size.width() - QUEUE_WIDTH - 8, size.height()), max(map(len, cards.values()))
        titled = _best_grid(len(cards), most, area, HEADING - 3, 6)
        self._titled = min(titled[2:]) >= 9 and titled[1] * titled[2] >= 20
        across, slots_across, width, height = titled if self._titled else _best_grid(len(cards), most, area, 0, 2)
        top, margin = (HEADING - 3, 6) if self._titled else (0, 2)
        gap = 3 if min(width, height) > 16 else 1
        card_width, card_height = slots_across * width + margin, ceil(most / slots_across) * height + top + margin
        for position, card in enumerate(sorted(cards)):
            x, y = position % across * (card_width + margin // 2), position // across * (card_height + margin // 2)
            self._card_places[card] = QRect(x, y, card_width - gap, card_height - gap)
            for at, slot in enumerate(cards[card]):
                left, upper = x + at % slots_across * width, y + top + at // slots_across * height
                self.slot_places[slot] = QRect(left + margin // 2, upper + margin // 2, width - gap, height - gap)


def _best_grid(cards: int, slots: int, area: tuple[int, int], top: int, margin: int) -> tuple[int, int, int, int]:
    """Cards across, slots across a card, and the width and height of a slot: the largest slots that fit."""
    grids = []
    for across in {ceil(cards / down) for down in range(1, cards + 1)}:
        for slots_across in {ceil(slots / down) for down in range(1, slots + 1)}:
            width = (area[0] // across - margin * 3 // 2) // slots_across
            height = (area[1] // ceil(cards / across) - top - margin * 3 // 2) // ceil(slots / slots_across)
            grids.append((across, slots_across, min(width, LARGEST_CELL[0]), min(height, LARGEST_CELL[1])))
    # Wide cells leave room for a name; where no name would fit, square ones are easier to see.
    across, slots_across, width, height = max(
        grids, key=lambda grid: (min(grid[2] / 4, grid[3]) * (grid[3] > 17 and grid[2] > 40), min(grid[2:]), grid[2])
    )
    return across, slots_across, max(2, width), max(2, height)
