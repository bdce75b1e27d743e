// Backprojection to any positions, with a range for each pixel and pulse: float-float, or float32 if NARROW.

// Read only if PHASE_ENTRIES is not 0.
@group(0) @binding(7) var<storage, read> phases: array<vec2f>;

const THREADS = 128u;

fn path_to(pulse: u32, point: WidePoint) -> vec2f {
  let near = rounded_point(point);
  if (NARROW) {
    let out = opaque(distance(near, field3(pulse, TX)) - field(pulse, TX_RANGE));
    let back = opaque(distance(near, field3(pulse, RCV)) - field(pulse, RCV_RANGE));
    let path = out + back + field(pulse, MIDDLE_PATH);
    return vec2f(path + path * stretch_at(pulse, near), 0);
  }
  let out = range_change(wide_field3(pulse, TX), wide_field(pulse, TX_RANGE), point);
  let back = range_change(wide_field3(pulse, RCV), wide_field(pulse, RCV_RANGE), point);
  return stretched(wide_add(wide_add(out, back), wide_field(pulse, MIDDLE_PATH)), stretch_at(pulse, near));
}

fn echo_at(pulse: u32, point: WidePoint) -> vec2f {
  let path = path_to(pulse, point);
  let bin = bin_of(pulse, path);
  let whole = floor(bin.x);
  var fraction = wide_excess(bin, whole);
  let swath = swath_from(pulse, whole);
  if (fraction < swath.x || fraction > swath.y) {
    return vec2f();
  }
  // The low word can carry the sum across a bin's edge.
  let carry = floor(fraction);
  fraction -= carry;
  let index = i32(whole) + i32(carry);
  let value = profile_at(i32(profile_start(pulse)) + index, fraction);
  if (PHASE_ENTRIES == 0) {
    return complex_product(value, phasor(wrapped_turns(pulse, path)));
  }
  let table = pulse * PHASE_ENTRIES;
  let shifted = u32(index + GUARD_BINS);
  let at_bin = complex_product(phases[table + shifted % PHASE_TABLE_FINE], phases[table + PHASE_TABLE_FINE + shifted / PHASE_TABLE_FINE]);
  // A bin can span many turns, so its fraction is taken in both words.
  let turns_per_bin = wide_divide(wide_field(pulse, TURNS_PER_M), wide_field(pulse, BINS_PER_M));
  let turns = wide_multiply(wide_add(wide_add(bin, vec2f(-whole, 0)), vec2f(-carry, 0)), turns_per_bin);
  return complex_product(value, complex_product(at_bin, phasor(wide_excess(turns, round(turns.x)))));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = block.first_tile + group.x;
  let used = pulses_of(tile);
  for (var pixel = thread; pixel < TILE_PIXELS; pixel += THREADS) {
    let at = 3 * tile * TILE_PIXELS + pixel;
    let point = WidePoint(points[at], points[at + TILE_PIXELS], points[at + 2 * TILE_PIXELS]);
    let aperture = aperture_of(tile, pixel);
    var sum = vec2f();
    for (var pulse = used.x; pulse < used.y; pulse++) {
      sum += aperture_weight(aperture, pulse) * echo_at(pulse, point);
    }
    add_to_panel(tile, pixel, sum);
  }
}
