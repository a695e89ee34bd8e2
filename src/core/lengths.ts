/** Metres in each unit of length. The inch, foot and mile are the international ones of 1959. */
export const METRES = { mm: 0.001, cm: 0.01, m: 1, km: 1000, in: 0.0254, ft: 0.3048, mi: 1609.344 } as const;
export type LengthUnit = keyof typeof METRES;
