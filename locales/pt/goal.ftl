## The goal beside a learner's tables

goal = Objetivo
goal-on = Objetivo em { $date }
goal-met = O seu resultado é igual neste exemplo. "Verificar" testa outros dados também.
goal-differs = As marcas mostram onde o seu resultado ainda é diferente.
goal-strayed = Já havia diferença depois da carga de um dia anterior. Volte ao início para testar o seu SQL em todos os dias.
goal-free = Qualquer valor serve em: { $columns }.
goal-columns = Colunas no seu resultado: { $found }. No objetivo: { $expected }.
goal-order = Você tem estas linhas, mas em outra ordem.

## An exercise's report

report-title = Relatório: { $title }
report-now = Nas suas tabelas
report-before = Antes do seu SQL
report-after = Depois do seu SQL
report-unchanged = Igual antes e depois do seu SQL
report-right = Com uma resposta certa
report-yours = Com a sua resposta

## The report of "Compare the types"

revenue-title = Receita por cidade
revenue-city = cidade
revenue-by = por { $column }
revenue-true = venda real
