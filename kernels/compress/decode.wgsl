// Reads stored samples. Everything is done on bits, because a shader may assume that no float is NaN.

@group(0) @binding(2) var<storage, read> samples: array<u32>;
// Set once any sample has been taken as zero for not being finite.
@group(0) @binding(3) var<storage, read_write> dropped: atomic<u32>;

const EXPONENT_MASK = 0x7f800000u;

fn swap_pairs(word: u32) -> u32 {
  return ((word & 0x00ff00ffu) << 8) | ((word >> 8) & 0x00ff00ffu);
}

fn ordered_word(index: u32, big_endian: bool) -> u32 {
  let word = samples[index];
  return select(word, (swap_pairs(word) << 16) | (swap_pairs(word) >> 16), big_endian);
}

// The bits of the float32 nearest to the float64 that starts at word `index`.
fn narrowed_bits(index: u32, big_endian: bool) -> u32 {
  let high = ordered_word(index + u32(!big_endian), big_endian);
  let low = ordered_word(index + u32(big_endian), big_endian);
  let exponent = i32((high >> 20) & 0x7ffu) - 896;
  let size = (u32(exponent) << 23) + ((high & 0xfffffu) << 3) + (((low >> 28) + 1) >> 1);
  return (high & 0x80000000u) | select(select(size, EXPONENT_MASK, exponent > 254), 0u, exponent < 1);
}

fn read_sample(index: u32, encoding: u32) -> vec2f {
  let big_endian = (encoding & BIG_ENDIAN) != 0;
  let kind = encoding - u32(big_endian);
  if (kind == INT8) {
    let pair = bitcast<i32>(samples[index / 2] >> (16 * (index % 2)));
    return vec2f(vec2i(pair << 24, pair << 16) >> vec2u(24));
  }
  if (kind == INT16) {
    let pair = bitcast<i32>(select(samples[index], swap_pairs(samples[index]), big_endian));
    return vec2f(vec2i(pair << 16, pair) >> vec2u(16));
  }
  var bits: vec2u;
  if (kind == FLOAT32) {
    bits = vec2u(ordered_word(2 * index, big_endian), ordered_word(2 * index + 1, big_endian));
  } else {
    bits = vec2u(narrowed_bits(4 * index, big_endian), narrowed_bits(4 * index + 2, big_endian));
  }
  if (any((bits & vec2u(EXPONENT_MASK)) == vec2u(EXPONENT_MASK))) {
    atomicStore(&dropped, 1);
    return vec2f();
  }
  return bitcast<vec2f>(bits);
}
