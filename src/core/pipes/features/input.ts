/** One number that a model is given about each pipe. */
export interface Input {
  /** What it is called in an explanation; several inputs may share one. */
  factor: string;
  /** Its effect on the log rate, for each unit, before any data is seen. */
  priorSlope?: number;
  /** Whether it is the same at every date. */
  constant?: boolean;
  /**
   * Gives the function that reads it for a pipe.
   *
   * @param time The start of the period being forecast. Nothing from then onward may be used.
   * @param ageAt The middle of that period, at which ages are taken.
   */
  at(time: number, ageAt: number): (pipe: number) => number;
}
