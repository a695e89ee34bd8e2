import { useMemo } from 'react';
import type { RowView, TableCheck } from '../../core/intake/check';
import { indices } from '../../core/numeric/arrays';
import { t } from '../../core/wording/translate';
import { DataTable, type TableColumn } from '../ui/DataTable';

interface Props {
  label: string;
  table: TableCheck;
  rows: RowView[];
  current?: number;
  onPick?(at: number): void;
}

const LETTER_WIDTH = 7.6;

/** Rows as the file has them, the columns with a role first. */
export function RowsTable({ label, table, rows, current, onPick }: Props) {
  const items = useMemo(() => indices(rows.length), [rows]);
  const columns = useMemo((): TableColumn[] => {
    const several = rows.some(({ file }) => file !== rows[0].file);
    const place = (name: string) => (table.roles.findIndex(({ column }) => column === name) + 100) % 100;
    const own = table.columns.map(({ name, type }, at) => {
      const letters = Math.max(name.length + 1, ...rows.slice(0, 30).map(({ cells }) => cells[at]?.length ?? 0));
      return {
        title: name,
        width: 18 + LETTER_WIDTH * Math.min(28, letters),
        numeric: type === 'number',
        cell: (row: number) => rows[row].cells[at],
      };
    });
    const line = {
      title: t`Row `,
      width: several ? 170 : 62,
      cell: (row: number) => `${several ? `${rows[row].file} ` : ''}${rows[row].line}`,
    };
    return [line, ...own.sort((a, b) => place(a.title) - place(b.title)), { title: '\u00a0', cell: () => null }];
  }, [table, rows]);
  return <DataTable label={label} items={items} columns={columns} current={current} onPick={onPick} />;
}
