"""The interface is written in Russian; other languages come from Qt's translation files."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from editor.document.model import Loss
from ml.refusal import Refusal
from resources import ROOT

CONTEXT = "Pisar"
FOLDER = ROOT / "translations"
_LOSS_NAMES = sorted((loss.value for loss in Loss), key=len, reverse=True)


def tr(text: str) -> str:
    return QCoreApplication.translate(CONTEXT, text)


def explain(refusal: Refusal) -> str:
    """The refusal's line in the language of the interface."""
    values = {
        name: explain(value) if isinstance(value, Refusal) else value
        for name, value in refusal.values.items()
    }
    if isinstance(parts := values.get("parts"), str):
        for name in _LOSS_NAMES:
            values["parts"] = parts = parts.replace(name, tr(name))
    return tr(refusal.template).format(**values)


def use_language(application: QCoreApplication, language: str) -> None:
    """Loads Qt's own strings and every `*_<language>.qm` of ours. Widgets made earlier keep their text."""
    for old in application.findChildren(QTranslator):
        application.removeTranslator(old)
        old.setParent(None)
    QLocale.setDefault(QLocale(language))
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for path in (f"{qt_folder}/qtbase_{language}.qm", *sorted(FOLDER.glob(f"*_{language}.qm"))):
        translator = QTranslator(application)
        if translator.load(str(path)):
            application.installTranslator(translator)
