// Small files with the headers, codes, and styles of date and number of public exports. Every row is made up.

export const ROWS = 40;

const rowsOf = (row, count = ROWS) => Array.from({ length: count }, (_, at) => row(at));
const lines = (header, row, count = ROWS) => [header, ...rowsOf(row, count)].join('\n');
const pick = (at, ...values) => values[at % values.length];
const two = (value) => String(value).padStart(2, '0');
const timeOf = (hours) => new Date(Date.UTC(2016, 0, 13, hours));
const dayOf = (days) =>
  timeOf(24 * days)
    .toISOString()
    .slice(0, 10);

/** The pipes run east, a block apart, and break number n lies on pipe number n. */
const pointOn = (at, [lon, lat]) => [lon + 0.0005, lat + at / 1000].map((value) => Number(value.toFixed(6)));
const lineOf = (at, [lon, lat]) => [lon, lon + 0.001].map((x) => [x, pointOn(at, [lon, lat])[1]]);
const wktOf = (at, town) => lineOf(at, town).map((point) => point.join(' '));

function geoJson(crs, feature) {
  const features = rowsOf((at) => ({ type: 'Feature', ...feature(at) }));
  return JSON.stringify({ type: 'FeatureCollection', crs: { type: 'name', properties: { name: crs } }, features });
}

export const TOWNS = {
  calgary: [-114.06, 51],
  kingston: [-76.77, 18],
  losAngeles: [-118.3, 34],
  mexico: [-99.17, 19.36],
  toronto: [-79.4, 43.7],
};

/** A plain register, for the logs of a town that publishes no lines. */
export const mainsOf = (town) =>
  lines('pipe_id,material,diameter_mm,installed,wkt', (at) => `P${at},CI,150,1950,"LINESTRING (${wktOf(at, town)})"`);

/** A plain log, for the registers of a town whose breaks are not among these. */
export const breaksOn = (id) => lines('pipe_id,break_date', (at) => `${id(at)},${dayOf(50 * at)}`);

