import { Text } from '@mantine/core';
import { useMemo, useState } from 'react';
import { errorByEpochChart } from '../../core/charts/training';
import { indices } from '../../core/numeric/arrays';
import type { Diagnosis, RecordDiagnosis } from '../../core/structures/diagnose';
import { elementName, findingVerdict } from '../../core/structures/verdict';
import { percent, short } from '../../core/wording/numbers';
import { t } from '../../core/wording/translate';
import { Flag } from '../quality/Grade';
import { ChartView } from '../ui/ChartView';
import { DataTable, numberColumn } from '../ui/DataTable';
import { Hint, Panel } from '../ui/Panel';
import { StaticTable } from '../ui/StaticTable';
import { ModeShapes, Sketch } from './Sketch';

function State({ damaged, fits }: RecordDiagnosis) {
  if (!fits) return <Flag>{t`No case fits`}</Flag>;
  return damaged ? <Flag>{t`Damaged`}</Flag> : t`No damage found`;
}

export function DiagnosisView({ diagnosis }: { diagnosis: Diagnosis }) {
  const { structure, results, calibration, intact, modeNames, trainings, test } = diagnosis;
  const latestFirst = useMemo(() => indices(results.length).reverse(), [results]);
  const [chosen, setChosen] = useState(Infinity);
  const row = Math.min(chosen, results.length - 1);
  const finding = results[row];
  const element = finding.candidates[0]?.element ?? 1;
  const curve = useMemo(() => errorByEpochChart(trainings[element - 1]), [trainings, element]);
  return (
    <div className="row fill">
      <div className="column list">
        <DataTable
          label={t`Measurements`}
          items={latestFirst}
          current={row}
          onPick={setChosen}
          columns={[
            { title: t`Record`, cell: (at) => results[at].label },
            {
              title: t`State`,
              width: 140,
              cell: (at) => (at === 0 ? t`Intact, as given` : <State {...results[at]} />),
            },
            numberColumn(
              t`Chance`,
              80,
              (at) => results[at].probability,
              (chance) => percent(chance),
            ),
          ]}
        />
      </div>
      <div className="fill scroll">
        <div className="cards">
          <Panel title={[structure.name || t`Record`, finding.label].join(', ')} span={6}>
            <Text size="md">{findingVerdict(structure, finding)}</Text>
            <Sketch structure={structure} finding={finding} />
            <Hint>{t`Frequencies cannot tell mirror-image places apart, and added mass looks like damage. Inspect before you act.`}</Hint>
          </Panel>
          <Panel title={t`Frequencies, in Hz`} span={3}>
            <StaticTable
              label={t`Frequencies`}
              headers={[t`Mode`, t`Described`, t`Calibrated`, t`Intact`, t`Shift`]}
              rows={modeNames.map((name, at) => [
                name,
                ...[calibration.described, calibration.calibrated, intact].map((hertz) => short(hertz[at])),
                percent(finding.shifts[at], 1),
              ])}
            />
          </Panel>
          <Panel title={t`Mode shapes`} span={3}>
            <ModeShapes structure={structure} factors={calibration.factors} height={170} />
          </Panel>
          <Panel title={t`Training`} span={6} aside={<Hint>{elementName(structure, element)}</Hint>}>
            <Text>{t`On fresh simulations, the networks put the damaged element first ${percent(test.located)} of the time, and missed its loss by ${percent(test.lossError)} on average.`}</Text>
            <ChartView chart={curve} height={190} />
          </Panel>
        </div>
      </div>
    </div>
  );
}
