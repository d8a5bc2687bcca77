/** A quick run takes every `step`th of a long list, and `scripts/test --full` takes all. */
export function sample<T>(all: readonly T[], step: number, start = 0): T[] {
  return all.filter((_, index) => process.env.SCD_FULL || index % step === start % step);
}
