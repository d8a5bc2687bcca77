# dbt projects.

dbt-command = Введите команду, например «dbt snapshot», «dbt run», «dbt build», «dbt test» или «dbt seed». При необходимости добавьте --select, --exclude, --vars или --full-refresh.
dbt-unsupported = Тренажёр не может это выполнить: { $construct }. Вполне возможно, что в dbt это допустимо.
dbt-yaml = Не удаётся прочитать этот YAML: { $detail }
dbt-yaml-shape = Записи в { $key } должны иметь вид «{ $wanted }». Проверьте дефисы и отступы.
dbt-yaml-space = Не удалось прочитать YAML: в этой строке вместо обычного пробела стоит табуляция или неразрывный пробел.
dbt-jinja = Ошибка в шаблоне Jinja: { $detail }
dbt-block = Этому блоку { $keyword } нужны имя и закрывающий тег end{ $keyword }.
dbt-var = У переменной { $name } нет значения. Задайте его в разделе vars файла dbt_project.yml или передайте в var() значение по умолчанию.
dbt-snapshot-folder = Файл с блоком snapshot должен лежать в snapshots/ или в одной из папок snapshot-paths из dbt_project.yml.
dbt-no-block = В этом файле нет блока snapshot, поэтому dbt его пропускает.
dbt-config-ignored = Тренажёр не применяет настройку { $key }.
dbt-config-misspelt = В dbt нет настройки { $key }, поэтому она ни на что не влияет. Может быть, вы имели в виду { $near }?
dbt-outside-config = Здесь { $key } ни на что не влияет. Настройки пишутся внутри config.
dbt-describes-nothing = В проекте нет ничего с именем { $name }. Снапшоту, описанному в YAML, нужен ключ relation.
dbt-unknown-test = Универсального (generic) теста с именем { $name } нет.
dbt-duplicate = У двух частей проекта одно и то же имя: { $name }.
dbt-unknown-ref = ref('{ $name }') не находит ни модели, ни снапшота, ни seed-файла с таким именем.
dbt-unknown-source = Ни в одном файле YAML не объявлена таблица { $table } источника { $source }.
dbt-hidden-ref = dbt не видит зависимости от { $name }, потому что ссылка стоит внутри условия. Укажите её ещё и в комментарии «-- depends_on:».
dbt-cycle = Зависимости замыкаются в цикл: { $path }
dbt-missing-config = Этому снапшоту нужна настройка { $key }.
dbt-timestamp-check-cols = Стратегия timestamp не принимает check_cols. Она сравнивает только updated_at.
dbt-check-cols = В check_cols должно быть слово all или список столбцов в квадратных скобках, например [name, city].
dbt-config-value = Допустимые значения { $key }: { $allowed }.
dbt-both-deletes = Задайте либо hard_deletes, либо более старую настройку invalidate_hard_deletes, но не обе сразу.
dbt-not-a-table = Объект { $table } уже существует, и это не таблица, поэтому хранить в нём снапшот нельзя.
dbt-missing-meta = В { $table } нет столбцов, которые нужны этому снапшоту: { $columns }. В существующей таблице dbt их не добавляет и не переименовывает.
dbt-schema-changed = Столбцы модели отличаются от столбцов { $table } именем или типом, а on_schema_change равно fail: { $columns }. Пересоберите её с --full-refresh или выберите другое значение.
dbt-both-merge-columns = Задайте либо merge_update_columns, либо merge_exclude_columns, но не оба.
dbt-seed = Не удаётся прочитать этот seed-файл: { $detail }
dbt-seed-delimiter = Значения в этом seed-файле разделены не запятыми. Укажите delimiter в его config.
dbt-test-failed = { $name }: тест вернул { $count ->
        [one] { $count } строку
        [few] { $count } строки
       *[many] { $count } строк
    }, а по настройкам это { $verb } при условии { $condition }
