## Files

class-pitch = Перетащите сюда файлы учащихся: сохранённые кнопкой «Экспорт в файл», папку с ними или zip из вашей LMS. Каждый ответ проверяется заново.
class-choose = Выбрать файлы учащихся
class-choose-folder = Выбрать папку с ними
class-sample = Попробовать на примере
class-is-sample = Эти учащиеся вымышлены. Они исчезнут, когда вы добавите свои файлы.
class-private = Ничего не покидает этот браузер, ваши собственные черновики и прогресс не меняются. После закрытия или перезагрузки вкладки файлы и оценки не сохраняются, поэтому скачайте CSV.
class-no-files = Не найдено ни одного файла.
class-too-many = За один раз можно добавить не более { $most } файлов, поэтому не добавлен ни один. Та ли это папка?
class-too-large = Он больше { $most } МБ и не был прочитан. Если это zip, распакуйте его и выберите папку.
class-files = Файлов: { $count }
class-remove = Убрать
class-remove-named = Убрать { $name }
class-remove-all = Убрать все файлы
class-not-graded = Не оценено, хотя может содержать работу: { $count }
class-other-notes = Пропущенные файлы и другие замечания: { $count }

## Lessons

class-lessons-site = Уроки: с этого сайта. Взять свои…
class-lessons-own = Своих уроков: { $count }
class-lessons-help = Если группа решала упражнения, которых нет на этом сайте, откройте их здесь: папку, сайт, SCORM-архив или ссылку, которые вы раздали. Можно добавить несколько.
class-from-studio = Взять упражнения из моей студии
class-with-site = Оценивать и уроки этого сайта
class-set-all = Упражнения: все. Выбрать…
class-set-attempted = Упражнения: все, за которые кто-то брался. Выбрать…
class-set-chosen = Выбрано упражнений: { $count }
class-set-help = Отметьте заданные, чтобы тренировка на других не входила в итог.
class-any-edition = Оценивать и работы, написанные для других таблиц под тем же идентификатором
class-dialect = Диалект SQL-файлов
class-any-dialect = Тот, где оценка выше

## Progress

class-opening = Открываем файлы…
class-grading = Проверяем ответы…
class-stopped = Остановлено. Ведомость заполнена не до конца.
class-go-on = Продолжить
class-awaits-lessons = Пока ничего не оценено: это ответы к упражнениям, которых на этой странице нет. Откройте свои уроки выше.
class-done = Готово. Учащихся: { $count }.
class-hide-names = Скрыть имена и оценки, чтобы показать ошибки на занятии
class-names-hidden = Пример показан так, как он написан, включая имя в комментариях, если оно там есть.

## The gradebook

class-gradebook = Ведомость
class-gradebook-help = За каждое упражнение даётся 1 балл. Заголовок сортирует, ячейка открывает ответ. Между ячейками можно переходить стрелками.
class-learner = Учащийся
class-total = Итог
class-out-of = из { $count }
class-tally = зачтено: { $passed } из { $attempted }
class-to-look-at = нужно посмотреть: { $count }
class-not-attempted = не начато
class-waiting = ещё не проверено
class-pass = зачтено
class-fail = неверно
class-error = не выполняется
class-limit = достигнут предел
class-unsupported = не поддерживается
class-ungraded = не оценено
class-saw-solution = решение было открыто
class-may-be-more = нужно посмотреть другой ответ

## An answer

class-close = Закрыть
class-exported-at = Время экспорта по часам учащегося: { $time }.
class-earlier-pass = сохранён в момент зачёта
class-other-answer = Другой ответ, он не учитывается ({ $dialect })

## Mistakes

class-mistakes = Самые частые ошибки
class-no-mistakes = Пока ни одной.
class-all-mistakes = Показать все
class-example = Показать пример
class-learners = { $count ->
    [one] { $count } учащийся
   *[other] { $count } учащихся
}
