// What both backprojection kernels share. A workgroup adds a block of pulses to one tile.

@group(0) @binding(2) var<storage, read> profiles: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> sums: array<f32>;
@group(0) @binding(4) var<storage, read> points: array<vec2f>;
// These two are read only if APERTURES.
@group(0) @binding(5) var<storage, read> apertures: array<i32>;
@group(0) @binding(6) var<storage, read> spans: array<i32>;

const TILE_PIXELS = TILE_WIDTH * TILE_HEIGHT;

// The block's pulses that the tile uses: `x` up to, and not including, `y`.
fn pulses_of(tile: u32) -> vec2u {
  if (!APERTURES) {
    return vec2u(0, block.count);
  }
  let span = vec2i(spans[tile * SPAN_FIELDS + FIRST_OF_ANY], spans[tile * SPAN_FIELDS + LAST_OF_ANY] + 1);
  return vec2u(clamp(span - block.first_number, vec2i(0), vec2i(i32(block.count))));
}

// The middle of a pixel's aperture, counted in the block's pulses, and the reciprocal of its half width.
fn aperture_of(tile: u32, pixel: u32) -> vec2f {
  if (!APERTURES) {
    return vec2f();
  }
  let first = f32(apertures[2 * tile * TILE_PIXELS + pixel] - block.first_number);
  let half = 0.5 * f32(apertures[(2 * tile + 1) * TILE_PIXELS + pixel]);
  // An empty aperture is a narrow one between two pulses.
  return vec2f(first + half - 0.5, 1 / max(half, 0.25));
}

fn aperture_weight(aperture: vec2f, pulse: u32) -> f32 {
  if (!APERTURES) {
    return 1;
  }
  let u = (f32(pulse) - aperture.x) * aperture.y;
  return select(0, window_at(APERTURE_WINDOW, u), abs(u) < 1);
}

// The profile `fraction` of the way on from table entry `entry`.
fn profile_at(entry: i32, fraction: f32) -> vec2f {
  let near = profiles[entry];
  return near + fraction * (profiles[entry + 1] - near);
}

fn add_to_panel(tile: u32, pixel: u32, sum: vec2f) {
  sums[2 * tile * TILE_PIXELS + pixel] += sum.x;
  sums[(2 * tile + 1) * TILE_PIXELS + pixel] += sum.y;
}
