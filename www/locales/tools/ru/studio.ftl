# The studio.

studio-pitch = Вставьте таблицы и решение — и получите упражнение, которое проверяет ответы ваших учеников. Работа сохраняется по мере ввода.

## The list of exercises
studio-exercises = Ваши упражнения
studio-unmade = Новое упражнение, { $time }
studio-without-solution = без решения
studio-copy = копия { $number }
studio-new = Новое
studio-open = Открыть…
studio-delete = Удалить…
studio-delete-question = Удалить «{ $name }» из этого браузера вместе с прежними черновиками? Отменить это нельзя.
studio-delete-yes = Да, удалить
studio-delete-no = Оставить
studio-replaced = Что-то было убрано или заменено. Прежний вид упражнения есть среди прежних черновиков.
studio-dismiss = ОК
studio-remove = Убрать
studio-remove-what = Убрать: { $what }
studio-mend-first = Для этого в файлах не должно быть ошибок.
studio-no-form = Здесь нечего показать для теста, а также пока в файлах есть ошибка.

## The steps
studio-steps = Шаги
studio-next = Далее: { $step }
studio-step-sql = SQL
studio-step-text = Текст
studio-step-example = Пример
studio-step-rules = Правила
studio-step-answers = Заготовка
studio-step-try = Попробовать
studio-step-verify = Проверка
studio-step-take-away = Забрать
studio-step-files = Все файлы
studio-about-sql = Мы выполняем ваше решение, чтобы понять, что оно должно делать, и требуем того же от ответов учеников.
studio-about-text = То, что читают ученики, в формате Markdown.
studio-about-example = Строки, которые ученики видят и на которых запускают код. Ответы проверяются и на скрытых строках.
studio-about-rules = С чем должен справиться ответ. Решение тоже, поэтому после изменения запустите проверку.
studio-about-answers = Что ученик видит в редакторе сначала и что он увидит, если попросит решение.
studio-about-try = Упражнение таким, каким его получит ученик. Сделанное здесь не сохраняется.
studio-about-verify = Доказывает, что решение проходит, заготовка — нет, а проверка замечает небольшие изменения решения.
studio-about-take-away = Пока вы не забрали работу, она есть только в этом браузере.
studio-about-files = Папка упражнения в виде текста. Остальные шаги показывают и меняют эти же файлы.
studio-to-class = Когда работы будут сданы, оцените класс здесь.

## SQL
studio-samples = Или начните с примера:
studio-sample-query = Запрос
studio-tables-help = Создайте источник и измерение. Для запроса вставьте ещё несколько строк.
studio-solution = Решение
studio-solution-help = SQL, который каждый день загружает измерение, или запрос к нему.
studio-open-solution = Открыть решение…
studio-make = Создать упражнение
studio-make-again = Создать заново
studio-make-with-design = Создать с этой схемой
studio-made = Упражнение создано.
studio-solution-fails = В решении есть ошибка, сначала исправьте её.
studio-not-made = Создать из этого упражнение не удалось.
studio-outdated = С тех пор изменился SQL, диалект или схема. Если создать упражнение заново, ваш текст и строки сохранятся.
studio-other-tables = Таблицы изменились после создания упражнения. Если изменились столбцы, создайте его заново.
studio-kept = Ваш собственный текст сохранён в { $files }. Проверьте, соответствует ли он SQL.

