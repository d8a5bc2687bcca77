# What the SQL engine says about a script's text, its batches and its procedures.

## Characters that come with pasted text

pasted-character = Здесь стоит { $name } ({ $code }). Такие символы часто попадают в текст, скопированный с веб-страницы.
pasted-quote = типографская кавычка { $sign }
pasted-non-breaking-space = неразрывный пробел
pasted-space = типографский пробел
pasted-zero-width-space = пробел нулевой ширины
pasted-byte-order-mark = метка порядка байтов
pasted-soft-hyphen = мягкий перенос
pasted-invisible = невидимый символ форматирования
pasted-dash = типографское тире { $sign }
pasted-full-width = полноширинный знак { $sign }
pasted-math-sign = математический знак { $sign }
pasted-type-sign = Наберите вместо этого { $sign }.
pasted-type-quote = Имя заключайте в ", а текст — в '.
pasted-type-space = Наберите вместо него обычный пробел.
pasted-type-dash = Для минуса наберите -, а для начала комментария --.
pasted-delete = Этот символ не виден. Удалите его или наберите эту часть строки заново.

## Batches, procedures and handlers

batch-compiled-first = Пакет компилируется до начала выполнения, поэтому не может использовать столбец, который сам добавляет. Вынесите ALTER TABLE в предыдущий пакет и поставьте после него GO.
procedure-goes-on = Строка { $line }: это всё ещё часть процедуры { $name }, которая продолжается до конца пакета. Чтобы выполнить этот код отдельно, поставьте перед ним GO.
doomed-at-batch-end = Пакет завершился в транзакции, которую из-за ошибки нельзя зафиксировать, поэтому она отменена.
drop-the-other-procedure = Уже есть процедура { $name } с другими параметрами, и хранилище сохранило бы обе. Сначала удалите её с помощью DROP или выберите другое имя.
constant-assigned = Переменная { $name } объявлена как CONSTANT, поэтому ей нельзя присвоить другое значение.
no-return = Функция { $name } дошла до конца, не выполнив RETURN.
vacuum-in-transaction = VACUUM нельзя выполнять внутри транзакции, блока или процедуры.
code-unknown = Нам неизвестен код, который хранилище даёт перехваченной ошибке: { $error }
identity-insert-elsewhere = IDENTITY_INSERT уже включён для { $table }, а может быть включён только для одной таблицы. Сначала выключите его там.

## Changes to tables and views

unknown-constraint = У таблицы нет ограничения с именем { $name }.
type-change = Тип столбца нельзя изменить с { $from } на { $to }. Можно только увеличить длину текста или изменить число цифр до запятой.
type-under-view = Тип столбца { $column } нельзя изменить, пока его читает представление { $view }. Сначала удалите представление.
view-columns = OR REPLACE может только добавить столбцы в конец представления { $name }. Чтобы изменить остальные, сначала удалите представление.
null-in-key = Столбец { $column } входит в первичный ключ, поэтому должен оставаться NOT NULL.
