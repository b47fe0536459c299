/** SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers withhold theirs from plain-HTTP pages. */

const BLOCK = 64;

/** @type {number[]} */
const primes = [];
for (let number = 2; primes.length < 64; number++) {
  if (primes.every((prime) => number % prime)) primes.push(number);
}

/** The standard's constants are the first 32 bits after the point of roots of primes. @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) >>> 0;
const INITIAL = primes.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = primes.map((prime) => fractionBits(Math.cbrt(prime)));

/** @param {number} word @param {...number} amounts */
const rotations = (word, ...amounts) =>
  amounts.reduce((mixed, by) => mixed ^ ((word >>> by) | (word << (32 - by))), 0);

/** @param {Uint32Array} hash @param {DataView} block */
function absorb(hash, block) {
  const schedule = new Uint32Array(64);
  let [a, b, c, d, e, f, g, h] = hash;
  for (let round = 0; round < 64; round++) {
    if (round < 16) schedule[round] = block.getUint32(4 * round);
    else {
      const [far, near] = [schedule[round - 15], schedule[round - 2]];
      const spread =
        (rotations(far, 7, 18) ^ (far >>> 3)) + (rotations(near, 17, 19) ^ (near >>> 10));
      schedule[round] = schedule[round - 16] + schedule[round - 7] + spread;
    }
    const choice = (e & f) ^ (~e & g);
    const first = h + rotations(e, 6, 11, 25) + choice + ROUND_CONSTANTS[round] + schedule[round];
    const second = rotations(a, 2, 13, 22) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  for (const [index, word] of [a, b, c, d, e, f, g, h].entries()) hash[index] += word;
}

/** @param {ArrayLike<number>} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  padded.set(message);
  padded[message.length] = 0x80;
  new DataView(padded.buffer).setUint32(padded.length - 4, message.length * 8);
  const hash = Uint32Array.from(INITIAL);
  for (let start = 0; start < padded.length; start += BLOCK) {
    absorb(hash, new DataView(padded.buffer, start, BLOCK));
  }
  return [...hash].flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}

/** @param {ArrayLike<number>} key @param {Iterable<number>} message */
export function hmac(key, message) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? sha256(key) : key);
  const inner = sha256([...block.map((byte) => byte ^ 0x36), ...message]);
  return sha256([...block.map((byte) => byte ^ 0x5c), ...inner]);
}

/** @param {Iterable<number>} bytes */
export const hex = (bytes) => [...bytes].map((b) => b.toString(16).padStart(2, "0")).join("");

/** 128 random bits. Unlike `randomUUID`, this works on plain HTTP. */
export const randomHex = () => hex(crypto.getRandomValues(new Uint8Array(16)));
