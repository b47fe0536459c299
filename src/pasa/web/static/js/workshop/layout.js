/** Where the squares lie, counted in squares from the top left corner. */

/** @typedef {{size: number, columns: number}} Grid */

/** @param {Grid} grid */
export const extent = ({ size, columns }) => ({
  across: Math.min(columns, size),
  down: Math.ceil(size / columns),
});

/** @param {Grid} grid @param {number} square */
export function placeOf(grid, square) {
  const row = Math.floor((square - 1) / grid.columns);
  const along = (square - 1) % grid.columns;
  return { x: row % 2 ? grid.columns - 1 - along : along, y: extent(grid).down - 1 - row };
}

/** @param {Grid} grid @param {number} x @param {number} y @returns {number} 0 where there is none */
export function squareAt(grid, x, y) {
  const row = extent(grid).down - 1 - y;
  const square = row * grid.columns + (row % 2 ? grid.columns - x : x + 1);
  return x >= 0 && x < grid.columns && row >= 0 && square <= grid.size ? square : 0;
}
