import { z } from 'zod';
import { textField } from '../settings-fields';
import { msg } from '../wording/message';

/** In the user's currency. Every default is a placeholder. */
export const COST_ITEMS = {
  repair: { label: msg`A repair`, value: 3000 },
  repair_per_mm: { label: msg`A repair, more for each mm of diameter`, value: 15 },
  renewal_per_m: { label: msg`Renewal, for each metre`, value: 100 },
  renewal_per_m_mm: { label: msg`Renewal, more for each metre and mm`, value: 1.5 },
  setup: { label: msg`Setting up a package`, value: 10_000 },
  outage_hours: { label: msg`Hours without water at a break`, value: 6 },
  customer_hour: { label: msg`A customer without water, for each hour`, value: 10 },
  critical_weight: { label: msg`Customers that a critical one counts as`, value: 50 },
  customer_m3_day: { label: msg`A customer's use, m³ a day`, value: 0.6 },
  lost_m3: { label: msg`Water lost at a 100 mm break, m³`, value: 200 },
  water_m3: { label: msg`Lost water, for each m³`, value: 1 },
  minor_road: { label: msg`Works under a minor road, times`, value: 1.2 },
  major_road: { label: msg`Works under a major road, times`, value: 2 },
};

export type Costs = Record<keyof typeof COST_ITEMS, number>;
export const COST_NAMES = Object.keys(COST_ITEMS) as [keyof Costs, ...(keyof Costs)[]];

/** Placeholders stand in for whatever the user has not given. */
export function allCosts(given: Partial<Costs>): Costs {
  return Object.fromEntries(COST_NAMES.map((name) => [name, given[name] ?? COST_ITEMS[name].value])) as Costs;
}

export const costsSchema = z.partialRecord(z.enum(COST_NAMES), z.number().min(0).max(1e15));
export const currencySchema = z.string().trim().max(8).default('');
export const costFileSchema = z.strictObject({ currency: currencySchema, costs: costsSchema });

export const MOST_YEARS = 20;

export const planSettingsSchema = z
  .object({
    /** For each year, in money or km. By default, 1% of the network's length. */
    budget: z.number().min(0).optional(),
    unit: z.enum(['money', 'km']).default('km'),
    years: z.int().min(1).max(MOST_YEARS).default(1),
    objective: z.enum(['cost', 'breaks']).default('cost'),
    /** The least and the most metres in a package. */
    least: z.number().min(0).default(100),
    most: z.number().positive().default(1000),
    /** Years from the plan's start over which benefits count. */
    period: z.int().min(1).max(100).default(30),
    /** Percent a year. */
    discount: z.number().min(0).max(50).default(4),
    /** These two go by pipe id, so that they outlast a new export. */
    pinned: z.array(z.array(textField)).default([]),
    excluded: z.array(textField).default([]),
  })
  .prefault({});

export type PlanSettings = z.output<typeof planSettingsSchema>;
export const DEFAULT_PLAN = planSettingsSchema.parse({});

/** A plan is tested over as many years as a forecast runs by default. */
export const BACKTEST_YEARS = 3;

export const STRATEGY_LABELS = {
  model: msg`This plan`,
  oldest: msg`Oldest`,
  'most-breaks': msg`Most breaks`,
} as const;
export type Strategy = keyof typeof STRATEGY_LABELS;
export const STRATEGIES = Object.keys(STRATEGY_LABELS) as [Strategy, ...Strategy[]];

/** A guess at the customers that a 100 mm main serves. They go with its cross-section. */
export const CUSTOMERS_AT_100_MM = 25;
