import { field, VECTOR } from '../common/simd';
import { NODE_COLUMNS, NODES } from '../layout';
import { findPaths } from './path';
import { SWEEP_END } from './sweep';

// Fits one pulse's paths over a tile, in float64. README.md has the method.

const NODE_PATHS: usize = SWEEP_END;
/** Term `4 j + i` multiplies x^i y^j. */
export const PATH_TERMS: usize = NODE_PATHS + 8 * NODES;
export const FIT_END: usize = PATH_TERMS + 8 * NODES;

/** Multiplies four values along x by the fitting matrix, whose columns are at `fit`. */
function fitAlongX(fit: usize, left: v128, right: v128, terms: usize): void {
  const v0 = v128.shuffle<f64>(left, left, 0, 0),
    v1 = v128.shuffle<f64>(left, left, 1, 1);
  const v2 = v128.shuffle<f64>(right, right, 0, 0),
    v3 = v128.shuffle<f64>(right, right, 1, 1);
  for (let half: usize = 0; half < 2 * VECTOR; half += VECTOR) {
    const first = f64x2.add(f64x2.mul(v0, v128.load(fit + half)), f64x2.mul(v1, v128.load(fit + half, 32)));
    const second = f64x2.add(
      f64x2.mul(v2, v128.load(fit + half, 64)),
      f64x2.mul(v3, v128.load(fit + half, 96)),
    );
    v128.store(terms + half, f64x2.add(first, second));
  }
}

/** Fills PATH_TERMS. `fit` starts with the 4 x 4 fitting matrix along x, then the y of the last row of nodes. */
export function fitPaths(pulse: usize, nodes: usize, fit: usize, scratch: usize): void {
  const paths = scratch + NODE_PATHS,
    terms = scratch + PATH_TERMS;
  findPaths<f64>(pulse, nodes, 8 * NODES, paths);
  const y = field(fit, NODE_COLUMNS * NODE_COLUMNS);
  const slope = f64x2.splat(0.5 / y),
    bend = f64x2.splat(0.5 / (y * y));
  const left = v128.load(paths, 32),
    right = v128.load(paths, 48);
  const aboveLeft = f64x2.sub(v128.load(paths), left),
    aboveRight = f64x2.sub(v128.load(paths, 16), right);
  const belowLeft = f64x2.sub(v128.load(paths, 64), left),
    belowRight = f64x2.sub(v128.load(paths, 80), right);
  fitAlongX(fit, left, right, terms);
  fitAlongX(
    fit,
    f64x2.mul(f64x2.sub(belowLeft, aboveLeft), slope),
    f64x2.mul(f64x2.sub(belowRight, aboveRight), slope),
    terms + 32,
  );
  fitAlongX(
    fit,
    f64x2.mul(f64x2.add(belowLeft, aboveLeft), bend),
    f64x2.mul(f64x2.add(belowRight, aboveRight), bend),
    terms + 64,
  );
}
