// exp(j 2 pi turns). NATIVE_TRIG says that this adapter's own sine and cosine were measured to be good enough: WGSL
// promises only 2^-11.
fn phasor(turns: f32) -> vec2f {
  if (NATIVE_TRIG) {
    let angle = 6.283185307179586 * (turns - round(turns));
    return vec2f(cos(angle), sin(angle));
  }
  // Taking off the nearest half turn leaves at most pi / 2, for Taylor's series.
  let halves = round(2 * turns);
  let x = 6.283185307179586 * (turns - 0.5 * halves);
  let s = x * x;
  let sine = x + x * s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880 - s * (1.0 / 39916800)))));
  let cosine = 1 + s * (-0.5 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 + s * (-1.0 / 3628800 + s * (1.0 / 479001600))))));
  return select(vec2f(cosine, sine), -vec2f(cosine, sine), (i32(halves) & 1) == 1);
}
