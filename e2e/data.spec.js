import { expect } from '@playwright/test';
import { test } from './app';
import { oneTileBasemap } from './basemap';

const csv = (name, ...lines) => ({ name, text: lines.join('\n') });

test('bad files each get a clear message, and leave the app usable', async ({ page, app, sample }) => {
  await app.drop(csv('empty.csv'));
  await expect(page.getByRole('alert')).toContainText('empty.csv is empty');
  await app.drop(csv('menu.csv', 'dish,price', 'pho,3'));
  await expect(page.getByRole('alert')).toContainText('menu.csv does not look like pipes');

  await app.drop(sample('pipes.geojson'), csv('breaks.csv', 'pipe_id,date', 'x1,2020-01-05'));
  await expect(page.getByRole('alert')).toContainText('no id in common');
  await expect(app.button('Forecast breaks')).toBeDisabled();
  await app.drop(csv('same.csv', 'A,L,F', ...new Array(30).fill('1,2,0')), sample('breaks.csv'));
  await expect(page.getByRole('alert')).toContainText('only one class');

  await app.button('Forecast breaks').click();
  await expect(app.region('Whole network')).toContainText('90% range');
  await app.button('Projects').click();
  await expect(app.region('Projects').getByRole('link')).toHaveCount(1);
});

test('the check asks what it cannot know, shows what it set aside, and remembers for the next export', async ({
  page,
  app,
  sample,
}) => {
  const breaks = (...more) =>
    csv(
      'breaks.csv',
      'when,pipe_id,note',
      '03/04/2015,M1,a',
      '05/06/2018,M2,b',
      '01/02/2020,gone,<img src=x onerror=alert(1)>',
      ...more,
    );
  await app.drop(sample('pipes.geojson'), breaks());
  await expect(app.button('Forecast breaks')).toBeDisabled();
  await app.button('The day: 2015-04-03').click();
  await expect(app.region('Data check')).toContainText('Records run from 2015-04-03');

  await app.button(/Set aside. Its pipe is not among those in service/).click();
  await expect(app.region('Rows with this finding')).toContainText('<img src=x onerror=alert(1)>');
  expect(String(await app.download('Problem rows', 'CSV'))).toMatch(/breaks\.csv,4,set aside,.*gone/);

  await app.drop(breaks('07/08/2021,M3,c'));
  await expect(app.region('Data check')).toContainText('to 2021-08-08');

  await page.getByLabel('Table', { exact: true }).selectOption('pipes');
  await page.getByLabel('Mains only').click();
  await expect(app.button(/Filtered out: function is "service"/)).toBeVisible();
  await page.getByLabel('Installed').selectOption('');
  await expect(app.button(/no date of installation/)).toBeVisible();
});

test('the user chooses an encoding and a coordinate system, and moves a doubtful break', async ({ page, app }) => {
  const lines = [
    'maong,tenduong,coong,wkt',
    'near,Gß VÊp,100,"LINESTRING (600000 1190000, 600100 1190000)"',
    'twin,Gß VÊp,100,"LINESTRING (600000 1190004, 600100 1190004)"',
  ];
  await app.drop(
    { name: 'ong.csv', bytes: Buffer.from(lines.join('\n'), 'latin1') },
    csv('be.csv', 'ngayphathien,x,y', '2020-01-05,600050,1190001.9'),
  );
  await expect(app.region('Files')).toContainText('no coordinate system');
  await page.getByLabel('Encoding').selectOption('tcvn');
  await expect(app.region('Preview')).toContainText('Gò Vấp');
  await page.getByRole('combobox', { name: 'Coordinate system' }).fill('vn-2000 hcmc');
  await page.getByRole('option', { name: /EPSG:9210/ }).click();
  await expect(app.region('Files')).toContainText('columns, EPSG:9210');

  await app.button('Review 1 doubtful match').click();
  const matches = app.region('Breaks matched by position');
  await matches.getByRole('cell', { name: 'near' }).click();
  const { width, height } = await page.getByRole('application').boundingBox();
  // At this zoom a metre is about seven pixels, and the twin lies 2.1 m north.
  await page.getByRole('application').click({ position: { x: width / 2 + 60, y: height / 2 - 14 } });
  await expect(matches.locator('tbody')).toContainText(/twin.*Set by you/);
  await page.getByLabel('Move to the pipe with this id').fill('nowhere');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('No pipe in use has the id "nowhere"');
  await expect(matches.locator('tbody')).toContainText(/twin.*Set by you/);

  await app.drop({
    name: 'town.pmtiles',
    bytes: oneTileBasemap(await page.screenshot({ clip: { x: 0, y: 0, width: 8, height: 8 } })),
  });
  await expect(page.locator('img.leaflet-tile-loaded').first()).toBeAttached();
});

test('the user says what a value means, and the shortcuts and the count of rows follow', async ({ page, app }) => {
  await app.drop(
    csv(
      'pipes.csv',
      'pipe_id,material,diameter_mm,length_m,installed,status,function',
      'a,CI,150,100,1950,Active - replacement planned,Main',
      'b,CI,150,100,1960,Dead,Main',
      'c,PE,25,10,1990,Active,Service',
      'd,PE,25,10,1990,Active,Tap',
      'e,CI,100,80,1930,Abandoned,Main',
    ),
    csv('breaks.csv', 'pipe_id,date', 'a,2019-01-15', 'a,2020-03-25'),
  );
  await page.getByLabel('Table', { exact: true }).selectOption('pipes');
  const rows = app.region('Rows and further inputs');
  await expect(rows).toContainText('5 rows read: 4 used, and 1 set aside. 4 pipes read, and all ranked.');
  await page.getByLabel('Mains only').click();
  await expect(rows).toContainText('3 used');

  await app.button('Meanings').click();
  await page.getByLabel('Meaning of Tap').selectOption('service');
  await expect(rows).toContainText('2 used');
  await expect(page.getByLabel('Mains only')).toBeChecked();
  await page.getByLabel('Meaning of Dead').selectOption('abandoned');
  await expect(app.button(/Its status \("Dead"\) says that it is not in service/)).toBeVisible();
  await expect(rows).toContainText('1 used, and 4 set aside');
});
