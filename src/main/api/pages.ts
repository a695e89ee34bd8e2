import { randomBytes } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { activeLocale } from '../../core/wording/locale';

/** Vite writes this where the page's nonce belongs. */
const NONCE_MARK = 'STYLE_NONCE';

/** No script but our own files, and nothing fetched from anywhere else. The nonce is for the component library's theme. */
function contentPolicy(nonce: string): string {
  return `default-src 'none'; script-src 'self'; style-src 'self' 'nonce-${nonce}'; img-src 'self' data: blob:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;
}

/** Serves the built renderer. A request can name only a file that the folder lists. */
export function pages(folder: string): Hono {
  return new Hono()
    .get('/', async (context) => {
      const { language, units } = activeLocale();
      const nonce = randomBytes(16).toString('hex');
      const page = (await readFile(join(folder, 'index.html'), 'utf8')).replace(
        'lang="en"',
        `lang="${language}" data-locale="${language},${units}"`,
      );
      return context.html(page.replaceAll(NONCE_MARK, nonce), 200, {
        'Content-Security-Policy': contentPolicy(nonce),
        'Cache-Control': 'no-store',
      });
    })
    .get('/assets/:name', async (context) => {
      const name = (await readdir(join(folder, 'assets'))).find((listed) => listed === context.req.param('name'));
      if (!name) return context.notFound();
      return context.body(await readFile(join(folder, 'assets', name)), 200, {
        'Content-Type': getMimeType(name) ?? 'application/octet-stream',
      });
    });
}
