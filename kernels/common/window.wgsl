// The window at `u`, for -1 < u < 1. `terms` holds its WINDOW_TERMS coefficients, lowest power first.
fn window_at(terms: mat2x4f, u: f32) -> f32 {
  let s = u * u;
  let sums = terms[0] + terms[1] * (s * s * s * s);
  return sums.x + s * (sums.y + s * (sums.z + s * sums.w));
}
