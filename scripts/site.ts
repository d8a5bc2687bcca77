/**
 * The last step of `scripts/build`. It puts dist/ and the npm package together from the wasm builds under build/, the
 * TypeScript and the lessons.
 */

import { execFileSync } from 'node:child_process';
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type BuildOptions, type Plugin, build, transform } from 'esbuild';
import { initSync } from '../build/engine/engine.js';
import { ask } from '../www/ask.js';

const SITE = 'dist';
const PACKAGE = 'build/package';
const DECLARATIONS = 'build/declarations';

/** What trunk and wasm-pack made that the site serves as it is. */
const BUILT_FILES = [
  'build/app/index.html',
  'build/app/app_bg.wasm',
  'build/app/tools_bg.wasm',
  'build/core/core_bg.wasm',
  'build/engine/engine_bg.wasm',
];

const PACKAGE_EXPORTS = {
  '.': { types: './package.d.ts', default: './index.js' },
  './embed.js': './site/embed.js',
  './site/*': './site/*',
  './package.json': './package.json',
};

await makeSite();
await makePackage();
console.log('The site is in dist/.');

async function makeSite(): Promise<void> {
  rmSync(SITE, { recursive: true, force: true });
  cpSync('www/static', SITE, { recursive: true });
  for (const path of BUILT_FILES) cpSync(path, join(SITE, basename(path)));

  publishTranslations();
  publishLessons();
  await bundleScripts(releaseHash());
  listFiles();
}

