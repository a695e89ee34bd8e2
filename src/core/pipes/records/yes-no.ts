import { parseNumber } from '../../table/numbers';
import { squashed } from '../../table/text';
import { writtenWords } from '../../table/vocabulary';

const YES = new Set(writtenWords('yes').map(squashed));
const NO = new Set(writtenWords('no').map(squashed));

export const isYes = (label: string) => YES.has(squashed(label)) || parseNumber(label)?.point === 1;

export const isNo = (label: string) => NO.has(squashed(label)) || parseNumber(label)?.point === 0;
