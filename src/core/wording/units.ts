// Lengths are metres and diameters millimetres throughout. These show them in the user's units.
import { METRES } from '../lengths';
import { activeLocale } from './locale';
import { fixed, rounded, short } from './numbers';

const UNITS = {
  metric: { network: 'km', pipe: 'm', diameter: 'mm' },
  us: { network: 'mi', pipe: 'ft', diameter: 'in' },
} as const;

/** The unit for the length of a network or a programme. */
export const distanceUnit = () => UNITS[activeLocale().units].network;
/** The unit for the length of one pipe or package. */
export const lengthUnit = () => UNITS[activeLocale().units].pipe;
export const diameterUnit = () => UNITS[activeLocale().units].diameter;

export const inDistanceUnit = (metres: number) => metres / METRES[distanceUnit()];
export const inLengthUnit = (metres: number) => metres / METRES[lengthUnit()];
export const inDiameterUnit = (millimetres: number) => millimetres / (1000 * METRES[diameterUnit()]);
/** From an amount for each km, or each 100 km, to one for each mile, or each 100 miles. */
export const perDistanceUnit = (perKm: number) => perKm * (METRES[distanceUnit()] / 1000);

export const distanceText = (metres: number) => `${rounded(inDistanceUnit(metres))} ${distanceUnit()}`;
export const lengthText = (metres: number) => `${rounded(inLengthUnit(metres))} ${lengthUnit()}`;
export const diameterFigure = (millimetres: number) =>
  diameterUnit() === 'in' ? short(inDiameterUnit(millimetres)) : fixed(millimetres);
export const rateFigure = (rate: number) => rounded(perDistanceUnit(rate));
