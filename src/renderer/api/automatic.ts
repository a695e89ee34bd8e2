import { useEffect, useState } from 'react';
import type { AnalysisName } from '../../core/analysis/list';
import { runningJobs } from './events';
import { analyse, useProject } from './project';

/**
 * Keeps a quick analysis up to date, and says whether it is at work. It tries once for each change, so that a failure
 * or Cancel does not loop.
 */
export function useAutomatic(name: AnalysisName, wanted: boolean): boolean {
  const { id, bases, results } = useProject();
  const running = runningJobs.use().some((job) => job.project === id && job.name === name);
  const [tried, setTried] = useState({ key: '', over: true });
  const key = `${bases[name]} ${results[name]?.blob}`;
  const due = wanted && results[name]?.stale !== false && !running && tried.over && tried.key !== key;
  useEffect(() => {
    if (!due) return;
    setTried({ key, over: false });
    void analyse(id, name, { keepNotice: true }).then(() => setTried({ key, over: true }));
  }, [id, name, due, key]);
  return due || running || !tried.over;
}
