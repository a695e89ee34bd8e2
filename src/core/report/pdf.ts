import { SVGRenderer } from 'echarts/renderers';
import pdfmake, { type Content, type TableCell } from 'pdfmake';
import { init, use } from '../charts/engine';
import { LIGHT } from '../charts/palette';
import type { Chart } from '../charts/plot';
import { dateText } from '../wording/dates';
import { fixed } from '../wording/numbers';
import { t, translate } from '../wording/translate';
import type { Block, ReportInputs, ReportTable, Section } from './blocks';
import { mapSvg } from './map';
import { SECTION_LABELS, type SectionName } from './settings';

use(SVGRenderer);

/** A4, in points. */
const [MARGIN, WIDTH, GAP] = [42, 511, 12];
/** Charts are laid out larger and scaled down, since their type is sized for a screen. */
const CHART_ZOOM = 1.5;
/** These carry on from the section before. */
const FLOWING: SectionName[] = ['series', 'data'];
const LONGEST_WORD = 22;

function chartSvg(chart: Chart, width: number, height: number): string {
  const instance = init(null, null, {
    renderer: 'svg',
    ssr: true,
    width: CHART_ZOOM * width,
    height: CHART_ZOOM * height,
  });
  const option = chart.option(LIGHT);
  const names = [option.legend].flat().flatMap((legend) => legend?.data ?? []);
  const wraps = names.length > 1 && 7 * names.join('     ').length > CHART_ZOOM * width;
  instance.setOption({
    ...option,
    grid: { ...option.grid, ...(wraps && { top: 50 }) },
    legend: { ...option.legend, type: 'plain', itemGap: 6 },
  });
  const svg = instance.renderToSVGString();
  instance.dispose();
  return svg.replace(/<style[\s\S]*?<\/style>/, '');
}

/** A long id or name has no space to break at, and would push its table off the page. */
function breakable(text: string): string {
  return text.slice(0, 300).replace(new RegExp(`\\S{${LONGEST_WORD}}(?=\\S)`, 'gu'), '$&\n');
}

function tableContent({ title, headers, rows, most = Infinity, wide = 0 }: ReportTable): Content {
  const shown = rows.slice(0, most);
  const alignment = (column: number) => (typeof rows[0][column] === 'string' ? 'left' : 'right');
  const text = (cell: string) => (/^[0-9a-f]{64}$/.test(cell) ? cell : breakable(cell));
  const body: TableCell[][] = [
    headers.map((header, column) => ({ text: header, bold: true, color: LIGHT.muted, alignment: alignment(column) })),
    ...shown.map((cells) =>
      cells.map(
        (cell, column): TableCell => ({
          text: typeof cell === 'string' ? text(cell) : cell.text,
          alignment: alignment(column),
        }),
      ),
    ),
  ];
  const layout = {
    hLineWidth: (line: number) => (line > 0 ? 0.5 : 0),
    vLineWidth: () => 0,
    hLineColor: () => LIGHT.grid,
    paddingTop: () => 1.5,
    paddingBottom: () => 1.5,
  };
  return {
    unbreakable: shown.length <= 14,
    stack: [
      { text: shown.length < rows.length ? t`${title}: the first ${fixed(shown.length)}` : title, style: 'heading' },
      {
        fontSize: 8,
        layout,
        marginBottom: 8,
        table: {
          headerRows: 1,
          dontBreakRows: true,
          widths: headers.map((_, column) => (column === wide ? '*' : 'auto')),
          body,
        },
      },
    ],
  };
}

function blockContent(block: Block): Content {
  if ('table' in block) return tableContent(block.table);
  if ('text' in block) return { text: block.text, style: block.tone ?? 'body' };
  if ('figures' in block)
    return {
      marginBottom: 6,
      columns: block.figures.map(({ value, label }) => [
        { text: value, fontSize: 20, bold: true },
        { text: label, style: 'note' },
      ]),
    };
  const figures =
    'maps' in block
      ? block.maps.map((map) => ({ title: map.title, draw: (width: number) => mapSvg(map, width, block.height) }))
      : block.charts.map((chart) => ({
          title: chart.label,
          draw: (width: number) => chartSvg(chart, width, block.height),
        }));
  const width = (WIDTH - GAP * (figures.length - 1)) / figures.length;
  const columns = figures.map(({ title, draw }) => ({
    width,
    stack: [...(title ? [{ text: title, style: 'heading', fontSize: 9 }] : []), { svg: draw(width), width }],
  }));
  return { unbreakable: true, stack: [{ columns, columnGap: GAP, marginBottom: 4 }] };
}

/** `fonts` are the files of a regular and a bold face; `logo` is a PNG or JPEG. */
export async function writePdf(
  sections: Section[],
  { title, forecast }: ReportInputs,
  fonts: [string, string],
  logo?: Uint8Array,
): Promise<Uint8Array> {
  const [normal, bold] = fonts;
  pdfmake.setFonts({ Noto: { normal, bold, italics: normal, bolditalics: bold } });
  pdfmake.setUrlAccessPolicy(() => false);
  pdfmake.setLocalAccessPolicy((path) => fonts.includes(path));
  const subtitle = t`Forecast from ${dateText(forecast.asOf)}`;
  const emblem: Content[] = logo
    ? [
        {
          image: `data:image/png;base64,${Buffer.from(logo).toString('base64')}`,
          fit: [120, 48],
          alignment: 'right',
          width: 120,
        },
      ]
    : [];
  const content: Content[] = [
    {
      columns: [
        [
          { text: breakable(title), fontSize: 20, bold: true },
          { text: subtitle, style: 'note' },
        ],
        ...emblem,
      ],
      marginBottom: 4,
    },
    ...sections.flatMap(({ name, blocks }, at): Content[] => [
      {
        text: translate(SECTION_LABELS[name]),
        style: 'section',
        outline: true,
        headlineLevel: 1,
        pageBreak:
          at > 0 && !FLOWING.includes(name) && !(name === 'dmas' && !blocks.some((block) => 'maps' in block))
            ? 'before'
            : undefined,
      },
      ...blocks.map(blockContent),
    ]),
  ];
  return pdfmake
    .createPdf({
      pageSize: 'A4',
      pageMargins: [MARGIN, 36, MARGIN, 44],
      // Dated by its forecast, so that the same inputs give the same file.
      info: { title, creator: 'Mainstay', producer: 'Mainstay', creationDate: new Date(forecast.asOf) },
      defaultStyle: { font: 'Noto', fontSize: 9.5, lineHeight: 0.95, color: LIGHT.text },
      styles: {
        section: { fontSize: 14, bold: true, color: LIGHT.accent, margin: [0, 6, 0, 4] },
        heading: { fontSize: 10.5, bold: true, margin: [0, 7, 0, 2] },
        body: { marginBottom: 4 },
        note: { fontSize: 8, color: LIGHT.muted, marginBottom: 4 },
        warning: { color: LIGHT.grades[2], bold: true, margin: [0, 2, 0, 2] },
      },
      footer: (page, pages) => ({
        style: 'note',
        margin: [MARGIN, 14, MARGIN, 0],
        columns: [title, { text: `${page} / ${pages}`, alignment: 'right', width: 50 }],
      }),
      content,
    })
    .getBuffer();
}
