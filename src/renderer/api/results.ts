import { keepPreviousData, useQueries, useQuery } from '@tanstack/react-query';
import type { Analyses, AnalysisName, Results } from '../../core/analysis/list';
import type { Outcome } from '../../core/analysis/outcome';
import { call, request, unpacked } from './client';
import { runningJobs } from './events';
import { useProject } from './project';

export interface ResultState<Name extends AnalysisName> {
  result?: Results[Name];
  /** The basis of the result, and of each one that went into it. */
  bases?: Outcome['bases'];
  /** Whether it was made from data or settings that have since changed. */
  stale: boolean;
  running: boolean;
  loading: boolean;
}

/** What is stored under a hash never changes, and is too large to compare or to keep for long. */
const STORED = { staleTime: Infinity, gcTime: 10_000, structuralSharing: false };

export function useResult<Name extends AnalysisName>(name: Name): ResultState<Name> {
  const { id, results } = useProject();
  const stored = results[name];
  const { data, isPlaceholderData, isLoading } = useQuery({
    ...STORED,
    queryKey: ['result', id, stored?.blob],
    queryFn: async () => unpacked<Outcome<Results[Name]>>(await request(`results/${id}/${name}`)),
    enabled: !!stored,
    placeholderData: keepPreviousData,
  });
  const running = runningJobs.use().some((job) => job.project === id && job.name === name);
  return {
    result: stored && data?.result,
    bases: stored && data?.bases,
    stale: !!stored?.stale,
    running: running || (!!stored && isPlaceholderData),
    loading: isLoading,
  };
}

type RecordOf<Name extends AnalysisName> = ReturnType<NonNullable<Analyses[Name]['history']>['recordOf']>;

export interface Kept<Name extends AnalysisName> {
  blob: string;
  /** Whether the tables that it was made from have changed since. */
  dataChanged: boolean;
  record: RecordOf<Name>;
}

/** The records of an analysis's history that have loaded, the latest first. */
export function useHistory<Name extends AnalysisName>(name: Name): Kept<Name>[] {
  const { id: project, histories } = useProject();
  const entries = histories[name] ?? [];
  const records = useQueries({
    queries: entries.map(({ blob }) => ({
      ...STORED,
      queryKey: ['record', project, blob],
      queryFn: () => call('historyRecord', { project, name, blob }),
    })),
  });
  return entries.flatMap((entry, at) =>
    records[at].data ? { ...entry, record: records[at].data as RecordOf<Name> } : [],
  );
}
