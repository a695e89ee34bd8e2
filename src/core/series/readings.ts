/** A series as its file has it, in order of time. NaN is a row with no value. */
export interface Readings {
  name: string;
  time: Float64Array;
  values: Float64Array;
}
