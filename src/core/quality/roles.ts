import { LOCATION_ROLES } from '../table/location';
import type { Mapping } from '../table/mapping';
import { sampleCells } from '../table/profile';
import { assignRoles, nameScore, type RoleSpec, type Roles } from '../table/roles';
import type { Table } from '../table/table';
import { TIME_ROLES, withDateColumn } from '../table/timestamps';
import { msg } from '../wording/message';

const BESIDE_THE_POINT = /\b(limit|flag|qualifier|status|method|unit|units)\b/;

export const INDICATOR_ROLES = {
  turbidity: {
    label: msg`Turbidity`,
    content: 'any',
    names: 'turbidity, turb, do duc, turbidite, 浊度, 浑浊度',
    vague: 'ntu',
    never: BESIDE_THE_POINT,
  },
  ph: { label: 'pH', content: 'any', names: 'ph, ph_value, do ph, ph值', never: BESIDE_THE_POINT },
  chlorine: {
    label: msg`Chlorine`,
    content: 'any',
    names: 'free_chlorine, residual_chlorine, chlorine_residual, chlorine, clo du, chlore, 余氯, 游离氯',
    vague: 'cl2, clo, frc',
    never: /\b(dos\w+|dioxide|combined|limit|flag|unit)\b/,
  },
  cod_mn: {
    label: 'CODMn',
    content: 'any',
    names:
      'cod_mn, permanganate, oxygen_consumption, oxidisability, pecmanganat, permanganat, do oxy hoa, 高锰酸盐指数, 耗氧量',
    never: BESIDE_THE_POINT,
  },
  temperature: {
    label: msg`Temperature`,
    content: 'any',
    names: 'water_temperature, temperature, temp, nhiet do, 水温, 温度',
    never: BESIDE_THE_POINT,
  },
  ecoli: { label: 'E. coli', content: 'any', names: 'e_coli, escherichia, 大肠埃希', never: BESIDE_THE_POINT },
  coliform: { label: msg`Coliforms`, content: 'any', names: 'coliform, coliforms, 大肠菌群', never: BESIDE_THE_POINT },
  weather: { label: msg`Weather`, content: 'any', names: 'weather, thoi tiet, meteo, 天气' },
} satisfies Record<string, RoleSpec>;

export const QUALITY_ROLES = {
  ...TIME_ROLES,
  site: {
    label: msg`Site`,
    content: 'any',
    names:
      'site, sample_site, site_id, site_name, station, sample_point, sampling_point, diem lay mau, vi tri, tram, 站点名称, 站点, 采样点, 监测点, 断面',
    vague: 'location, point, plant, works, nha may, diem',
  },
  ...INDICATOR_ROLES,
  parameter: {
    label: msg`Parameter (long form)`,
    content: 'any',
    names: 'parameter, determinand, analyte, indicator, characteristic_name, chi tieu, thong so, 指标, 检测项目',
    vague: 'variable, test, 项目',
  },
  value: {
    label: msg`Value (long form)`,
    content: 'any',
    names: 'value, result, ket qua, gia tri, 检测值, 检测结果',
    vague: 'reading, 结果, 数值',
    never: /\b(ph|limit|unit|status|qualifier)\b/,
  },
  unit: { label: msg`Unit (long form)`, content: 'any', names: 'unit, units, don vi, 单位', vague: 'uom' },
  lon: LOCATION_ROLES.lon,
  lat: LOCATION_ROLES.lat,
} satisfies Record<string, RoleSpec>;

export type QualityRoles = Roles<keyof typeof QUALITY_ROLES>;

export function qualityRoles(table: Table, { roles }: Mapping): QualityRoles {
  return withDateColumn(table, assignRoles(table, QUALITY_ROLES, roles), roles);
}

export function looksLikeQuality(table: Table): boolean {
  const { date, parameter, value, ...roles } = qualityRoles(table, {});
  const telling = ['turbidity', 'ph', 'chlorine', 'cod_mn', 'ecoli', 'coliform'] as const;
  const named = (cell: string) => telling.some((role) => nameScore(cell, INDICATOR_ROLES[role]) > 0);
  return (
    !!date && (telling.some((role) => roles[role]) || (!!parameter && !!value && sampleCells(parameter).some(named)))
  );
}
