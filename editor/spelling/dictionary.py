"""General Russian, from the OpenCorpora dictionary that pymorphy3 ships."""

from ml.russian.morphology import analyzer

_DELIBERATE_ERRORS = {"Erro", "Dist"}  # the dictionary lists some misspellings, tagged as such


class Dictionary:
    def __init__(self) -> None:
        self._morphology = analyzer()

    def __contains__(self, word: str) -> bool:
        return self._morphology.word_is_known(word) and any(
            not tag.grammemes & _DELIBERATE_ERRORS for tag in self._morphology.tag(word)
        )

    def forms(self, word: str) -> set[str]:
        """The other cases and numbers of a word, guessed from its ending when it is unknown."""
        return {form.word for form in self._morphology.parse(word)[0].lexeme}
