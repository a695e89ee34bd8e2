import { gradeColours } from '../../core/charts/palette';
import { gradeCount, type Standard } from '../../core/quality/standards';
import { t } from '../../core/wording/translate';
import { usePalette } from '../ui/theme';

export function Grade({ grade, standard, large = false }: { grade: number; standard: Standard; large?: boolean }) {
  return (
    <span
      className={large ? 'grade large' : 'grade'}
      role="img"
      aria-label={grade ? t`Grade ${grade}` : t`No grade`}
      style={gradeColours(grade, gradeCount(standard), usePalette())}
    >
      {grade || '?'}
    </span>
  );
}

/** For bacteria, or for an alert. */
export function Flag({ children }: { children: string }) {
  const palette = usePalette();
  return (
    <span className="grade flag" style={gradeColours(2, 2, palette)}>
      {children}
    </span>
  );
}
