"""One open document with everything that serves it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.document.file import DocumentFile, Saved
from editor.document.model import Document
from editor.document.recovery import RecoveryStore
from editor.home.settings import Settings
from editor.ui.find_bar import FindBar
from editor.ui.keeper import Keeper
from editor.ui.notices import Notices
from editor.ui.proofreading import Proofreader, SpellingService
from editor.ui.suggestions.ghost import GhostText
from editor.ui.suggestions.worker import CompletionWorker
from editor.ui.text.rich_text import RichText
from editor.ui.translation import explain, tr
from editor.ui.view.page_view import PageView
from editor.ui.view.ruler import Ruler
from ml.refusal import Refusal


class DocumentTab(QWidget):
    """`facts` are strings of the case card; suggestions and spell-check take them into account."""

    saved = Signal()

    def __init__(
        self,
        document: Document,
        file: DocumentFile,
        untitled_name: str,
        *,
        worker: CompletionWorker,
        spelling: SpellingService,
        store: RecoveryStore,
        recovery_key: str = "",
    ) -> None:
        super().__init__()
        self.file = file
        self.untitled_name = untitled_name
        self.facts: tuple[str, ...] = ()
        self.text = RichText(document, self)
        self.view = PageView(self.text)
        self.ghost = GhostText(self.view, worker, lambda: self.facts)
        self.proofreader = Proofreader(self.view, spelling, lambda: self.facts)
        self.keeper = Keeper(self.text, file, store, recovery_key)
        self.notices = Notices()
        self._ruler = Ruler(self.view)
        self._find_bar: FindBar | None = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.notices)
        self._column.addWidget(self._ruler)
        self._column.addWidget(self.view, 1)
        self.setFocusProxy(self.view)
        self.keeper.saved.connect(self._report_save)
        self.keeper.recovery_changed.connect(self._report_recovery)

    @property
    def name(self) -> str:
        return self.file.path.name if self.file.path else self.untitled_name

    @property
    def is_blank(self) -> bool:
        """A new document that nobody has touched."""
        return (
            self.file.path is None
            and self.text.edits == 0
            and self.text.isEmpty()
            and not self.text.isModified()
        )

    @property
    def find_bar(self) -> FindBar:
        if self._find_bar is None:
            self._find_bar = FindBar(self.view)
            self._find_bar.hide()
            self._column.addWidget(self._find_bar)
        return self._find_bar

    def apply(self, settings: Settings) -> None:
        self.view.editor.autoreplace = settings.autoreplace
        self.view.pages.typesetter.show_marks(settings.show_marks)
        self.proofreader.set_enabled(settings.check_spelling)
        self._ruler.setVisible(settings.show_ruler)
        self.ghost.enabled = settings.suggestions
        if not settings.suggestions:
            self.ghost.dismiss()

    def _report_save(self, saved: Saved) -> None:
        self.notices.clear("file")
        if saved.notice:
            self.notices.tell(explain(saved.notice), "file")
        self.saved.emit()

    def _report_recovery(self, refusal: Refusal | None) -> None:
        if refusal is None:
            return self.notices.clear("recovery")
        text = tr("Резервная копия не записана. {reason}").format(reason=explain(refusal))
        self.notices.tell(text, "recovery", alarming=True)
