"""The one exception whose text is meant for the user."""


class Refusal(Exception):
    """A line in Russian that names the cause. The template stays apart so that the window can translate it."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


class Damage(Refusal):
    """Something that Pisar stored is damaged. The line also says how to go on."""


class DamagedArchive(Damage):
    """The way on is `ml.archive.repair`."""
