import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors';
import { checkWritable, writeTable } from '../../core/formats/registry';
import { assembleNetwork } from '../../core/import/assemble';
import { problemRows } from '../../core/import/problem-rows';
import type { Kind } from '../../core/intake/kinds';
import { MODEL_NAMES } from '../../core/pipes/models/list';
import { dmaColumnOf } from '../../core/pipes/records/extras';
import { readRecords } from '../../core/pipes/records/read-records';
import type { Records } from '../../core/pipes/records/records';
import { DEFAULT_RISK_SETTINGS, LONGEST_HORIZON, type RiskSettings } from '../../core/pipes/settings';
import type { Runner } from '../../core/runner';
import { requireAnswers } from '../../core/table/mapping';
import { msg } from '../../core/wording/message';
import { writeWhole } from '../write-whole';
import { loadTables } from './inputs';
import {
  addReadingOptions,
  addRunOptions,
  dateArgument,
  numberBetween,
  type ReadingFlags,
  type RunFlags,
  repeated,
  trainerOption,
} from './options';
import { checkDestination, sayFindings } from './output';

export interface NetworkFlags extends ReadingFlags, RunFlags, Omit<RiskSettings, 'asOf'> {
  pipes: string[];
  breaks: string[];
  dmas?: string;
  overlay?: string[];
  input?: string[];
  material?: string[];
  recordsFrom?: string;
  problems?: string;
}

/** The options of every command that forecasts from pipes and breaks. */
export function addNetworkOptions(command: Command): Command {
  command
    .requiredOption('--pipes <file...>', 'the pipe register; several files are appended')
    .requiredOption('--breaks <file...>', 'the dated breaks; several files are appended')
    .option(
      '--horizon <years>',
      'how far ahead to forecast',
      numberBetween(0.1, LONGEST_HORIZON, false),
      DEFAULT_RISK_SETTINGS.horizon,
    )
    .addOption(new Option('--model <name>', 'the model').choices(MODEL_NAMES).default(DEFAULT_RISK_SETTINGS.model))
    .option('--input <column>', 'use a further column of the pipes, or layer.column of an overlay', repeated(String))
    .option('--overlay <file>', 'polygons whose columns each pipe takes', repeated(String))
    .option('--dmas <file>', 'polygons that say which DMA each pipe is in')
    .option('--material <SPELLING=NAME>', 'fold a spelling into a material', repeated(String))
    .option('--records-from <date>', 'when the break records really begin', dateArgument)
    .option('--problems <file>', 'write the rows with findings, as NAME.pipes.EXT and NAME.breaks.EXT')
    .option('--hidden <n>', "the network's hidden neurons", numberBetween(1, 100), DEFAULT_RISK_SETTINGS.hidden)
    .addOption(trainerOption());
  return addReadingOptions(addRunOptions(command));
}

export function inputPaths({ pipes, breaks, dmas, overlay = [] }: NetworkFlags): string[] {
  return [...pipes, ...breaks, ...overlay, ...(dmas ? [dmas] : [])];
}

/** `others` are further kinds of file, which are read under the same flags. */
export async function loadRecords(flags: NetworkFlags, runner: Runner, others: Partial<Record<Kind, string[]>> = {}) {
  const { pipes, breaks, dmas, overlay = [], problems } = flags;
  if (problems) checkWritable(problems);
  const { tables, mappings } = await loadTables(
    { ...others, pipes, breaks, areas: [...(dmas ? [dmas] : []), ...overlay] },
    flags,
    runner,
  );
  const materials = (flags.material ?? []).map((text) => {
    if (!text.includes('=')) throw new InputError(msg`Write --material ${text} as SPELLING=NAME.`);
    return text.split('=', 2);
  });
  const sides = await assembleNetwork(tables, {
    pipes: { ...mappings.pipes, inputs: flags.input, materials: Object.fromEntries(materials) },
    breaks: { ...mappings.breaks, recordsFrom: flags.recordsFrom },
    areas:
      dmas && tables.areas
        ? { roles: { dma: dmaColumnOf(tables.areas[0], true)?.name ?? null, ...mappings.areas?.roles } }
        : mappings.areas,
  });
  const readers = { pipes: sides.pipes.reader, breaks: sides.breaks.reader };
  let records: Records;
  try {
    ({ records } = readRecords(sides));
  } finally {
    // An open question may be the very cause of a failure, so it comes first.
    requireAnswers(Object.values(readers).flatMap(({ questions }) => questions));
  }
  for (const [kind, reader] of Object.entries(readers)) {
    sayFindings(reader);
    const path = problems?.replace(/\.\w+$/, `.${kind}$&`);
    if (!path) continue;
    await checkDestination(path, inputPaths(flags));
    await writeWhole(path, await writeTable(problemRows(reader), path));
  }
  return { records, source: sides.pipes.table, sides, tables, mappings };
}
