import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './app';

const file = (path) => ({
  name: path.split('/').at(-1),
  text: readFileSync(`src/core/cases/second-export/${path}`, 'utf8'),
});

test("next month's export says what it did, and can be undone, twice over", async ({ page, app }) => {
  const change = app.region('Last change to the files');
  const hasBreaks = (count) => expect(page.locator('main')).toContainText(`km${count}breaks matched`);
  await app.drop(file('pipes.csv'), file('breaks-first.csv'));
  await hasBreaks(70);
  await expect(change).toBeHidden();

  for (let time = 0; time < 2; time++) {
    await app.drop(file('breaks-again.csv'));
    await expect(change).toContainText('breaks-again.csv replaces the earlier rows: 20 added, 3 changed, 0 gone');
    await hasBreaks(89);

    await app.button('Undo').dblclick();
    await hasBreaks(70);
  }

  await app.drop(file('later/breaks-first.csv'));
  await expect(change).toContainText('extends the earlier rows: 20 added, 0 changed, 0 gone, and 70 as they were');
  await hasBreaks(90);

  await app.button(/^Remove breaks-first/).click();
  await hasBreaks(20);
  await page.reload();
  await expect(change).toContainText('Taken out of the project: breaks-first.csv');
  await app.button('Undo').click();
  await hasBreaks(90);
});
