import { afterEach, expect, test } from 'vitest';
import { pack } from '../packed';
import { pastForecastFile } from '../pipes/evidence/past-forecast';
import { sampleFiles } from '../sample/files';
import { activateLocale, DEFAULT_LOCALE } from '../wording/locale';
import { Engine } from './engine';
import { ALL_ANALYSES } from './list';
import { MemoryWorkspace } from './memory-workspace';
import SHAPES from './shapes.fixture.json';
import { sha256 } from './workspace';

afterEach(() => activateLocale(DEFAULT_LOCALE));

const STORED = ALL_ANALYSES.filter(({ transient }) => !transient);
const files = await sampleFiles({ pipes: 400, years: 25, seed: 1 });
const file = (wanted) => files.find(({ name }) => name === wanted);

async function allOutcomes(locale) {
  activateLocale(locale);
  const structure = JSON.parse(new TextDecoder().decode(file('pipe-bridge.json').bytes));
  const workspace = new MemoryWorkspace({
    structure,
    sweep: { hidden: [2, 2] },
    lab: { target: 'cost' },
    plan: { excluded: ['none'] },
  });
  const sources = {
    pipes: 'pipes.geojson',
    breaks: 'breaks.csv',
    labelled: 'labelled.csv',
    quality: 'quality.csv',
    series: 'temperature.csv',
    frequencies: 'frequencies.csv',
    table: 'works.csv',
  };
  for (const [kind, name] of Object.entries(sources)) workspace.addSource(kind, [file(name)]);

  // So that there are findings to word.
  workspace.contents.mappings.breaks = { filters: [{ column: 'cause', values: ['pressure'], exclude: true }] };
  const earlier = { asOf: Date.UTC(2015, 0), horizon: 3, ids: ['M1', 'M2'], rate: Float64Array.of(10, 20) };
  workspace.contents.histories.risk = [
    { blob: workspace.addBlob(pastForecastFile.write(earlier)), group: '2015-01-01' },
  ];
  const engine = new Engine(workspace);
  const outcomes = {};
  for (const analysis of STORED) outcomes[analysis.name] = await engine.outcome(analysis);
  for (const network of outcomes.experiment.result.networks) network.milliseconds = 0;
  return outcomes;
}

const outcomes = await allOutcomes(DEFAULT_LOCALE);
const hashes = (all) => STORED.map(({ name }) => [name, sha256(pack(all[name]))]);

test('no result depends on the language or the units', async () => {
  expect(hashes(await allOutcomes({ language: 'vi', units: 'us' }))).toEqual(hashes(outcomes));
});

/** The path and type of every field, whatever the values. */
function fieldsOf(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (value?.constructor !== Object) return [`${path}: ${value?.constructor.name}`];
  return 'id' in value && !('row' in value)
    ? [`${path}: Message`]
    : Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}.${key}`));
}

// When this fails, raise the analysis's version, and then record its new shape under that.
test('a result changes its shape only with its version', () => {
  const shapeOf = (result) => sha256([...new Set(fieldsOf(result))].sort().join()).slice(0, 8);
  const shapes = STORED.map(({ name, version }) => [`${name} ${version}`, shapeOf(outcomes[name].result)]);
  expect(Object.fromEntries(shapes)).toEqual(SHAPES);
});

test('names are unique, and analyses that share a group of settings share its schema', () => {
  expect(new Set(ALL_ANALYSES.map(({ name }) => name)).size).toBe(ALL_ANALYSES.length);
  const groups = ALL_ANALYSES.flatMap(({ settings, viewSettings }) => Object.entries({ ...settings, ...viewSettings }));
  const last = new Map(groups);
  expect(groups.filter(([name, schema]) => last.get(name) !== schema).map(([name]) => name)).toEqual([]);
});
