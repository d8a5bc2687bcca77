/** The few words that an article needs before the interface, which has all the others, is fetched. */

import type { Language } from '../options';

export interface Words {
  run: string;
  edit: string;
  block: string;
  loading: string;
  badSelector: string;
}

export const WORDS: Record<Language, Words> = {
  en: {
    run: 'Run',
    edit: 'Edit',
    block: 'Block',
    loading: 'Loading…',
    badSelector: 'data-blocks is not a CSS selector:',
  },
  fr: {
    run: 'Exécuter',
    edit: 'Modifier',
    block: 'Bloc',
    loading: 'Chargement…',
    badSelector: 'data-blocks n’est pas un sélecteur CSS :',
  },
  pt: {
    run: 'Executar',
    edit: 'Editar',
    block: 'Bloco',
    loading: 'Carregando…',
    badSelector: 'data-blocks não é um seletor CSS:',
  },
  ru: {
    run: 'Запустить',
    edit: 'Изменить',
    block: 'Блок',
    loading: 'Загрузка…',
    badSelector: 'В data-blocks указан не CSS-селектор:',
  },
};
