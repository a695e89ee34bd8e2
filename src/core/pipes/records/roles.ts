import { LOCATION_ROLES } from '../../table/location';
import type { RoleSpec } from '../../table/roles';
import { msg } from '../../wording/message';

/** The least `nameScore` of a header that matches one of a role's `names`, and not only a vague one. */
export const CLEAR_NAME_SCORE = 3;

const PIPE_ID_NAMES = `pipe_id, fk_pipe, id_pipe, pipe_no, pipe_number, pipe_code, pipe_ref, main_id, water_main_id, watmain_id,
  asset_id, asset_no, asset_number, facility_id, link_id, ma ong, ma doan ong, ma duong ong, ma tuyen ong, id ong, id duong ong,
  so hieu ong, ma tai san, id conduite, id troncon, 管线编号, 管段编号, 管道编号, 管线号, 管段号, 管道id, 管线id, 资产编号`;

/** The roles that a pipe register and a list of breaks can both have. */
const SHARED = {
  material: {
    label: msg`Material`,
    content: 'any',
    names: 'material, pipe_material, matl, vat lieu, vat lieu ong, chat lieu, materiau, 材质, 管材, 材料',
    vague: 'mat, pipe_type',
    never: /\b(lin(ed|er|ing)|coat\w*|bed\w*|backfill|repair|soil|surface)\b/,
  },
  diameter_mm: {
    label: msg`Diameter`,
    content: 'number',
    names: `diameter_nominal, nominal_diameter, diameter, pipe_diameter, pipe_size, diam, dia, asset_size, main_size, co ong,
      duong kinh, duong kinh ong, duong kinh danh nghia, diametre, 管径, 直径, 口径`,
    vague: 'dn, size, d, kich thuoc',
    never: /\b(feed\w*|hole|valve|clamp)\b/,
  },
  status: {
    label: msg`Status`,
    content: 'any',
    names: 'status, lifecycle_status, life_cycle_status, trang thai, tinh trang, statut, etat, 状态',
    never: /\b(date|initial)\b/,
  },
} satisfies Record<string, RoleSpec>;

export const PIPE_ROLES = {
  pipe_id: {
    label: msg`Pipe id`,
    content: 'any',
    names: `${PIPE_ID_NAMES}, segment_id`,
    vague: 'id, pipe, ma, 编号, code, ref, name, label, object_id, fid, gid, oid, global_id, entity_handle, stt, 序号',
    never: /\b(road|street|parent)\b/,
  },
  dma: {
    label: msg`DMA or zone`,
    content: 'any',
    names:
      'dma, dma_id, dma_name, dma_code, ma dma, ten dma, pressure_zone, supply_zone, district_metered_area, ma vung, vung ap luc, 分区, 计量区',
    vague: 'zone, zone_id, district, sector, secteur, area, vung, khu vuc, 区域',
  },
  ...SHARED,
  length_m: {
    label: msg`Length`,
    content: 'number',
    names:
      'length, pipe_length, measured_length, chieu dai, do dai, longueur, 长度, 管长, length_2d, shape_length, shape_stlength, st_length',
    vague: 'len, l, dai, shape_len',
  },
  installed: {
    label: msg`Installed`,
    content: 'date',
    names: `installed, install_date, installation_date, date_installed, install_year, installation_year, year_installed, laid,
      date_laid, year_laid, year_built, year_construction, construction_year, construction_date, in_service_date, commissioned,
      inst_year, inst_date, install_yr, installation, install, nam lap dat, ngay lap dat, nam lap, nam thi cong, nam xay dung,
      nam su dung, ngay hoan cong, lap dat, annee pose, date pose, 敷设年代, 敷设日期, 敷设年份, 埋设日期, 埋设年代, 安装日期, 安装年份,
      建设年代, 竣工日期, 敷设, 铺设, 埋设, 安装`,
    vague: 'year, built, vintage, yr, nam, annee, date, 年份, 年代',
    never: /\b(by|anode|lin(ed|er|ing))\b/,
  },
  retired: {
    label: msg`Retired`,
    content: 'date',
    names: `retired, retired_date, retire_date, retirement_date, date_retired, abandoned, abandon_date, removed, removal_date,
      decommissioned, replaced, year_end, ngay huy, nam huy, ngay thay the, ngung su dung, 废弃, 报废, 拆除`,
    vague: 'end_date',
    never: /\bby\b/,
  },
  street: {
    label: msg`Street`,
    content: 'any',
    names:
      'street, street_name, road, road_name, road_segment_id, ten duong, tuyen duong, ma duong, rue, 道路, 路名, 街道',
    vague: 'duong, pho',
    never: /\b(class|type|surface|width|closed|cross\w*)\b/,
  },
  function: {
    label: msg`Main or service`,
    content: 'any',
    names:
      'function, pipe_function, pipe_class, line_type, asset_type, chuc nang, loai ong, cap ong, fonction, 管线类型, 管道类型, 用途',
    vague: 'type, class, kind, use, subtype, category, loai, 类型',
  },
  criticality: {
    label: msg`Criticality`,
    content: 'any',
    names: 'criticality, consequence, cof, importance, muc do quan trong, 重要性',
  },
  customers: {
    label: msg`Customers`,
    content: 'number',
    names: 'customers, customer_count, properties, households, so khach hang, so ho, 用户数',
    vague: 'connections, meters_served, count',
  },
  from_node: {
    label: msg`From node`,
    content: 'any',
    names:
      'from_node, start_node, start_node_name, node_1, us_node, upstream_node, fk_node_a, nut dau, diem dau, 起点号, 起点',
    vague: 'from',
    never: /\b[xyz]\b|高程|埋深/,
  },
  to_node: {
    label: msg`To node`,
    content: 'any',
    names:
      'to_node, end_node, end_node_name, node_2, ds_node, downstream_node, fk_node_b, nut cuoi, diem cuoi, 终点号, 终点',
    vague: 'to',
    never: /\b[xyz]\b|高程|埋深/,
  },
  ...LOCATION_ROLES,
} satisfies Record<string, RoleSpec>;