export const EXPORTS = {
  'calgary-mains.csv': lines('YEAR,GLOBALID,STATUS_IND,MATERIAL,LENGTH,P_ZONE,DIAM,MULTILINESTRING', (at) =>
    [
      1930 + at,
      `4a39c3f6-25ae-4a01-831b-6eb2d97315${two(at)}`,
      'ACTIVE',
      pick(at, 'PVC', 'CI'),
      70.0312 + at / 16,
      pick(at, 'NORTH HILL', 'NORTH HILL', 'WEST HILL', ''),
      pick(at, 200, 150, 250, 150, '"1,200"', 150, 300, 0),
      `"MULTILINESTRING ((${wktOf(at, TOWNS.calgary)}))"`,
    ].join(),
  ),

  'toronto-mains.csv': lines(
    '_id,Watermain Asset Identification,Watermain Type,Watermain Diameter,Watermain Material,Watermain Install Date,Watermain Construction Year,Watermain Measured Length,Watermain Location Description,geometry',
    (at) => {
      const shape = JSON.stringify({ type: 'MultiLineString', coordinates: [lineOf(at, TOWNS.toronto)] });
      return [
        at + 1,
        `LN${7000 + 3 * at}`,
        0,
        pick(at, 150, 300, 200),
        pick(at, 'CI', 'CICL', 'DIP', 'DICL', 'PVC', 'CPP', 'UNK', 'None'),
        `${1920 + at}-01-01`,
        1920 + at,
        80.5 + at / 8,
        pick(at, 'ELM ST', 'OAK AVE'),
        `"${shape.replaceAll('"', '""')}"`,
      ].join();
    },
  ),

  'los-angeles-trunks.csv': lines(
    'LENGTH,OWNER,LAST_UPDAT,STATUS,USE_TYPE,PIPE_DIAME,PIPE_DIA_1,PIPE_LENGT,PIPE_THICK,JOINT_METH,PIPE_TYPE,PIPE_MATER,PIPE_LININ,PIPE_PLR_Y,PIPE_LOGIC,SOILRES,LoF_G,CoF_G,BRE_G,GrDate',
    (at) =>
      `0, ,${pick(at, '12/30/1899 0:00:00', '')}, ,${pick(at, 'TRUNK', 'TRUNK', 'BO')},${pick(at, 96, 72, 24, 60, 42, 54, 84)}, ,${100 + at * 7.03125},0.375, ,${at === 30 ? 'N/A' : ' '},STL,CL,${2003 + (at % 5)}, ,${1500 + 13 * at},C,${pick(at, 'B', 'D', 'F')},C,20-Jun-13`,
  ),

  'fortaleza-mains.geojson': geoJson('urn:ogc:def:crs:EPSG::31984', (at) => ({
    properties: {
      id: 50 + at,
      cod_pipe: 357 + 2 * at,
      node1: at === 0 ? 'UTR-9' : String(300 + at),
      node2: String(301 + at),
      length: 220.25,
      diameter: pick(at, 350, 600),
      roughness: 100,
      minorloss: 0,
      status: 'Open  ',
      cod_material: pick(at, null, 12, 12, 7),
      cod_diametro: pick(at, 20, 26),
    },
    geometry: { type: 'LineString', coordinates: [at, at + 1].map((node) => [541000.5 + 220 * node, 9572000.5]) },
  })),

  'calgary-breaks.csv': lines('BREAK_DATE,BREAK_TYPE,STATUS,point', (at) =>
    [
      `${1978 + at}/${two(1 + (at % 12))}/01`,
      pick(at, 'C', 'AC', 'B', 'E', 'A', 'S'),
      pick(at, 'ACTIVE', 'ACTIVE', 'RETIRED'),
      `POINT (${pointOn(at, TOWNS.calgary).join(' ')})`,
    ].join(),
  ),

  'los-angeles-leaks.csv': lines(
    'LEAK_ID,RPT_TYPE,RPT_DATE,ADDRESS,MAIN_ST,CROSS_ST,PIPE_SIZE,PIPE_TYPE,YR_INST,PLR_INST,LEAK_TYPE,LEAK_QUANT,ANOD_INST,COAT_TYPE,COAT_COND,SOIL_TYPE,FOREMAN,WSM_NBR,REPAIR_HRS,MAN_HRS,REMARKS,LAT,LON',
    (at) =>
      [
        41000 + 7 * at,
        'MAIN',
        `${1 + (at % 28)}-${pick(at, 'Jan', 'Apr', 'Jul', 'Oct')}-${10 + Math.floor(at / 8)}`,
        `${100 + at} ELM ST,12' W/CL ELM ST,${at}' N/N OAK AVE`,
        pick(at, 6, 6, 8, 4, ''),
        pick(at, 'C.I.', 'C.I.', 'A.C.', 'STEEL', ''),
        pick(at, 1926, 1951, ''),
        40000 + 311 * at,
        pick(at, 'ROUND CRACK', '"CLAMP, ROUND CRACK"', 'SPLIT', ''),
        `1,,,,CLAY,CREW A,150-1${two(at)},4.5,9`,
        '"FOUND SPLIT ON 6"" MAIN, HOOKED UP SERVICE."',
        at % 10 === 9 ? ',' : pointOn(at, TOWNS.losAngeles).reverse(),
      ].join(),
  ),

  'mexico-reports.csv': lines(
    'folio_incidente,fecha_registro_incidente,id_reporte,fecha_reporte,hora_reporte,clasificacion,reporte,medio_recepcion,alcaldia_catalogo,colonia_catalogo,longitud,latitud',
    (at) =>
      [
        `I-${dayOf(20 * at).replaceAll('-', '')}-00${two(at)}`,
        dayOf(20 * at + 1),
        `R-${dayOf(20 * at).replaceAll('-', '')}-01${two(at)}`,
        dayOf(20 * at),
        `18:${two(at)}:08`,
        pick(at, 'Agua Potable,Fuga', 'Agua Potable,Falta de agua', 'Agua Potable,Fuga', 'Drenaje,Drenaje Obstruido'),
        'Call Center',
        pick(at, 'Benito Juárez,Del Valle Sur', 'Álvaro Obregón,Florida', 'NA,NA'),
        pointOn(at, TOWNS.mexico),
      ].join(),
  ),

  'kingston-leaks.geojson': geoJson('EPSG:4326', (at) => ({
    geometry: { type: 'Point', coordinates: pointOn(at, TOWNS.kingston) },
    properties: {
      OBJECTID: 145 + at,
      FID: 5258 + at,
      LOG_DATE: null,
      LOCAT_DESC: `${at + 1} ELM ROAD KINGSTON 6`,
      REMARKS: ' ',
      LEAK_STATUS: pick(at, 'rep', 'rep', 'nolk', 'unk', 'oth'),
      LEAK_LOCATION: pick(at, 'Broken Pipe', 'Broken Pipe', 'SRVL', 'VLVL'),
      LEAK_TYPE: pick(at, 'Underground', 'Undg'),
      REPORTED_SRC: 'Customer Service DB',
      PIPE_DIAM: pick(at, null, 101),
      PIPE_MATERIAL: pick(at, null, 'CI', null, 'PVC'),
      REPAIRED_BY: 'ME1',
      ZONE_OFFICE: 'MONA',
      ASSIGNED_DATE: at % 4 === 3 ? null : timeOf(480 * at).getTime() + 429,
      COMPLETED_DATE: at % 4 === 3 ? null : timeOf(480 * at + 2).getTime() + 862,
      CODE: pick(at, `16MNCSD${5258 + at}`, String(5300000 + 17 * at)),
      GlobalID: `afa38472-fd2a-44e7-9d67-af98126775${two(at)}`,
    },
  })),

  'noaa-daily.csv': lines(
    '"STATION","NAME","LATITUDE","LONGITUDE","ELEVATION","DATE","AWND","PRCP","SNOW","TMAX","TMIN","WT01"',
    (at) => {
      const day = at % ROWS;
      const station =
        at < ROWS
          ? '"US1NYXX0001","ELMTON 3.1 NNW, NY US","41.0639","-73.7722","71.0"'
          : '"USW00000002","OAKTON AIRPORT, NY US","41.1669","-73.7075","115.5"';
      const heat = at < ROWS ? ',' : `"${40 + ((day * 7) % 11)}","${25 + ((day * 5) % 9)}"`;
      return `${station},"${dayOf(day)}",,"${pick(day, '0.03', '0.00', '0.41')}","${pick(day, '0.5', '0.0')}",${heat},${pick(day, '', '', '"    1"')}`;
    },
    2 * ROWS,
  ),

  'inmet-hourly.csv': lines(
    [
      'REGIAO:;SE',
      'UF:;SP',
      'ESTACAO:;VILA NOVA',
      'CODIGO (WMO):;A999',
      'LATITUDE:;-21,46111111',
      'LONGITUDE:;-47,57944444',
      'ALTITUDE:;617,61',
      'DATA DE FUNDACAO:;22/09/06',
      'Data;Hora UTC;PRECIPITAÇÃO TOTAL, HORÁRIO (mm);PRESSAO ATMOSFERICA AO NIVEL DA ESTACAO, HORARIA (mB);TEMPERATURA DO AR - BULBO SECO, HORARIA (°C);UMIDADE RELATIVA DO AR, HORARIA (%);VENTO, VELOCIDADE HORARIA (m/s);',
    ].join('\n'),
    (at) =>
      `${dayOf(Math.floor(at / 24)).replaceAll('-', '/')};${two(at % 24)}00 UTC;${pick(at, '0', '0,2', '', '-9999', '1,4')};92${at % 7},7;${17 + (at % 9)},4;${60 + (at % 13)};${at % 4},1;`,
    2 * ROWS,
  ),
};
