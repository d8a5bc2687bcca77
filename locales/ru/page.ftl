# What the engine says of the page's controls, and of a panic in the npm package.

clock-set-back = Время на часах не позже последнего запуска на этих таблицах ({ $time }). Теперь загрузка может создать версии, которые заканчиваются раньше, чем начинаются, или потерять изменение.
moment-start = Таблицы в начале
moment-arrival = Приходят строки за { $date }
moment-run = Выполняется ваш ответ
moment-rerun = Он выполняется ещё раз в тот же день
moment-wait = Два часа спустя
moment-lost = Если соединение оборвётся после оператора в строке { $line }
moment-observation = Проверка испытывает то, что вы создали
panicked = Тренажёр дал сбой. Это наша ошибка, а не ваша. Ваши таблицы остались прежними. ({ $detail })
