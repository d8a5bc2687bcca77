# Журнал оценок группы. Примечание о файле идёт после его имени.

class-worded = { $text }
class-empty-folder = Здесь пусто.
class-hidden = Не оценено: файл скрыт или оставлен системой.
class-other-kind = Не оценено: читаются только экспорты (.json), файлы .sql и .txt, проекты dbt и zip-архивы.
class-not-an-answer = Не оценено: это не ответ и не часть ответа.
class-not-utf8 = Не оценено: это не текст в UTF-8. Сохраните его заново в кодировке UTF-8.
class-not-an-export = Не оценено: файл повреждён или не является экспортом работы.
class-newer-export = Не оценено: файл записан более новой версией тренажёра.
class-too-large = Не оценено: размер больше { $megabytes } МБ.
class-too-many-entries = Не оценено: записей больше, чем { $most }.
class-zip-too-deep = Не оценено: архив лежит внутри двух других. Сначала распакуйте его.
class-no-exercise-named = Не оценено: из имени не видно, к какому упражнению относится файл. Назовите его по упражнению: УЧЕНИК/УПРАЖНЕНИЕ.sql.
class-not-in-project = Не оценено: ответ на { $exercise } — это проект dbt с папками вроде УЧЕНИК/{ $exercise }/snapshots.
class-damaged-draft = Не оценено: запись { $key } не читается.
class-other-edition = Не оценено: работа по { $exercise } написана для других таблиц, столбцов или ответов теста и может относиться к другому уроку с тем же идентификатором. Чтобы всё же оценить её, оценивайте любую редакцию (--any-edition).
class-regraded = Работа по { $exercise } написана для другой редакции, с другими правилами, типами или решением. Она оценена по той, которую вы указали.
class-passed-other-edition = В файле сказано, что другая редакция { $exercise } была решена, но в указанной вами ответ не проходит. Чтобы засчитать его, оцените работу по редакции, которая была у учащегося.
class-other-lesson = Не оценено: работа по { $exercise } относится к другому уроку с тем же идентификатором.
class-unknown-exercises = Не оценено: есть работа по { $exercises }, а среди указанных уроков этого нет.
class-not-set = Не оценено, так как не было задано: работа по { $exercises }.
class-solved-without-answer = В файле сказано, что решено { $exercises }, но ответа для проверки в нём нет.
class-files-joined = Засчитано как ещё одна работа ученика { $name }, вместе с { $other }. В зачёт идёт лучший ответ.
class-namesakes = У файла своя строка: он может принадлежать другому ученику с именем { $name }. Если это не так, уберите более старый файл.
class-other-name = Файл сдан учеником { $name }, а имя в нём — { $typed }.

class-not-attempted = В этом экспорте нет попытки решить упражнение.
class-our-failure = На этом ответе тренажёр дал сбой. Это наша ошибка.
class-other-answer-ungraded = Другой ответ этого ученика не удалось оценить, а он может стоить больше.
class-quiz-score = Верных ответов: { $right } из { $total }.
class-wrong-question = На вопрос { $number } ответ неверный или его нет.

class-heading-learner = ученик
class-heading-total = итого
class-to-look-at = посмотреть: { $count }
class-legend = - нет попытки   * видел решение   ? не удалось оценить, и это не ноль
class-column = решили: { $passed }, пробовали: { $attempted }
class-heading-mistakes = Самые частые ошибки
class-mistake = { $exercise }, { $kind }: { $count ->
    [one] { $count } ученик, например { $example }
    [few] { $count } ученика, например { $example }
   *[other] { $count } учеников, например { $example }
}
class-long-example = Строк в ответе: { $count }. Его показывают --format json и страница группы.
class-more-mistakes = Более редких ошибок: { $count }. Все они есть в --format json.
class-heading-look-at = Что посмотреть
class-heading-notes = Примечания о файлах
