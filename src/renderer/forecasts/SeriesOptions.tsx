import { Textarea } from '@mantine/core';
import { TRAINER_LABELS } from '../../core/learn/trainer-names';
import { parseHolidays } from '../../core/series/settings';
import { t } from '../../core/wording/translate';
import { attempt } from '../api/notices';
import { editGroup, useProject } from '../api/project';
import { Advanced } from '../ui/Advanced';
import { Choice } from '../ui/Choice';

export function SeriesOptions() {
  const { id, settings } = useProject();
  const { holidays, trainer } = settings.series;
  return (
    <Advanced>
      <Textarea
        size="xs"
        label={t`Holidays`}
        description={t`YYYY-MM-DD, or MM-DD for every year. With none, they are learned from the series.`}
        rows={5}
        defaultValue={holidays.join('\n')}
        onBlur={({ currentTarget: { value } }) =>
          attempt(async () => editGroup(id, 'series', { holidays: parseHolidays(value) }))
        }
      />
      <Choice
        label={t`Trainer`}
        value={trainer}
        labels={TRAINER_LABELS}
        onChange={(trainer) => editGroup(id, 'series', { trainer })}
      />
    </Advanced>
  );
}
