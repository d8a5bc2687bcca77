/**
 * Makes target/trimmed/, from which the two engines are built: this crate once for each, with copies of GlueSQL and
 * sqlparser from which the parts that we never call are cut. A linker can't drop those, since they hang on the same
 * `match` as the parts that we do call. `trim-cuts.ts` lists them, and `tests/wasm/` tests the result.
 *
 * `SCD_KEEP="name of a cut" scripts/build` leaves one cut out, which is how its saving is measured.
 */

import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CUTS, type Edit } from './trim-cuts.js';

const FOLDER = 'target/trimmed';
const ENGINES = ['core', 'engine'];
/** All that Cargo.toml refers to. */
const LINKED = ['src', 'lessons', 'locales', 'tests', 'build.rs'];

/** What is cut off leaves much code unused. */
const SILENCE_WARNINGS: Edit = { file: 'lib.rs', find: /^/, replacement: '#![allow(warnings)]\n' };

interface Package {
  name: string;
  version: string;
  manifest_path: string;
}

const patched = trimDependencies();
for (const engine of ENGINES) linkCrate(engine, patched);

/** Gives the names of the crates that now have a trimmed copy. */
function trimDependencies(): string[] {
  const packages = lockedPackages();
  const names = [];
  for (const [release, cuts] of Object.entries(CUTS)) {
    const found = packages.find(({ name, version }) => `${name} ${version}`.startsWith(`${release}.`));
    if (!found) throw new Error(`Cargo.lock no longer has ${release}`);

    const edits = cuts.filter((cut) => cut.name !== process.env.SCD_KEEP).flatMap((cut) => cut.edits);
    copyEdited(dirname(found.manifest_path), join(FOLDER, found.name), [...edits, SILENCE_WARNINGS]);
    names.push(found.name);
  }
  return names;
}

function lockedPackages(): Package[] {
  const query = ['metadata', '--locked', '--format-version', '1', '--filter-platform', 'wasm32-unknown-unknown'];
  return JSON.parse(execFileSync('cargo', query, { encoding: 'utf8', maxBuffer: 1e8 })).packages;
}

function copyEdited(source: string, copy: string, edits: Edit[]): void {
  // A copy that is left alone is not compiled again.
  const stamp = join(copy, 'stamp');
  const recipe = [source, ...edits.flatMap(Object.values)].join('\n');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === recipe) return;

  rmSync(copy, { recursive: true, force: true });
  cpSync(source, copy, { recursive: true });
  for (const { file, find, replacement } of edits) {
    const path = join(copy, 'src', file);
    const text = readFileSync(path, 'utf8');
    if (!find.test(text)) throw new Error(`${path} no longer has ${find.source}`);
    writeFileSync(path, text.replace(find, replacement));
  }
  writeFileSync(stamp, recipe);
}

/**
 * Cargo keeps one wasm file for each library name. Under one name the engines and the interface would overwrite each
 * other, and every build would compile all three.
 */
function linkCrate(engine: string, patched: string[]): void {
  const folder = join(FOLDER, engine);
  mkdirSync(folder, { recursive: true });
  for (const path of LINKED) {
    // To Cargo, a new link is a changed folder.
    const link = join(folder, path);
    if (existsSync(link) && readlinkSync(link) === resolve(path)) continue;
    rmSync(link, { force: true });
    symlinkSync(resolve(path), link);
  }

  const renamed = readFileSync('Cargo.toml', 'utf8').replace('[lib]\n', `[lib]\nname = "scd_${engine}"\n`);
  const patches = patched.map((name) => `${name} = { path = "../${name}" }\n`).join('');
  writeFileSync(join(folder, 'Cargo.toml'), `${renamed}\n[patch.crates-io]\n${patches}`);
  cpSync('Cargo.lock', join(folder, 'Cargo.lock'));
}
