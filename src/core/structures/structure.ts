import { z } from 'zod';
import { msg } from '../wording/message';
import { rule } from '../wording/validation';

export const SUPPORT_LABELS = {
  'simply-supported': msg`Simply supported`,
  cantilever: msg`Cantilever`,
  fixed: msg`Fixed at both ends`,
} as const;

/** Young's modulus in Pa, and density in kg/m³. Calibration corrects them. */
export const PIPE_MATERIALS = {
  steel: { label: msg`Steel`, modulus: 205e9, density: 7850 },
  'ductile-iron': { label: msg`Ductile iron`, modulus: 170e9, density: 7050 },
  hdpe: { label: 'HDPE', modulus: 1e9, density: 955 },
};

export const MOST_ELEMENTS = 40;
/** It won the benchmark's comparison at equal time. */
export const DIAGNOSIS_TRAINER = 'gd';

const positive = z.number().positive().max(1e15);
const keysOf = <Key extends string>(object: Record<Key, unknown>) => z.enum(Object.keys(object) as [Key]);

const common = {
  name: z.string().max(120).optional(),
  /** Standard deviations, as shares of a frequency: of one measurement, and of the model's prediction of a shift. */
  noise: z
    .number()
    .refine((share) => share >= 0.0001 && share <= 0.1, rule(msg`The measurement noise must be from 0.01% to 10%.`))
    .default(0.005),
  model_error: z
    .number()
    .refine((share) => share >= 0 && share <= 0.1, rule(msg`The model error must be from 0% to 10%.`))
    .default(0.01),
};

const frame = z
  .object({
    kind: z.literal('shear-frame'),
    base: z.enum(['fixed', 'free']).default('fixed'),
    masses_kg: z.array(positive),
    stiffness_n_per_m: z.array(positive).min(1).max(MOST_ELEMENTS),
    ...common,
  })
  .refine(
    ({ base, masses_kg, stiffness_n_per_m }) => masses_kg.length === stiffness_n_per_m.length + Number(base === 'free'),
    rule(msg`Give a mass for each storey and, first, one more for a free base.`),
  );

const pipe = z
  .strictObject({
    outer_diameter_mm: positive,
    wall_mm: positive,
    material: keysOf(PIPE_MATERIALS).default('steel'),
    full: z.boolean().default(true),
  })
  .refine(
    ({ outer_diameter_mm, wall_mm }) => 2 * wall_mm < outer_diameter_mm,
    rule(msg`The wall must be thinner than the radius.`),
  );

const beam = z
  .object({
    kind: z.literal('beam'),
    support: keysOf(SUPPORT_LABELS),
    spans_m: z.array(positive).min(1).max(6),
    elements_per_span: z.int().min(2).default(10),
    pipe: pipe.optional(),
    section: z.strictObject({ ei_n_m2: positive, mass_kg_per_m: positive }).optional(),
    ...common,
  })
  .refine(({ pipe, section }) => !pipe !== !section, rule(msg`Give either "pipe" or "section".`))
  .refine(
    ({ spans_m, elements_per_span }) => spans_m.length * elements_per_span <= MOST_ELEMENTS,
    rule(msg`The limit is ${MOST_ELEMENTS} elements in all.`),
  );

export const structureSchema = z.discriminatedUnion('kind', [frame, beam]);
export const STRUCTURE_FIELDS = {
  spans_m: msg`Spans, m`,
  elements_per_span: msg`Elements in each span`,
  outer_diameter_mm: msg`Outer diameter, mm`,
  wall_mm: msg`Wall, mm`,
  ei_n_m2: 'EI, N m²',
  mass_kg_per_m: msg`Mass, kg/m`,
  masses_kg: msg`Masses from the bottom, kg`,
  stiffness_n_per_m: msg`Storey stiffnesses, N/m`,
  noise: msg`Measurement noise, %`,
  model_error: msg`Model error, %`,
};
export type Structure = z.infer<typeof structureSchema>;
export type Beam = z.infer<typeof beam>;
export type Frame = z.infer<typeof frame>;

export const PIPE_BRIDGE: Beam = beam.parse({
  kind: 'beam',
  name: 'Pipe bridge',
  support: 'simply-supported',
  spans_m: [18],
  pipe: { outer_diameter_mm: 610, wall_mm: 9.5 },
});

export const THREE_STOREYS: Frame = frame.parse({
  kind: 'shear-frame',
  masses_kg: [20_000, 20_000, 15_000],
  stiffness_n_per_m: [4e7, 4e7, 3e7],
});

const WATER_DENSITY = 1000;

export function sectionOf({ pipe, section }: Beam): NonNullable<Beam['section']> {
  if (!pipe) return section as NonNullable<Beam['section']>;
  const { modulus, density } = PIPE_MATERIALS[pipe.material];
  const outer = pipe.outer_diameter_mm / 1000;
  const inner = (pipe.outer_diameter_mm - 2 * pipe.wall_mm) / 1000;
  return {
    ei_n_m2: (modulus * Math.PI * (outer ** 4 - inner ** 4)) / 64,
    mass_kg_per_m: (Math.PI / 4) * (density * (outer ** 2 - inner ** 2) + (pipe.full ? WATER_DENSITY * inner ** 2 : 0)),
  };
}

export function elementCount(structure: Structure): number {
  return structure.kind === 'beam'
    ? structure.spans_m.length * structure.elements_per_span
    : structure.stiffness_n_per_m.length;
}
