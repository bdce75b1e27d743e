fn wide_field3(pulse: u32, index: u32) -> WidePoint {
  return WidePoint(wide_field(pulse, index), wide_field(pulse, index + 1), wide_field(pulse, index + 2));
}

// How much further an antenna is from `point` than from the middle of the panel, which is `middle_range` away.
// R^2 - R0^2 has no cancellation, so the error scales with the panel's size and not with the range.
fn range_change(antenna: WidePoint, middle_range: vec2f, point: WidePoint) -> vec2f {
  let squares = wide_dot(point, wide_offset(point, 2 * antenna));
  let range = distance(rounded_point(point), rounded_point(antenna));
  let estimate = vec2f(opaque(squares.x / max(range + middle_range.x, 1e-20)), 0);
  // One step of Newton's method on d (2 R0 + d) = R^2 - R0^2.
  let residual = wide_add(squares, -wide_multiply(estimate, wide_add(2 * middle_range, estimate)));
  return normalised(estimate.x, residual.x / max(2 * range, 1e-3));
}

// The share by which a path to `point` is stretched.
fn stretch_at(pulse: u32, point: vec3f) -> f32 {
  let sight = field3(pulse, RCV) - point;
  return field(pulse, STRETCH) + dot(field3(pulse, STRETCH_RATE), sight) / max(length(sight), 1e-20);
}

fn stretched(path: vec2f, stretch: f32) -> vec2f {
  return wide_add(path, vec2f(opaque(path.x * stretch), 0));
}

// The turns of carrier along a path, less the whole ones.
fn wrapped_turns(pulse: u32, path: vec2f) -> f32 {
  let turns = wide_multiply(path, wide_field(pulse, TURNS_PER_M));
  return wide_excess(turns, round(turns.x));
}

fn bin_of(pulse: u32, path: vec2f) -> vec2f {
  return wide_add(wide_multiply(path, wide_field(pulse, BINS_PER_M)), wide_field(pulse, BIN_OFFSET));
}

// The first and last bins of the swath, counted from `whole`.
fn swath_from(pulse: u32, whole: f32) -> vec2f {
  return vec2f(wide_excess(wide_field(pulse, FIRST_BIN), whole), wide_excess(wide_field(pulse, LAST_BIN), whole));
}
