import { DAY, isoDate } from '../calendar';
import { Random } from '../numeric/random';

/**
 * Pipes in a chain, whose true rate is 20 per 100 km a year, times 3 for iron, 2 for clay, e^0.02 for each year of
 * age past 40, a gamma frailty, and `hotspot` for the first tenth of the chain.
 */
export function simulate({ count = 4000, seed = 1, hotspot = 1, from = 2000, to = 2024 } = {}) {
  const random = new Random(seed);
  const pipes = [];
  const breaks = [];
  for (let id = 0; id < count; id++) {
    const iron = random.next() < 0.4;
    const clay = random.next() < 0.5;
    const laid = 1950 + random.below(45);
    const length = 40 + random.below(160);
    const base =
      20e-5 * length * (iron ? 3 : 1) * (clay ? 2 : 1) * (id < count / 10 ? hotspot : 1) * (random.gamma(2) / 2);
    let breakCount = 0;
    for (let year = from; year < to; year++) {
      const inYear = random.poisson(base * Math.exp(0.02 * (year - laid - 40)));
      for (let at = 0; at < inYear; at++) breaks.push({ id, date: isoDate(Date.UTC(year) + random.below(365) * DAY) });
      breakCount += inYear;
    }
    // This is worked out from the breaks, as a condition score often is.
    const conditionIndex = 10 - Math.min(9, 3 * breakCount);
    pipes.push(
      `p${id},${iron ? 'CI' : 'PVC'},150,${length},${laid},${clay ? 'clay' : 'sand'},${conditionIndex},n${id},n${id + 1},zone ${id % 2}`,
    );
  }
  return {
    pipes: `pipe_id,material,diameter_mm,length_m,installed,soil,index,from_node,to_node,dma\n${pipes.join('\n')}`,
    breaks: (keep = () => true) =>
      `pipe_id,date\n${breaks
        .filter(({ date }) => keep(date))
        .map(({ id, date }) => `p${id},${date}`)
        .join('\n')}`,
    countBetween: (start, end) => breaks.filter(({ date }) => date >= start && date < end).length,
  };
}
