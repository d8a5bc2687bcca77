/** What is said when the interface can't be loaded. All other sentences come with it. */

import type { Language } from './options';
import { type Trouble, troubleOf } from './trouble';

const SENTENCES: Record<Language, { failed: string; retry: string } & Partial<Record<Trouble, string>>> = {
  en: {
    failed: 'SCD Playground could not be loaded.',
    retry: 'Try again',
    'refused-by-host': 'Its host must send the CORS header Access-Control-Allow-Origin: *.',
    'refused-by-page': 'This page’s Content-Security-Policy does not allow it.',
  },
  fr: {
    failed: 'Impossible de charger SCD Playground.',
    retry: 'Réessayer',
    'refused-by-host': 'Son serveur doit envoyer l’en-tête CORS Access-Control-Allow-Origin: *.',
    'refused-by-page': 'La Content-Security-Policy de cette page l’interdit.',
  },
  pt: {
    failed: 'Não foi possível carregar o SCD Playground.',
    retry: 'Tentar de novo',
    'refused-by-host': 'O servidor precisa enviar o cabeçalho CORS Access-Control-Allow-Origin: *.',
    'refused-by-page': 'A Content-Security-Policy desta página não permite.',
  },
  ru: {
    failed: 'Не удалось загрузить SCD Playground.',
    retry: 'Повторить',
    'refused-by-host': 'Сервер должен отправлять заголовок CORS Access-Control-Allow-Origin: *.',
    'refused-by-page': 'Это запрещает Content-Security-Policy страницы.',
  },
};

export function failureText(error: unknown, language: Language): string {
  const sentences = SENTENCES[language];
  const reason = sentences[troubleOf(error)];
  return reason ? `${sentences.failed} ${reason}` : sentences.failed;
}

export function retryLabel(language: Language): string {
  return SENTENCES[language].retry;
}
