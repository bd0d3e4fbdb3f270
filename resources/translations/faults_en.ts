<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en" sourcelanguage="ru">
<context>
<name>Pisar</name>
<message><source>{path}, строка {line}: она длиннее {limit} знаков</source><translation>{path}, line {line}: it is longer than {limit} characters</translation></message>
<message><source>{path}: файл повреждён</source><translation>{path}: the file is damaged</translation></message>
<message><source>Актов, которые уже есть в архиве: {count}. Оценка завышена.</source><translation>Acts that are already in the archive: {count}. The result is too high.</translation></message>
<message><source>Архив {path} повреждён. Его восстановит кнопка «Восстановить архив» или команда pisar archive repair.</source><translation>The archive {path} is damaged. The button “Repair the archive” or the command pisar archive repair will mend it.</translation></message>
<message><source>Архив восстанавливается. Можно работать дальше.</source><translation>The archive is being repaired. You can go on working.</translation></message>
<message><source>Архив восстановлен, актов в нём: {acts}. Если каких-то нет, добавьте их папки снова. Повреждённый файл отложен как {aside}; в нём тексты актов, удалите его, когда он станет не нужен.</source><translation>The archive is repaired; acts in it: {acts}. If any are missing, add their folders again. The damaged file is kept as {aside}; it holds acts' texts, so delete it when it is no longer needed.</translation></message>
<message><source>Архив сейчас восстанавливается. Повторите через минуту.</source><translation>The archive is being repaired. Try again in a minute.</translation></message>
<message><source>Архив цел.</source><translation>The archive is sound.</translation></message>
<message><source>В карточке «{key}» есть нечитаемый знак: {value}</source><translation>“{key}” in the card has an unreadable character: {value}</translation></message>
<message><source>В файле {path} недопустимые значения: {keys}. Вместо них действуют обычные.</source><translation>{path} has values that are not allowed: {keys}. The defaults are used instead.</translation></message>
<message><source>Внутренняя ошибка Писаря ({kind}). Сведения о ней, без текста документов, — в файле {log}.</source><translation>An internal error in Pisar ({kind}). Its details, without any document's text, are in {log}.</translation></message>
<message><source>Восстановить архив</source><translation>Repair the archive</translation></message>
<message><source>Всё набранное записано в резервную копию. Можно работать дальше.</source><translation>All that you typed is in a recovery copy. You can go on working.</translation></message>
<message><source>Карточка дела для «{name}» повреждена: она прочитана заново из текста.</source><translation>The case card of “{name}” is damaged, and has been read anew from the text.</translation></message>
<message><source>Модель {path} не загружается ({reason}), вместо неё работает начальная. Выберите, импортируйте или обучите другую: «Настройки → Модели» или pisar models.</source><translation>The model {path} does not load ({reason}), so the starter model is in use. Choose, import or train another: Settings → Models, or pisar models.</translation></message>
<message><source>Начальная модель {path} не загружается ({reason}). Установите Писарь заново: ваши данные сохранятся.</source><translation>The starter model {path} does not load ({reason}). Install Pisar again: your data will stay.</translation></message>
<message><source>Не хватает памяти. Закройте другие программы и повторите.</source><translation>There is not enough memory. Close other programs and try again.</translation></message>
<message><source>Ошибка в файле {path}: {cause}. Исправьте файл или удалите его: тогда будут действовать данные из поставки Писаря.</source><translation>An error in {path}: {cause}. Correct the file, or delete it to use the data that ships with Pisar.</translation></message>
<message><source>Резервная копия повреждена: восстановлен только текст. Проверьте его.</source><translation>The recovery copy is damaged: only its text is restored. Please check it.</translation></message>
<message><source>Резервную копию записать не удалось: сохраните документы сейчас.</source><translation>A recovery copy could not be written: save your documents now.</translation></message>
<message><source>С архивом работает другая команда или обучение. Дождитесь их конца.</source><translation>Another command or a training is using the archive. Wait for it to end.</translation></message>
<message><source>Указатель архива повреждён и строится заново. Акты не пострадали.</source><translation>The archive's index was damaged and is being rebuilt. No act is harmed.</translation></message>
<message><source>Файл {path} повреждён и восстановлен из запасной копии. Прежний отложен как «{aside}».</source><translation>{path} was damaged and has been restored from its spare copy. The old file is kept as “{aside}”.</translation></message>
<message><source>Файл {path} повреждён и начат заново. Прежний отложен как «{aside}».</source><translation>{path} was damaged and has been started anew. The old file is kept as “{aside}”.</translation></message>
<message><source>Файл {path} повреждён, вместо него работает модель из поставки. Удалите его или обучите заново.</source><translation>{path} is damaged, so the shipped model is in use. Delete it or train it again.</translation></message>
<message><source>Файл {path} повреждён: оценки модели не показаны, на её работу это не влияет.</source><translation>{path} is damaged: the model's figures are not shown, and the model itself still works.</translation></message>
<message><source>Хранилище карточек повреждено и создано заново; спасено карточек: {count}. Остальные Писарь прочитает из текста актов. Прежний файл отложен как {aside}.</source><translation>The store of cards was damaged and has been rebuilt; cards saved: {count}. Pisar will read the others from the acts' text. The old file is kept as {aside}.</translation></message>
<message><source>названия стилей</source><translation>style names</translation></message>
<message><source>не хватает строки {key}</source><translation>the line {key} is missing</translation></message>
<message><source>недопустимое значение {key} = {value}</source><translation>{key} = {value} is not allowed</translation></message>
<message><source>нет такой папки</source><translation>there is no such folder</translation></message>
<message><source>нечитаемые знаки</source><translation>unreadable characters</translation></message>
<message><source>повреждён файл {name}</source><translation>{name} is damaged</translation></message>
<message><source>свойства файла</source><translation>file properties</translation></message>
</context>
</TS>
