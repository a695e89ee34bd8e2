import { useWindowEvent } from '@mantine/hooks';
import { useState } from 'react';
import { t } from '../../core/wording/translate';
import { droppedFiles, pickFiles } from '../api/files';
import { attempt } from '../api/notices';
import { addFiles } from './add-files';

/** Takes files dropped anywhere in the window. */
export function DropTarget({ project }: { project?: string }) {
  const [over, setOver] = useState(false);
  useWindowEvent('dragover', (event) => {
    event.preventDefault();
    setOver(event.dataTransfer?.types.includes('Files') ?? false);
  });
  useWindowEvent('dragleave', (event) => event.relatedTarget || setOver(false));
  useWindowEvent('drop', async (event) => {
    event.preventDefault();
    setOver(false);
    const { dataTransfer } = event;
    await addFiles(project, (dataTransfer && (await attempt(() => droppedFiles(dataTransfer)))) ?? []);
  });
  useWindowEvent('menu:add-files', async () => addFiles(project, await pickFiles()));
  return over ? (
    <div className="drop-veil">{t`Drop to ${project ? t`add to this project` : t`start a project`}`}</div>
  ) : null;
}
