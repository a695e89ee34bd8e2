import { useMemo, useState } from 'react';
import { effectChart, effectRangeChart, residualChart } from '../../core/charts/lab';
import { errorByEpochChart } from '../../core/charts/training';
import type { LabRun, LabScores } from '../../core/lab/run';
import { LAB_MODEL_LABELS } from '../../core/lab/settings';
import { STEP_TRANSFERS } from '../../core/learn/network';
import { TRAINER_LABELS } from '../../core/learn/trainer-names';
import { fixed, percent, short } from '../../core/wording/numbers';
import { t, translate } from '../../core/wording/translate';
import type { Kept } from '../api/results';
import { ChartView } from '../ui/ChartView';
import { Choice } from '../ui/Choice';
import { ConfusionMatrix } from '../ui/ConfusionMatrix';
import { Hint, Panel } from '../ui/Panel';
import { PickCell } from '../ui/PickCell';
import { StaticTable } from '../ui/StaticTable';
import { NetworkDiagram } from './NetworkDiagram';

function describe({ settings, model: { network } }: LabRun): string {
  const shape = [network.inputs, ...network.layers.map(({ size }) => size)].join('-');
  if (settings.model !== 'network') return `${shape}, ${translate(LAB_MODEL_LABELS[settings.model])}`;
  const transfers = network.layers.map(({ transfer }) => transfer);
  return `${shape} ${transfers[0]}, ${STEP_TRANSFERS.includes(transfers[0]) ? t`Perceptron rule` : TRAINER_LABELS[settings.trainer]}`;
}

const inBrief = (scores: LabScores) =>
  'mae' in scores ? `MAE ${short(scores.mae)}, R² ${fixed(scores.r2, 2)}` : t`${percent(scores.accuracy, 1)} right`;

interface Props {
  runs: Kept<'lab'>[];
  chosen: Kept<'lab'>;
  onPick(blob: string): void;
}

export function RunView({ runs, chosen: { blob: shown, record: run }, onPick }: Props) {
  const { model, scores, dated, testRows } = run;
  const [chosen, setChosen] = useState(0);
  const input = chosen < model.inputs.length ? chosen : 0;
  const charts = useMemo(
    () => ({
      curve: run.training && errorByEpochChart(run.training),
      residuals: residualChart(run),
      effects: run.effects.length > 0 && [effectRangeChart(run), effectChart(run, input)],
    }),
    [run, input],
  );
  const levels = model.target.levels ?? [];
  return (
    <div className="fill scroll">
      <div className="cards">
        <Panel
          title={t`Runs`}
          span={6}
          aside={
            <Hint>
              {dated
                ? t`Tested on the latest ${fixed(testRows)} rows`
                : t`Tested on ${fixed(testRows)} rows drawn at random`}
            </Hint>
          }
        >
          <StaticTable
            label={t`Runs`}
            headers={[t`Network`, t`Target`, t`Epochs`, t`On the test rows`, t`Linear baseline`]}
            rows={runs.map(({ blob, dataChanged, record: one }) => [
              <PickCell key="run" picked={blob === shown} onPick={() => onPick(blob)}>
                {describe(one)}
              </PickCell>,
              dataChanged ? t`${one.model.target.name}, on earlier data` : one.model.target.name,
              fixed(one.training?.epochs ?? NaN),
              inBrief(one.scores),
              inBrief(one.baseline),
            ])}
          />
          {runs.length > 2 && (
            <Hint>{t`The best of many runs flatters itself, since the test rows then chose it.`}</Hint>
          )}
        </Panel>
        <Panel title={t`Training`} span={3}>
          {charts.curve ? (
            <ChartView chart={charts.curve} height={200} />
          ) : (
            <Hint>{t`An ELM is solved in one step, so it has no curve.`}</Hint>
          )}
        </Panel>
        <Panel title={'confusion' in scores ? t`Confusion matrix` : t`Residuals`} span={3}>
          {'confusion' in scores ? (
            <ConfusionMatrix
              label={t`Actual against predicted classes`}
              actual={levels.map((level) => t`Was ${level}`)}
              predicted={levels.map((level) => t`Said ${level}`)}
              counts={scores.confusion}
            />
          ) : (
            <ChartView chart={charts.residuals} height={200} />
          )}
        </Panel>
        {charts.effects && (
          <>
            <Panel title={t`How far each input moves it`} span={3}>
              <ChartView chart={charts.effects[0]} height={190} />
            </Panel>
            <Panel
              title={t`One input's effect`}
              span={3}
              aside={
                <Choice
                  aria-label={t`Input to show`}
                  maw={170}
                  value={String(input)}
                  labels={Object.fromEntries(model.inputs.map(({ name }, place) => [place, name]))}
                  onChange={(place) => setChosen(Number(place))}
                />
              }
            >
              <ChartView chart={charts.effects[1]} height={182} />
            </Panel>
          </>
        )}
        <Panel
          title={t`The network`}
          span={6}
          aside={<Hint>{t`Blue weights are positive, and orange negative. Point at one for its value.`}</Hint>}
        >
          <NetworkDiagram model={model} />
        </Panel>
      </div>
    </div>
  );
}
