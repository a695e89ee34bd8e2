import { squashed } from '../../table/text';

/** Abbreviations that mean different things in different places (F, ST, GS) are left for the user to assign. */
const SPELLINGS = {
  'Cast iron':
    'ci, cas, cip, cast iron, cast, grey iron, gray iron, grey cast iron, gang, gang xam, fonte, fonte grise, fg, 铸铁, 灰口铸铁, 灰铸铁',
  'Ductile iron':
    'di, dip, ductile, ductile iron, ductile cast iron, gang deo, gang cau, fonte ductile, fd, 球墨铸铁, 球墨',
  PVC: 'pvc, upvc, pvcu, polyvinyl chloride, nhua pvc, nhua upvc, 聚氯乙烯',
  'PVC-O': 'pvco, opvc',
  PE: 'pe, polyethylene, polythene, nhua pe, 聚乙烯',
  HDPE: 'hdpe, pehd, high density polyethylene, nhua hdpe, 高密度聚乙烯',
  'Asbestos cement': 'ac, acp, asbestos, asbestos cement, transite, amiang, xi mang amiang, amiante ciment, 石棉水泥',
  Steel: 'steel, stl, thep, acier, 钢',
  'Galvanised steel':
    'galv, galvanised, galvanized, galvanised steel, galvanized steel, thep ma kem, thep trang kem, sat trang kem, acier galvanise, 镀锌, 镀锌钢',
  Copper: 'cu, cop, copper, dong, cuivre, 铜',
  Concrete: 'concrete, conc, be tong, be tong cot thep, btct, beton, 混凝土, 钢筋混凝土, 砼',
  Lead: 'lead, pb, chi, plomb, 铅',
  '': 'unknown, unk, xxx, none, not known, tbd, khong ro, khong xac dinh, chua xac dinh, inc, inconnu, a det, 未知, 不详',
};

const NAMES = new Map(
  Object.entries(SPELLINGS).flatMap(([name, spellings]) =>
    spellings.split(',').map((spelling) => [squashed(spelling), name]),
  ),
);

/** The word for "pipe" before or after a material's name, in Vietnamese, English or Chinese. */
const WORD_FOR_PIPE = /^ong(?=.)|(?<=.)(pipe|管)$/g;

/**
 * Gives the function that turns a spelling into the material's common name. A spelling of "unknown" becomes empty, and
 * one that is not recognised stays as it is. `edits` are the user's own names, by spelling, and come first.
 */
export function materialNamer(edits: Record<string, string> = {}): (spelling: string) => string {
  const edited = new Map(Object.entries(edits).map(([spelling, name]) => [squashed(spelling), name.trim()]));
  return (spelling) => {
    const key = squashed(spelling);
    return edited.get(key) ?? NAMES.get(key.replace(WORD_FOR_PIPE, '')) ?? spelling;
  };
}
