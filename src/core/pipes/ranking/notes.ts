import { dateText } from '../../wording/dates';
import { counted } from '../../wording/message';
import { percent } from '../../wording/numbers';
import { t, translate } from '../../wording/translate';
import type { Forecast } from '../forecast';
import { pipeAccountText } from '../records/register';

/** Learning from fewer breaks than these earns a strong warning, and a mild one. Chosen by judgement. */
const VERY_FEW_BREAKS = 50;
const FEW_BREAKS = 300;
/** A smaller share of unmatched breaks is too slight to mention. */
const LEAST_UNPLACED_SHARE = 0.01;

function scarcityNote({ model }: Forecast): string | undefined {
  const learned = t`It learned from only ${counted(model.breakCount, 'break')}`;
  if (model.breakCount < VERY_FEW_BREAKS)
    return t`${learned}, so the ranking rests mostly on the general rule that old, narrow pipes that have broken before break again. Treat it as a first guess.`;
  if (model.breakCount < FEW_BREAKS)
    return t`${learned}, so its effects are shrunk toward the usual ones. Trust the broad pattern, not the order of neighbouring ranks.`;
  return undefined;
}

/** What must be said beside any total: which pipes and breaks it leaves out, and how little it may know. */
export function forecastNotes(forecast: Forecast): string[] {
  const { removedShare, unplacedShare, coverage, asOf, account, pipes } = forecast;
  const laidSince = pipes.installed.filter((time) => time >= asOf).length;
  return [
    account.ranked < account.read && translate(pipeAccountText(account)),
    laidSince > 0 && t`The ranking takes in ${counted(laidSince, 'pipe')} laid since the break records end, as new.`,
    removedShare > 0 &&
      t`${percent(removedShare)} of past breaks were on pipes since removed or relaid. Totals cover only the pipes listed.`,
    unplacedShare >= LEAST_UNPLACED_SHARE &&
      t`${percent(unplacedShare)} of past breaks could not be matched to a pipe, so totals run low by about as much.`,
    coverage.end < asOf &&
      t`The break records end on ${dateText(coverage.end)}. The time since is treated as unknown, not as free of breaks.`,
    scarcityNote(forecast),
  ].filter((note) => typeof note === 'string');
}
