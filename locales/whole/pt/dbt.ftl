# dbt projects.

dbt-command = Escreva um comando como "dbt snapshot", "dbt run", "dbt build", "dbt test" ou "dbt seed", com --select, --exclude, --vars ou --full-refresh, se precisar.
dbt-unsupported = O playground não consegue executar isto: { $construct }. É bem possível que seja válido no dbt.
dbt-yaml = Não foi possível ler este YAML: { $detail }
dbt-yaml-shape = As entradas de { $key } devem ter a forma "{ $wanted }". Confira os hifens e o recuo.
dbt-yaml-space = Não foi possível ler este YAML: esta linha tem uma tabulação ou um espaço não separável onde deve haver um espaço comum.
dbt-jinja = Este Jinja falha: { $detail }
dbt-block = Este bloco { $keyword } precisa de um nome e da tag end{ $keyword }.
dbt-var = A variável { $name } não tem valor. Defina-a sob vars no dbt_project.yml, ou passe um valor padrão a var().
dbt-snapshot-folder = Um bloco snapshot deve ficar em um arquivo dentro de snapshots/, ou dos snapshot-paths do dbt_project.yml.
dbt-no-block = Este arquivo não tem bloco snapshot, então o dbt não faz nada com ele.
dbt-config-ignored = O playground não aplica a configuração { $key }.
dbt-config-misspelt = O dbt não tem a configuração { $key }, então ela não tem efeito. Você quis dizer { $near }?
dbt-outside-config = { $key } não tem efeito aqui. As configurações ficam sob config.
dbt-describes-nothing = Nada no projeto se chama { $name }. Um snapshot em YAML precisa de relation.
dbt-unknown-test = Não existe teste genérico chamado { $name }.
dbt-duplicate = Duas partes do projeto se chamam { $name }.
dbt-unknown-ref = ref('{ $name }') não encontra modelo, snapshot nem seed com esse nome.
dbt-unknown-source = Nenhum arquivo YAML declara a tabela { $table } de uma origem (source) chamada { $source }.
dbt-hidden-ref = O dbt não enxerga que isto depende de { $name }, porque a referência está dentro de uma condição. Declare-a também em um comentário "-- depends_on:".
dbt-cycle = Há uma dependência circular: { $path }
dbt-missing-config = Este snapshot precisa da configuração { $key }.
dbt-timestamp-check-cols = A estratégia timestamp não aceita check_cols. Ela compara apenas updated_at.
dbt-check-cols = check_cols deve ser a palavra all, ou uma lista de colunas entre colchetes, como [name, city].
dbt-config-value = { $key } deve ter um destes valores: { $allowed }.
dbt-both-deletes = Defina hard_deletes ou o antigo invalidate_hard_deletes, mas não os dois.
dbt-not-a-table = { $table } existe e não é uma tabela, então não pode guardar um snapshot.
dbt-missing-meta = Faltam em { $table } colunas de que este snapshot precisa: { $columns }. O dbt não as acrescenta nem as renomeia em uma tabela existente.
dbt-schema-changed = As colunas do modelo diferem das de { $table } no nome ou no tipo, e on_schema_change é fail: { $columns }. Reconstrua-o com --full-refresh, ou escolha outra configuração.
dbt-both-merge-columns = Defina merge_update_columns ou merge_exclude_columns, não os dois.
dbt-seed = Não foi possível ler este seed: { $detail }
dbt-seed-delimiter = Este seed não é separado por vírgulas. Defina delimiter no config do seed.
dbt-test-failed = { $name }: retornou { $count ->
        [0] 0 resultados
        [one] { $count } resultado
       *[other] { $count } resultados
    }, e está configurado para dar { $verb } se { $condition }