/** The studio fetches these to pack a site. `src/pack/site.rs` writes the same list for that one. */
function listFiles(): void {
  const paths = filesIn(SITE).map((path) => path.replaceAll('\\', '/'));
  write(join(SITE, 'site-files.json'), JSON.stringify(paths.filter((path) => !/^(lessons|example)\//.test(path))));
}

/** As .txt, since some hosts serve only the types that they know. English is in the wasm files, but for the tools'. */
function publishTranslations(): void {
  for (const language of readdirSync('www/locales/tools')) {
    write(join(SITE, `sentences/tools.${language}.txt`), joinedFiles(join('www/locales/tools', language)));
    if (language === 'en') continue;

    cpSync(`www/locales/${language}.ftl`, join(SITE, `sentences/${language}.txt`));
    write(join(SITE, `sentences/core.${language}.txt`), joinedFiles(join('locales', language)));
  }
}

function joinedFiles(folder: string): string {
  return filesIn(folder)
    .map((path) => readFileSync(join(folder, path), 'utf8'))
    .join('\n');
}

/** The engine reads the lessons, as it does for `scd pack`. */
function publishLessons(): void {
  const files = lessonFiles();
  initSync({ module: readFileSync(join(SITE, 'engine_bg.wasm')) });
  const reply = ask({ dialect: 'snowflake', language: 'en', action: { PublishCourse: { files } } });
  if ('Err' in reply) throw new Error(`lessons/${reply.Err.message}`);

  for (const [path, json] of Object.entries(reply.Ok)) {
    const isPageOrIndex = /^lessons\/(index\.|\w+\/)/.test(path);
    write(join(SITE, path), isPageOrIndex ? markedAsBuiltIn(json) : json);
  }
}

function lessonFiles(): Record<string, string> {
  const files: Record<string, string> = {};
  for (const path of filesIn('lessons')) {
    // An image travels as a data URL, whose type the engine takes from its name.
    const bytes = readFileSync(join('lessons', path));
    files[path.replaceAll('\\', '/')] = isUtf8(bytes) ? bytes.toString() : `data:;base64,${bytes.toString('base64')}`;
  }
  return files;
}

/** With this mark, a learner's drafts stay theirs wherever the site is moved to. `src/ui/browser/course.rs` reads it. */
function markedAsBuiltIn(json: string): string {
  return JSON.stringify({ is_built_in: true, ...JSON.parse(json) });
}

/** It changes with any of the site's files, so that a browser never mixes those of two releases. */
function releaseHash(): string {
  const hash = createHash('sha256');
  for (const folder of [SITE, 'www']) {
    for (const path of filesIn(folder)) hash.update(readFileSync(join(folder, path)));
  }
  return hash.digest('hex').slice(0, 12);
}

/** A script imports a style sheet as its text, which esbuild would leave with all its comments. */
function stylesAsText(): Plugin {
  return {
    name: 'styles-as-text',
    setup(bundler) {
      bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
        const { code } = await transform(readFileSync(path, 'utf8'), { loader: 'css', minifyWhitespace: true });
        return { contents: code, loader: 'text' };
      });
    },
  };
}

async function bundleScripts(release: string): Promise<void> {
  const shared: BuildOptions = {
    bundle: true,
    minify: true,
    target: 'es2022',
    outdir: SITE,
    plugins: [stylesAsText()],
    define: { RELEASE: JSON.stringify(release) },
    logLevel: 'error',
  };

  // Script tags and the browser itself load these.
  await build({ ...shared, format: 'iife', entryPoints: ['www/page.ts', 'www/embed.ts', 'www/scorm.ts', 'www/sw.ts'] });

  // These are imported when they are needed.
  const modules = ['www/shell.ts', 'www/tools.ts', 'www/code-editor.ts', 'www/article.ts'];
  await build({ ...shared, format: 'esm', entryPoints: modules });

  // Each engine gets a worker, with its own JavaScript in it.
  for (const engine of ['core', 'engine']) {
    const alias = { 'wasm-glue': `./build/${engine}/${engine}.js` };
    await build({ ...shared, format: 'iife', entryPoints: { [engine]: 'www/worker.ts' }, alias });
  }
}

async function makePackage(): Promise<void> {
  rmSync(PACKAGE, { recursive: true, force: true });
  cpSync(SITE, join(PACKAGE, 'site'), { recursive: true });
  cpSync('LICENSE', join(PACKAGE, 'LICENSE'));
  cpSync('docs/package.md', join(PACKAGE, 'README.md'));

  const entryPoints = { index: 'www/package.ts' };
  await build({ entryPoints, outdir: PACKAGE, bundle: true, format: 'esm', target: 'es2022' });
  await makeCommand();
  writeDeclarations();
  writeManifest();
}

/** `scd`, which runs the site's own engine_bg.wasm. */
async function makeCommand(): Promise<void> {
  const outdir = join(PACKAGE, 'command');
  const entryPoints = { scd: 'www/command/main.ts', thread: 'www/command/thread.ts' };
  await build({ entryPoints, outdir, bundle: true, format: 'esm', platform: 'node', target: 'node20' });
  write(join(outdir, 'lessons.json'), JSON.stringify(lessonFiles()));
}

function writeDeclarations(): void {
  const input = ['--ignoreConfig', 'www/package.ts', '--skipLibCheck', '--target', 'esnext', '--module', 'preserve'];
  const output = ['--declaration', '--emitDeclarationOnly', '--outDir', DECLARATIONS];
  execFileSync('tsc', [...input, ...output], { stdio: 'inherit' });

  // The others describe code that the bundle hides.
  for (const name of ['package.d.ts', 'protocol.d.ts']) cpSync(join(DECLARATIONS, name), join(PACKAGE, name));
}

/** The package has the crate's name and version. */
function writeManifest(): void {
  const manifest = {
    name: crateField('name'),
    version: crateField('version'),
    description: crateField('description'),
    license: crateField('license'),
    type: 'module',
    types: 'package.d.ts',
    exports: PACKAGE_EXPORTS,
    bin: { scd: 'command/scd.js' },
    engines: { node: '>=20' },
  };
  write(join(PACKAGE, 'package.json'), JSON.stringify(manifest, null, 2));
}

/** `[package]` is first in Cargo.toml, so the first line with this key is its own. */
function crateField(key: string): string | undefined {
  const line = new RegExp(`^${key} = "(.*)"`, 'm');
  return line.exec(readFileSync('Cargo.toml', 'utf8'))?.[1];
}

/** By their paths inside it, in order. */
function filesIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => statSync(join(folder, path)).isFile()).sort();
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
