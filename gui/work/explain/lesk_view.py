"""Lesk's overlaps, with the shared words marked in each gloss."""

from collections.abc import Callable
from html import escape
from textwrap import shorten

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtWidgets import QFrame, QTextBrowser

from engine.explain.highlights import gloss_pieces
from engine.explain.working import lesk_line, lesk_order
from engine.methods.lesk.overlap import Lesk
from gui.widgets import colours
from gui.widgets.direction import in_order

_FIRST_SENSES = 4
_OVERLAP_LENGTH = 70


class LeskView(QTextBrowser):
    gloss_wanted = Signal(str)  # the sense whose gloss is to be edited

    def __init__(self, place_of: Callable[[str], int]) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(0)
        self.setViewportMargins(9, 2, 6, 0)
        self.anchorClicked.connect(self._follow)
        self.lesk: Lesk | None = None
        self._place_of = place_of
        self._html = ""

    def show_lesk(self, lesk: Lesk | None, brief: bool = True) -> None:
        self.lesk, self._brief = lesk, brief
        html = ""
        if lesk:
            senses = lesk_order(lesk)
            shown = [(at, lesk_line(lesk, at)) for at in (senses[:_FIRST_SENSES] if brief else senses)]
            html = "".join(self._sense(lesk, at, *cells) for at, cells in shown)
            if brief and (len(shown) < len(senses) or any(len(cells[2]) > _OVERLAP_LENGTH for _, cells in shown)):
                html += "<p><a href='all'>Show every sense and word</a></p>"
        if html != self._html:
            self._html = html
            self.setHtml(html)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and getattr(self, "lesk", None):
            self.show_lesk(self.lesk)
        super().changeEvent(event)

    def _sense(self, lesk: Lesk, at: int, name: str, score: str, overlap: str) -> str:
        place = self._place_of(name)
        mark = f"<span style='background:{colours.sense_tint(place).name()};color:{colours.text().name()}'><u>"
        signature = "".join(
            f"{mark}{escape(text)}</u></span>" if shared else escape(text) for text, shared in gloss_pieces(lesk, at)
        )
        link = f"<a href='{at}' style='text-decoration:none'>{'edit' if signature else 'gloss…'}</a>"
        swatch = f"<span style='color:{colours.sense_colour(place).name()}'>■</span>"
        head = f"{swatch} <b>{escape(name)}</b> scores <b>{score}</b>"
        body = f"<br><span style='color:{colours.muted().name()}'>{signature}</span>" if signature else ""
        overlap = shorten(overlap, _OVERLAP_LENGTH, placeholder=" …") if self._brief else overlap
        head = in_order(head + escape(overlap and ": " + overlap))
        return f"<p dir='ltr' style='margin:0 0 4px 0'>{head}{body} &nbsp;{link}</p>"

    def _follow(self, url: QUrl) -> None:
        if url.toString() == "all":
            self.show_lesk(self.lesk, brief=False)
        elif self.lesk:
            self.gloss_wanted.emit(self.lesk.senses[int(url.toString())])
