# Comparing the types.

compare-pitch = Edite os clientes e carregue-os. A mesma mudança vai para cinco dimensões, uma de cada tipo. Carregue algumas mudanças para ver o que cada uma esquece.
compare-orders = Depois de cada carga, cada cliente faz um pedido de 100. O relatório de cada tipo soma esses pedidos por cidade, e um valor fica marcado se não é o que realmente foi vendido ali.
compare-names = Um nome novo não cria versão, nem nos tipos 2 e 6. O tipo é escolhido coluna por coluna. Aqui nenhum relatório agrupa por nome, então um nome novo vale como correção e sobrescreve o antigo (tipo 1). Só o tipo 0 guarda o primeiro.
source-table = A origem: clientes
load = Carregar
load-date = Data da carga
loaded-so-far = Cargas já feitas: { $dates }.
add-customer = Adicionar cliente
start-over = Recomeçar
type-0-title = Tipo 0: manter o primeiro valor
type-0-report = Depois de uma mudança, os pedidos novos continuam contando para a primeira cidade.
type-0-loss = Não responde: onde Marc mora agora?
type-1-title = Tipo 1: sobrescrever
type-1-report = Depois de uma mudança, os pedidos antigos acompanham o cliente para a cidade nova, e os números do passado mudam.
type-1-loss = Não responde: onde Marc morava quando fez um pedido no ano passado?
type-2-title = Tipo 2: acrescentar uma versão
type-2-report = Cada pedido encontra a versão que valia na data dele, então todos os números continuam certos.
type-2-loss = Não responde sem uma segunda junção: como as vendas do ano passado se dividem pelas cidades de hoje?
type-3-title = Tipo 3: guardar o valor anterior
type-3-report = Depois de uma mudança, os pedidos de um cliente contam todos para a cidade nova, ou todos para a anterior. Quem não tem cidade anterior conta onde mora.
type-3-loss = Não responde: onde Marc morava antes das duas últimas mudanças?
type-6-title = Tipo 6: versões com os valores de hoje
type-6-report = Por city, cada pedido conta onde foi feito. Por current_city, conta onde o cliente mora hoje, o que responde a outra pergunta.
type-6-loss = Responde a todas essas perguntas, mas regrava todo o histórico do cliente a cada mudança. Como os outros tipos, não sabe o que aconteceu entre duas cargas.