export const BREAK_ROLES = {
  pipe_id: { label: msg`Pipe id`, content: 'any', names: PIPE_ID_NAMES, vague: 'pipe, main, asset, segment_id, ong' },
  date: {
    label: msg`Date`,
    content: 'date',
    names: `break_date, incident_date, failure_date, burst_date, leak_date, date_of_break, event_date, detection_date, date_reported,
      reported_date, report_date, full_date, ngay phat hien, ngay su co, ngay be, ngay vo, ngay bao, 爆管时间, 爆管日期, 发生时间, 发现时间,
      发现日期, 报修时间, date, datetime, timestamp, repair_date, ngay sua chua, ngay sua, 维修日期, 日期, occurred, reported, detected`,
    vague: 'ngay, thoi gian, 时间, when, time, day, break_year, year, nam, 年份',
    never: /\b(install\w*|laid|built|status|edit\w*|modif\w*|updated?|lap|test\w*|construction|last)\b|敷设|安装|埋设/,
  },
  cause: { label: msg`Cause`, content: 'any', names: 'cause, break_cause, failure_cause, reason, nguyen nhan, 原因' },
  type: {
    label: msg`Main or service`,
    content: 'any',
    names: 'break_type, leak_type, asset_type, loai su co, loai ong, 类型',
    vague: 'type, loai',
  },
  ...SHARED,
  ...LOCATION_ROLES,
} satisfies Record<string, RoleSpec>;

export const AREA_ROLES = {
  dma: { ...PIPE_ROLES.dma, label: msg`Name`, vague: `${PIPE_ROLES.dma.vague}, name, ten, 名称, id, code` },
  wkt: LOCATION_ROLES.wkt,
} satisfies Record<string, RoleSpec>;

export const LABELLED_ROLES = {
  target: {
    label: msg`Outcome (0 or 1)`,
    content: 'any',
    names: 'target, label, broke, broken, failed, outcome',
    vague: 'f, failure, break, class, y',
  },
  pipe_id: PIPE_ROLES.pipe_id,
  ...LOCATION_ROLES,
} satisfies Record<string, RoleSpec>;

export type PipeRole = keyof typeof PIPE_ROLES;
export type BreakRole = keyof typeof BREAK_ROLES;
