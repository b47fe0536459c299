/** Sharing one square, so that everyone on it can be seen. */

/** @import { Pose } from "./board.js" */
/** @import { Piece } from "../types.js" */

export const PILE_RISE = 0.15;

// Beyond this many, coins that are alike are fanned out like cards, rather than shrunk to dots.
const MOST_APART = 4;
const FAN = 0.36;

/** @param {Pose} pose */
export const spotOf = ({ x, y }) => `${x},${y}`;

/** @template Item @param {Item[]} items @param {(item: Item) => string} squareOf */
export function grouped(items, squareOf) {
  const squares = items.map(squareOf);
  return [...new Set(squares)].map((square) => items.filter((_, at) => squares[at] === square));
}

/** Where the `index`th of `count` stands, in squares from the centre. They may spill a little. @param {number} index @param {number} count */
function standing(index, count) {
  if (count === 1) return { dx: 0, dy: 0, scale: 1 };
  if (count === 2) return { dx: (index - 0.5) * 0.54, dy: (index - 0.5) * 0.46, scale: 0.78 };
  const across = Math.ceil(Math.sqrt(count));
  const row = Math.floor(index / across);
  const inRow = Math.min(across, count - row * across);
  const gap = 1.32 / across;
  return {
    dx: ((index % across) - (inRow - 1) / 2) * gap,
    dy: (row - (Math.ceil(count / across) - 1) / 2) * gap,
    scale: gap * 1.06,
  };
}

/** @template {Piece} Coin @param {Coin[]} coins @param {(coin: Coin) => number} most how many go in its stack */
function stacksOf(coins, most) {
  /** @type {Coin[][]} */
  const stacks = [];
  for (const coin of coins) {
    const stack = stacks.find(
      ([first, ...rest]) =>
        first.colour === coin.colour && first.size === coin.size && rest.length + 1 < most(coin),
    );
    if (stack) stack.push(coin);
    else stacks.push([coin]);
  }
  return stacks;
}

/** @template {Piece} Coin @param {Coin[]} coins all on one square; `size` is each one's pile's @param {Pose} centre */
export function share(coins, centre) {
  let stacks = stacksOf(coins, (coin) => coin.size);
  if (stacks.length > MOST_APART) {
    stacks = stacksOf(coins, (coin) => (coin.size > 1 ? coin.size : coins.length));
  }
  const crowded = stacks.length > 1;
  const spread = Math.sqrt(centre.scale);
  return stacks.flatMap((stack, index) => {
    const place = standing(index, stacks.length);
    const scale = crowded ? Math.min(centre.scale, place.scale * spread) : centre.scale;
    const piled = stack[0].size > 1;
    // A fan opens away from the square's middle, where there is room.
    const [stepX, stepY] = piled ? [0, -PILE_RISE] : [place.dx > 0 ? -FAN : FAN, 0];
    return stack.map((coin, level) => {
      const shift = (level - (stack.length - 1) * (piled ? 1 / 3 : 1)) * scale;
      const pose = {
        x: centre.x + place.dx * spread + stepX * shift,
        y: centre.y + place.dy * spread + stepY * shift,
        scale,
      };
      return {
        coin,
        pose,
        level,
        crowded,
        badge: piled && level === stack.length - 1 && stack.length,
      };
    });
  });
}
