import { extensionOf, stemOf } from '../../core/formats/format';
import type { Kind } from '../../core/import/kinds';
import { t } from '../../core/wording/translate';
import { call } from '../api/client';
import { importFiles, type NamedFile } from '../api/files';
import { changeProject } from '../api/project';
import { go } from './route';

/** With no project open it makes one, and removes it again if the files turn out to be no use. */
export async function addFiles(
  shown: string | undefined,
  files: NamedFile[],
  kind?: Kind,
  screen = 'data',
): Promise<void> {
  if (files.length === 0) return;
  const whole = files.find(({ name }) => extensionOf(name) === 'mainstay');
  const open = whole ? undefined : shown;
  let project = open;
  const added = await changeProject(async () => {
    project ??= (
      await call('createProject', { name: stemOf(files[0].name.split('/')[0]).trim().slice(0, 100) || t`Untitled` })
    ).id;
    return importFiles(project, whole ? [whole] : files, kind);
  });
  if (added) go({ project, screen: whole ? 'overview' : screen });
  else if (!open && project) await call('deleteProject', { project });
}
