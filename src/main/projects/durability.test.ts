import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Random } from '../../core/numeric/random';
import { preloading, scratch, serve } from '../built.fixture';
import { blobsOf } from './project';
import { ProjectStore } from './store';

let home;
let servers;
beforeEach(() => {
  [home, servers] = [scratch(), []];
});
afterEach(async () => {
  await Promise.all(servers.map(({ stop }) => stop()));
  home.remove();
});

async function start(options) {
  servers.push(await serve(home.folder, options));
  return servers.at(-1);
}

const pipes = (rows, mark = 'a') =>
  `pipe_id,length_m,material\n${Array.from({ length: rows }, (_, row) => `${mark}${row},${row + 1},PVC`).join('\n')}`;

async function withPipes(server) {
  return server.upload((await server.call('createProject', { name: '0' })).id, 'pipes.csv', pipes(10));
}

test('killed during saves 50 times, a project always reopens whole, with every save that was confirmed', {
  timeout: 300_000,
}, async () => {
  const [store, random] = [new ProjectStore(home.folder), new Random(1)];
  // Each is left alone long enough for its lock to lapse.
  const projects = await Promise.all(Array.from({ length: 10 }, () => store.create('0', false)));
  let confirmed = 0;
  for (let round = 0; round < 50; round++) {
    const { id: project } = projects[round % projects.length];
    const server = await serve(home.folder, { env: { MAINSTAY_THREADS: '1' } });
    await server.upload(project, 'pipes.csv', pipes(300, round));
    await server.call('renameProject', { project, name: String(confirmed) });
    const forever = async (step) => {
      for (let count = 0; ; count++) await step(count);
    };
    const saving = Promise.allSettled([
      forever((count) => server.upload(project, 'pipes.csv', pipes(300, `${round}-${count}`))),
      forever(async () => {
        confirmed = Number((await server.call('renameProject', { project, name: String(confirmed + 1) })).name);
      }),
      forever(() =>
        server
          .call('duplicateProject', { project, name: 'copy' })
          .then(({ id }) => server.call('deleteProject', { project: id })),
      ),
    ]);
    await sleep(random.between(40, 140));
    await server.stop('SIGKILL');
    await saving;
    const listed = await store.list();
    for (const { id } of listed) {
      const reopened = await store.get(id);
      for (const blob of blobsOf(reopened))
        expect(
          createHash('sha256')
            .update(readFileSync(join(store.blobFolder(id), blob)))
            .digest('hex'),
        ).toBe(blob);
    }
    const { name, sources } = await store.get(project);
    expect(Number(name)).toBeGreaterThanOrEqual(confirmed);
    expect(sources).toHaveLength(1);
  }
  expect(confirmed).toBeGreaterThan(50);
});

test("two running copies lose none of each other's changes, and a clash is refused", async () => {
  const [one, two] = [await start(), await start()];
  const { id: project, settings: before } = await withPipes(one);
  await Promise.all(
    Array.from({ length: 12 }, (_, at) => [one, two][at % 2].upload(project, `pipes ${at}.csv`, pipes(5, `p${at}-`))),
  );
  await one.call('setSettings', { project, before, settings: { ...before, alert: 40 } });
  expect(await two.call('setSettings', { project, before, settings: { ...before, currency: 'VND' } })).toMatchObject({
    sources: { length: 13 },
    settings: { alert: 40, currency: 'VND' },
  });
  await expect(two.call('setSettings', { project, before, settings: { ...before, alert: 5 } })).rejects.toThrow(
    /Another window/,
  );
});

async function expectHarmless(server, before, work, message) {
  await expect(work).rejects.toThrow(message);
  expect(await server.call('getProject', { project: before.id })).toEqual(before);
}

// A limit on the size of files makes a write fail part of the way through, as a full disk does.
test.skipIf(process.platform === 'win32')('a full disk leaves the project as it was', async () => {
  const server = await start({
    env: preloading(home.folder, "process.on('SIGXFSZ', () => {})"),
    wrapper: ['bash', '-c', 'ulimit -f 8; exec "$@"', '-'],
  });
  const before = await withPipes(server);
  const project = before.id;
  await expectHarmless(server, before, server.upload(project, 'pipes.csv', pipes(5000)), /disk is full/);
  await expectHarmless(
    server,
    before,
    server.call('setMapping', { project, kind: 'pipes', mapping: { inputs: new Array(20).fill('x'.repeat(1000)) } }),
    /disk is full/,
  );
  expect((await server.call('renameProject', { project, name: 'b' })).name).toBe('b');
});

test('a crashed worker, and a cancelled job, leave the project as it was and the next job working', async () => {
  const flag = join(home.folder, 'trouble');
  const hook = `const { parentPort } = require('node:worker_threads'), fs = require('node:fs'), flag = ${JSON.stringify(flag)};
    const send = parentPort?.postMessage;
    if (send) parentPort.postMessage = (message) => !fs.existsSync(flag) ? send.call(parentPort, message) : fs.readFileSync(flag, 'utf8') === 'crash' && process.exit(1);`;
  const server = await start({ env: preloading(home.folder, hook) });
  const before = await withPipes(server);
  const check = () => server.analyse(before.id, 'check');
  writeFileSync(flag, 'crash');
  await expectHarmless(server, before, check(), /stopped unexpectedly/);

  writeFileSync(flag, 'hang');
  const hung = expectHarmless(server, before, check(), /was cancelled/);
  const running = async () =>
    JSON.parse(
      Buffer.from((await (await fetch(`${server.url}api/events`)).body.getReader().read()).value)
        .toString()
        .split('\n')[0],
    ).jobs;
  await expect.poll(running).toHaveLength(1);
  await server.call('cancel', { job: (await running())[0].id });
  await hung;
  rmSync(flag);
  expect((await check()).results.check.stale).toBe(false);
});

test('a job too large for memory is refused before it starts', async () => {
  const server = await start({ env: { MAINSTAY_MEMORY_MB: '160' } });
  const before = await withPipes(server);
  await expectHarmless(server, before, server.upload(before.id, 'pipes.csv', pipes(100_000)), /more memory/);
  expect((await server.analyse(before.id, 'check')).results.check.stale).toBe(false);
});
