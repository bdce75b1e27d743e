/** The signal-to-error ratio of `values` against `reference`, in decibels. */
export function accuracyDb(reference: ArrayLike<number>, values: ArrayLike<number>): number {
  let [signal, error] = [0, 0];
  for (let i = 0; i < reference.length; i++) {
    signal += reference[i] ** 2;
    error += (values[i] - reference[i]) ** 2;
  }
  return 10 * Math.log10(signal / error);
}
