## The code blocks of someone's article
article-editor = Редактор SQL блока { $number }
article-edited = Изменён
article-running = Выполняется вслед за блоками выше…
article-stale = После этого результата изменился этот блок или один из блоков выше. Запустите его ещё раз.
article-no-change = Этот блок не изменил ни одной таблицы.
article-dropped = Удалено: { $names }.
article-in-transaction = Транзакция ещё открыта. Таблицы показаны такими, какими их видит она.
article-follows-tasks = После предыдущего блока прошли сутки, и задачи, срок которых наступил, выполнены.
article-edited-above = Результат учитывает ваши правки. Изменённые вами блоки выше: { $numbers }.

## Errors
article-block = Блок { $number }
article-setup-block = Скрытый подготовительный блок страницы
article-skipped = { $block } пропущен.
article-failed = { $block } не выполнен.
article-failed-at = { $block } дал ошибку в строке { $line }.
article-tasks-failed = Не удалось выполнить задачи, срок которых наступил между двумя блоками.
article-go-to = Перейти к блоку { $number }
article-more-faults = Другие блоки с ошибками: { $count }
article-faults-may-matter = То, что не выполнилось, пропущено, поэтому в таблицах может не хватать этих изменений.
article-faults-may-cause = То, что не выполнилось, пропущено. Возможно, этим и вызвана ошибка ниже.
article-rolled-back = Его транзакция отменена.
article-jinja = Это шаблон Jinja. dbt заполняет его до отправки в хранилище, и здесь его выполнить нельзя.
article-mark-unknown = Страница помечает этот блок словом «{ $word }», которое здесь ничего не значит, поэтому он не выполняется. Возможные пометки: { $known }.
