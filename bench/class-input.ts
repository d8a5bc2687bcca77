/** A class to grade, in which no two answers are the same text. */

import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';

const ANSWERS = 'tests/data/answers/type2-load';

/** Writes an export for each learner, and gives their paths. Half of the answers are right. */
export function writeClass(folder: string, learners: number): string[] {
  const [right, wrong] = [answersIn('right'), answersIn('wrong')];
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });

  const paths = [];
  for (let number = 0; number < learners; number++) {
    const answers = number % 2 === 0 ? right : wrong;
    // The answers are sorted by name, and a stride takes a small class from all over the list.
    const sql = answers[(number * 7) % answers.length] ?? '';
    const dialect = /dialect: (\w+)/.exec(sql)?.[1];
    const entries = { [`draft/type2-load/${dialect}`]: stored(`${sql};\nSELECT ${number};`) };

    const path = `${folder}/${number}.json`;
    writeFileSync(path, stored({ name: `Learner ${number}`, entries }));
    paths.push(path);
  }
  return paths;
}

function answersIn(kind: string): string[] {
  return readdirSync(`${ANSWERS}/${kind}`).map((file) => readFileSync(`${ANSWERS}/${kind}/${file}`, 'utf8'));
}

function stored(value: unknown): string {
  return JSON.stringify({ format: 1, value });
}
