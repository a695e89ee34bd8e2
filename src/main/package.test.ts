// Installs the package as its users would. It needs the npm registry.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { scratch, serve } from './built.fixture';

const { folder, remove } = scratch();
afterAll(remove);

const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, shell: process.platform === 'win32', maxBuffer: 2 ** 26 })).stdout;

/** A copy, since packing builds afresh, and other tests are using this build. */
async function copyOfCheckout(name, paths) {
  const copy = join(folder, name);
  for (const path of paths.filter((listed) => existsSync(listed))) cpSync(path, join(copy, path), { recursive: true });
  return copy;
}

const SOURCES = {
  async 'npm pack'() {
    const copy = await copyOfCheckout('packed', ['out', 'README.md', 'LICENSE']);
    const { scripts: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
    writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
    return join(copy, (await run(copy, 'npm', 'pack', '--silent')).trim());
  },
  async 'a git URL'() {
    const copy = await copyOfCheckout(
      'repository',
      (await run('.', 'git', 'ls-files', '-co', '--exclude-standard')).trim().split('\n'),
    );
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
      ['-c', 'user.name=test', '-c', 'user.email=test@example.test', 'commit', '-qm', 'test'],
    ])
      await run(copy, 'git', ...args);
    return `git+${pathToFileURL(copy)}`;
  },
};

test.each(Object.keys(SOURCES))(
  'installed from %s, the commands, the app and the typed library work',
  { timeout: 400_000 },
  async (source) => {
    const app = join(folder, source.replaceAll(' ', '-'));
    mkdirSync(app);
    writeFileSync(join(app, 'package.json'), '{"type": "module"}');
    await run(app, 'npm', 'install', '--prefer-offline', '--no-audit', await SOURCES[source]());
    const mainstay = (line) => run(app, 'npx', '--no', 'mainstay', ...line.split(' '));
    await mainstay('sample . --pipes 300');
    await mainstay('risk --pipes pipes.geojson --breaks breaks.csv --out ranked.gpkg');
    await mainstay('report --pipes pipes.geojson --breaks breaks.csv --omit evidence --out report.pdf');
    expect(['ranked.gpkg', 'report.pdf'].map((name) => readFileSync(join(app, name), 'latin1').slice(0, 4))).toEqual([
      'SQLi',
      '%PDF',
    ]);

    const server = await serve(join(app, 'home'), { cli: join(app, 'node_modules/mainstay/out/main/cli.js') });
    try {
      expect(await (await fetch(server.url)).text()).toContain('<title>Mainstay');
      const { id } = await server.call('createProject', { name: 'a' });
      expect((await server.upload(id, 'breaks.csv', readFileSync(join(app, 'breaks.csv')))).sources).toMatchObject([
        { kind: 'breaks' },
      ]);
    } finally {
      await server.stop();
    }

    const [example, engine] = Array.from(
      readFileSync('docs/library.md', 'utf8').matchAll(/```js\n(.*?)```/gs),
      ([, code]) => code,
    );
    writeFileSync(join(app, 'engine.js'), engine);
    expect(await run(app, 'node', 'engine.js')).toMatch(/^\d+ packages, \d{5,} bytes.*"M9999"/);
    writeFileSync(join(app, 'example.js'), example);
    expect(await run(app, 'node', 'example.js')).toMatch(/^300 pipes; the worst is \S+/);
    writeFileSync(join(app, 'typed.js'), `${example}\n// @ts-expect-error\nforecast.nothing;`);
    const types = [
      '--noEmit',
      '--checkJs',
      '--skipLibCheck',
      '--module',
      'nodenext',
      '--types',
      'node',
      '--typeRoots',
      resolve('node_modules/@types'),
    ];
    await run(app, 'node', resolve('node_modules/typescript/bin/tsc'), ...types, 'typed.js', 'engine.js');
  },
);
