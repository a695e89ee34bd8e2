import { Engine, EngineCache } from '../../core/analysis/engine';
import type { Runner } from '../../core/runner';
import type { StoredProject } from '../projects/blob-folder';
import { workspaceOf } from '../projects/blob-folder';

// Kept from job to job, so that correcting a column does not read the files again, and a new budget is quick.
const cache = new EngineCache();

export function engineFor(stored: StoredProject, runner: Runner): Engine {
  cache.datasets.keepOnlyThoseOf(stored.project);
  return new Engine(workspaceOf(stored), { runner, cache });
}
