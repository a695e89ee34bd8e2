import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { mainstay, preloading, scratch, serve } from '../src/main/built.fixture';

/** Every test gets its own server and data folder, and fails on any script error, or any request by page or server to another address. */
export const test = base.extend({
  sample: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const { folder, remove } = scratch();
      await mainstay(folder, 'sample . --pipes 2000');
      await use((name) => ({ name, text: readFileSync(join(folder, name), 'utf8') }));
      remove();
    },
    { scope: 'worker' },
  ],

  app: async ({ page }, use) => {
    const home = scratch();
    const outside = join(home.folder, 'outside');
    const watch = `const note = (what) => require('node:fs').appendFileSync(${JSON.stringify(outside)}, what);
      require('node:net').Socket.prototype.connect = () => note('connect');
      require('node:dgram').Socket.prototype.send = () => note('datagram');`;
    const server = await serve(home.folder, { env: preloading(home.folder, watch) });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on(
      'request',
      (request) =>
        request.url().startsWith(server.url) || /^(blob|data):/.test(request.url()) || faults.push(request.url()),
    );
    await page.goto(server.url);
    await use(driver(page));
    await server.stop();
    if (existsSync(outside)) faults.push(readFileSync(outside, 'utf8'));
    home.remove();
    expect(faults).toEqual([]);
  },
});

export function driver(page) {
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' }).first();
  return {
    button,
    region: (name) => page.getByRole('region', { name, exact: typeof name === 'string' }),
    screen: (name) => page.getByRole('link', { name, exact: true }).click(),
    tab: (name) => page.locator('label').getByText(name, { exact: true }).first().click(),

    /** Takes `{ name, text }`, `{ name, bytes }` or a path. */
    async drop(...files) {
      const contents = files.map((file) =>
        typeof file === 'string' ? { name: basename(file), bytes: readFileSync(file) } : file,
      );
      const dataTransfer = await page.evaluateHandle(
        (list) => {
          const transfer = new DataTransfer();
          for (const [name, base64] of list)
            transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
          return transfer;
        },
        contents.map(({ name, text, bytes }) => [name, Buffer.from(bytes ?? text).toString('base64')]),
      );
      await page.locator('main').dispatchEvent('drop', { dataTransfer });
    },

    async download(menu, item) {
      await button(menu).click();
      const [file] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('menuitem', { name: item }).click(),
      ]);
      return readFileSync(await file.path());
    },

    async saved(name) {
      const [file] = await Promise.all([page.waitForEvent('download'), button(name).click()]);
      return readFileSync(await file.path());
    },

    /** Waits until nothing has been running for a moment. */
    async idle() {
      const busy = page.locator('[role=progressbar], [aria-busy=true], [data-loading]');
      for (let quiet = 0; quiet < 4; quiet = (await busy.count()) ? 0 : quiet + 1) await page.waitForTimeout(100);
    },

    /** Opens every tab of every screen in turn. */
    async tour(look) {
      for (const link of await page.getByRole('navigation').getByRole('link').all()) {
        await link.click();
        await this.idle();
        const tabs = await page
          .locator('main > .bar > .mantine-SegmentedControl-root:first-child')
          .first()
          .locator('label')
          .all();
        for (const tab of tabs.length > 0 ? tabs : [link]) {
          await tab.click();
          await this.idle();
          await expect(page.locator('body')).not.toContainText('[object Object]');
          await look(`${await link.textContent()}: ${await tab.textContent()}`);
        }
      }
    },

    /** How many of the map's pixels are of a colour. */
    pixels: (colour) =>
      page
        .locator('.leaflet-overlay-pane canvas')
        .first()
        .evaluate((canvas, wanted) => {
          const { data } = canvas.width
            ? canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
            : { data: [] };
          const channels = [1, 3, 5].map((at) => Number.parseInt(wanted.slice(at, at + 2), 16));
          let count = 0;
          for (let at = 0; at < data.length; at += 4)
            if (data[at + 3] > 200 && channels.every((value, channel) => Math.abs(data[at + channel] - value) < 4))
              count++;
          return count;
        }, colour),
  };
}
