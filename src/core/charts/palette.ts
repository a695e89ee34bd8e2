export interface Palette {
  text: string;
  muted: string;
  grid: string;
  background: string;
  accent: string;
  alarmGlow: string;
  /** Okabe and Ito's colours, which stay distinct for colour-blind readers. */
  series: string[];
  /** For classes 1 to 5. Lightness runs one way, so the order survives colour blindness and grey printing. */
  risk: string[];
  /** For the best grade, those between and the last, each dark or light enough to bear `gradeText`. */
  grades: [string, string, string];
  gradeText: [string, string, string];
}

/** The place in `series` of vermilion, for points that need attention. */
export const WARNING_SERIES = 5;

export const LIGHT: Palette = {
  text: '#1f2933',
  muted: '#5f6b7a',
  grid: '#e4e8ec',
  background: '#ffffff',
  accent: '#1864ab',
  alarmGlow: '#fbd9de',
  series: ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00'],
  risk: ['#c2ccd6', '#e8b94a', '#ee7f33', '#c9304b', '#5c1470'],
  grades: ['#a9d3ee', '#f0b63f', '#b3203c'],
  gradeText: ['#10202c', '#10202c', '#ffffff'],
};

export const DARK: Palette = {
  text: '#dde3ea',
  muted: '#9aa6b4',
  grid: '#313842',
  background: '#1b1f24',
  accent: '#74c0fc',
  alarmGlow: '#4d222b',
  series: ['#56b4e9', '#e69f00', '#2fbf96', '#cc79a7', '#f0e442', '#f07f3c'],
  risk: ['#46525f', '#8455b0', '#d9507e', '#fb923c', '#fdee5a'],
  grades: ['#2b5876', '#d9a22e', '#c9304b'],
  gradeText: ['#ffffff', '#10202c', '#ffffff'],
};

/** The colours for one of `grades` grades. A grade of 0, for a day that has none, gets the grid's grey. */
export function gradeColours(grade: number, grades: number, palette: Palette): { background: string; color: string } {
  const level = grade === grades ? 2 : Math.min(1, grade - 1);
  return { background: palette.grades[level] ?? palette.grid, color: palette.gradeText[level] ?? palette.text };
}
