import { type Costs, CUSTOMERS_AT_100_MM } from '../settings';
import type { Exposure } from './exposure';
import { ROAD_CLASS } from './road-class';

/** A flow of 1 L/s is this many m³ a day. */
const M3_A_DAY_IN_L_S = 86.4;
/** Consequence classes 2 to 5 begin at these multiples of the cost of a typical break. Chosen by judgement. */
const CONSEQUENCE_MULTIPLES = [0.8, 1.2, 2, 4];
/** Risk classes begin where those of likelihood do, for a break of this multiple of the typical cost. Chosen by judgement. */
const RISK_MULTIPLE = 1.5;

/** A typical break is one in a 100 mm main of which nothing else is known. */
const TYPICAL_EXPOSURE: Exposure = {
  diameter: Float64Array.of(100),
  customers: Float64Array.of(CUSTOMERS_AT_100_MM),
  counted: false,
  critical: Float64Array.of(0),
  basis: [],
};

function roadFactor({ road }: Exposure, pipe: number, costs: Costs): number {
  if (road?.[pipe] === ROAD_CLASS.major) return costs.major_road;
  if (road?.[pipe] === ROAD_CLASS.minor) return costs.minor_road;
  return 1;
}

/** The hydraulic model replaces a guess at the customers, but cannot lower a count of them. */
function customersLost({ customers, unserved, counted }: Exposure, pipe: number, costs: Costs): number {
  const modelled = ((unserved?.[pipe] ?? NaN) * M3_A_DAY_IN_L_S) / costs.customer_m3_day;
  if (!Number.isFinite(modelled)) return customers[pipe];
  return Math.max(modelled, counted ? customers[pipe] : 0);
}

/** The cost of one break in each pipe: repair, outage and lost water. */
export function breakCosts(exposure: Exposure, costs: Costs): Float64Array {
  return exposure.diameter.map((diameter, pipe) => {
    const repair = (costs.repair + costs.repair_per_mm * diameter) * roadFactor(exposure, pipe, costs);
    // A critical customer is already counted once among the others.
    const affected =
      customersLost(exposure, pipe, costs) + Math.max(0, costs.critical_weight - 1) * exposure.critical[pipe];
    const water = costs.lost_m3 * (diameter / 100) ** 2 * costs.water_m3;
    const outage = affected * costs.outage_hours * costs.customer_hour;
    return (repair + outage + water) * (exposure.criticality?.[pipe] ?? 1);
  });
}

/** The cost of renewing each pipe, without its package's set-up cost. */
export function renewalCosts(exposure: Exposure, length: Float64Array, costs: Costs): Float64Array {
  return length.map(
    (metres, pipe) =>
      metres *
      (costs.renewal_per_m + costs.renewal_per_m_mm * exposure.diameter[pipe]) *
      roadFactor(exposure, pipe, costs),
  );
}

/**
 * Where classes 2 to 5 begin, for the cost of a break and for the cost a km a year. They follow the unit costs, so they
 * suit any currency.
 */
export function costBands(costs: Costs, rateBands: number[]): { consequence: number[]; risk: number[] } {
  const [typical] = breakCosts(TYPICAL_EXPOSURE, costs);
  const round = (value: number) => Number(value.toPrecision(2));
  return {
    consequence: CONSEQUENCE_MULTIPLES.map((times) => round(times * typical)),
    risk: rateBands.map((rate) => round((RISK_MULTIPLE * typical * rate) / 100)),
  };
}
