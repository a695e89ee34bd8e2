import { Select } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { unaccented } from '../../core/table/text';
import { t } from '../../core/wording/translate';
import { call } from '../api/client';

const LISTED = 40;

/** Searches the EPSG registry by code, name or place. The list is fetched when it is first opened. */
export function CrsPicker({
  value,
  detected,
  onChange,
}: {
  value?: string;
  detected?: string;
  onChange(crs?: string): void;
}) {
  const [wanted, setWanted] = useState(false);
  const { data: systems } = useQuery({
    queryKey: ['crs'],
    queryFn: () => call('listCrs', {}),
    enabled: wanted,
    staleTime: Infinity,
  });
  const options = useMemo(
    () =>
      systems?.map(({ code, name, area }) => ({ value: code, label: `${code} ${name} (${area})` })) ??
      (value ? [{ value, label: value }] : []),
    [systems, value],
  );
  return (
    <Select
      aria-label={t`Coordinate system`}
      placeholder={detected ?? t`Coordinate system: search`}
      w={200}
      searchable
      clearable
      clearButtonProps={{ 'aria-label': t`Use the file's own system` }}
      limit={LISTED}
      comboboxProps={{ width: 520, position: 'bottom-end' }}
      nothingFoundMessage={systems ? t`No such system` : t`Loading the list`}
      data={options}
      filter={({ search, limit }) => {
        const words = unaccented(search).split(' ');
        return options.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word))).slice(0, limit);
      }}
      value={value ?? null}
      onFocus={() => setWanted(true)}
      onChange={(code) => onChange(code ?? undefined)}
    />
  );
}
