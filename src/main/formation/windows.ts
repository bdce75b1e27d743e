import { WINDOW_TERMS } from '../../../kernels/layout.ts';
import type { WindowName } from '../../shared/jobs/form.ts';
import { kaiser } from '../../shared/maths/kaiser.ts';

// A window spans -1 < u < 1, and item `i` of `n` sits at `u = (2 i + 1) / n - 1`. Kernels know every window as a
// polynomial in u^2, so that each vector's band and each pixel's aperture can have a length of its own.

const TAYLOR = { nbar: 4, sidelobeDb: -35 };
/** Gives first sidelobes of -37 dB. */
const KAISER_BETA = 5;

/** The amplitudes of `cos(m pi u)`, from m = 1 (Carrara, Goodman and Majewski, appendix D.2). */
function taylorHarmonics(): number[] {
  const a = Math.acosh(10 ** (-TAYLOR.sidelobeDb / 20)) / Math.PI;
  const stretch = TAYLOR.nbar ** 2 / (a * a + (TAYLOR.nbar - 0.5) ** 2);
  const orders = Array.from({ length: TAYLOR.nbar - 1 }, (_, i) => i + 1);
  return orders.map((m) =>
    orders.reduce(
      (product, n) =>
        (product * (1 - (m * m) / (stretch * (a * a + (n - 0.5) ** 2)))) / (n === m ? 1 : 1 - (m / n) ** 2),
      m % 2 === 1 ? 1 : -1,
    ),
  );
}

const SHAPES: Record<Exclude<WindowName, 'none'>, (u: number) => number> = {
  taylor: (u) =>
    taylorHarmonics().reduce((sum, amplitude, i) => sum + amplitude * Math.cos((i + 1) * Math.PI * u), 1),
  hamming: (u) => 0.54 + 0.46 * Math.cos(Math.PI * u),
  hann: (u) => 0.5 + 0.5 * Math.cos(Math.PI * u),
  kaiser: (u) => kaiser(u, KAISER_BETA),
};

/** The polynomial's terms, lowest power first: the interpolant at Chebyshev's nodes, within 1e-5 of the shape's peak. */
export function windowTerms(name: WindowName): number[] {
  const terms = Array<number>(WINDOW_TERMS).fill(0);
  if (name === 'none') return terms.with(0, 1);
  const nodes = terms.map((_, i) => Math.cos((Math.PI * (2 * i + 1)) / (4 * WINDOW_TERMS)) ** 2);
  for (const node of nodes) {
    let basis = terms.map((_, power): number => (power === 0 ? SHAPES[name](Math.sqrt(node)) : 0));
    for (const other of nodes.filter((each) => each !== node)) {
      basis = basis.map(
        (term, power, all) => ((power > 0 ? all[power - 1] : 0) - other * term) / (node - other),
      );
    }
    basis.forEach((term, power) => (terms[power] += term));
  }
  return terms;
}

/** The weight of item `index` of `count`. */
export function windowWeight(terms: readonly number[], index: number, count: number): number {
  const squared = ((2 * index + 1) / count - 1) ** 2;
  return terms.reduceRight((sum, term) => sum * squared + term, 0);
}

/** Makes the function that gives the total weight of `count` items, in constant time. */
export function windowTotals(terms: readonly number[]): (count: number) => number {
  const small = Array.from({ length: 256 }, (_, count) => {
    let total = 0;
    for (let index = 0; index < count; index++) total += windowWeight(terms, index, count);
    return total;
  });
  // Beyond those, the midpoint rule's first correction (Euler and Maclaurin) leaves a relative error under 1e-8.
  const mean = terms.reduce((sum, term, power) => sum + term / (2 * power + 1), 0);
  const edgeSlope = terms.reduce((sum, term, power) => sum + 2 * power * term, 0);
  return (count) => (count < small.length ? small[count] : count * mean - edgeSlope / (6 * count));
}