## Text
studio-name = Имя, под которым хранятся ответы и оценки
studio-bad-name = В имени могут быть только буквы от a до z, цифры, - и _. Оно осталось прежним: { $name }.
studio-name-shared = Так же называется другое ваше упражнение, поэтому в один курс они не войдут.
studio-title = Заголовок
studio-part-lesson = Урок
studio-part-task = Задание
studio-part-hint = Подсказка { $number }
studio-part-discussion = Разбор, который показывается с решением
studio-part-question = Вопрос { $number }
studio-part-right = Верный вариант и объяснение
studio-part-wrong = Неверный вариант и объяснение
studio-task-help = Вместо строки <!-- rules --> выводятся проверяемые правила, всегда в их нынешнем виде.
studio-add-hint = Добавить подсказку
studio-add-task = Добавить задание
studio-add-discussion = Добавить разбор
studio-preview = Предпросмотр
studio-languages = Языки
studio-text-language = Язык текста
studio-language-code = Код другого языка
studio-add-language = Добавить перевод
studio-remove-text = Убрать этот текст
studio-bad-language = Это не код языка вроде de или pt-BR.
studio-images = Изображения
studio-add-image = Добавить изображение…
studio-images-help = Оно встанет в конец той части, в которой вы писали последней.
studio-insert-image = Вставить в текст
studio-not-an-image = { $file } — не изображение PNG, JPEG, GIF, WebP или SVG.
studio-image-too-large = Файл { $file } больше { $limit } МБ.

## Example
studio-example-in-script = Пример — это строки, которые вставляет скрипт таблиц.
studio-day = День { $number }
studio-day-time = Дата и время
studio-day-past = Уже загружен
studio-add-day = Добавить день
studio-remove-day = Убрать день
studio-add-row = Добавить строку
studio-remove-row = Убрать строку { $number }
studio-rows-repeated = Это строки предыдущего дня, пока вы не измените одну из них.
studio-cell = { $column }, строка { $number }
studio-cell-empty = пустой текст
studio-bad-cell = В ячейке примера не может быть знака |.

## Rules
studio-rules-in-words = Правила словами
studio-switches = Что проверяется
studio-dialects = Доступные диалекты
studio-design-help = Ключ, тип истории каждого столбца и даты берутся из решения. Чтобы изменить их, измените решение или исправьте схему, которая из него выведена.
studio-to-design = Показать схему
studio-rule-reruns = Повторный запуск в тот же день ничего не должен менять
studio-rule-atomic = Обрыв соединения не должен оставлять половину загрузки
studio-rule-ordered = Порядок строк важен
studio-rule-absences = Ключа может не оказаться в выгрузке
studio-rule-duplicates = Ключ может прийти дважды за одну загрузку
studio-rule-twice-a-day = Загрузка может пройти дважды за день, с другими значениями
studio-rule-late = Изменение может прийти после более поздних
studio-rule-case-sensitive = Регистр букв важен
studio-rule-fractions = Во времени могут быть доли секунды
studio-rule-long-text = Текст может занимать весь столбец
studio-rule-padded-text = На краю текста может быть пробел
studio-rule-large-numbers = Числа могут доходить до предела своего типа
studio-rule-far-dates = Даты могут быть от 1753 до 9999 года
studio-rule-unordered-keys = Суррогатные ключи не обязательно растут со временем

## Files
studio-starter = Заготовка
studio-file = Файл
studio-file-of = { $what }: файл
studio-file-text = Текст файла
studio-file-path = Путь другого файла
studio-add-file = Добавить файл
studio-remove-file = Убрать файл
studio-bad-path = Укажите путь внутри папки, с расширением. Изображения добавляются вместе с текстом.

## Verify
studio-verify = Проверить упражнение
studio-verify-again = Проверить снова
studio-verified-earlier = С тех пор упражнение изменилось. Этот результат относится к прежнему.
studio-sound = Упражнение в порядке.
studio-problems = Найдено проблем: { $count }.
studio-caught = Поймано мутантов: { $caught } из { $total }. Мутант — это ваше решение с одним небольшим изменением.
studio-survivors = Мутанты, которые проходят
studio-survivors-help = Либо упражнение пропускает эту ошибку и ему нужно ещё одно правило, либо изменённое решение тоже верно.
studio-reason = Почему он тоже верен
studio-reason-missing = Объясните в нескольких словах.
studio-mark = Отметить как верный
studio-marked = Тоже верно: { $reason }
studio-unmark = Снять отметку
studio-unmark-needless = Снять отметки, которые больше не нужны
