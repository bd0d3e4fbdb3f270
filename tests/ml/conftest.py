import pytest

from ml import Completer
from ml.archive.index import refresh_index
from ml.archive.store import Archive
from ml.models.folder import STARTER, ModelFolder

OLD_CASE = """\
Дело № 2-4817/2019
Заволжский районный суд в составе судьи Громыхаловой Н.П., при секретаре Борщ Е.Л., рассмотрев в открытом \
судебном заседании гражданское дело по иску Закорючкина Аполлинария Венедиктовича к ООО «Ромашковый рассвет» \
о защите прав потребителей,
УСТАНОВИЛ:
Истец Закорючкин А.В. обратился в суд с иском, указав, что 17 марта 2019 года он приобрел у ответчика \
холодильник стоимостью 73 419 (семьдесят три тысячи четыреста девятнадцать) рублей. Товар доставлен по адресу: \
г. Кукуевск, ул. Бармалеева, д. 47, кв. 863. Личность истца установлена по паспорту серии 4518 № 902736.
Свидетель Колесо пояснил, что видел товар ДД.ММ.ГГГГ вместе с ФИО1 в доме по адресу: <адрес>.
В соответствии со статьей 18 Закона РФ от 07.02.1992 № 2300-1 «О защите прав потребителей» потребитель вправе \
отказаться от исполнения договора. При таких обстоятельствах требование подлежит удовлетворению.
РЕШИЛ:
Исковые требования удовлетворить частично.
Решение может быть обжаловано в апелляционном порядке в течение десяти суток со дня его принятия."""


@pytest.fixture(scope="session")
def old_case():
    """An invented act."""
    return OLD_CASE


@pytest.fixture(scope="session")
def vocabulary():
    return ModelFolder(STARTER).vocabulary


@pytest.fixture(scope="session")
def completer(tmp_path_factory):
    return Completer.open(tmp_path_factory.mktemp("empty"))


@pytest.fixture(scope="session")
def fill_archive(vocabulary):
    def fill(home, texts):
        with Archive(home) as archive:
            ids = [archive.add(text, "акт") for text in texts]
        refresh_index(home, vocabulary)
        return ids

    return fill
