import { Button, Group, NativeSelect, Text } from '@mantine/core';
import { type FormEvent, useMemo, useState } from 'react';
import { CLASS_WIDTHS } from '../../core/charts/classes';
import { rocChart } from '../../core/charts/evidence';
import { aucBySizeChart, errorByEpochChart, errorSurfaceChart } from '../../core/charts/training';
import type { Geometry } from '../../core/geometry/geometry';
import { aucBand } from '../../core/learn/metrics';
import { TRAINER_LABELS, type TrainerName } from '../../core/learn/trainer-names';
import type { LabelledResult } from '../../core/pipes/labelled';
import { counted } from '../../core/wording/message';
import { fixed } from '../../core/wording/numbers';
import { t, translate } from '../../core/wording/translate';
import { exportFile } from '../api/exports';
import { analyse, editSettings, useProject } from '../api/project';
import { useResult } from '../api/results';
import { Legend } from '../map/Legend';
import { MapView } from '../map/MapView';
import { viewOf } from '../map/shapes';
import { ChartView } from '../ui/ChartView';
import { ConfusionMatrix } from '../ui/ConfusionMatrix';
import { ExportMenu } from '../ui/ExportMenu';
import { NumberField } from '../ui/NumberField';
import { optionsOf } from '../ui/options';
import { Empty, Figure, Hint, Panel } from '../ui/Panel';
import { rich } from '../ui/rich';
import { StaleBanner } from '../ui/StaleBanner';
import { usePalette } from '../ui/theme';

function ScoreMap({ result: { sweep, ids, target }, geometry }: { result: LabelledResult; geometry: Geometry }) {
  const palette = usePalette();
  const view = useMemo(() => viewOf(geometry), [geometry]);
  const drawings = useMemo(() => {
    const penOf = (row: number) => Math.max(0, Math.min(4, Math.floor(5 * sweep.scores[row])));
    return [{ geometry, penOf, pens: palette.risk.map((colour, level) => ({ colour, size: CLASS_WIDTHS[level] })) }];
  }, [geometry, sweep, palette]);
  const describe = (row?: number) =>
    row !== undefined &&
    t`${ids[row]}: score ${fixed(sweep.scores[row], 2)}, ${target[row] ? t`broke` : t`did not break`}`;
  return (
    <div className="column" style={{ height: 420 }}>
      <MapView
        label={t`Map of pipes coloured by score`}
        drawings={drawings}
        view={view}
        geographic={geometry.geographic}
        tooltip={(probe) => describe(probe(geometry)[0])}
      >
        <Legend
          title={t`Network's score`}
          entries={palette.risk
            .map((colour, level) => ({ colour, label: t`${fixed(level / 5, 1)} to ${fixed((level + 1) / 5, 1)}` }))
            .reverse()}
        />
      </MapView>
    </div>
  );
}

function SweepCards({ result }: { result: LabelledResult }) {
  const { sweep, inputNames, geometry } = result;
  const { tp, fp, fn, tn } = sweep.confusion;
  const charts = useMemo(
    () => [
      { title: 'ROC', chart: rocChart([{ name: t`Held out`, ...sweep.roc, style: 'main' }]) },
      { title: t`AUC by hidden size`, chart: aucBySizeChart(sweep) },
      { title: t`Error by epoch`, chart: errorByEpochChart(sweep.best) },
      { title: t`Error surface`, chart: errorSurfaceChart(sweep.surface) },
    ],
    [sweep],
  );
  return (
    <div className="cards">
      <Panel title={t`Result on the held-out 30%`} span={2}>
        <Group grow align="start">
          <Figure value={fixed(sweep.auc, 3)} label={`AUC: ${translate(aucBand(sweep.auc))}`} />
          <Figure value={String(sweep.hidden)} label={t`hidden neurons, chosen on validation error`} />
        </Group>
        <Text size="xs">{t`Inputs: ${inputNames.join(', ')}. ${counted(sweep.epochs, 'epoch')} in all.`}</Text>
        <Hint>{t`A random split does not show forecasting skill, and AUC by pipe flatters. With dated breaks, use the back-test.`}</Hint>
      </Panel>
      <Panel title={t`Confusion matrix at 0.5`} span={2}>
        <ConfusionMatrix
          label={t`Predicted against actual outcome`}
          actual={[t`Broke`, t`Did not`]}
          predicted={[t`Predicted to break`, t`Predicted sound`]}
          counts={[
            [tp, fn],
            [fp, tn],
          ]}
        />
      </Panel>
      {charts.map(({ title, chart }) => (
        <Panel key={title} title={title} span={2}>
          <ChartView chart={chart} height={220} />
        </Panel>
      ))}
      {geometry && (
        <Panel title={t`Scores on the map`} span={6}>
          <ScoreMap result={result} geometry={geometry} />
        </Panel>
      )}
    </div>
  );
}

/** The pipe-break paper's own protocol, on a table with one 0/1 outcome for each pipe. */
export function LabelledView() {
  const project = useProject();
  const { result, stale, running } = useResult('sweep');
  const stored = project.settings.sweep;
  const [hidden, setHidden] = useState<number[]>(stored.hidden);
  const [seed, setSeed] = useState(stored.seed);
  const train = async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const [least, most] = hidden.toSorted((a, b) => a - b);
    const sweep = {
      hidden: [least, most] as [number, number],
      trainer: form.get('trainer') as TrainerName,
      seed,
    };
    if (await editSettings(project.id, () => ({ sweep }))) await analyse(project.id, 'sweep');
  };
  const size = (label: string, at: number) => (
    <NumberField
      aria-label={label}
      w={70}
      min={1}
      max={500}
      whole
      value={hidden[at]}
      onChange={(value) => setHidden(hidden.with(at, value))}
    />
  );
  return (
    <>
      <form className="bar" onSubmit={train}>
        {rich`Hidden neurons from ${size(t`Fewest hidden neurons`, 0)} to ${size(t`Most hidden neurons`, 1)}`}
        <NativeSelect
          name="trainer"
          aria-label={t`Trainer`}
          defaultValue={stored.trainer}
          data={optionsOf(TRAINER_LABELS)}
        />
        {t`Seed`}
        <NumberField aria-label={t`Seed`} w={70} min={0} whole value={seed} onChange={setSeed} />
        <Button type="submit" loading={running}>{t`Train`}</Button>
        <div className="fill" />
        {result && (
          <ExportMenu
            label={t`Export scores`}
            disabled={stale}
            onExport={(file) => exportFile(project, { analysis: 'sweep', table: 'scores', ...file }, 'scores')}
          />
        )}
      </form>
      {stale && <StaleBanner running={running} onRun={() => analyse(project.id, 'sweep')} />}
      {result ? (
        <div className="fill scroll">
          <SweepCards result={result} />
        </div>
      ) : (
        <Empty
          title={t`Train on the labelled table`}
          text={t`One network is trained for each hidden size, on a random 70% of the rows. The size with the lowest validation error is then scored on the other 30%.`}
        />
      )}
    </>
  );
}
