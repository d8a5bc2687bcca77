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
