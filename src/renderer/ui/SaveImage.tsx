import { ActionIcon } from '@mantine/core';
import { IconPhotoDown } from '@tabler/icons-react';
import { t } from '../../core/wording/translate';
import { download } from '../api/files';

/** Lies in the corner of a chart or map, and shows when that is pointed at. */
export function SaveImage({ name, draw }: { name: string; draw(): HTMLCanvasElement | undefined }) {
  return (
    <ActionIcon
      className="save-image"
      pos="absolute"
      variant="default"
      title={t`Save as an image`}
      aria-label={t`Save as an image: ${name}`}
      onClick={() => draw()?.toBlob((blob) => blob && download(blob, `${name}.png`))}
    >
      <IconPhotoDown size={16} />
    </ActionIcon>
  );
}
