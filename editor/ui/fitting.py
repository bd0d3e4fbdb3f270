"""Shrinks the page while a side panel, comments or a second document leave too little room for it."""

from PySide6.QtCore import QObject, QTimer

from editor.ui.view.page_view import PageView

_SMALLEST_ZOOM = 50  # smaller text is harder to read than a page that scrolls sideways
_MARGINS = 36  # the desk on both sides of the sheet


class Fitting(QObject):
    """The clerk's own zoom comes back with the room. A zoom too large for the whole window is left alone."""

    def __init__(self, view: PageView) -> None:
        super().__init__(view)
        self._view, self._is_fitting = view, False
        self.chosen_zoom = view.zoom
        self._fit_soon = QTimer(self, singleShot=True, interval=0)
        self._fit_soon.timeout.connect(self._fit)
        view.gutter_changed.connect(self.follow_width)
        view.zoom_changed.connect(self._note_choice)

    def _note_choice(self, percent: int) -> None:
        if not self._is_fitting:
            self.chosen_zoom = percent

    def follow_width(self) -> None:
        self._fit_soon.start()

    def _fit(self) -> None:
        view = self._view
        per_percent = view.sheet_rect(0).width() / view.zoom
        taken = view.verticalScrollBar().sizeHint().width() + _MARGINS
        rooms = view.width() - view.gutter, view.window().width()
        here, in_window = (int((room - taken) / per_percent) for room in rooms)
        fitted = min(self.chosen_zoom, max(here, _SMALLEST_ZOOM))
        if (zoom := fitted if self.chosen_zoom <= in_window else self.chosen_zoom) != view.zoom:
            self._is_fitting = True
            view.set_zoom(zoom)
            self._is_fitting = False