limit-yaml = Размер файла YAML в байтах не должен превышать { $bytes }, а число псевдонимов — { $aliases }. Кроме того, псевдонимы не должны размножать друг друга.
limit-jinja = Этот шаблон превышает лимит шагов Jinja ({ $most }).
limit-macro-depth = Глубина вызовов макросов больше { $most }. Не вызывает ли один из них сам себя?
dbt-unused-path = Настройки в { $path } ни к чему не относятся. Проверьте имя проекта и папки.
dbt-one-query = Здесь должен быть один запрос без точки с запятой в конце: dbt вставляет его в свой SQL.
dbt-needs-package = dbt_utils — это пакет. Укажите его в packages.yml, чтобы пользоваться его макросами.
dbt-plus = Здесь dbt игнорирует { $key }. Знак + перед настройкой пишется только в dbt_project.yml.
dbt-quoted-flag = Значением { $key } должно быть true или false, без кавычек.
dbt-no-full-refresh = У этой команды нет параметра --full-refresh. dbt никогда не пересоздаёт снапшот: его история была бы потеряна.
dbt-needs-column = После первого запуска dbt читает { $key } как столбец запроса, а { $expression } не столбец. Дайте выражению имя в запросе и укажите это имя.
dbt-yaml-option = { $option } принимает словарь YAML в кавычках, например 'day: 3'. После каждого двоеточия нужен пробел.
dbt-var-in-project-file = Здесь у переменной { $name } нет значения: dbt_project.yml не может читать собственные vars. Передайте её через --vars или задайте в var() значение по умолчанию.
dbt-unknown-macro = Макроса с именем { $name } нет.
dbt-dispatch = adapter.dispatch не находит ни одной версии { $name }. Напишите макрос с именем { $adapter }__{ $name } или default__{ $name }.
dbt-needs-execute = dbt один раз читает каждый шаблон до выполнения запросов, и в этот момент у run_query нет результата. Используйте результат внутри «if execute».
dbt-result-loaded = Результат { $name } можно загрузить только один раз. Сохраните его в переменной.
dbt-required-config = Настройка { $key } здесь обязательна, но значения у неё нет.
dbt-unknown-version = Нет модели { $name } с версией { $version }.
dbt-test-left-out = Тест { $name } пропущен. { $reason }
dbt-undefined-setting = Настройке { $key } передано имя, которое не определено. Переменная, заданная вне блока snapshot, внутри него не видна.
dbt-fail-calc = Тест { $name } не может подсчитать ошибки: его fail_calc, { $formula }, должен давать одно число. Если строк нет, SUM даёт NULL.
dbt-missing-package = В тренажёре нет пакета { $name }. Его модели, seeds и хуки, если они есть, не выполняются.
dbt-ref-in-package = В проекте нет ничего с именем { $name }. Возможно, это есть в пакете { $package }, которого в тренажёре нет.
dbt-contract = Модель нарушает свой контракт. Обещано, но отсутствует: { $promised }. Есть, но не обещано: { $given }.
dbt-contract-type = Контракт включён, поэтому столбцу { $name } нужен data_type.
dbt-warning-at = { $warning } ({ $file }, строка { $line })
dbt-indent-under-config = Эта строка не внутри config. В YAML у настройки отступ должен быть больше, чем у строки config над ней.
dbt-colon-not-equals = В YAML после имени настройки идут двоеточие и пробел. Знак = пишут в config() в файле .sql.
dbt-setting-names-column = В этой настройке нужны столбцы, которые есть в источнике снапшота.
hint-dbt-unique-key = dbt узнаёт строку только по unique_key. Если его значение меняется, dbt видит новую строку, а старую оставляет как есть. Он должен быть уникальным и никогда не меняться.
hint-dbt-deletes-ignored = Со строкой, исчезнувшей из источника, dbt ничего не делает, пока hard_deletes не скажет, как поступить.
hint-dbt-new-record = С new_record dbt закрывает версию удалённой строки и ещё добавляет строку с отметкой об удалении. А что требует задание?
hint-dbt-invalidate = С этой настройкой dbt закрывает версию строки, исчезнувшей из источника, и ничего не добавляет. А что требует задание?
hint-dbt-check-cols = dbt создаёт версию, когда меняется один из этих столбцов, и только тогда. Те ли это столбцы, что отслеживаются по заданию?
hint-dbt-timestamp = Эта стратегия создаёт версию всякий раз, когда растёт updated_at, и только тогда. Остальные столбцы она не сравнивает.
hint-dbt-check = Эта стратегия находит изменения, сравнивая столбцы. А задание опирается на время сохранения строки, указанное в источнике.
hint-dbt-updated-at = dbt датирует каждую версию по столбцу, указанному в updated_at. Какой столбец говорит, когда строку сохранили в последний раз?