limit-yaml = Um arquivo YAML pode ter no máximo { $bytes } bytes e { $aliases } aliases, e os aliases não podem se multiplicar uns pelos outros.
limit-jinja = Este template exige mais de { $most } passos de Jinja.
limit-macro-depth = As chamadas entre macros passam de { $most } níveis. Alguma delas chama a si mesma?
dbt-unused-path = As configurações em { $path } não se aplicam a nada. Confira o nome do projeto e as pastas.
dbt-one-query = Aqui deve haver uma única consulta, sem ponto e vírgula no fim, pois o dbt a coloca dentro do próprio SQL.
dbt-needs-package = dbt_utils é um pacote. Declare-o em packages.yml para usar as suas macros.
dbt-plus = O dbt ignora { $key } aqui. O + antes de uma configuração só vale no dbt_project.yml.
dbt-quoted-flag = { $key } deve ser true ou false, sem aspas.
dbt-no-full-refresh = Este comando não tem --full-refresh. O dbt nunca reconstrói um snapshot, pois isso apagaria o histórico.
dbt-needs-column = Depois da primeira execução, o dbt lê { $key } como uma coluna da consulta, e { $expression } não é uma coluna. Dê um nome à expressão na consulta e use esse nome.
dbt-yaml-option = { $option } recebe um mapa YAML entre aspas, como 'day: 3'. Ponha um espaço depois de cada dois-pontos.
dbt-var-in-project-file = A variável { $name } não tem valor aqui: o dbt_project.yml não lê as próprias vars. Passe-a com --vars ou dê um valor padrão a var().
dbt-unknown-macro = Não existe nenhuma macro chamada { $name }.
dbt-dispatch = adapter.dispatch não encontra nenhuma versão de { $name }. Escreva uma macro chamada { $adapter }__{ $name } ou default__{ $name }.
dbt-needs-execute = O dbt lê cada template uma vez antes de executar qualquer consulta, e nessa hora run_query não tem resultado. Use o resultado dentro de "if execute".
dbt-result-loaded = O resultado { $name } só pode ser carregado uma vez. Guarde-o em uma variável.
dbt-required-config = A configuração { $key } é obrigatória aqui e não tem valor.
dbt-unknown-version = Nenhum modelo chamado { $name } tem a versão { $version }.
dbt-test-left-out = O teste { $name } fica de fora. { $reason }
dbt-undefined-setting = A configuração { $key } recebe um nome que não está definido. Uma variável definida fora do bloco de um snapshot não é vista dentro dele.
dbt-fail-calc = O teste { $name } não consegue contar as falhas: o fail_calc dele, { $formula }, deve dar um único número. Sem nenhuma linha, SUM dá NULL.
dbt-missing-package = O playground não tem o pacote { $name }. Os modelos, seeds e hooks que ele tiver não são executados.
dbt-ref-in-package = Nada no projeto se chama { $name }. Pode estar no pacote { $package }, que o playground não tem.
dbt-contract = O modelo não cumpre o contrato. Prometido e ausente: { $promised }. Presente e não prometido: { $given }.
dbt-contract-type = O contrato é obrigatório, então a coluna { $name } precisa de um data_type.
dbt-warning-at = { $warning } ({ $file }, linha { $line })
dbt-indent-under-config = Esta linha não está dentro de config. Em YAML, uma configuração precisa de mais recuo que a linha config acima dela.
dbt-colon-not-equals = Em YAML, depois do nome de uma configuração vêm dois-pontos e um espaço. O = é do config() de um arquivo .sql.
dbt-setting-names-column = Esta configuração precisa citar colunas que a origem do snapshot tem.
hint-dbt-unique-key = O dbt reconhece uma linha só pela unique_key. Se o valor dela muda, o dbt vê uma linha nova e deixa a antiga como está. Ela precisa ser única e nunca mudar.
hint-dbt-deletes-ignored = O dbt não faz nada com uma linha que saiu da origem, a menos que hard_deletes diga o que fazer.
hint-dbt-new-record = Com new_record, o dbt fecha a versão de uma linha excluída e ainda acrescenta uma linha que marca a exclusão. O que o enunciado pede?
hint-dbt-invalidate = Com isto, o dbt fecha a versão de uma linha que saiu da origem, sem acrescentar linha. O que o enunciado pede?
hint-dbt-check-cols = O dbt cria uma versão quando uma destas colunas muda, e só então. São exatamente as que o enunciado acompanha?
hint-dbt-timestamp = Esta estratégia cria uma versão sempre que updated_at aumenta, e só então. Ela nunca compara as outras colunas.
hint-dbt-check = Esta estratégia acha as mudanças comparando colunas. O enunciado se baseia na hora em que a origem diz que a linha foi gravada.
hint-dbt-updated-at = O dbt data cada versão pela coluna indicada em updated_at. Qual coluna diz quando a linha foi gravada pela última vez?
