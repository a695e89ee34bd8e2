// What the values of a status, type or cause column mean, in English, French, Vietnamese and Chinese.
import { parseNumber } from '../../table/numbers';
import { anyWord, squashed } from '../../table/text';

export const isServiceLine =
  anyWord(`service, services, lateral, house connection, communication, branchement, dich vu, ong nhanh,
  ong nganh, 入户, 接户, 用户`);

export const isOutOfService =
  anyWord(`abandoned, abandon, aban, retired, removed, inactive, decommissioned, out of service, not in service,
  proposed, planned, demolished, desaffecte, abandonne, detruit, fictif, hors service, projete, huy, ngung, khong su dung, du kien, 废弃, 报废, 停用, 拆除, 规划`);

export const isMain = anyWord(
  'main, mains, distribution, transmission, trunk, conduite, phan phoi, ong cai, truyen tai, 干管, 主管',
);

export const isCancelled =
  anyWord(`cancelled, canceled, cancel, void, duplicate, false alarm, no leak, no leak found, rejected, annule,
  huy, khong be, 取消, 误报, 作废`);

export const isUnfinished = anyWord(
  'open, pending, in progress, scheduled, new, en cours, dang xu ly, dang sua, chua, 处理中, 未完成',
);

export const isThirdParty =
  anyWord(`third party, third-party, 3rd party, contractor, excavation, dig in, dig-in, hit, vandalism, arrachee,
  tiers, thi cong, ben thu ba, 第三方, 施工, 外力`);

export const isYes = (label: string) =>
  /^(y|yes|true|t|co|是)$/.test(squashed(label)) || parseNumber(label)?.point === 1;

export const isNo = (label: string) =>
  /^(n|no|false|f|khong|否)$/.test(squashed(label)) || parseNumber(label)?.point === 0;
