# What an author is told about a lesson's languages, its images and its hidden solution.

verify-no-solution = Эта копия опубликована без решения. Проверьте исходную папку автора.
discussion-left-out = Разбор для { $ids } не опубликован: в нём есть код, изображение или слова из решения.
image-missing = В папке урока нет изображения { $name }.
image-remote = { $name } не показывается: урок ничего не загружает из сети. Положите изображение в папку урока.
image-outside = { $name } находится вне папки урока. Положите изображение в эту папку и укажите путь от неё.
image-kind = «{ $name }» — не имя файла PNG, JPEG, GIF, WebP или SVG.
image-damaged = Браузер не сможет показать { $name }. Экспортируйте изображение заново. В SVG нужен атрибут xmlns.
image-too-large = { $name } больше { $limit } МБ. Уменьшите изображение.
image-no-room = Вместе с { $name } изображения этого текста занимают больше { $limit } МБ. Уменьшите их или уберите часть.
section-dialect = «{ $name }» — не диалект. После «in» напишите all или любые из { $choices }.
section-no-dialect = Укажите диалекты этого раздела, например «<!-- in tsql mysql -->», или напишите «<!-- in all -->».
section-in-quiz = У теста нет диалекта, поэтому в нём не может быть раздела для диалекта. Назовите диалект в тексте.
section-in-block = Раздел не может начинаться внутри блока кода. Закройте блок и напишите по блоку на каждый диалект.
verify-in-dialect = { $problem } ({ $dialect })
verify-block-runs = Этот блок помечен как «sql fails», но выполняется без ошибки.
comment-unused = Такого комментария нет ни в заготовке, ни в решении, ни в готовых файлах: { $comment }
comment-unsafe = Перевод этого комментария изменил бы код. Уберите долларовые кавычки и теги Jinja.
comment-untranslated = У этого комментария нет перевода для «{ $language }»: { $comment }
