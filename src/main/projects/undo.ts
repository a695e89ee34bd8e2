// Adding or removing files can be undone. Each step holds only what it changed, so later edits to the rest survive it.

import type { Settings } from '../../core/analysis/list';
import { settingsSchema } from '../../core/analysis/list';
import { ATTACHMENTS } from '../../core/analysis/workspace';
import { InputError } from '../../core/errors';
import type { Update } from '../../core/import/updates/update';
import { msg } from '../../core/wording/message';
import type { Project, ProjectSource, UndoStep } from './project';

/** The files of a step are kept on disk until it drops off the end. */
const MOST_STEPS = 3;

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** `after`, with the step that would take it back to `before`. */
export function withUndo(before: Project, after: Project, updates: Update[] = []): Project {
  const lacks = (project: Project, { id }: ProjectSource) => !project.sources.some((source) => source.id === id);
  const groups = Object.keys(after.settings) as (keyof Settings)[];
  const step: UndoStep = {
    id: crypto.randomUUID(),
    added: after.sources.filter((source) => lacks(before, source)).map(({ id }) => id),
    removed: before.sources.flatMap((source, at) => (lacks(after, source) ? { at, source } : [])),
    attachments: ATTACHMENTS.filter((name) => !isSame(before[name], after[name])).map((name) => ({
      name,
      was: before[name],
    })),
    settings: groups
      .filter((group) => !isSame(before.settings[group], after.settings[group]))
      .map((group) => ({ group, was: before.settings[group], became: after.settings[group] })),
    updates,
  };
  const isEmpty = [step.added, step.removed, step.attachments, step.settings].every(({ length }) => length === 0);
  return isEmpty ? after : { ...after, undo: [step, ...after.undo].slice(0, MOST_STEPS) };
}

/** The order of sources says which export is the later, so each goes back where it was. */
function withRestored(sources: ProjectSource[], removed: UndoStep['removed']): ProjectSource[] {
  return removed.reduce((list, { at, source }) => list.toSpliced(at, 0, source), sources);
}

/** Takes back the latest step, which must be the one that the user saw. */
export function undone(project: Project, stepId: string): Project {
  const [step, ...earlier] = project.undo;
  if (step?.id !== stepId)
    throw new InputError(msg`The files have changed again since. Look at them, and undo the latest change first.`);
  const settings: Record<string, unknown> = { ...project.settings };
  for (const { group, was, became } of step.settings) if (isSame(settings[group], became)) settings[group] = was;
  return {
    ...project,
    ...Object.fromEntries(step.attachments.map(({ name, was }) => [name, was])),
    sources: withRestored(
      project.sources.filter(({ id }) => !step.added.includes(id)),
      step.removed,
    ),
    settings: settingsSchema.parse(settings),
    undo: earlier,
  };
}

/** Brings back the sources that were removed when this one was added, since it is now said not to replace them. */
export function withReplacedRestored(project: Project, sourceId: string): Project {
  const step = project.undo.find(({ added }) => added.includes(sourceId));
  const kind = project.sources.find(({ id }) => id === sourceId)?.kind;
  if (!step) return project;
  const restored = step.removed.filter(({ source }) => source.kind === kind);
  const rest = { ...step, removed: step.removed.filter((entry) => !restored.includes(entry)), updates: [] };
  return {
    ...project,
    sources: withRestored(project.sources, restored),
    undo: project.undo.map((other) => (other === step ? rest : other)),
  };
}
