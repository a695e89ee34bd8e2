// Runs the built program, with its real threads and storage.

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { unpack } from '../core/packed';
import { translate } from '../core/wording/translate';

export const CLI = fileURLToPath(new URL('../../out/main/cli.js', import.meta.url));

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'mainstay-'));
  return { folder, remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }) };
}

export function mainstay(folder, line, env = {}) {
  return new Promise((resolve) => {
    const args = Array.isArray(line) ? line : line.split(' ');
    execFile(
      process.execPath,
      [CLI, ...args],
      { cwd: folder, maxBuffer: 2 ** 28, env: { ...process.env, ...env } },
      (error, out, notes) => resolve({ code: error?.code ?? 0, out, notes }),
    );
  });
}

/** `wrapper` is a command to run the server under. */
export async function serve(home, { env = {}, args = [], wrapper = [], cli = CLI } = {}) {
  const [command, ...rest] = [...wrapper, process.execPath, cli, 'serve', '--no-open', ...args];
  const child = spawn(command, rest, {
    env: { ...process.env, LC_ALL: 'en_GB.UTF-8', MAINSTAY_HOME: home, ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const address = String((await once(child.stdout, 'data'))[0]).trim();
  const [url] = address.split('#');
  const stop = async (signal) => child.kill(signal) && (await once(child, 'exit'));

  async function call(name, input) {
    const response = await fetch(`${url}api/calls/${name}`, { method: 'POST', body: JSON.stringify(input) });
    if (!response.ok) throw new Error(translate((await response.json()).description));
    return unpack(new Uint8Array(await response.arrayBuffer()));
  }

  async function upload(project, name, content, kind) {
    const id = crypto.randomUUID();
    const bytes = Buffer.from(content);
    for (const [from, to] of [[0, 5], [5]]) {
      const response = await fetch(`${url}api/uploads/${project}/${id}/${from}`, {
        method: 'POST',
        body: bytes.subarray(from, to),
      });
      if (!response.ok) throw new Error(translate((await response.json()).description));
    }
    return call('importFiles', { project, kind, uploads: [{ id, name }] });
  }

  const analyse = (project, ...names) => call('analyse', { project, names });

  /** The stored result, without running anything. */
  async function result(project, name) {
    const response = await fetch(`${url}api/results/${project}/${name}`);
    if (!response.ok) throw new Error(translate((await response.json()).description));
    return unpack(new Uint8Array(await response.arrayBuffer())).result;
  }

  /** Takes some fields of each group that is named, and leaves the rest. */
  async function set(project, changes) {
    const { settings: before } = await call('getProject', { project });
    const isGroup = (value) => value?.constructor === Object;
    const groups = Object.entries(changes).map(([name, value]) => [
      name,
      isGroup(value) ? { ...before[name], ...value } : value,
    ]);
    return call('setSettings', { project, before, settings: { ...before, ...Object.fromEntries(groups) } });
  }

  /** As CSV, without the mark that is there for Excel. */
  async function table(project, analysis, name, options) {
    const bytes = await call('exportFile', { project, analysis, table: name, format: 'csv', options });
    return new TextDecoder().decode(bytes);
  }

  /** Gives a function that stops watching, and names the jobs that have started since. */
  async function watchJobs() {
    const reader = (await fetch(`${url}api/events`)).body.pipeThrough(new TextDecoderStream()).getReader();
    let text = (await reader.read()).value;
    const reading = (async () => {
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) text += chunk.value;
    })();
    return async () => {
      await reader.cancel();
      await reading;
      const jobs = text
        .split('\n')
        .slice(0, -1)
        .flatMap((line) => JSON.parse(line).jobs ?? []);
      return [...new Map(jobs.map(({ id, name }) => [id, name])).values()];
    };
  }

  return { url, address, stop, call, upload, analyse, result, set, table, watchJobs };
}

/** Has Node run the code first, in every thread. */
export function preloading(folder, code) {
  const path = join(folder, `${crypto.randomUUID()}.cjs`);
  writeFileSync(path, code);
  return { NODE_OPTIONS: `--require ${JSON.stringify(path)}` };
}
