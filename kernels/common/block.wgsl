// What every kernel knows of the block of pulses in hand.

struct Block {
  count: u32,
  first_number: i32,
  // Profile bins for each pulse, not counting its guard.
  bins: u32,
  // The first tile of this dispatch.
  first_tile: u32,
  // Always 0, which the compiler cannot know.
  zero: u32,
}

@group(0) @binding(0) var<uniform> block: Block;
// The pulse records, each float64 as the sum of two float32.
@group(0) @binding(1) var<storage, read> pulses: array<vec2f>;

fn wide_field(pulse: u32, index: u32) -> vec2f {
  return pulses[pulse * PULSE_FIELDS + index];
}

fn field(pulse: u32, index: u32) -> f32 {
  return wide_field(pulse, index).x;
}

fn field3(pulse: u32, index: u32) -> vec3f {
  return vec3f(field(pulse, index), field(pulse, index + 1), field(pulse, index + 2));
}

// Where bin 0 of a pulse lies in the profile table.
fn profile_start(pulse: u32) -> u32 {
  return pulse * (block.bins + GUARD_BINS) + GUARD_BINS;
}

fn complex_product(a: vec2f, b: vec2f) -> vec2f {
  return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
